//! Writes an output folder, and prints the tables: the end of both `run` and `merge`.

use std::collections::HashSet;
use std::fs;
use std::path::Path;

use rayon::prelude::*;

use super::command::Format;
use super::console;
use crate::export::anonymous::Aliases;
use crate::export::html::page;
use crate::export::student::feedback;
use crate::export::view::{StudentView, by_student};
use crate::export::{review, terminal, wording};
use crate::grading;
use crate::record::{Record, store};
use crate::text::{Fallible, Problem, files};

const REPORT: &str = "report.html";
const FEEDBACK: &str = "feedback";
const LEADERBOARD: &str = "leaderboard.html";

pub(super) fn store(record: &Record, out: &Path) -> Fallible<()> {
    let pages = || {
        files::write(&out.join(REPORT), page::render(record)?)
            .and_then(|()| write_feedback(record, &out.join(FEEDBACK)).map(drop))
    };
    let (stored, drawn) = rayon::join(|| store::save(record, out), pages);
    stored.and(drawn)
}

/// Returns how many pages there are. Pages of ours for entrants who are gone are removed, so that
/// none is handed back by mistake.
pub(super) fn write_feedback(record: &Record, folder: &Path) -> Fallible<usize> {
    let students = by_student(record);
    let write = |(name, views): &(String, Vec<StudentView<'_>>)| {
        files::write_if_changed(&folder.join(name), feedback::page(record.title(), views)?.as_bytes())
    };
    students.par_iter().try_for_each(write)?;
    let current: HashSet<&str> = students.iter().map(|(name, _)| name.as_str()).collect();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let (path, name) = (entry.path(), entry.file_name().to_string_lossy().into_owned());
        let is_ours = || fs::read_to_string(&path).is_ok_and(|page| page.contains(feedback::SIGNATURE));
        if !current.contains(name.as_str()) && name.ends_with(".html") && is_ours() {
            fs::remove_file(&path).map_err(|error| Problem::io("remove this old page", &path, &error))?;
        }
    }
    Ok(students.len())
}

pub(super) fn announce(record: &Record, out: &Path, format: Format, anonymous: bool) -> Fallible<()> {
    console::warn_all(&grading::idle_adjustments(record));
    let leaderboard = anonymous.then(|| anonymise(record, out)).transpose()?;
    if let Some(leaderboard) = &leaderboard {
        files::write(&out.join(LEADERBOARD), page::render(leaderboard)?)?;
    }
    if format == Format::Json {
        console::warn_all(&wording::remarks(record));
        if let Some(summary) = review::summary(record) {
            console::print_error(&format!("{summary}\n"));
        }
        return console::write_to(None, |stdout| store::print(record, stdout));
    }
    let page = out.join(if anonymous { LEADERBOARD } else { REPORT });
    console::print(&format!(
        "{}\n{}{}",
        terminal::render(leaderboard.as_ref().unwrap_or(record)),
        wording::wrapped(&format!("Report: {}", page.display()), "", ""),
        review::summary(record).map(|summary| summary + "\n").unwrap_or_default()
    ))
}

/// The secret and the key are kept in `private/`, and the same secret gives the same aliases.
pub(super) fn anonymise(record: &Record, out: &Path) -> Fallible<Record> {
    let (secret_file, key_file) = (out.join("private/alias-secret.txt"), out.join("private/alias-key.csv"));
    if !secret_file.exists() {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(|error| {
            Problem::new(format!("cannot get random numbers: {error}"), "write a long secret into this file")
                .in_file(&secret_file)
        })?;
        files::write(&secret_file, format!("{}\n", blake3::Hash::from(secret)))?;
    }
    let secret = crate::text::decode_lossy(&files::read(&secret_file)?).into_owned();
    if secret.trim().len() < 16 {
        return Err(Problem::new("the secret is too short to hide anybody", "delete the file, and a new one is made")
            .in_file(&secret_file));
    }
    let aliases = Aliases::new(&secret);
    files::write(&key_file, aliases.key_table(record))?;
    console::print_error(&format!("The key to the aliases is {}; do not publish it.\n", key_file.display()));
    Ok(aliases.leaderboard(record))
}
