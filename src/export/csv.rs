//! CSV: the standings, or one row for each result.

use std::collections::HashMap;

use super::wording;
use crate::grading::rank::folder_totals;
use crate::record::{EntrantResults, FolderTotal, MazeEntry, Record};
use crate::text::{csv_row, safe};

/// Text that no spreadsheet takes for a formula.
pub(super) fn cell(text: &str) -> String {
    guarded(safe::line(text))
}

/// The same for text that may have several lines.
pub(super) fn guarded(text: String) -> String {
    if text.trim_start().starts_with(['=', '+', '-', '@']) { format!("'{text}") } else { text }
}

pub(super) fn table<R: IntoIterator<Item = String>>(
    headings: &[&str],
    rows: impl IntoIterator<Item = R>,
) -> Vec<u8> {
    let mut text = csv_row(headings, b',') + "\n";
    for row in rows {
        text += &(csv_row(row, b',') + "\n");
    }
    text.into_bytes()
}

/// Without a byte-order mark, Excel garbles accents.
pub(super) fn for_spreadsheets(table: Vec<u8>) -> Vec<u8> {
    if table.is_ascii() { table } else { ["\u{FEFF}".as_bytes(), &table].concat() }
}

/// The columns from `part` on are left out where they are empty.
fn headed(headings: &str, rows: impl IntoIterator<Item = Vec<String>>) -> Vec<u8> {
    let rows = Vec::from_iter(rows);
    let mut headings = Vec::from_iter(headings.split(','));
    let usual = headings.iter().take_while(|heading| **heading != "part").count();
    if rows.iter().all(|row| row[usual..].iter().all(String::is_empty)) {
        headings.truncate(usual);
    }
    table(&headings, rows.into_iter().map(|row| row.into_iter().take(headings.len())))
}

pub(super) fn optional(value: Option<impl ToString>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}

fn milliseconds(microseconds: u64) -> String {
    format!("{:.3}", microseconds as f64 / 1e3)
}

pub(crate) fn standings(record: &Record) -> Vec<u8> {
    let headings = "game,rank,entrant,solved,optimal,total_length,excess,time_ms,prize,provisional,\
                    submission,late,mistakes,id,grade,grade_note,class_rank,steps,varies,\
                    part,expanded";
    headed(headings, in_tables(record).iter().filter_map(standing_row))
}

/// An entrant stands once in each part's table.
fn in_tables(record: &Record) -> Vec<EntrantResults<'_>> {
    let mut all = Vec::new();
    for results in record.by_rank() {
        let parts = record.parts(results.entrant.game);
        all.extend((0..).zip(&parts).map(|(order, part)| (order, results.in_part(part))));
        all.extend(parts.is_empty().then_some((0, results)));
    }
    all.sort_by_key(|(order, one)| (one.entrant.game, *order, one.standing.map(|row| row.rank)));
    all.into_iter().map(|(_, results)| results).collect()
}

fn standing_row(results: &EntrantResults<'_>) -> Option<Vec<String>> {
    let standing = results.standing?;
    let details = &results.entrant.details;
    let points = results.grade.and_then(|grade| grade.points);
    let note = results.grade.filter(|grade| grade.points.is_none()).map(wording::grade);
    Some(vec![
        standing.game.to_string(),
        standing.rank.to_string(),
        cell(&standing.entrant),
        standing.solved.to_string(),
        standing.optimal.to_string(),
        standing.total_length.to_string(),
        standing.excess.to_string(),
        milliseconds(standing.time_us),
        standing.prize.to_string(),
        standing.provisional.to_string(),
        standing.kind.is_submission().to_string(),
        details.is_late().to_string(),
        cell(&standing.mistakes.join(" ")),
        cell(results.entrant.id().unwrap_or_default()),
        optional(points.map(|points| format!("{points:.2}"))),
        cell(&optional(note)),
        optional(standing.class_rank),
        optional(standing.steps),
        details.varies.to_string(),
        cell(&optional(standing.part.as_ref())),
        optional(standing.expanded),
    ])
}

pub(crate) fn results(record: &Record) -> Vec<u8> {
    let mazes: HashMap<&str, &MazeEntry> =
        record.mazes.iter().map(|maze| (&*maze.name, maze)).collect();
    let rows = record.results.iter().map(|attempt| {
        vec![
            optional(mazes.get(&*attempt.maze).map(|maze| maze.game)),
            cell(&attempt.entrant),
            cell(&attempt.maze),
            attempt.verdict.to_string(),
            optional(attempt.length),
            optional(attempt.optimum),
            milliseconds(attempt.time_us),
            optional(attempt.peak_memory),
            optional(attempt.steps),
            cell(&attempt.message),
            cell(&attempt.notes.join("; ")),
            cell(&optional(attempt.part.as_ref())),
            optional(attempt.expanded),
        ]
    });
    let headings = "game,entrant,maze,verdict,length,optimum,time_ms,peak_memory,steps,message,\
                    notes,part,expanded";
    headed(headings, rows)
}

/// A row for each strategy and folder of mazes.
pub(crate) fn folders(record: &Record) -> Vec<u8> {
    let mut rows = Vec::new();
    for results in in_tables(record) {
        let part = results.standing.and_then(|standing| standing.part.as_ref());
        for FolderTotal { folder, mazes, solved, optimal, steps } in folder_totals(&results) {
            rows.push(vec![
                results.entrant.game.to_string(),
                cell(&results.entrant.name),
                cell(&folder),
                mazes.to_string(),
                solved.to_string(),
                optimal.to_string(),
                steps.to_string(),
                cell(&optional(part)),
            ]);
        }
    }
    headed("game,entrant,folder,mazes,solved,optimal,steps,part", rows)
}
