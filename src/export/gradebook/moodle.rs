//! Fills in Moodle's offline grading worksheet.

use super::column::{Column, decimal};
use super::matching::{Keyed, Person, id_of, name_of, words};
use super::{Gradebook, Request, graded};
use crate::intake::Platform;
use crate::record::{EntrantResults, Record};
use crate::text::{Change, Fallible, Problem, Worksheet, listed};

/// Headings are in the instructor's language. Where these fail, the columns' contents decide.
const GRADE_HEADINGS: [&str; 8] =
    ["Grade", "Bewertung", "Calificación", "Note", "Nota", "Cijfer", "Valutazione", "Ocena"];

type Rows<'s, 'r> = Vec<(usize, &'s EntrantResults<'r>)>;

pub(super) fn render(record: &Record, request: &Request<'_>) -> Fallible<Gradebook> {
    let (entrants, worksheet, mut warnings) =
        (graded(record)?, Worksheet::read(request.worksheet.unwrap_or_default())?, Vec::new());
    let (column, identifiers) =
        (grade_column(&worksheet, request.column)?, worksheet.column(&["Identifier"]).unwrap_or(0));
    let rows = match team_column(&worksheet, &entrants, identifiers) {
        Some(teams) => rows_of_teams(&worksheet, &entrants, identifiers, teams, &mut warnings),
        None => rows_of_students(&worksheet, &entrants, identifiers, &mut warnings),
    };
    let (mut changes, mut entries) =
        column.fill(&worksheet, &rows, request.overwrite, &mut warnings)?;
    for (entry, (row, _)) in entries.iter_mut().zip(&rows) {
        entry.id = person(&worksheet, *row, identifiers).keys.concat();
        entry.name = worksheet.cell(*row, identifiers + 1);
    }
    changes.extend(comments(&worksheet, &rows, request.overwrite, &mut warnings));
    Ok(Gradebook { content: worksheet.with(&changes), warnings, entries })
}

/// Moodle takes its column of comments as HTML.
fn comments(
    worksheet: &Worksheet,
    rows: &Rows<'_, '_>,
    overwrite: bool,
    warnings: &mut Vec<String>,
) -> Vec<Change> {
    let Some(column) = worksheet.column(&["Feedback comments"]) else { return Vec::new() };
    let mut changes = Vec::new();
    for (row, results) in rows {
        let Some(comment) = results.entrant.details.comment() else { continue };
        let (old, html) =
            (worksheet.cell(*row, column), html_escape::encode_text(comment).replace('\n', "<br>"));
        let new =
            if html.starts_with(['=', '+', '-', '@']) { format!("<p>{html}</p>") } else { html };
        if old.is_empty() || overwrite {
            changes.push((*row, column, new));
        } else if old != new {
            let name = &results.entrant.name;
            warnings.push(format!(
                "{name} already has a comment, which is kept; --overwrite would replace it"
            ));
        }
    }
    changes
}

