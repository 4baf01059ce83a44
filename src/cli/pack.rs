//! Several files as one zip, or as a folder in which no file but our own is replaced or removed.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, Cursor, Write};
use std::path::{Component, Path};

use crate::text::{Fallible, Problem, files};

/// Lists what the last export wrote into a folder.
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

/// What an earlier export wrote and this one does not is removed, so that nothing stale is used by mistake.
pub(super) fn write_folder(folder: &Path, entries: &[(String, Vec<u8>)]) -> Fallible<()> {
    let manifest = fs::read_to_string(folder.join(MANIFEST)).unwrap_or_default();
    let is_inside =
        |name: &&str| Path::new(name).components().all(|part| matches!(part, Component::Normal(_)));
    let old: BTreeSet<&str> = manifest.lines().filter(is_inside).collect();
    let new: BTreeSet<&str> = entries.iter().map(|(name, _)| name.as_str()).collect();
    if let Some(path) = new
        .difference(&old)
        .map(|name| folder.join(name))
        .find(|path| path.symlink_metadata().is_ok())
    {
        let cause = "this is there already, and no earlier export of this kind wrote it";
        return Err(Problem::new(cause, "name an empty folder with -o").in_file(&path));
    }
    for path in old.difference(&new).map(|name| folder.join(name)).filter(|path| path.is_file()) {
        fs::remove_file(&path)
            .map_err(|error| Problem::io("remove this old file", &path, &error))?;
        // This fails, rightly, while the folder holds anything.
        let _ = path.parent().filter(|parent| *parent != folder).map(fs::remove_dir);
    }
    files::write(
        &folder.join(MANIFEST),
        new.iter().map(|name| format!("{name}\n")).collect::<String>(),
    )?;
    entries
        .iter()
        .try_for_each(|(name, content)| files::write_if_changed(&folder.join(name), content))
}
