//! Fills in Moodle's offline grading worksheet.

use std::collections::BTreeMap;

use super::worksheet::Worksheet;
use super::{Gradebook, by_id, graded, points};
use crate::intake::Platform;
use crate::record::{EntrantResults, Record};
use crate::text::{Fallible, Problem, listed};

/// Headings are in the instructor's language. Where these fail, the columns' contents decide.
const GRADE_HEADINGS: [&str; 8] =
    ["Grade", "Bewertung", "Calificación", "Note", "Nota", "Cijfer", "Valutazione", "Ocena"];

pub(crate) fn render(record: &Record, worksheet: &[u8], grade_column: Option<&str>) -> Fallible<Gradebook> {
    let (entrants, worksheet, mut warnings) = (graded(record)?, Worksheet::read(worksheet)?, Vec::new());
    let known = by_id(&entrants, Platform::Moodle, &mut warnings);
    let column = find_grade_column(&worksheet, grade_column)?;
    let mut values = Vec::new();
    for (row, results) in matched_rows(&worksheet, column, &known, &mut warnings) {
        if let Some(value) = value(results, &worksheet.cell(row, column + 1), &mut warnings) {
            values.push((row, value));
        }
    }
    let total = record.scheme.points.total;
    if let Some(most) = decimal(&worksheet.cell(1, column + 1)).filter(|most| *most < total) {
        let cause = format!("the worksheet's maximum grade is {most}, but the grades are out of {total}");
        warnings.push(format!("{cause}; set `total` under [points]"));
    }
    Ok(Gradebook { content: worksheet.with(column, &values), warnings })
}

/// Each row that has a submission. Whoever is on one side only gets a warning.
fn matched_rows<'s, 'r>(
    worksheet: &Worksheet,
    column: usize,
    known: &BTreeMap<&str, &'s EntrantResults<'r>>,
    warnings: &mut Vec<String>,
) -> Vec<(usize, &'s EntrantResults<'r>)> {
    let (identifiers, mut rows, mut unseen) =
        (worksheet.column(&["Identifier"]).unwrap_or(0), Vec::new(), known.clone());
    for row in worksheet.body() {
        // An identifier is "Participant 123", or the same in another language.
        let (identifier, name) = (worksheet.cell(row, identifiers), worksheet.cell(row, identifiers + 1));
        let id = &identifier[identifier.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        if let Some((id, results)) = known.get_key_value(id).filter(|_| worksheet.has_cell(row, column)) {
            unseen.remove(id);
            rows.push((row, *results));
        } else {
            warnings.push(format!("not matched: {name} ({identifier}) is in the worksheet and has no submission"));
        }
    }
    for (id, results) in unseen {
        warnings.push(format!("not matched: {} (participant {id}) is not in the worksheet", results.entrant.name));
    }
    rows
}

fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Moodle passes over a grade above the maximum without a word, so the maximum is written instead.
fn value(results: &EntrantResults<'_>, maximum: &str, warnings: &mut Vec<String>) -> Option<String> {
    let earned = points(results, warnings)?;
    let written = decimal(maximum).map_or(earned, |most| earned.min(most));
    if written < earned {
        warnings.push(format!(
            "{} earned {earned:.2}, but Moodle takes at most {written:.2}, so that is written; raise the assignment's maximum grade to keep extra credit",
            results.entrant.name
        ));
    }
    Some(format!("{written:.2}").replace('.', if maximum.contains(',') { "," } else { "." }))
}

/// The grade stands just before the maximum grade, which is the same decimal in every row.
fn find_grade_column(worksheet: &Worksheet, wanted: Option<&str>) -> Fallible<usize> {
    let is_maximum = |column: &usize| {
        let first = worksheet.cell(1, *column);
        decimal(&first).is_some()
            && first.contains(['.', ','])
            && worksheet.body().all(|row| worksheet.cell(row, *column) == first)
    };
    let by_content = || (2..worksheet.width()).rev().find(is_maximum).map(|maximum| maximum - 1);
    let found = wanted
        .map_or_else(|| worksheet.column(&GRADE_HEADINGS).or_else(by_content), |wanted| worksheet.column(&[wanted]));
    let headings = || listed((0..worksheet.width()).map(|column| worksheet.cell(0, column)), 15);
    found.ok_or_else(|| {
        Problem::new(format!("the worksheet's grade column is not among {}", headings()), "name it with --grade-column")
    })
}
