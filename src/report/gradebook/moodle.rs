//! Fills in Moodle's offline grading worksheet.

use std::collections::BTreeSet;

use super::worksheet::Worksheet;
use super::{Gradebook, by_id, graded, points};
use crate::results::{Record, Sheet};
use crate::submission::Platform;
use crate::text::{Fallible, Problem, listed};

/// Headings are in the instructor's language. Where these fail, the columns' contents decide.
const GRADE_HEADINGS: [&str; 8] =
    ["Grade", "Bewertung", "Calificación", "Note", "Nota", "Cijfer", "Valutazione", "Ocena"];

pub(crate) fn render(record: &Record, worksheet: &[u8], grade_column: Option<&str>) -> Fallible<Gradebook> {
    let (sheets, worksheet, mut warnings) = (graded(record)?, Worksheet::read(worksheet)?, Vec::new());
    let known = by_id(&sheets, Platform::Moodle, &mut warnings);
    let (column, identifiers) =
        (find_grade_column(&worksheet, grade_column)?, worksheet.column(&["Identifier"]).unwrap_or(0));
    let (mut values, mut seen) = (Vec::new(), BTreeSet::new());
    for row in worksheet.body() {
        // "Participant 123", in any language.
        let identifier = worksheet.cell(row, identifiers);
        let id = &identifier[identifier.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        match known.get_key_value(id).filter(|_| worksheet.has_cell(row, column)) {
            Some((id, sheet)) => {
                seen.insert(*id);
                values.extend(value(sheet, &worksheet.cell(row, column + 1), &mut warnings).map(|value| (row, value)));
            }
            None => warnings.push(format!(
                "not matched: {} ({identifier}) is in the worksheet and has no submission",
                worksheet.cell(row, identifiers + 1)
            )),
        }
    }
    warnings.extend(
        known.iter().filter(|(id, _)| !seen.contains(*id)).map(|(id, sheet)| {
            format!("not matched: {} (participant {id}) is not in the worksheet", sheet.entrant.name)
        }),
    );
    let most = decimal(&worksheet.cell(1, column + 1)).filter(|most| *most < record.scheme.points.total);
    warnings.extend(most.map(|most| {
        format!(
            "the worksheet's maximum grade is {most}, but the grades are out of {}; set `total` under [points]",
            record.scheme.points.total
        )
    }));
    Ok(Gradebook { content: worksheet.with(column, &values), warnings })
}

fn decimal(text: &str) -> Option<f64> {
    text.replace(',', ".").parse().ok().filter(|number: &f64| number.is_finite())
}

/// Moodle passes over a grade above the maximum without a word, so the maximum is written instead.
fn value(sheet: &Sheet<'_>, maximum: &str, warnings: &mut Vec<String>) -> Option<String> {
    let earned = points(sheet, warnings)?;
    let written = decimal(maximum).map_or(earned, |most| earned.min(most));
    let capped = || {
        format!(
            "{} earned {earned:.2}, but Moodle takes at most {written:.2}, so that is written; raise the assignment's maximum grade to keep extra credit",
            sheet.entrant.name
        )
    };
    warnings.extend((written < earned).then(capped));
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
