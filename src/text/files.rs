//! Reading with a limit, and writing so that a crash never leaves half a file.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::Path;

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

/// Leaves an identical file alone, because reading a file is much quicker than replacing it.
pub(crate) fn write_if_changed(path: &Path, content: &[u8]) -> Fallible<()> {
    if fs::read(path).is_ok_and(|old| old == content) { Ok(()) } else { write(path, content) }
}

/// Replaces `path` in one step, creating its folder. A device or a pipe is written to directly.
pub(crate) fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Fallible<()> {
    replace(path, false, fill).map_err(|error| Problem::io("write it", path, &error))
}

/// Like [`write_with`], but the new file reaches the disk before it replaces the old one.
pub(crate) fn write_durably(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Fallible<()> {
    replace(path, true, fill).map_err(|error| Problem::io("write it", path, &error))
}

fn replace(
    path: &Path,
    sync: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let old = fs::symlink_metadata(path).ok();
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return fill_file(File::create(path)?, false, fill);
    }
    let folder = path.parent().unwrap_or(Path::new(""));
    fs::create_dir_all(folder)?;
    // Unlike tempfile's own way, `create_new` leaves the mode to the umask and the draft's name out
    // of errors.
    let draft = tempfile::Builder::new()
        .suffix(".part")
        .make_in(folder, |draft| File::create_new(draft))?;
    let (file, draft) = draft.into_parts();
    if let Some(old) = old {
        file.set_permissions(old.permissions())?;
    }
    fill_file(file, sync, fill)?;
    Ok(draft.persist(path)?)
}

fn fill_file(
    file: File,
    sync: bool,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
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

/// Goes by whole words, so that `spread-medium.txt` is not taken for a README.
pub(crate) fn is_readme(name: &str) -> bool {
    let name = base_name(name).to_lowercase();
    let words: Vec<&str> = name.split(|c: char| !c.is_alphabetic()).collect();
    words.iter().any(|word| word.ends_with("readme"))
        || words.windows(2).any(|pair| pair == ["read", "me"])
}
