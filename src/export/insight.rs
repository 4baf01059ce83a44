//! What an instructor wants to know about the class as a whole.

use std::collections::{BTreeMap, BTreeSet};

use crate::maze::{Habit, Verdict};
use crate::record::EntrantResults;
use crate::text::listed;

type Names<'a> = BTreeMap<String, Vec<&'a str>>;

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

fn largest(shares: impl Iterator<Item = Share>) -> Vec<Share> {
    let mut shares: Vec<Share> = shares.filter(|share| share.count > 0).collect();
    shares.sort_by_key(|share| std::cmp::Reverse(share.count));
    shares.truncate(6);
    shares
}

/// The counted mazes on which most submissions fell short of full marks.
pub(super) fn hardest_mazes(submissions: &[&EntrantResults<'_>]) -> Vec<Share> {
    let mut mazes: BTreeMap<&str, (usize, BTreeMap<Verdict, usize>)> = BTreeMap::new();
    for results in submissions {
        for (maze, _, verdict) in results.counted() {
            let (judged, failed) = mazes.entry(&maze.name).or_default();
            if verdict != Verdict::JudgeError && maze.marking.weight > 0.0 {
                *judged += 1;
                if verdict != Verdict::Optimal
                    && results.policy.points.credit(maze.game, verdict) < 1.0
                {
                    *failed.entry(verdict).or_default() += 1;
                }
            }
        }
    }
    let share = |(name, (of, failed)): (&str, (usize, BTreeMap<Verdict, usize>))| {
        let detail = listed(failed.iter().map(|(verdict, count)| format!("{count} {verdict}")), 4);
        Share { label: name.to_owned(), count: failed.values().sum(), of, detail }
    };
    largest(mazes.into_iter().map(share))
}

/// For each label, the names of the submissions that have it.
fn names_by_label<'a>(
    submissions: &[&'a EntrantResults<'_>],
    labels: impl Fn(&EntrantResults<'_>) -> BTreeSet<String>,
) -> Names<'a> {
    let mut names = Names::new();
    for results in submissions {
        for label in labels(results) {
            names.entry(label).or_default().push(&results.entrant.name);
        }
    }
    names
}

fn most_common(
    submissions: &[&EntrantResults<'_>],
    labels: impl Fn(&EntrantResults<'_>) -> BTreeSet<String>,
) -> Vec<Share> {
    let (names, of) = (names_by_label(submissions, labels), submissions.len());
    largest(names.into_iter().map(|(label, names)| Share {
        label,
        count: names.len(),
        of,
        detail: listed(names, 3),
    }))
}

pub(super) fn common_mistakes(submissions: &[&EntrantResults<'_>]) -> Vec<Share> {
    most_common(submissions, |results| results.entrant.details.mistakes.iter().cloned().collect())
}

pub(super) fn common_habits(submissions: &[&EntrantResults<'_>]) -> Vec<Share> {
    most_common(submissions, |results| {
        results.entrant.details.habits.iter().map(Habit::to_string).collect()
    })
}

pub(super) fn unmet_standards(submissions: &[&EntrantResults<'_>]) -> Vec<Share> {
    most_common(submissions, |results| {
        results
            .entrant
            .details
            .findings
            .iter()
            .map(|finding| finding.check.title().to_owned())
            .collect()
    })
}

/// Groups of programs that differ only in file names and white space.
pub(super) fn identical(submissions: &[&EntrantResults<'_>]) -> Vec<String> {
    let groups = names_by_label(submissions, |results| {
        results.entrant.details.likeness.iter().cloned().collect()
    });
    let mut groups: Vec<String> = groups
        .into_values()
        .filter(|names| names.len() > 1)
        .map(|names| names.join(", "))
        .collect();
    groups.sort();
    groups
}
