//! Grades in the forms that course systems import.

mod blackboard;
mod brightspace;
mod canvas;
mod column;
pub(crate) mod gradescope;
mod matching;
mod moodle;

use std::path::Path;
use std::sync::Arc;

use matching::{Row, downloaded_name, listed_name};

use super::wording;
use crate::intake::Platform;
use crate::maze::Game;
use crate::record::{EntrantResults, Record};
use crate::text::{Fallible, Problem, Worksheet};

/// A file to import, and what the instructor must know about it.
#[derive(Default)]
pub(crate) struct Gradebook {
    pub(crate) content: Vec<u8>,
    pub(crate) warnings: Vec<String>,
    /// One for each row of the worksheet that has a submission.
    pub(crate) entries: Vec<Entry>,
}

/// One person, and what the gradebook has for them once the file is imported.
#[derive(Default)]
pub(crate) struct Entry {
    pub(crate) entrant: Arc<str>,
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) email: String,
    /// For a member of a Moodle team, the group's id. That is empty if the download has none.
    pub(crate) group: Option<String>,
    /// The grade as the gradebook has it.
    pub(crate) cell: String,
    /// That is not the entrant's points: it is scaled, capped, or an older grade that is kept.
    pub(crate) is_other: bool,
    pub(crate) maximum: Option<f64>,
}

/// The worksheet of any system that has one, filled in.
pub(crate) fn render(
    platform: Platform,
    record: &Record,
    request: &Request<'_>,
) -> Fallible<Gradebook> {
    let entrants = graded(record)?;
    let mut book = match platform {
        Platform::Canvas => canvas::render(&entrants, request)?,
        Platform::Moodle => moodle::render(&entrants, request)?,
        Platform::Brightspace => brightspace::render(&entrants, &record.downloads, request)?,
        Platform::Blackboard => blackboard::render(&entrants, request)?,
        _ => {
            let cause = "the worksheet is not one of Canvas, Moodle, Brightspace or Blackboard";
            return Err(Problem::new(cause, "leave --worksheet out"));
        }
    };
    if record.standings.iter().any(|standing| standing.prize && standing.provisional) {
        book.warnings.push(
            "the prize is provisional, so it is in no grade; see `mazejudge review`, and export \
             again"
                .to_owned(),
        );
    }
    Ok(book)
}

/// The system that a worksheet comes from: by its headings, or else that of the downloads.
pub(crate) fn platform_of(record: &Record, request: &Request<'_>) -> Fallible<Platform> {
    let signs = [
        ("Identifier", Platform::Moodle),
        ("SIS Login ID", Platform::Canvas),
        ("End-of-Line Indicator", Platform::Brightspace),
        ("Last Access", Platform::Blackboard),
    ];
    let sheet = request.read_worksheet(&signs.map(|(heading, _)| heading))?;
    let shown = signs.into_iter().find(|(heading, _)| sheet.column(&[heading]).is_some());
    let student = record.entrants.iter().find_map(|entrant| entrant.details.student.as_ref());
    let downloaded = student.map(|student| student.platform).unwrap_or_default();
    Ok(shown.map_or(downloaded, |(_, platform)| platform))
}

/// Without a worksheet: everybody who has an id of that system, or with `None` everybody.
pub(crate) fn of_download(platform: Option<Platform>, record: &Record) -> Fallible<Gradebook> {
    let entrants = graded(record)?;
    let mut book = Gradebook::default();
    let Some(platform) = platform else {
        book.entries = entrants.iter().map(Entry::of).collect();
        return Ok(book);
    };
    for (id, results) in matching::by_id(&entrants, platform, &mut book.warnings) {
        book.entries.push(Entry { id, ..Entry::of(results) });
    }
    Ok(book)
}

impl Entry {
    fn of(results: &EntrantResults<'_>) -> Self {
        let entrant = results.entrant;
        let listed = entrant.details.listed.as_ref().map(|listed| listed.email.as_str());
        // A team's ids are joined with spaces, and are no one address.
        let mut addresses = listed.into_iter().chain(entrant.id());
        let email = addresses.find(|text| text.contains('@') && !text.contains(' '));
        Self {
            entrant: Arc::clone(&entrant.name),
            id: entrant.id().unwrap_or_default().to_owned(),
            name: listed_name(entrant).unwrap_or(downloaded_name(entrant)).to_owned(),
            email: email.unwrap_or_default().to_owned(),
            ..Self::default()
        }
    }

    /// What the worksheet has of the person goes first.
    fn at(row: &Row, results: &EntrantResults<'_>) -> Self {
        let own = Self::of(results);
        let either =
            |first: &str, second| if first.trim().is_empty() { second } else { first.into() };
        let name = either(&row.name, own.name);
        Self { id: row.id.clone(), name, email: either(&row.email, own.email), ..own }
    }
}

/// What the instructor has said about the gradebook.
pub(crate) struct Request<'a> {
    /// Its path and its bytes.
    pub(crate) worksheet: Option<(&'a Path, &'a [u8])>,
    /// The heading of the grade column.
    pub(crate) column: Option<&'a str>,
    pub(crate) title: Option<&'a str>,
    /// A grade that is there may be lowered.
    pub(crate) overwrite: bool,
}

impl Request<'_> {
    fn read_worksheet(&self, headings: &[&str]) -> Fallible<Worksheet> {
        let (path, bytes) = self.worksheet.unwrap_or((Path::new("--worksheet"), &[]));
        let sheet = Worksheet::read(bytes, headings).map_err(|problem| problem.in_file(path))?;
        if let Some(row) = sheet.body().find(|row| sheet.overflows(*row)) {
            let cause = format!("row {} has more cells than there are headings", sheet.number(row));
            return Err(Problem::new(cause, "download the worksheet again").in_file(path));
        }
        Ok(sheet)
    }
}

/// The submissions, which must all be of one game. There is at least one.
fn graded(record: &Record) -> Fallible<Vec<EntrantResults<'_>>> {
    if let Some(shard) = record.setup.shard {
        let cause = format!("these results are only shard {shard}");
        return Err(Problem::new(cause, "join the shards with `mazejudge merge` first"));
    }
    let mut entrants = record.by_entrant();
    entrants.retain(|results| results.grade.is_some());
    let Some(first) = entrants.first() else {
        let cause = "these results hold no submissions, and strategies are never graded";
        return Err(Problem::new(cause, "run with --submissions"));
    };
    if entrants.iter().any(|results| results.entrant.game != first.entrant.game) {
        let cause = "these results hold grades for several games, and a gradebook column holds one";
        return Err(Problem::new(cause, Game::choose_one(&record.games())));
    }
    Ok(entrants)
}

/// The points, or a warning that none are written.
fn points(results: &EntrantResults<'_>, warnings: &mut Vec<String>) -> Option<f64> {
    let grade = results.grade?;
    if grade.points.is_none() {
        warnings.push(format!(
            "{} has {}, so no grade is written",
            results.entrant.name,
            wording::grade(grade)
        ));
    }
    grade.points
}
