//! Grades in the forms that course systems import.

mod blackboard;
mod brightspace;
mod canvas;
mod column;
pub(crate) mod gradescope;
mod matching;
mod moodle;

use std::sync::Arc;

use matching::{Keyed, id_of, name_of};

use super::wording;
use crate::games::Game;
use crate::intake::Platform;

use crate::record::{EntrantResults, Record};
use crate::text::{Fallible, Problem};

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
    /// Set where it is not the entrant's points: it is scaled, capped, or an older grade that is kept.
    pub(crate) other_grade: Option<String>,
    pub(crate) maximum: Option<f64>,
}

/// The worksheet of any system that has one, filled in.
pub(crate) fn render(
    platform: Platform,
    record: &Record,
    request: &Request<'_>,
) -> Fallible<Gradebook> {
    match platform {
        Platform::Canvas => canvas::render(record, request),
        Platform::Moodle => moodle::render(record, request),
        Platform::Brightspace => brightspace::render(record, request),
        Platform::Blackboard => blackboard::render(record, request),
        _ => Err(Problem::new(
            format!("no worksheet is read for {}", platform.title()),
            "leave --worksheet out",
        )),
    }
}

/// Without a worksheet: everybody who has an id of that system, or with `None` everybody.
pub(crate) fn of_download(platform: Option<Platform>, record: &Record) -> Fallible<Gradebook> {
    let (entrants, mut warnings) = (graded(record)?, Vec::new());
    let entries = match platform {
        None => entrants.iter().map(Entry::of).collect(),
        Some(platform) => {
            let known =
                Keyed::new(&entrants, platform, |results| id_of(results, platform), &mut warnings);
            known.entrants.values().map(|results| Entry::of(results)).collect()
        }
    };
    Ok(Gradebook { content: Vec::new(), warnings, entries })
}

impl Entry {
    fn of(results: &EntrantResults<'_>) -> Self {
        let (id, name) =
            (results.entrant.id().unwrap_or_default().to_owned(), name_of(results).to_owned());
        let email = if id.contains('@') { id.clone() } else { String::new() };
        Self { entrant: Arc::clone(&results.entrant.name), id, name, email, ..Self::default() }
    }
}

/// What the instructor has said about the gradebook.
pub(crate) struct Request<'a> {
    pub(crate) worksheet: Option<&'a [u8]>,
    /// The heading of the grade column.
    pub(crate) column: Option<&'a str>,
    pub(crate) title: Option<&'a str>,
    /// A grade that is there may be lowered.
    pub(crate) overwrite: bool,
}

/// The submissions, which must all be of one game.
fn graded(record: &Record) -> Fallible<Vec<EntrantResults<'_>>> {
    if let Some(shard) = record.setup.shard {
        let cause = format!("these results are only shard {shard}");
        return Err(Problem::new(cause, "join the shards with `mazejudge merge` first"));
    }
    let mut entrants = record.by_entrant();
    entrants.retain(|results| results.grade.is_some());
    let none = || {
        Problem::new(
            "these results hold no submissions, and strategies are never graded",
            "run with --submissions",
        )
    };
    let game = entrants.first().ok_or_else(none)?.entrant.game;
    let both = || {
        Problem::new(
            "these results hold grades for several games, and a gradebook column holds one",
            Game::choose_one(&record.games()),
        )
    };
    if entrants.iter().all(|results| results.entrant.game == game) {
        Ok(entrants)
    } else {
        Err(both())
    }
}

/// The points, or a warning that the cell stays empty.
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
