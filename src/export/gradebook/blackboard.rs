//! Fills in the file that Blackboard's Grade Center downloads.

use std::sync::LazyLock;

use regex::Regex;

use super::column::{Column, decimal};
use super::matching::{self, Row};
use super::{Gradebook, Request};
use crate::intake::Platform;
use crate::record::EntrantResults;
use crate::text::{Fallible, Worksheet};

pub(super) fn render(
    entrants: &[EntrantResults<'_>],
    request: &Request<'_>,
) -> Fallible<Gradebook> {
    let mut sheet = request.read_worksheet(&["Username"])?;
    let mut warnings = Vec::new();
    let columns: Vec<Column> =
        (0..sheet.width()).filter_map(|index| grade_column(index, sheet.cell(0, index))).collect();
    let title = entrants[0].setup.title.as_deref();
    let column = Column::choose(&columns, request, title, &mut warnings)?;
    let rows: Vec<Row> = sheet.body().map(|index| student(&sheet, index)).collect();
    let matches = matching::with_ids(entrants, Platform::Blackboard, &rows, &mut warnings);
    let entries = column.fill(&mut sheet, &matches, request.overwrite, &mut warnings)?;
    Ok(Gradebook { content: sheet.to_bytes_with_utf_16_kept(), warnings, entries })
}

/// Where the headings are in another language, the columns stand in their usual order.
fn student(sheet: &Worksheet, index: usize) -> Row {
    let cell = |heading: &str, usual| sheet.cell(index, sheet.column(&[heading]).unwrap_or(usual));
    let name = format!("{} {}", cell("First Name", 1), cell("Last Name", 0));
    let row = Row::new(index, cell("Username", 2), name, &[sheet.under(index, &["Student ID"])]);
    Row { email: sheet.under(index, &["Email address", "Email"]), ..row }
}

/// A heading such as `Maze [Total Pts: 100 Score] |123`. A calculated column has "up to" before its
/// points.
fn grade_column(index: usize, heading: String) -> Option<Column> {
    static HEADING: LazyLock<Regex> =
        pattern!(r"^(.*?) *(?:\[[^\[\]:]*: *([0-9][0-9.,]*) *([^\[\]]*)\] *)?\|[0-9]+$");
    let found = HEADING.captures(&heading).filter(|found| !found[1].ends_with(']'))?;
    let name = found[1].to_owned();
    let maximum = found.get(2).and_then(|most| decimal(most.as_str()));
    let kind = found
        .get(3)
        .map(|kind| kind.as_str())
        .filter(|kind| ["Letter", "Text", "Percentage", "Complete/Incomplete"].contains(kind));
    let other_kind = kind.map(|kind| format!("shown as {kind}"));
    Some(Column { index, heading: heading.clone(), name, maximum, other_kind, ..Column::default() })
}
