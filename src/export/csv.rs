//! CSV: the standings, or one row for each result.

use std::collections::HashMap;

use super::wording;
use crate::grading::rank::folder_totals;
use crate::record::{FolderTotal, MazeEntry, Record};
use crate::text::safe;

/// Text that no spreadsheet takes for a formula.
pub(super) fn cell(text: &str) -> String {
    guarded(safe::line(text))
}

/// The same for text that may have several lines.
pub(super) fn guarded(text: String) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

/// A field with a semicolon is quoted too, because many spreadsheets split there.
pub(super) fn table<R: IntoIterator<Item = String>>(rows: impl Iterator<Item = R>) -> Vec<u8> {
    let field = |text: String| {
        if text.contains([',', ';', '"', '\t', '\n', '\r']) {
            format!("\"{}\"", text.replace('"', "\"\""))
        } else {
            text
        }
    };
    rows.flat_map(|row| {
        (row.into_iter().map(field).collect::<Vec<_>>().join(",") + "\n").into_bytes()
    })
    .collect()
}

/// Without a byte-order mark, Excel garbles accents.
pub(super) fn for_spreadsheets(table: Vec<u8>) -> Vec<u8> {
    if table.is_ascii() { table } else { ["\u{FEFF}".as_bytes(), &table].concat() }
}

fn headed(heading: &str, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    table([heading.split(',').map(str::to_owned).collect()].into_iter().chain(rows))
}

pub(super) fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn milliseconds(microseconds: u64) -> String {
    format!("{:.3}", microseconds as f64 / 1e3)
}

pub(crate) fn standings(record: &Record) -> Vec<u8> {
    let entrants = record.by_rank();
    let rows = entrants.iter().filter_map(|results| {
        let (standing, details) = (results.standing?, &results.entrant.details);
        let numbers = [
            standing.solved.to_string(),
            standing.optimal.to_string(),
            standing.total_length.to_string(),
            standing.excess.to_string(),
        ];
        let who = [standing.game.to_string(), standing.rank.to_string(), cell(&standing.entrant)];
        let flags = [
            standing.prize,
            standing.provisional,
            standing.kind.is_submission(),
            details.is_late(),
        ]
        .map(|flag| flag.to_string());
        let grade = [
            optional(
                results.grade.and_then(|grade| grade.points).map(|points| format!("{points:.2}")),
            ),
            cell(&optional(
                results.grade.filter(|grade| grade.points.is_none()).map(wording::grade),
            )),
        ];
        let rest = [
            cell(&standing.mistakes.join(" ")),
            cell(details.student.as_ref().map_or("", |student| &student.id)),
        ];
        let more =
            [optional(standing.class_rank), optional(standing.steps), details.varies.to_string()];
        Some(
            [&who[..], &numbers, &[milliseconds(standing.time_us)], &flags, &rest, &grade, &more]
                .concat(),
        )
    });
    headed(
        "game,rank,entrant,solved,optimal,total_length,excess,time_ms,prize,provisional,submission,late,mistakes,id,grade,grade_note,class_rank,steps,varies",
        rows,
    )
}

pub(crate) fn results(record: &Record) -> Vec<u8> {
    let mazes: HashMap<&str, &MazeEntry> =
        record.mazes.iter().map(|maze| (&*maze.name, maze)).collect();
    let rows = record.results.iter().map(|attempt| {
        let who = [
            optional(mazes.get(&*attempt.maze).map(|maze| maze.game)),
            cell(&attempt.entrant),
            cell(&attempt.maze),
            attempt.verdict.to_string(),
        ];
        let costs = [
            optional(attempt.length),
            optional(attempt.optimum),
            milliseconds(attempt.time_us),
            optional(attempt.peak_memory),
            optional(attempt.steps),
        ];
        [&who[..], &costs, &[cell(&attempt.message), cell(&attempt.notes.join("; "))]].concat()
    });
    headed("game,entrant,maze,verdict,length,optimum,time_ms,peak_memory,steps,message,notes", rows)
}

/// A row for each strategy and folder of mazes.
pub(crate) fn folders(record: &Record) -> Vec<u8> {
    let mut rows = Vec::new();
    for results in record.by_rank() {
        for FolderTotal { folder, mazes, solved, optimal, steps } in folder_totals(&results) {
            let who =
                [results.entrant.game.to_string(), cell(&results.entrant.name), cell(&folder)];
            rows.push(
                [
                    &who[..],
                    &[mazes, solved, optimal].map(|count| count.to_string()),
                    &[steps.to_string()],
                ]
                .concat(),
            );
        }
    }
    headed("game,entrant,folder,mazes,solved,optimal,steps", rows.into_iter())
}
