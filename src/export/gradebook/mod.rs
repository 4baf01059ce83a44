//! Grades in the forms that Canvas, Moodle and Gradescope import.

pub(crate) mod canvas;
pub(crate) mod gradescope;
pub(crate) mod moodle;
mod worksheet;

use std::collections::BTreeMap;

use super::wording;
use crate::games::Game;
use crate::intake::Platform;
use crate::record::{EntrantResults, Record};
use crate::text::{Fallible, Problem};

/// A file to import, and what the instructor must know about it.
pub(crate) struct Gradebook {
    pub(crate) content: Vec<u8>,
    pub(crate) warnings: Vec<String>,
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
        Problem::new("these results hold grades for both games, and a gradebook column holds one", Game::choose_one())
    };
    if entrants.iter().all(|results| results.entrant.game == game) { Ok(entrants) } else { Err(both()) }
}

/// The submissions by the id that their download gave them. Names are never matched.
fn by_id<'s, 'r>(
    entrants: &'s [EntrantResults<'r>],
    platform: Platform,
    warnings: &mut Vec<String>,
) -> BTreeMap<&'r str, &'s EntrantResults<'r>> {
    let mut known = BTreeMap::new();
    for results in entrants {
        let name = &results.entrant.name;
        match results.entrant.details.student.as_ref().filter(|student| student.platform == platform) {
            Some(student) => _ = known.insert(student.id.as_str(), results),
            None => warnings.push(format!(
                "not matched: {name} has no {platform:?} id in the name of its download ({}); enter it by hand",
                results.grade.map(wording::grade).unwrap_or_default()
            )),
        }
    }
    if entrants.iter().any(|results| results.standing.is_some_and(|standing| standing.provisional && standing.prize)) {
        warnings.push("the prize is provisional while a judge-error stands".to_owned());
    }
    known
}

/// The points, or a warning that the cell stays empty.
fn points(results: &EntrantResults<'_>, warnings: &mut Vec<String>) -> Option<f64> {
    let grade = results.grade?;
    if grade.points.is_none() {
        warnings.push(format!("{} has {}, so no grade is written", results.entrant.name, wording::grade(grade)));
    }
    grade.points
}
