//! The marks sheet, for a person to fill in. One that is there is only added to.

use std::path::Path;

use super::csv::{cell, for_spreadsheets, guarded, optional, table};
use crate::config::Sheet;
use crate::grading::grade::{rounded, share_of};
use crate::grading::marks::Class;
use crate::record::{EntrantResults, Record};
use crate::text::{Fallible, Problem, Worksheet};

/// `existing` is the sheet to start from.
pub(crate) fn render(record: &Record, existing: Option<&Path>) -> Fallible<Vec<u8>> {
    let all = record.by_entrant();
    let students: Vec<_> = all.iter().filter(|one| one.entrant.kind.is_submission()).collect();
    let Some(first) = students.first() else {
        let cause = "these results hold no submissions to mark";
        return Err(Problem::new(cause, "run with --submissions"));
    };
    let has_several_games = students.iter().any(|one| one.entrant.game != first.entrant.game);
    if let Some(path) = existing {
        return updated(record, path, has_several_games);
    }
    let mut headings = vec!["id", "entrant"];
    headings.extend(has_several_games.then_some("game"));
    headings.extend(["points", "comment", "grade", "late_days"]);
    if students.iter().any(|one| !value(one, "slip_days").is_empty()) {
        headings.push("slip_days");
    }
    headings.extend(["automatic", "status"]);
    let rows = students.iter().map(|one| headings.iter().map(|heading| value(one, heading)));
    Ok(for_spreadsheets(table(&headings, rows)))
}

/// Renews what we wrote under `automatic` and `status`, and adds a row for each student without
/// one.
fn updated(record: &Record, path: &Path, has_several_games: bool) -> Fallible<Vec<u8>> {
    let mut sheet = Sheet::open(path)?;
    let class = Class::of(&record.entrants);
    let mut without_row: Vec<_> = record.by_entrant().into_iter().map(Some).collect();
    for (row, read) in sheet.body().zip(Sheet::of(&sheet, path).rows) {
        if let Some(results) = class.whose(&read).ok().and_then(|at| without_row[at].take()) {
            renew(&mut sheet, row, &results);
        }
    }
    let mut headings: Vec<&str> = (0..sheet.width()).map(|at| heading_of(&sheet, at)).collect();
    // A new heading would take in the cells that have spilled over.
    let is_spilled = sheet.body().any(|row| sheet.overflows(row));
    if has_several_games && !headings.contains(&"game") && !is_spilled {
        sheet.set(0, headings.len(), "game".to_owned());
        headings.push("game");
    }
    for results in without_row.iter().flatten().filter(|one| one.entrant.kind.is_submission()) {
        let is_named = results.entrant.id().is_some() || headings.contains(&"entrant");
        let filled = |heading: &&str| match *heading {
            "id" if !is_named => value(results, "entrant"),
            heading => value(results, heading),
        };
        sheet.add_row(headings.iter().map(filled).collect());
    }
    Ok(sheet.to_bytes_with_utf_16_kept())
}

/// Empty for a column that is the marker's own.
fn heading_of(sheet: &Worksheet, column: usize) -> &'static str {
    let ours = "id entrant game points comment grade late_days slip_days automatic status";
    ours.split(' ').find(|heading| sheet.is_headed(column, &[heading])).unwrap_or_default()
}

/// What we would not have written there is somebody's note, and stays.
fn renew(sheet: &mut Worksheet, row: usize, results: &EntrantResults<'_>) {
    let is_a_number = |old: &str| old.replace(',', ".").parse::<f64>().is_ok();
    let is_a_status = |old: &str| {
        let rest = old.strip_prefix("late; ").unwrap_or(old);
        ["late", "judge-error"].contains(&rest) || rest.starts_with("held: ")
    };
    for heading in ["automatic", "status"] {
        let Some(column) = sheet.column(&[heading]) else { continue };
        let old = sheet.cell(row, column);
        let new = value(results, heading);
        let is_ours = if heading == "status" { is_a_status(&old) } else { is_a_number(&old) };
        if old.replace(',', ".") != new && (old.is_empty() || is_ours) && !sheet.overflows(row) {
            sheet.set(row, column, new);
        }
    }
}

fn value(results: &EntrantResults<'_>, heading: &str) -> String {
    let entrant = results.entrant;
    let marks = entrant.details.marks.clone().unwrap_or_default();
    match heading {
        "id" => cell(entrant.id().unwrap_or_default()),
        "entrant" => cell(&entrant.name),
        "game" => entrant.game.to_string(),
        "points" => optional(marks.points),
        "comment" => guarded(marks.comment),
        "grade" => optional(marks.grade),
        "late_days" => optional(marks.late_days),
        "slip_days" => optional(marks.slip_days),
        "automatic" if results.judge_error().is_none() => {
            rounded(share_of(results).values().map(|share| share.earned).sum()).to_string()
        }
        "status" => status(results),
        _ => String::new(),
    }
}

fn status(results: &EntrantResults<'_>) -> String {
    let mut status = Vec::new();
    if results.entrant.details.late {
        status.push("late".to_owned());
    }
    if results.judge_error().is_some() {
        status.push("judge-error".to_owned());
    } else if let Some(hold) = results.hold() {
        status.push(format!("held: {}", hold.cause));
    }
    cell(&status.join("; "))
}
