//! What can be said once all the answers are in: each entrant's mistakes, and the set's blind spots.

use std::collections::HashMap;

use rayon::prelude::*;

use super::survey::Survey;
use crate::probe::audit::Audit;
use crate::probe::diagnosis::{Answer, Diagnosis, Evidence};
use crate::referee::Verdict;
use crate::results::{Attempt, Record, Sheet};

/// In places searched. Beyond it `run` says nothing about the set, and leaves that to `audit`.
const AUDIT_ALLOWANCE: usize = 3_000_000;

pub(super) fn add(record: &mut Record, survey: &Survey) {
    let (diagnoses, uncaught) =
        rayon::join(|| diagnose(record, survey), || blind_spots(survey, record.setup.count_unsolvable));
    for (index, diagnosis) in diagnoses {
        let (details, conclusion) = (&mut record.entrants[index].details, diagnosis.conclude());
        (details.mistakes, details.alternatives) = (conclusion.mistakes, conclusion.alternatives);
    }
    record.uncaught = uncaught.unwrap_or_default();
}

/// A crash or a timeout says nothing about which rule was misread, and neither does a cut path.
fn is_evidence(attempt: &Attempt) -> bool {
    attempt.verdict.is_of_an_answer()
        && (attempt.says_no_path || attempt.path.as_ref().is_some_and(|path| !path.is_cut))
}

/// Small mazes go first: they strike out most hypotheses cheaply.
fn diagnose<'a>(record: &'a Record, survey: &Survey) -> Vec<(usize, Diagnosis)> {
    let presence = survey.presence();
    let is_suspect = |sheet: &Sheet<'_>| {
        sheet.entrant.kind.is_submission()
            && sheet.results.iter().any(|(_, attempt)| is_evidence(attempt) && attempt.verdict != Verdict::Optimal)
    };
    let open = |(index, sheet): (usize, Sheet<'a>)| {
        let answers: HashMap<&str, &Attempt> = sheet
            .results
            .iter()
            .filter(|(_, attempt)| is_evidence(attempt))
            .map(|(maze, attempt)| (&*maze.name, *attempt))
            .collect();
        (index, Diagnosis::new(sheet.entrant.game, presence), answers)
    };
    let mut cases: Vec<_> =
        record.sheets().into_iter().enumerate().filter(|(_, sheet)| is_suspect(sheet)).map(open).collect();
    for summary in survey.smallest_first().into_iter().map(|index| &survey.mazes[index]) {
        let name = summary.file.name.as_str();
        let is_needed = cases.iter().any(|(_, _, answers)| answers.contains_key(name));
        let Some(evidence) = is_needed.then(|| summary.load().ok()).flatten().map(|maze| Evidence::new(&maze)) else {
            continue;
        };
        cases.par_iter_mut().for_each(|(_, diagnosis, answers)| {
            answers.get(name).into_iter().for_each(|attempt| observe(diagnosis, &evidence, attempt))
        });
        cases.retain(|(_, diagnosis, _)| !diagnosis.is_settled());
    }
    cases.into_iter().map(|(index, diagnosis, _)| (index, diagnosis)).collect()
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
