//! Fills in the file that Blackboard's Grade Center downloads.

use std::sync::LazyLock;

use regex::Regex;

use super::column::{Column, decimal};
use super::matching::{Keyed, Person, id_of};
use super::{Gradebook, Request, graded};
use crate::intake::Platform;
use crate::record::{EntrantResults, Record};
use crate::text::{Fallible, Worksheet};

/// Where the user names stand if their heading is in another language.
const USUAL_USER_COLUMN: usize = 2;

pub(super) fn render(record: &Record, request: &Request<'_>) -> Fallible<Gradebook> {
    let (entrants, worksheet, mut warnings) =
        (graded(record)?, Worksheet::read(request.worksheet.unwrap_or_default())?, Vec::new());
    let columns: Vec<Column> = (0..worksheet.width())
        .filter_map(|index| grade_column(index, worksheet.cell(0, index)))
        .collect();
    let column = Column::choose(&columns, request, record, &mut warnings)?;
    let users = worksheet.column(&["Username"]).unwrap_or(USUAL_USER_COLUMN);
    let person = |row: usize| {
        let [last, first, user] = [0, 1, users].map(|column| worksheet.cell(row, column));
        Person { row, label: format!("{first} {last} ({user})"), keys: vec![user.to_lowercase()] }
    };
    let user_of = |results: &EntrantResults<'_>| {
        id_of(results, Platform::Blackboard).map(|user| user.to_lowercase())
    };
    let known = Keyed::new(&entrants, Platform::Blackboard, user_of, &mut warnings);
    let rows = known.rows(&worksheet.body().map(person).collect::<Vec<_>>(), false, &mut warnings);
    let (changes, entries) = column.fill(&worksheet, &rows, request.overwrite, &mut warnings)?;
    Ok(Gradebook { content: worksheet.with_utf_16_kept(&changes), warnings, entries })
}

/// A heading such as `Maze [Total Pts: 100 Score] |123`. A calculated column has "up to" before its points.
fn grade_column(index: usize, heading: String) -> Option<Column> {
    static HEADING: LazyLock<Regex> =
        pattern!(r"^(.*?) *(?:\[[^\[\]:]*: *([0-9][0-9.,]*) *([^\[\]]*)\] *)?\|[0-9]+$");
    let found = HEADING.captures(&heading).filter(|found| !found[1].ends_with(']'))?;
    let (name, maximum) =
        (found[1].to_owned(), found.get(2).and_then(|most| decimal(most.as_str())));
    let kind = found
        .get(3)
        .map(|kind| kind.as_str())
        .filter(|kind| ["Letter", "Text", "Percentage", "Complete/Incomplete"].contains(kind));
    let other_kind = kind.map(|kind| format!("shown as {kind}"));
    Some(Column { index, heading: heading.clone(), name, maximum, other_kind, ..Column::default() })
}
