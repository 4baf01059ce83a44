//! What can be said once all the answers are in: each entrant's mistakes, and the set's blind spots.

use std::collections::HashMap;

use rayon::prelude::*;

use super::survey::Survey;
use crate::analysis::audit::Audit;
use crate::analysis::diagnosis::{Answer, Conclusion, Depth, Diagnosis, Evidence};
use crate::record::{Attempt, Record, Sheet};
use crate::referee::Verdict;

/// In places searched. Beyond it `run` says nothing about the set, and leaves that to `audit`.
const AUDIT_ALLOWANCE: usize = 3_000_000;

pub(super) fn add(record: &mut Record, survey: &Survey) {
    let (conclusions, uncaught) =
        rayon::join(|| diagnose(record, survey), || blind_spots(survey, record.setup.count_unsolvable));
    for (index, conclusion) in conclusions {
        let details = &mut record.entrants[index].details;
        (details.mistakes, details.alternatives) = (conclusion.mistakes, conclusion.alternatives);
    }
    record.uncaught = uncaught.unwrap_or_default();
}

/// A crash or a timeout says nothing about which rule was misread, and neither does a cut path.
fn is_evidence(attempt: &Attempt) -> bool {
    attempt.verdict.is_of_an_answer()
        && (attempt.says_no_path || attempt.path.as_ref().is_some_and(|path| !path.is_cut))
}

/// By index into the record's entrants.
fn diagnose(record: &Record, survey: &Survey) -> HashMap<usize, Conclusion> {
    let is_wrong = |attempt: &Attempt| is_evidence(attempt) && attempt.verdict != Verdict::Optimal;
    let is_suspect = |sheet: &Sheet<'_>| {
        sheet.entrant.kind.is_submission() && sheet.results.iter().any(|(_, attempt)| is_wrong(attempt))
    };
    let (sheets, mut conclusions) = (record.sheets(), HashMap::new());
    for depth in Depth::IN_ORDER {
        let open =
            sheets.iter().enumerate().filter(|(index, sheet)| is_suspect(sheet) && !conclusions.contains_key(index));
        let cases = open.map(|(index, sheet)| {
            Case::new(index, sheet, Diagnosis::new(sheet.entrant.game, survey.presence(), depth))
        });
        let examined = examine(cases.collect(), survey);
        conclusions.extend(examined.into_iter().filter_map(|case| Some((case.entrant, case.diagnosis.conclude()?))));
    }
    conclusions
}

struct Case<'a> {
    entrant: usize,
    diagnosis: Diagnosis,
    /// By maze.
    answers: HashMap<&'a str, &'a Attempt>,
}

impl<'a> Case<'a> {
    fn new(entrant: usize, sheet: &Sheet<'a>, diagnosis: Diagnosis) -> Self {
        let evidence = sheet.results.iter().filter(|(_, attempt)| is_evidence(attempt));
        Self { entrant, diagnosis, answers: evidence.map(|(maze, attempt)| (&*maze.name, *attempt)).collect() }
    }
}

/// Small mazes go first: they strike out most hypotheses cheaply.
fn examine<'a>(mut cases: Vec<Case<'a>>, survey: &Survey) -> Vec<Case<'a>> {
    for summary in survey.smallest_first().into_iter().map(|index| &survey.mazes[index]) {
        let name = summary.file.name.as_str();
        let is_needed = cases.iter().any(|case| case.answers.contains_key(name));
        let Some(maze) = is_needed.then(|| summary.load().ok()).flatten() else { continue };
        let evidence = Evidence::new(&maze);
        cases.par_iter_mut().for_each(|case| {
            if let Some(attempt) = case.answers.get(name) {
                observe(&mut case.diagnosis, &evidence, attempt);
            }
        });
        cases.retain(|case| !case.diagnosis.is_settled());
    }
    cases
}

fn observe(diagnosis: &mut Diagnosis, evidence: &Evidence, attempt: &Attempt) {
    let stops = attempt.path.as_ref().filter(|_| !attempt.says_no_path).map(|path| path.stops());
    diagnosis.observe(evidence, &Answer { stops: stops.as_deref(), stated: attempt.stated_length });
}

/// `None` if finding out would take too long.
fn blind_spots(survey: &Survey, count_unsolvable: bool) -> Option<Vec<String>> {
    let (mut audit, mut allowance) = (Audit::new(survey.presence(), count_unsolvable), AUDIT_ALLOWANCE);
    for summary in survey.smallest_first().into_iter().map(|index| &survey.mazes[index]) {
        if let searches @ 1.. = audit.searches(summary.game, summary.features) {
            allowance = allowance.checked_sub(searches.saturating_mul(summary.places()))?;
            audit.examine(&summary.file.name, &summary.load().ok()?);
        }
    }
    Some(audit.names(false).into_iter().map(str::to_owned).collect())
}
