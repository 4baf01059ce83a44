//! Reading with a limit, and writing so that a crash never leaves half a file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::{Fallible, Problem};

/// The largest maze, answer or config file that is read.
pub(crate) const MAX_FILE_BYTES: u64 = 2 << 30;

pub(crate) fn too_large() -> Problem {
    Problem::new("the file is larger than the limit of 2 GiB", "check that it is the right file")
}

pub(crate) fn read(path: &Path) -> Fallible<Vec<u8>> {
    let file = File::open(path).map_err(|error| Problem::io("read it", path, &error))?;
    let size = file.metadata().map_or(0, |metadata| metadata.len());
    read_all(file, size, path)
}

/// Reads a file or a stream to its end. `size` is what it is expected to hold.
pub(crate) fn read_all(source: impl Read, size: u64, path: &Path) -> Fallible<Vec<u8>> {
    if size > MAX_FILE_BYTES {
        return Err(too_large().in_file(path));
    }
    let mut bytes = Vec::with_capacity(size as usize + 1);
    let read = source.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes);
    match read.map_err(|error| Problem::io("read it", path, &error))? as u64 {
        0..=MAX_FILE_BYTES => Ok(bytes),
        _ => Err(too_large().in_file(path)),
    }
}

pub(crate) fn create_folder(path: &Path) -> Fallible<()> {
    fs::create_dir_all(path).map_err(|error| Problem::io("create this folder", path, &error))
}

pub(crate) fn write(path: &Path, content: impl AsRef<[u8]>) -> Fallible<()> {
    write_with(path, |out| out.write_all(content.as_ref()))
}

/// Reading a file is much quicker than replacing it.
pub(crate) fn write_if_changed(path: &Path, content: &[u8]) -> Fallible<()> {
    if fs::read(path).is_ok_and(|old| old == content) { Ok(()) } else { write(path, content) }
}

/// Replaces `path` in one step, creating its folder. A device or a pipe is written to directly.
pub(crate) fn write_with(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Fallible<()> {
    replace(path, false, fill).map_err(|error| Problem::io("write it", path, &error))
}

/// As [`write_with`], and on the disk before it replaces the old file.
pub(crate) fn write_durably(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Fallible<()> {
    replace(path, true, fill).map_err(|error| Problem::io("write it", path, &error))
}

fn replace(path: &Path, sync: bool, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let old = fs::symlink_metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill_file(File::create(path)?, false, fill);
    }
    fs::create_dir_all(path.parent().unwrap_or(Path::new("")))?;
    let draft = draft_name(path);
    let written = File::create(&draft).and_then(|file| {
        old.map_or(Ok(()), |old| file.set_permissions(old.permissions()))?;
        fill_file(file, sync, fill)
    });
    written.and_then(|()| fs::rename(&draft, path)).inspect_err(|_| drop(fs::remove_file(&draft)))
}

fn draft_name(path: &Path) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let writer = (std::process::id(), rayon::current_thread_index().map_or(0, |index| index + 1));
    path.with_file_name(format!(".{}.{}-{}.part", super::safe::file_stem(&name), writer.0, writer.1))
}

fn fill_file(file: File, sync: bool, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(1 << 16, file);
    fill(&mut out)?;
    out.flush()?;
    if sync { out.get_ref().sync_data() } else { Ok(()) }
}

/// `path` below `root`, with `/` between the parts.
pub(crate) fn relative_name(path: &Path, root: &Path) -> String {
    let parts = path.strip_prefix(root).unwrap_or(path).components();
    parts.map(|part| part.as_os_str().to_string_lossy()).collect::<Vec<_>>().join("/")
}

/// The last part of a `/`-separated name.
pub(crate) fn base_name(name: &str) -> &str {
    name.rsplit('/').next().unwrap_or(name)
}

/// A `/`-separated name without its last part.
pub(crate) fn folder_name(name: &str) -> &str {
    name.rsplit_once('/').map_or("", |(folder, _)| folder)
}

/// A `/`-separated name without its extension, and that extension in lower case.
pub(crate) fn split_extension(name: &str) -> (&str, String) {
    match base_name(name).rsplit_once('.') {
        Some((stem, extension)) if !stem.is_empty() => {
            (&name[..name.len() - extension.len() - 1], extension.to_lowercase())
        }
        _ => (name, String::new()),
    }
}

/// By whole words: `spread-medium.txt` is a maze.
pub(crate) fn is_readme(name: &str) -> bool {
    let name = base_name(name).to_lowercase();
    let words: Vec<&str> = name.split(|c: char| !c.is_alphabetic()).collect();
    words.iter().any(|word| word.ends_with("readme")) || words.windows(2).any(|pair| pair == ["read", "me"])
}
