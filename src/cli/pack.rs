//! Several files as one zip, or as a folder in which no file but our own is replaced or removed.

use std::collections::BTreeMap;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Component, Path};

use crate::text::{Fallible, Problem, digest, files};

/// Lists what the last export wrote into a folder: a name, a tab and a digest on each line.
const MANIFEST: &str = ".mazejudge.files";

pub(super) fn zip(
    entries: &[(String, Vec<u8>)],
    is_program: impl Fn(&str) -> bool,
) -> io::Result<Vec<u8>> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in entries {
        let mode = if is_program(name) { 0o755 } else { 0o644 };
        zip.start_file(
            name,
            zip::write::SimpleFileOptions::default()
                .compression_level(Some(3))
                .unix_permissions(mode),
        )?;
        zip.write_all(content)?;
    }
    Ok(zip.finish()?.into_inner())
}

/// What an earlier export wrote and this one does not is removed, so that nothing stale is used by
/// mistake.
pub(super) fn write_folder(folder: &Path, entries: &[(String, Vec<u8>)]) -> Fallible<()> {
    let manifest = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    let mut old: BTreeMap<&str, &str> =
        manifest.lines().map(|line| line.split_once('\t').unwrap_or((line, ""))).collect();
    old.retain(|name, _| {
        Path::new(name).components().all(|part| matches!(part, Component::Normal(_)))
    });
    let new: BTreeMap<&str, String> =
        entries.iter().map(|(name, content)| (name.as_str(), digest([content]))).collect();
    for name in old.keys().chain(new.keys()) {
        check_ours(&folder.join(name), old.get(name).copied())?;
    }
    let stale = old.keys().filter(|name| !new.contains_key(*name)).map(|name| folder.join(name));
    for path in stale.filter(|path| path.is_file()) {
        fs::remove_file(&path)
            .map_err(|error| Problem::io("remove this old file", &path, &error))?;
        // This fails, rightly, while the folder holds anything.
        let _ = path.parent().filter(|parent| *parent != folder).map(fs::remove_dir);
    }
    for (name, content) in entries {
        files::write_if_changed(&folder.join(name), content)?;
    }
    let lines: String = new.iter().map(|(name, digest)| format!("{name}\t{digest}\n")).collect();
    files::write(&folder.join(MANIFEST), lines)
}

/// `written` is the digest of what we wrote there, if we did.
fn check_ours(path: &Path, written: Option<&str>) -> Fallible<()> {
    let cause = match written {
        _ if path.symlink_metadata().is_err() => return Ok(()),
        None => "this is there already, and no earlier export of this kind wrote it",
        Some(written) if digest([files::read(path)?]) == written => return Ok(()),
        Some(_) => "this may have been edited since it was exported",
    };
    Err(Problem::new(cause, "name an empty folder with -o").in_file(path))
}
