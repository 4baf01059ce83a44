//! A file for Canvas's gradebook import.
//!
//! Canvas takes an empty cell as "remove the grade", so a student without a grade gets no row.

use std::sync::LazyLock;

use regex::Regex;

use super::column::{Column, decimal};
use super::matching::{self, Row};
use super::{Gradebook, Request, points};
use crate::export::csv::{cell, table};
use crate::intake::Platform;
use crate::record::EntrantResults;
use crate::text::{Fallible, Problem, Worksheet, listed, plain_cell};

const COLUMNS: [&str; 5] = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"];

/// The cells under [`COLUMNS`], and the grade.
type Line = ([String; 5], String);

/// A gradebook that Canvas exported supplies the real names and the assignment's column.
pub(super) fn render(
    entrants: &[EntrantResults<'_>],
    request: &Request<'_>,
) -> Fallible<Gradebook> {
    let first = &entrants[0];
    let title = request.column.or(request.title).or(first.setup.title.as_deref());
    let heading = title.unwrap_or(first.entrant.game.title()).to_owned();
    let mut column = Column { heading, ..Column::default() };
    let mut book = Gradebook::default();
    let mut lines = if request.worksheet.is_some() {
        let mut sheet = request.read_worksheet(&["ID"])?;
        column.index = sheet.width();
        column = choose(&sheet, column, title.is_some(), request, &mut book.warnings)?;
        from_worksheet(&mut sheet, entrants, &column, request.overwrite, &mut book)?
    } else {
        from_downloads(entrants, &mut book.warnings)
    };
    lines.retain(|(_, grade)| !grade.is_empty());
    lines.sort();
    let total = format!("{:.2}", column.maximum.unwrap_or(first.total()));
    lines.insert(0, (["Points Possible", "", "", "", ""].map(String::from), total));
    let rows =
        lines.into_iter().map(|(who, last)| who.map(|at| cell(&at)).into_iter().chain([last]));
    book.content = table(&[&COLUMNS[..], &[&cell(&column.heading)]].concat(), rows);
    Ok(book)
}

fn from_downloads(entrants: &[EntrantResults<'_>], warnings: &mut Vec<String>) -> Vec<Line> {
    let mut lines = Vec::new();
    for (id, results) in matching::by_id(entrants, Platform::Canvas, warnings) {
        let name = matching::listed_name(results.entrant).unwrap_or(&results.entrant.name);
        if let Some(points) = points(results, warnings) {
            lines.push(([name, &id, "", "", ""].map(String::from), format!("{points:.2}")));
        }
    }
    lines
}

/// The assignment's column. If the gradebook lacks one, Canvas offers to create `new`.
fn choose(
    sheet: &Worksheet,
    new: Column,
    is_titled: bool,
    request: &Request<'_>,
    warnings: &mut Vec<String>,
) -> Fallible<Column> {
    let columns: Vec<Column> = (0..sheet.width()).filter_map(|at| assignment(sheet, at)).collect();
    let title = new.heading.as_str();
    let is_there = columns.iter().any(|column| column.is_called(title));
    if is_there || request.column.is_some() || !is_titled && columns.len() == 1 {
        let request = Request { title: is_there.then_some(title), ..*request };
        return Column::choose(&columns, &request, None, warnings);
    } else if !columns.is_empty() {
        let others = listed(columns.iter().map(|column| &column.heading), 15);
        warnings.push(format!(
            "Canvas will offer to create \"{title}\"; to fill in one of {others} instead, name it \
             with --grade-column"
        ));
    }
    Ok(new)
}

/// An assignment's heading ends with its id. Its maximum is in one of the rows without a student.
fn assignment(sheet: &Worksheet, index: usize) -> Option<Column> {
    static HEADING: LazyLock<Regex> = pattern!(r"^(.*?)\s*\([0-9]+\)$");
    let heading = sheet.cell(0, index);
    let name = HEADING.captures(&plain_cell(&heading))?[1].to_owned();
    let is_for_points = |row: &usize| {
        let is_labelled = who(sheet, *row)[0].to_lowercase().contains("points possible");
        let is_a_number = decimal(&sheet.cell(*row, index)).is_some();
        sheet.under(*row, &["ID"]).is_empty() && (is_labelled || is_a_number)
    };
    let maximum = sheet.body().find(is_for_points).map(|row| sheet.cell(row, index));
    Some(Column { index, heading, name, ..Column::default() }.out_of(&maximum.unwrap_or_default()))
}

fn from_worksheet(
    sheet: &mut Worksheet,
    entrants: &[EntrantResults<'_>],
    column: &Column,
    overwrite: bool,
    book: &mut Gradebook,
) -> Fallible<Vec<Line>> {
    if sheet.column(&["ID"]).is_none() {
        let remedy = "export the gradebook from Canvas, and name that file";
        return Err(Problem::new("the worksheet has no ID column", remedy));
    }
    let mut rows = Vec::new();
    for index in sheet.body() {
        let [name, id, number, login, _] = who(sheet, index);
        if !id.is_empty() {
            rows.push(Row::new(index, id, name, &[number, login]));
        }
    }
    let matches = matching::with_ids(entrants, Platform::Canvas, &rows, &mut book.warnings);
    book.entries = column.fill(sheet, &matches, overwrite, &mut book.warnings)?;
    let filled = matches.iter().zip(&book.entries);
    Ok(filled.map(|((row, _), entry)| (who(sheet, row.index), entry.cell.clone())).collect())
}

fn who(sheet: &Worksheet, row: usize) -> [String; 5] {
    let mut cells = COLUMNS.map(|heading| sheet.under(row, &[heading]));
    // A course may export the names in two columns.
    if sheet.column(&["LastName"]).is_some() {
        cells[0] = ["LastName", "FirstName"].map(|part| sheet.under(row, &[part])).join(", ");
    }
    cells
}