/// A team's download has the team's name and id where a student's would be. The worksheet tells which it is.
fn team_column(
    worksheet: &Worksheet,
    entrants: &[EntrantResults<'_>],
    identifiers: usize,
) -> Option<usize> {
    let names: Vec<Vec<String>> = entrants
        .iter()
        .map(|results| words(name_of(results)))
        .filter(|name| !name.is_empty())
        .collect();
    let found_in = |column: usize| {
        let cells: Vec<Vec<String>> =
            worksheet.body().map(|row| words(&worksheet.cell(row, column))).collect();
        names.iter().filter(|name| cells.contains(name)).count()
    };
    let best = (identifiers + 2..worksheet.width()).rev().max_by_key(|column| found_in(*column))?;
    (found_in(best) > found_in(identifiers + 1)).then_some(best)
}

/// An identifier is "Participant 123", or the same in another language. The name stands after it.
fn person(worksheet: &Worksheet, row: usize, identifiers: usize) -> Person {
    let (identifier, name) =
        (worksheet.cell(row, identifiers), worksheet.cell(row, identifiers + 1));
    let id =
        identifier[identifier.trim_end_matches(|c: char| c.is_ascii_digit()).len()..].to_owned();
    Person { row, label: format!("{name} ({identifier})"), keys: vec![id] }
}

fn rows_of_teams<'s, 'r>(
    worksheet: &Worksheet,
    entrants: &'s [EntrantResults<'r>],
    identifiers: usize,
    teams: usize,
    warnings: &mut Vec<String>,
) -> Rows<'s, 'r> {
    warnings.push(format!(
        "the submissions are teams, as the column \"{}\" shows; each member gets the team's grade",
        worksheet.cell(0, teams)
    ));
    let key = |name: &str| words(name).join(" ");
    let team_of = |results: &EntrantResults<'_>| {
        Some(key(results.entrant.details.gradebook_id.as_deref().unwrap_or(name_of(results))))
    };
    let member = |row: usize| Person {
        keys: vec![key(&worksheet.cell(row, teams))],
        ..person(worksheet, row, identifiers)
    };
    let known = Keyed::new(
        entrants,
        Platform::Moodle,
        |results| team_of(results).filter(|key| !key.is_empty()),
        warnings,
    );
    known.rows(&worksheet.body().map(member).collect::<Vec<_>>(), true, warnings)
}

fn rows_of_students<'s, 'r>(
    worksheet: &Worksheet,
    entrants: &'s [EntrantResults<'r>],
    identifiers: usize,
    warnings: &mut Vec<String>,
) -> Rows<'s, 'r> {
    let people: Vec<Person> =
        worksheet.body().map(|row| person(worksheet, row, identifiers)).collect();
    let rows = Keyed::new(
        entrants,
        Platform::Moodle,
        |results| id_of(results, Platform::Moodle),
        warnings,
    )
    .rows(&people, false, warnings);
    for (row, results) in
        rows.iter().filter(|(_, results)| results.entrant.details.gradebook_id.is_none())
    {
        let (label, name) = (&people[row - 1].label, name_of(results));
        // A download may run the words of a name together, and some scripts have no spaces.
        let is_shared = |word: &String| {
            words(label).contains(word) || word.len() > 2 && words(label).concat().contains(word)
        };
        if !words(name).iter().any(is_shared) {
            warnings.push(format!("{label} gets the grade of {name}, who has that id and another name; check that this is the download's worksheet"));
        }
    }
    rows
}

/// The grade stands just before the maximum grade or the scale, which is the same in every row.
fn grade_column(worksheet: &Worksheet, wanted: Option<&str>) -> Fallible<Column> {
    let is_maximum = |column: &usize| {
        let first = worksheet.cell(1, *column);
        let is_a_range =
            decimal(&first).is_some() && first.contains(['.', ',']) || first.contains('\n');
        is_a_range && worksheet.body().all(|row| worksheet.cell(row, *column) == first)
    };
    let by_content = || (2..worksheet.width()).rev().find(is_maximum).map(|maximum| maximum - 1);
    let found = wanted.map_or_else(
        || worksheet.column(&GRADE_HEADINGS).or_else(by_content),
        |wanted| worksheet.column(&[wanted]),
    );
    let headings = || listed((0..worksheet.width()).map(|column| worksheet.cell(0, column)), 15);
    let index = found.ok_or_else(|| {
        Problem::new(
            format!("the worksheet's grade column is not among {}", headings()),
            "name it with --grade-column",
        )
    })?;
    let maximum = worksheet.cell(1, index + 1);
    let is_scale = maximum.contains('\n') || worksheet.column(&["Scale"]) == Some(index + 1);
    Ok(Column {
        index,
        heading: worksheet.cell(0, index),
        maximum: decimal(&maximum),
        other_kind: is_scale.then(|| format!("graded on a scale ({})", listed(maximum.lines(), 5))),
        is_capped: true,
        has_decimal_comma: maximum.contains(','),
        ..Column::default()
    })
}
