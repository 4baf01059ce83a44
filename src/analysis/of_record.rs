//! Adds to the record what can be said once all the answers are in: each entrant's mistakes, the
//! grades that must be held, and the mistakes that the mazes would not catch.

use std::collections::{HashMap, HashSet};
use std::sync::OnceLock;

use rayon::prelude::*;

use super::audit::Audit;
use super::catalogue::Presence;
use super::diagnosis::{Case, Conclusion, Evidence, Suspect, Witness};
use super::holds;

use crate::index::MazeIndex;
use crate::maze::{Maze, Series, Stop, Trace};
use crate::record::{Attempt, Entrant, EntrantResults, Kind, MazeEntry, Record};

/// In places searched. Beyond it `run` says nothing about the set, and leaves that to `audit`.
const AUDIT_ALLOWANCE: usize = 3_000_000;
/// Of all the mazes that are read for diagnosis.
const PLACES_IN_MEMORY: usize = 4_000_000;

/// Runs an entrant's program on a maze of a series. `None` if it has none, or that cannot be run.
pub(crate) type Ask<'a> = &'a (dyn Fn(&Entrant, &Series, &Maze) -> Option<Attempt> + Sync);

pub(crate) fn diagnose(record: &mut Record, index: &MazeIndex, ask: Ask<'_>) {
    let skipping: Vec<bool> = record.by_entrant().iter().map(skips_extra_credit).collect();
    for (entrant, skips) in record.entrants.iter_mut().zip(skipping) {
        entrant.details.skips_extra_credit = skips;
    }
    let conclusions = conclusions(record, index, ask);
    for (Entrant { details, .. }, (all, visible)) in record.entrants.iter_mut().zip(conclusions) {
        Conclusion {
            mistakes: details.mistakes,
            shown: details.shown_by,
            alternatives: details.alternatives,
            unexplained: details.unexplained,
        } = all;
        details.visible_mistakes = visible.mistakes;
        details.visible_alternatives = visible.alternatives;
    }
}

/// Whether a path takes a step left or up.
pub(crate) fn turns_back(attempt: &Attempt) -> bool {
    let stops = attempt.path.as_ref().map(Trace::stops).unwrap_or_default();
    let is_back = |pair: &[Stop]| {
        [(0, -1), (-1, 0)].iter().any(|way| pair[0].spot.moved(*way) == pair[1].spot)
    };
    // Debug lines may be read as a path that leads anywhere.
    let is_a_path = attempt.length.is_some() || attempt.clues.joins_the_ends;
    is_a_path && stops.windows(2).any(is_back)
}

/// It plays the basic rules, and nothing shows that it knows of the wider ones.
fn skips_extra_credit(results: &EntrantResults<'_>) -> bool {
    let attempts = || results.attempts.iter();
    results.entrant.kind.is_submission()
        && attempts().any(|(maze, one)| {
            maze.has_extra_rules() && maze.is_extra() && !one.verdict.is_faultless()
        })
        && attempts().any(|(maze, one)| !maze.has_extra_rules() && one.path.is_some())
        && !attempts()
            .any(|(maze, one)| turns_back(one) && (maze.has_extra_rules() || one.is_widened))
}

pub(crate) fn add_holds(record: &mut Record, is_strict: bool) {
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
fn conclusions(record: &Record, index: &MazeIndex, ask: Ask<'_>) -> Vec<(Conclusion, Conclusion)> {
    let entrants = record.by_entrant();
    let presence = Presence::of(index);
    let answered = entrants
        .iter()
        .filter(|results| is_suspect(results))
        .flat_map(|results| &results.attempts)
        .filter(|(_, attempt)| attempt.path.is_some() || attempt.says_no_path);
    let evidence = load(answered.map(|(maze, _)| &*maze.name).collect(), index);
    let series: HashMap<_, _> =
        index.games().into_iter().map(|game| (game, OnceLock::new())).collect();
    let conclude = |results: &EntrantResults<'_>, with_hidden: bool| {
        let entrant = results.entrant;
        let Some(series) = series.get(&entrant.game) else { return Conclusion::default() };
        let series = series.get_or_init(|| index.series(entrant.game));
        let play = |series: &Series, maze: &Maze| ask(entrant, series, maze);
        let witness = (entrant.kind != Kind::Answers).then(|| Witness::new(series, &play));
        let cases = cases(results, with_hidden, &evidence);
        Suspect { game: entrant.game, cases, is_starter: entrant.details.is_starter, witness }
            .conclude(&presence)
    };
    let has_hidden = record.mazes.iter().any(|maze| maze.marking.hidden);
    let both = |results: &EntrantResults<'_>| {
        if !is_suspect(results) {
            return Default::default();
        }
        let all = conclude(results, true);
        (all, if has_hidden { conclude(results, false) } else { Conclusion::default() })
    };
    entrants.par_iter().map(both).collect()
}

fn is_suspect(results: &EntrantResults<'_>) -> bool {
    let is_wrong = |one: &Attempt| !results.policy.accepts(one.part.as_deref(), one.verdict);
    results.entrant.kind.is_submission() && results.attempts.iter().any(|(_, one)| is_wrong(one))
}

/// An answer that may be read in two ways shows no mistake, and neither does what is not attempted.
fn cases<'a>(
    results: &EntrantResults<'a>,
    with_hidden: bool,
    evidence: &'a HashMap<&str, Evidence>,
) -> Vec<Case<'a>> {
    let mut attempts = results.attempts.clone();
    attempts.retain(|(maze, attempt)| {
        let is_skipped = results.entrant.details.skips_extra_credit && maze.has_extra_rules();
        (with_hidden || !maze.marking.hidden) && !is_skipped && attempt.clues.ambiguity.is_none()
    });
    attempts.sort_by_key(|(maze, _)| (maze.marking.hidden, maze.places()));
    let case =
        |(maze, attempt): (&MazeEntry, _)| Case { attempt, evidence: evidence.get(&*maze.name) };
    attempts.into_iter().map(case).collect()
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
