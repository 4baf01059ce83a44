//! Fills in Moodle's offline grading worksheet.

use super::column::{Column, decimal};
use super::matching::{self, Match, Row, downloaded_name, student_of};
use super::{Gradebook, Request};
use crate::intake::Platform;
use crate::record::identity::Person;
use crate::record::{Entrant, EntrantResults};
use crate::text::{Fallible, Name, Problem, Worksheet, listed, plain_cell};

/// Headings are in the instructor's language. Where these fail, the columns' contents decide.
const GRADE_HEADINGS: [&str; 8] =
    ["Grade", "Bewertung", "Calificación", "Note", "Nota", "Cijfer", "Valutazione", "Ocena"];

pub(super) fn render(
    entrants: &[EntrantResults<'_>],
    request: &Request<'_>,
) -> Fallible<Gradebook> {
    let mut sheet = request.read_worksheet(&["Identifier"])?;
    let mut warnings = Vec::new();
    let identifiers = sheet.column(&["Identifier"]).unwrap_or(0);
    let mut rows: Vec<Row> = sheet.body().map(|row| student(&sheet, row, identifiers)).collect();
    rows.retain(|row| !row.id.is_empty());
    let column = grade_column(&sheet, &rows, request.column)?;
    let teams = team_column(&sheet, entrants, identifiers);
    let matches = match teams {
        Some(teams) => members(&sheet, teams, entrants, &rows, &mut warnings),
        None => matching::with_ids(entrants, Platform::Moodle, &rows, &mut warnings),
    };
    let mut entries = column.fill(&mut sheet, &matches, request.overwrite, &mut warnings)?;
    if teams.is_some() {
        for (entry, (_, results)) in entries.iter_mut().zip(&matches) {
            let group = student_of(results.entrant, Platform::Moodle);
            entry.group = Some(group.map(|group| group.id.clone()).unwrap_or_default());
        }
    }
    add_comments(&mut sheet, &matches, request.overwrite, &mut warnings);
    Ok(Gradebook { content: sheet.to_bytes(), warnings, entries })
}

/// Moodle takes its column of comments as HTML.
fn add_comments(
    sheet: &mut Worksheet,
    matches: &[Match<'_, '_>],
    overwrite: bool,
    warnings: &mut Vec<String>,
) {
    let Some(column) = sheet.column(&["Feedback comments"]) else { return };
    for (row, results) in matches {
        let Some(comment) = results.entrant.details.comment() else { continue };
        let old = sheet.cell(row.index, column);
        let mut new = html_escape::encode_text(comment).replace('\n', "<br>");
        if new.starts_with(['=', '+', '-', '@']) {
            new = format!("<p>{new}</p>");
        }
        if old.is_empty() || overwrite {
            sheet.set(row.index, column, new);
        } else if old != new {
            let name = &results.entrant.name;
            warnings.push(format!(
                "{name} already has a comment, which is kept; --overwrite would replace it"
            ));
        }
    }
}

/// An identifier is "Participant 123", or the same in another language. The name stands after it.
fn student(sheet: &Worksheet, index: usize, identifiers: usize) -> Row {
    let identifier = plain_cell(&sheet.cell(index, identifiers));
    let word = identifier.trim_end_matches(|c: char| c.is_ascii_digit());
    let id = identifier[word.len()..].to_owned();
    let names = sheet.column(&["Full name"]).unwrap_or(identifiers + 1);
    let has_names = !sheet.is_headed(names, &["Status", "Email address", "Grade"]);
    let name = if has_names { sheet.cell(index, names) } else { String::new() };
    let email = sheet.under(index, &["Email address", "Email"]);
    let others = [sheet.under(index, &["ID number"]), sheet.under(index, &["Username"])];
    // While marking is anonymous, the download has the identifier for a name.
    let names = if name.is_empty() { ["", ""] } else { [&*name, &identifier] };
    let person = Person::new(others.iter().chain([&id, &email]), &names);
    Row { index, label: format!("{name} ({identifier})"), id, name, email, person }
}

/// A team's download has the team's name and id where a student's would be. The worksheet tells
/// which it is.
fn team_column(
    sheet: &Worksheet,
    entrants: &[EntrantResults<'_>],
    identifiers: usize,
) -> Option<usize> {
    let mut names: Vec<String> =
        entrants.iter().map(|one| Name::new(downloaded_name(one.entrant)).plain()).collect();
    names.retain(|name| !name.is_empty());
    let found_in = |column: usize| {
        let cells: Vec<String> =
            sheet.body().map(|row| Name::new(&sheet.cell(row, column)).plain()).collect();
        names.iter().filter(|name| cells.contains(name)).count()
    };
    // Folders may well be named after these, and are no teams for that.
    let personal = ["Full name", "Email address", "Email", "ID number", "Username"];
    let columns = (identifiers + 2..sheet.width()).filter(|at| !sheet.is_headed(*at, &personal));
    let best = columns.rev().max_by_key(|column| found_in(*column))?;
    (found_in(best) > found_in(identifiers + 1)).then_some(best)
}

/// A group's number is no participant's, so teams are matched by their names.
fn members<'a, 'r>(
    sheet: &Worksheet,
    teams: usize,
    entrants: &'a [EntrantResults<'r>],
    rows: &'a [Row],
    warnings: &mut Vec<String>,
) -> Vec<Match<'a, 'r>> {
    warnings.push(format!(
        "the submissions are teams, as the column \"{}\" shows; each member gets the team's grade",
        sheet.cell(0, teams)
    ));
    let names: Vec<String> =
        rows.iter().map(|row| Name::new(&sheet.cell(row.index, teams)).plain()).collect();
    let rows_of = |entrant: &Entrant| {
        let listed = entrant.details.listed.as_ref().map(|listed| listed.id.as_str());
        let stated = entrant.details.gradebook_id.as_deref().or(listed).filter(|id| !id.is_empty());
        let team = Name::new(stated.unwrap_or(downloaded_name(entrant))).plain();
        let found: Vec<usize> = (0..rows.len()).filter(|at| names[*at] == team).collect();
        if found.is_empty() || team.is_empty() {
            return Err(format!(
                "is not in the worksheet as \"{team}\", a team's id being its name"
            ));
        }
        Ok(found)
    };
    matching::pair(entrants, rows, rows_of, warnings)
}

/// The grade stands just before the maximum grade or the scale, which is the same in every row.
fn grade_column(sheet: &Worksheet, rows: &[Row], wanted: Option<&str>) -> Fallible<Column> {
    let top = rows.first().map_or(1, |row| row.index);
    let is_maximum = |column: &usize| {
        let first = sheet.cell(top, *column);
        let is_a_range =
            decimal(&first).is_some() && first.contains(['.', ',']) || first.contains('\n');
        is_a_range && rows.iter().all(|row| sheet.cell(row.index, *column) == first)
    };
    let by_content = || (2..sheet.width()).rev().find(is_maximum).map(|maximum| maximum - 1);
    let found = match wanted {
        Some(wanted) => sheet.column(&[wanted]),
        None => sheet.column(&GRADE_HEADINGS).or_else(by_content),
    };
    let Some(index) = found else {
        let headings = listed((0..sheet.width()).map(|column| sheet.cell(0, column)), 15);
        let cause = format!("the worksheet's grade column is not among {headings}");
        return Err(Problem::new(cause, "name it with --grade-column"));
    };
    let range = sheet.column(&["Maximum Grade", "Scale"]).unwrap_or(index + 1);
    let maximum = sheet.cell(top, range);
    let is_scale = maximum.contains('\n') || sheet.is_headed(range, &["Scale"]);
    let other_kind =
        is_scale.then(|| format!("graded on a scale ({})", listed(maximum.lines(), 5)));
    let heading = sheet.cell(0, index);
    Ok(Column { index, heading, other_kind, is_capped: true, ..Column::default() }.out_of(&maximum))
}
