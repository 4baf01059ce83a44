//! What an instructor wants to know about the class as a whole.

use std::collections::{BTreeMap, BTreeSet};

use crate::record::Sheet;
use crate::referee::Verdict;
use crate::text::listed;

/// How many of the submissions something is true of.
pub(super) struct Share {
    pub(super) label: String,
    pub(super) count: usize,
    pub(super) of: usize,
    pub(super) detail: String,
}

impl Share {
    pub(super) fn percent(&self) -> usize {
        self.count * 100 / self.of.max(1)
    }
}

fn largest(mut shares: Vec<Share>) -> Vec<Share> {
    shares.retain(|share| share.count > 0);
    shares.sort_by_key(|share| std::cmp::Reverse(share.count));
    shares.truncate(6);
    shares
}

/// The mazes on which most submissions were not optimal.
pub(super) fn hardest_mazes(submissions: &[&Sheet<'_>]) -> Vec<Share> {
    let mut verdicts: BTreeMap<&str, BTreeMap<Verdict, usize>> = BTreeMap::new();
    for (maze, attempt) in submissions
        .iter()
        .flat_map(|sheet| &sheet.results)
        .filter(|(_, attempt)| attempt.verdict != Verdict::JudgeError)
    {
        *verdicts.entry(&maze.name).or_default().entry(attempt.verdict).or_default() += 1;
    }
    let share = |(name, mut counts): (&str, BTreeMap<Verdict, usize>)| {
        let of = counts.values().sum();
        counts.remove(&Verdict::Optimal);
        Share {
            label: name.to_owned(),
            count: counts.values().sum(),
            of,
            detail: listed(counts.iter().map(|(verdict, count)| format!("{count} {verdict}")), 4),
        }
    };
    largest(verdicts.into_iter().map(share).collect())
}

fn most_common(submissions: &[&Sheet<'_>], labels: impl Fn(&Sheet<'_>) -> BTreeSet<String>) -> Vec<Share> {
    let mut names: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    submissions.iter().for_each(|sheet| {
        labels(sheet).into_iter().for_each(|label| names.entry(label).or_default().push(&sheet.entrant.name))
    });
    largest(
        names
            .into_iter()
            .map(|(label, names)| Share { label, count: names.len(), of: submissions.len(), detail: listed(names, 3) })
            .collect(),
    )
}

pub(super) fn common_mistakes(submissions: &[&Sheet<'_>]) -> Vec<Share> {
    most_common(submissions, |sheet| sheet.entrant.details.mistakes.iter().cloned().collect())
}

pub(super) fn unmet_standards(submissions: &[&Sheet<'_>]) -> Vec<Share> {
    most_common(submissions, |sheet| {
        sheet.entrant.details.findings.iter().map(|finding| finding.check.title().to_owned()).collect()
    })
}

/// Groups of programs that differ only in file names and white space.
pub(super) fn identical(submissions: &[&Sheet<'_>]) -> Vec<String> {
    let mut groups: BTreeMap<&str, Vec<&str>> = BTreeMap::new();
    for sheet in submissions {
        sheet
            .entrant
            .details
            .likeness
            .iter()
            .for_each(|likeness| groups.entry(likeness).or_default().push(&sheet.entrant.name));
    }
    let mut groups: Vec<String> =
        groups.into_values().filter(|names| names.len() > 1).map(|names| names.join(", ")).collect();
    groups.sort();
    groups
}
