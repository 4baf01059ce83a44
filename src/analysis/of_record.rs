//! Adds to the record what can be said once all the answers are in: each entrant's mistakes, the
//! grades that must be held, and the mistakes that the mazes would not catch.

use std::collections::{HashMap, HashSet};

use rayon::prelude::*;

use super::audit::Audit;
use super::catalogue::Presence;
use super::diagnosis::{Case, Conclusion, Evidence, Suspect};
use super::holds;

use crate::index::MazeIndex;
use crate::record::{Attempt, Entrant, EntrantResults, Record};

/// In places searched. Beyond it `run` says nothing about the set, and leaves that to `audit`.
const AUDIT_ALLOWANCE: usize = 3_000_000;
/// Of all the mazes that are read for diagnosis.
const PLACES_IN_MEMORY: usize = 4_000_000;

pub(crate) fn analyse(record: &mut Record, index: &MazeIndex, is_strict: bool) {
    let conclusions = diagnose(record, index);
    for (Entrant { details, .. }, (all, visible)) in record.entrants.iter_mut().zip(conclusions) {
        Conclusion {
            mistakes: details.mistakes,
            shown: details.shown_by,
            alternatives: details.alternatives,
            unexplained: details.unexplained,
        } = all;
        (details.visible_mistakes, details.visible_alternatives) =
            (visible.mistakes, visible.alternatives);
    }
    let entrants = record.by_entrant();
    let found: Vec<_> = entrants.iter().map(|results| holds::hold(results, is_strict)).collect();
    // The record is that of one part.
    let part = record.mazes.first().and_then(|maze| maze.part.clone());
    for (Entrant { details, .. }, hold) in record.entrants.iter_mut().zip(found) {
        details.hold = hold.map(|hold| hold.in_part(part.clone()));
    }
}

/// The known mistakes that the mazes would not catch.
pub(crate) fn uncaught(index: &MazeIndex, count_unsolvable: bool) -> Vec<String> {
    let audit = Audit::of(index, count_unsolvable, AUDIT_ALLOWANCE).ok().flatten();
    audit.unwrap_or_default().uncaught().into_iter().map(str::to_owned).collect()
}

/// For each of the record's entrants, what all of its results show, and what the visible ones do
/// if some are hidden.
fn diagnose(record: &Record, index: &MazeIndex) -> Vec<(Conclusion, Conclusion)> {
    let entrants = record.by_entrant();
    let presence = Presence::of(index);
    let is_suspect = |results: &&EntrantResults<'_>| {
        let is_wrong = |one: &Attempt| !record.scheme.accepts(one.part.as_deref(), one.verdict);
        results.entrant.kind.is_submission()
            && results.attempts.iter().any(|(_, one)| is_wrong(one))
    };
    let answered = entrants
        .iter()
        .filter(is_suspect)
        .flat_map(|results| &results.attempts)
        .filter(|(_, attempt)| attempt.path.is_some() || attempt.says_no_path);
    let evidence = load(answered.map(|(maze, _)| &*maze.name).collect(), index);
    let conclude = |results: &EntrantResults<'_>, with_hidden: bool| {
        let mut attempts = results.attempts.clone();
        attempts.retain(|(maze, _)| is_suspect(&results) && (with_hidden || !maze.marking.hidden));
        attempts.sort_by_key(|(maze, _)| (maze.marking.hidden, maze.places()));
        let cases = attempts
            .iter()
            .map(|(maze, attempt)| Case { attempt, evidence: evidence.get(&*maze.name) })
            .collect();
        Suspect {
            game: results.entrant.game,
            cases,
            is_starter: results.entrant.details.is_starter,
        }
        .conclude(&presence)
    };
    let has_hidden = record.mazes.iter().any(|maze| maze.marking.hidden);
    entrants
        .par_iter()
        .map(|results| {
            (
                conclude(results, true),
                if has_hidden { conclude(results, false) } else { Conclusion::default() },
            )
        })
        .collect()
}

/// The smallest of these mazes, as many as there is room for.
fn load<'a>(wanted: HashSet<&str>, index: &'a MazeIndex) -> HashMap<&'a str, Evidence> {
    let mut chosen = Vec::new();
    let mut places = 0;
    for info in index.smallest_first().into_iter().filter(|info| wanted.contains(&*info.entry.name))
    {
        places += info.entry.places();
        if places <= PLACES_IN_MEMORY || chosen.is_empty() {
            chosen.push(info);
        }
    }
    chosen
        .into_par_iter()
        .filter_map(|info| Some((&*info.entry.name, Evidence::new(&info.load().ok()?))))
        .collect()
}
