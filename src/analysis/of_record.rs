//! Adds to the record what can be said once all the answers are in: each entrant's mistakes, the
//! grades that must be held, and the mistakes that the mazes would not catch.

use std::collections::HashMap;

use rayon::prelude::*;

use super::audit::Audit;
use super::catalogue::Presence;
use super::diagnosis::{Conclusion, Depth, Diagnosis, Evidence, is_evidence};
use super::holds;

use crate::index::MazeIndex;
use crate::record::{Attempt, Entrant, EntrantResults, Record};
use crate::referee::Verdict;

/// In places searched. Beyond it `run` says nothing about the set, and leaves that to `audit`.
const AUDIT_ALLOWANCE: usize = 3_000_000;

pub(crate) fn analyse(record: &mut Record, index: &MazeIndex, is_strict: bool) {
    let audit = || Audit::of(index, record.setup.count_unsolvable, AUDIT_ALLOWANCE).ok().flatten();
    let (conclusions, audit) = rayon::join(|| diagnose(record, index, true), audit);
    for (index, conclusion) in conclusions {
        let details = &mut record.entrants[index].details;
        (details.mistakes, details.alternatives) = (conclusion.mistakes, conclusion.alternatives);
    }
    if record.mazes.iter().any(|maze| maze.marking.hidden) {
        for (index, conclusion) in diagnose(record, index, false) {
            let details = &mut record.entrants[index].details;
            (details.visible_mistakes, details.visible_alternatives) = (conclusion.mistakes, conclusion.alternatives);
        }
    }
    let find =
        |results: &EntrantResults<'_>| holds::hold(results, is_strict).filter(|_| results.entrant.kind.is_submission());
    let found: Vec<_> = record.by_entrant().iter().map(find).collect();
    for (Entrant { details, .. }, hold) in record.entrants.iter_mut().zip(found) {
        details.hold = hold;
    }
    record.uncaught = audit.unwrap_or_default().names(false).into_iter().map(str::to_owned).collect();
}

/// By index into the record's entrants.
fn diagnose(record: &Record, index: &MazeIndex, with_hidden: bool) -> HashMap<usize, Conclusion> {
    let is_wrong = |attempt: &Attempt| is_evidence(attempt) && attempt.verdict != Verdict::Optimal;
    let is_suspect = |results: &EntrantResults<'_>| {
        results.entrant.kind.is_submission() && results.attempts.iter().any(|(_, attempt)| is_wrong(attempt))
    };
    let (mut entrants, mut conclusions) = (record.by_entrant(), HashMap::new());
    for results in &mut entrants {
        results.attempts.retain(|(maze, _)| with_hidden || !maze.marking.hidden);
    }
    for depth in Depth::IN_ORDER {
        let open =
            entrants.iter().enumerate().filter(|(at, results)| is_suspect(results) && !conclusions.contains_key(at));
        let cases = open.map(|(at, results)| {
            Suspect::new(at, results, Diagnosis::new(results.entrant.game, &Presence::of(index), depth))
        });
        let examined = examine(cases.collect(), index);
        conclusions.extend(examined.into_iter().filter_map(|case| Some((case.entrant, case.diagnosis.conclude()?))));
    }
    for (at, results) in entrants.iter().enumerate().filter(|(_, results)| results.entrant.kind.is_submission()) {
        conclusions
            .entry(at)
            .or_insert_with(Conclusion::default)
            .add_proven(results.attempts.iter().map(|(_, attempt)| *attempt));
    }
    conclusions
}

struct Suspect<'a> {
    entrant: usize,
    diagnosis: Diagnosis,
    /// By maze.
    answers: HashMap<&'a str, &'a Attempt>,
}

impl<'a> Suspect<'a> {
    fn new(entrant: usize, results: &EntrantResults<'a>, diagnosis: Diagnosis) -> Self {
        let evidence = results.attempts.iter().filter(|(_, attempt)| is_evidence(attempt));
        Self { entrant, diagnosis, answers: evidence.map(|(maze, attempt)| (&*maze.name, *attempt)).collect() }
    }
}

/// Small mazes go first: they strike out most hypotheses cheaply.
fn examine<'a>(mut cases: Vec<Suspect<'a>>, index: &MazeIndex) -> Vec<Suspect<'a>> {
    for summary in index.smallest_first() {
        let name = summary.file.name.as_str();
        let is_needed = cases.iter().any(|case| case.answers.contains_key(name));
        let Some(maze) = is_needed.then(|| summary.load().ok()).flatten() else { continue };
        let evidence = Evidence::new(&maze);
        cases.par_iter_mut().for_each(|case| {
            if let Some(attempt) = case.answers.get(name) {
                case.diagnosis.observe(&evidence, attempt);
            }
        });
        cases.retain(|case| !case.diagnosis.is_settled());
    }
    cases
}
