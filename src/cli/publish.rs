//! Writes an output folder, and prints the tables: the end of both `run` and `merge`.

use std::path::Path;

use super::command::Format;
use super::{console, pages, previous};
use crate::config::{Config, check_hidden};
use crate::export::anonymous::Aliases;
use crate::export::html::page;
use crate::export::terminal::Shown;
use crate::export::{review, terminal, wording};
use crate::grading;
use crate::intake::own_files::{CONFIG_NOTE, LEADERBOARD, PRIVATE, REPORT};
use crate::record::{Record, store};
use crate::text::{Fallible, Problem, files};
use crate::tournament::OutFolder;

/// Returns what there is to tell about the downloads and the grades.
pub(super) fn store(record: &Record, out: &Path, config: &Config) -> Fallible<Vec<String>> {
    let changes = previous::keep_if_needed(record, out)?;
    let (stored, drawn) =
        rayon::join(|| store::save(record, out), || pages::write_all(record, out));
    stored.and(drawn)?;
    files::write_if_changed(&out.join(CONFIG_NOTE), config.note().as_bytes())?;
    Ok(wording::downloads(record).into_iter().chain(changes).collect())
}

/// Returns what there is to tell about the grades and the pages.
pub(super) fn store_playoff(record: &Record, out: &Path) -> Fallible<String> {
    let mut notes = Vec::from_iter(previous::keep_if_needed(record, out)?);
    store::save(record, out)?;
    pages::write_all(record, out)?;
    if out.join(LEADERBOARD).exists() {
        pages::write(&out.join(LEADERBOARD), &page::render(&anonymise(record, out)?)?)?;
    }
    notes.push(format!("Report: {}", out.join(REPORT).display()));
    Ok(notes.iter().map(|note| wording::wrapped(note, "", "  ")).collect())
}

/// Brings an output folder up to date with a regrade. The grades are stored too if the config is
/// the folder's own, so that a change is told once.
pub(super) fn refresh(record: &Record, out: &Path, config: &Config) -> Fallible<()> {
    if config.is_for(out)
        && let Ok(out) = OutFolder::claim(out)
    {
        store::save(record, out.path())?;
    }
    pages::refresh(record, out)
}

/// `notes` go to standard error if they would spoil the JSON or give a name away.
pub(super) fn announce(
    record: &Record,
    out: &Path,
    mut notes: Vec<String>,
    format: Format,
    anonymous: bool,
    shown: Shown<'_>,
) -> Fallible<()> {
    console::warn_all(&grading::unused_by_hand(record));
    if let Err(problem) = check_hidden(&record.unmatched_hidden) {
        console::warn(&problem.to_string());
    }
    let leaderboard = anonymous.then(|| anonymise(record, out)).transpose()?;
    let page = out.join(LEADERBOARD);
    if let Some(leaderboard) = &leaderboard {
        pages::write(&page, &page::render(leaderboard)?)?;
    } else if pages::remove(&page)? {
        notes.push(format!(
            "Removed {}, which was out of date; --anonymous writes it anew.",
            page.display()
        ));
    }
    let mut notes: String = notes.iter().map(|note| wording::wrapped(note, "", "  ")).collect();
    if anonymous || format == Format::Json {
        console::print_error(&std::mem::take(&mut notes));
    }
    let held = review::summary(record).map(|summary| summary + "\n").unwrap_or_default();
    if format == Format::Json {
        console::warn_all(&wording::remarks(record));
        console::print_error(&held);
        return console::write_to(None, |stdout| store::print(record, stdout));
    }
    let report = wording::wrapped(
        &format!("Report: {}", if anonymous { page } else { out.join(REPORT) }.display()),
        "",
        "",
    );
    console::print(&format!(
        "{}\n{notes}{report}{held}",
        terminal::render(leaderboard.as_ref().unwrap_or(record), shown)
    ))
}

/// The secret and the key are kept in `private/`, and the same secret gives the same aliases.
pub(super) fn anonymise(record: &Record, out: &Path) -> Fallible<Record> {
    let secret_file = out.join(PRIVATE).join("alias-secret.txt");
    let key_file = out.join(PRIVATE).join("alias-key.csv");
    if !secret_file.exists() {
        let mut secret = [0; 32];
        getrandom::fill(&mut secret).map_err(|error| {
            Problem::new(
                format!("cannot get random numbers: {error}"),
                "write a long secret into this file",
            )
            .in_file(&secret_file)
        })?;
        files::write(&secret_file, format!("{}\n", blake3::Hash::from(secret)))?;
    }
    let secret = crate::text::decode_lossy(&files::read(&secret_file)?).into_owned();
    if secret.trim().len() < 16 {
        return Err(Problem::new(
            "the secret is too short to hide anybody",
            "delete the file, and a new one is made",
        )
        .in_file(&secret_file));
    }
    let aliases = Aliases::new(&secret);
    files::write(&key_file, aliases.key_table(record))?;
    console::print_error(&format!(
        "The key to the aliases is {}; do not publish it.\n",
        key_file.display()
    ));
    Ok(aliases.leaderboard(record))
}
