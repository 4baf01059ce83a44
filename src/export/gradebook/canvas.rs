//! A file for Canvas's gradebook import.

use std::sync::LazyLock;

use regex::Regex;

use super::column::{Column, decimal};
use super::matching::{Keyed, Person, id_of};
use super::{Entry, Gradebook, Request, graded, points};
use crate::export::csv::{cell, table};
use crate::intake::Platform;
use crate::record::Record;
use crate::text::{Fallible, Problem, Worksheet, listed};

const COLUMNS: [&str; 5] = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"];

/// Who a student is, and the grade.
type Row = ([String; 5], String);

/// A gradebook that Canvas exported supplies the real names and the assignment's column.
pub(super) fn render(record: &Record, request: &Request<'_>) -> Fallible<Gradebook> {
    let (entrants, mut warnings) = (graded(record)?, Vec::new());
    let known = Keyed::new(
        &entrants,
        Platform::Canvas,
        |results| id_of(results, Platform::Canvas),
        &mut warnings,
    );
    let title = request
        .column
        .or(request.title)
        .or(record.setup.title.as_deref())
        .unwrap_or(entrants[0].entrant.game.title());
    let mut column = Column { index: usize::MAX, heading: title.to_owned(), ..Column::default() };
    let (mut students, entries) = match request.worksheet.map(Worksheet::read).transpose()? {
        Some(worksheet) => {
            column = existing_column(&worksheet, request, title, record, &mut warnings)?
                .unwrap_or(column);
            from_worksheet(worksheet, &known, &column, request.overwrite, &mut warnings)?
        }
        None => (from_downloads(&known, &mut warnings), Vec::new()),
    };
    students.sort();
    let total = format!("{:.2}", column.maximum.unwrap_or(record.scheme.points.total));
    let headings = [
        (COLUMNS.map(String::from), cell(&column.heading)),
        (["Points Possible", "", "", "", ""].map(String::from), total),
    ];
    let rows = headings
        .into_iter()
        .chain(students)
        .map(|(who, last)| who.map(|text| cell(&text)).into_iter().chain([last]));
    Ok(Gradebook { content: table(rows), warnings, entries })
}

fn from_downloads(known: &Keyed<'_, '_>, warnings: &mut Vec<String>) -> Vec<Row> {
    let mut rows = Vec::new();
    for (id, results) in &known.entrants {
        let grade =
            points(results, warnings).map_or(String::new(), |points| format!("{points:.2}"));
        rows.push(([&results.entrant.name, id.as_str(), "", "", ""].map(String::from), grade));
    }
    rows
}

/// `None` if the gradebook lacks an assignment of that title, which Canvas then offers to create.
fn existing_column(
    worksheet: &Worksheet,
    request: &Request<'_>,
    title: &str,
    record: &Record,
    warnings: &mut Vec<String>,
) -> Fallible<Option<Column>> {
    let columns = assignments(worksheet);
    let is_there = columns.iter().any(|column| column.is_called(title));
    let is_untitled = request.title.is_none() && record.setup.title.is_none();
    if is_there || request.column.is_some() || is_untitled && columns.len() == 1 {
        return Column::choose(
            &columns,
            &Request { title: is_there.then_some(title), ..*request },
            record,
            warnings,
        )
        .map(Some);
    } else if !columns.is_empty() {
        let others = listed(columns.iter().map(|column| &column.heading), 15);
        warnings.push(format!(
            "Canvas will offer to create \"{title}\"; to fill in one of {others} instead, name it with --grade-column"
        ));
    }
    Ok(None)
}

/// An assignment's heading ends with its id. The rows above the students have no id, and one has the maximum.
fn assignments(worksheet: &Worksheet) -> Vec<Column> {
    static HEADING: LazyLock<Regex> = pattern!(r"^(.*?) *\([0-9]+\)$");
    let above = || {
        worksheet.body().take_while(|row| {
            worksheet.cell(*row, worksheet.column(&["ID"]).unwrap_or(1)).is_empty()
        })
    };
    let column = |index: usize| {
        let heading = worksheet.cell(0, index);
        let name = HEADING.captures(&heading)?[1].to_owned();
        let maximum = above()
            .map(|row| worksheet.cell(row, index))
            .find(|cell| decimal(cell).is_some())
            .unwrap_or_default();
        let has_decimal_comma = maximum.contains(',') && maximum.rfind(',') > maximum.rfind('.');
        Some(Column {
            index,
            heading,
            name,
            maximum: decimal(&maximum),
            has_decimal_comma,
            ..Column::default()
        })
    };
    (0..worksheet.width()).filter_map(column).collect()
}

/// Canvas takes an empty cell as "remove the grade", so a grade that is not replaced is repeated.
fn from_worksheet(
    mut worksheet: Worksheet,
    known: &Keyed<'_, '_>,
    column: &Column,
    overwrite: bool,
    warnings: &mut Vec<String>,
) -> Fallible<(Vec<Row>, Vec<Entry>)> {
    worksheet.column(&["ID"]).ok_or_else(|| {
        Problem::new(
            "the worksheet has no ID column",
            "export the gradebook from Canvas, and name that file",
        )
    })?;
    let column = Column { index: column.index.min(worksheet.width()), ..column.clone() };
    worksheet.pad_to(column.index);
    let columns = COLUMNS.map(|name| worksheet.column(&[name]));
    let who = |row: usize| {
        columns.map(|column| column.map(|column| worksheet.cell(row, column)).unwrap_or_default())
    };
    let person = |row: usize| {
        let [name, id, ..] = who(row);
        (!id.is_empty()).then(|| Person { row, label: format!("{name} ({id})"), keys: vec![id] })
    };
    let rows =
        known.rows(&worksheet.body().filter_map(person).collect::<Vec<_>>(), false, warnings);
    let (values, entries) = column.fill(&worksheet, &rows, overwrite, warnings)?;
    let grade = |row: usize| {
        values
            .iter()
            .find(|(at, ..)| *at == row)
            .map_or(worksheet.cell(row, column.index), |(.., value)| value.clone())
    };
    Ok((rows.iter().map(|(row, _)| (who(*row), grade(*row))).collect(), entries))
}
