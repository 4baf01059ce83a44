//! The pages of an output folder. None is left stale, and no file but our own is replaced or
//! removed.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::console;
use crate::config::check_hidden;
use crate::export::html::{SIGNATURE, page};
use crate::export::student::feedback;
use crate::export::view::{StudentView, by_student};
use crate::intake::own_files::{FEEDBACK, REPORT};
use crate::record::Record;
use crate::text::{Fallible, Problem, files, free_name};

fn is_ours(page: &Path) -> bool {
    let mut opening = Vec::new();
    let _ = File::open(page).and_then(|file| file.take(400).read_to_end(&mut opening));
    String::from_utf8_lossy(&opening).contains(SIGNATURE)
}

/// Somebody else's file of that name is moved aside.
pub(super) fn write(path: &Path, page: &str) -> Fallible<()> {
    if path.is_file() && !is_ours(path) {
        let named = |ending: String| path.with_extension(format!("html.orig{ending}"));
        let aside = free_name(
            named(String::new()),
            |number| named(format!("-{number}")),
            |free: &PathBuf| !free.exists(),
        );
        fs::rename(path, &aside)
            .map_err(|error| Problem::io("move this file aside", path, &error))?;
        console::warn(&format!(
            "{} was not written by mazejudge, and is kept as {}",
            path.display(),
            aside.display()
        ));
    }
    files::write_if_changed(path, page.as_bytes())
}

/// Says whether there was a page of ours.
pub(super) fn remove(path: &Path) -> Fallible<bool> {
    let is_there = path.is_file() && is_ours(path);
    if is_there {
        fs::remove_file(path).map_err(|error| Problem::io("remove this old page", path, &error))?;
    }
    Ok(is_there)
}

/// The report and the feedback. While a hidden pattern matches nothing, there is no feedback.
pub(super) fn write_all(record: &Record, out: &Path) -> Fallible<()> {
    write(&out.join(REPORT), &page::render(record)?)?;
    renew_feedback(record, &out.join(FEEDBACK))
}

/// Brings the pages that are there up to date with a regrade.
pub(super) fn refresh(record: &Record, out: &Path) -> Fallible<()> {
    if is_ours(&out.join(REPORT)) {
        write_all(record, out)
    } else if out.join(FEEDBACK).is_dir() {
        renew_feedback(record, &out.join(FEEDBACK))
    } else {
        Ok(())
    }
}

fn renew_feedback(record: &Record, folder: &Path) -> Fallible<()> {
    if record.unmatched_hidden.is_empty() {
        write_feedback(record, folder).map(drop)
    } else {
        remove_all_but(&HashSet::new(), folder)
    }
}

/// Returns how many pages there are. Those of entrants who are gone are removed, so that none is
/// handed back by mistake.
pub(super) fn write_feedback(record: &Record, folder: &Path) -> Fallible<usize> {
    check_hidden(&record.unmatched_hidden)?;
    let students = by_student(record);
    let write_one = |(name, views): &(String, Vec<StudentView<'_>>)| {
        write(&folder.join(name), &feedback::page(record.title(), views)?)
    };
    students.par_iter().try_for_each(write_one)?;
    remove_all_but(&students.iter().map(|(name, _)| name.as_str()).collect(), folder)?;
    Ok(students.len())
}

fn remove_all_but(current: &HashSet<&str>, folder: &Path) -> Fallible<()> {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let path = entry.path();
        let name = entry.file_name().to_string_lossy().into_owned();
        let is_feedback =
            || fs::read_to_string(&path).is_ok_and(|page| page.contains(feedback::SIGNATURE));
        if !current.contains(name.as_str()) && name.ends_with(".html") && is_feedback() {
            remove(&path)?;
        }
    }
    Ok(())
}
