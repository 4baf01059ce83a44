//! Grades in the forms that course systems import.

pub(crate) mod blackboard;
pub(crate) mod brightspace;
pub(crate) mod canvas;
mod column;
pub(crate) mod gradescope;
mod matching;
pub(crate) mod moodle;
mod worksheet;

use super::wording;
use crate::games::Game;

use crate::record::{EntrantResults, Record};
use crate::text::{Fallible, Problem};

/// A file to import, and what the instructor must know about it.
pub(crate) struct Gradebook {
    pub(crate) content: Vec<u8>,
    pub(crate) warnings: Vec<String>,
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
    let none =
        || Problem::new("these results hold no submissions, and strategies are never graded", "run with --submissions");
    let game = entrants.first().ok_or_else(none)?.entrant.game;
    let both = || {
        Problem::new(
            "these results hold grades for several games, and a gradebook column holds one",
            Game::choose_one(&record.games()),
        )
    };
    if entrants.iter().all(|results| results.entrant.game == game) { Ok(entrants) } else { Err(both()) }
}

/// The points, or a warning that the cell stays empty.
fn points(results: &EntrantResults<'_>, warnings: &mut Vec<String>) -> Option<f64> {
    let grade = results.grade?;
    if grade.points.is_none() {
        warnings.push(format!("{} has {}, so no grade is written", results.entrant.name, wording::grade(grade)));
    }
    grade.points
}
