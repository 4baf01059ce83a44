//! The results that a run replaces: they are kept if anybody would be lost with them.

use std::fs;
use std::path::{Path, PathBuf};

use super::console;
use crate::export::changes;
use crate::intake::own_files::{PREVIOUS, RESULTS};
use crate::record::Record;
use crate::record::store::Class;
use crate::text::{Fallible, counted, files, free_name, listed};

/// Returns a sentence on the grades that have changed, if any have.
pub(super) fn keep_if_needed(record: &Record, out: &Path) -> Fallible<Option<String>> {
    let path = out.join(RESULTS);
    let Some(bytes) = path.is_file().then(|| files::read(&path)).transpose()? else {
        return Ok(None);
    };
    let Some(old) = Class::of(&bytes) else {
        let kept = keep(&bytes, out)?;
        console::warn(&format!(
            "{} could not be read as results, and is kept in {}",
            path.display(),
            kept.display()
        ));
        return Ok(None);
    };
    let mut gone: Vec<_> =
        old.entrants.iter().filter(|entrant| entrant.kind.is_submission()).collect();
    gone.retain(|entrant| !record.entrants.iter().any(|new| new.is_same_as(entrant)));
    if !gone.is_empty() {
        console::warn(&format!(
            "this run drops {} of the stored results ({}), so the previous results are kept in \
             {}; to judge one entrant and keep the rest, use --only",
            counted(gone.len(), "student"),
            listed(gone.iter().map(|entrant| &*entrant.name), 8),
            keep(&bytes, out)?.display(),
        ));
    }
    Ok(changes::of_grades(&old.grades, &record.grades))
}

/// Results that were kept before are never replaced.
fn keep(bytes: &[u8], out: &Path) -> Fallible<PathBuf> {
    let is_free = |folder: &PathBuf| {
        !folder.exists() || fs::read(folder.join(RESULTS)).is_ok_and(|kept| kept == bytes)
    };
    let folder =
        free_name(out.join(PREVIOUS), |number| out.join(format!("{PREVIOUS}-{number}")), is_free);
    files::write_durably(&folder.join(RESULTS), |file| file.write_all(bytes))?;
    Ok(folder)
}
