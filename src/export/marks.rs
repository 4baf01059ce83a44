//! The marks sheet, for a person to fill in. What has been marked so far is carried over.

use super::csv::{cell, for_spreadsheets, guarded, optional, table};
use crate::grading::grade::{rounded, shares};
use crate::record::{EntrantResults, Record};
use crate::text::{Fallible, Problem};

const HEADINGS: [&str; 10] = [
    "id",
    "entrant",
    "game",
    "points",
    "comment",
    "grade",
    "late_days",
    "slip_days",
    "automatic",
    "status",
];

pub(crate) fn render(record: &Record) -> Fallible<Vec<u8>> {
    let mut students = record.by_entrant();
    students.retain(|results| results.entrant.kind.is_submission());
    let none =
        || Problem::new("these results hold no submissions to mark", "run with --submissions");
    let game = students.first().ok_or_else(none)?.entrant.game;
    let is_needed = HEADINGS.map(|heading| match heading {
        "game" => students.iter().any(|results| results.entrant.game != game),
        "slip_days" => students
            .iter()
            .flat_map(|one| &one.entrant.details.marks)
            .any(|marks| marks.slip_days.is_some()),
        _ => true,
    });
    let rows = [HEADINGS.map(str::to_owned)].into_iter().chain(students.iter().map(row));
    let sheet = table(rows.map(|row| {
        row.into_iter().zip(is_needed).filter_map(|(cell, is_needed)| is_needed.then_some(cell))
    }));
    Ok(for_spreadsheets(sheet))
}

fn row(results: &EntrantResults<'_>) -> [String; 10] {
    let (entrant, marks) =
        (results.entrant, results.entrant.details.marks.clone().unwrap_or_default());
    let earned = rounded(shares(results).values().map(|share| share.earned).sum());
    let held = results.hold().map(|hold| format!("held: {}", hold.cause));
    let held = results.judge_error().map(|_| "judge-error".to_owned()).or(held);
    let status: Vec<String> =
        entrant.details.late.then(|| "late".to_owned()).into_iter().chain(held).collect();
    [
        cell(entrant.id().unwrap_or_default()),
        cell(&entrant.name),
        entrant.game.to_string(),
        optional(marks.points),
        guarded(marks.comment),
        optional(marks.grade),
        optional(marks.late_days),
        optional(marks.slip_days),
        optional(results.judge_error().is_none().then_some(earned)),
        cell(&status.join("; ")),
    ]
}
