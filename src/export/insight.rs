//! What an instructor wants to know about the class as a whole.

use std::collections::{BTreeMap, BTreeSet};

use crate::maze::{Habit, Verdict};
use crate::record::{Details, EntrantResults};
use crate::text::listed;

const MOST_SHOWN: usize = 6;

type Class<'r, 'a> = [&'r EntrantResults<'a>];

/// One question about the class, with its most common answers first.
pub(super) struct Card<'a> {
    pub(super) title: &'static str,
    pub(super) shares: Vec<Share<'a>>,
}

/// How many of the submissions something is true of.
pub(super) struct Share<'a> {
    pub(super) label: String,
    pub(super) count: usize,
    pub(super) of: usize,
    pub(super) detail: Detail<'a>,
}

pub(super) enum Detail<'a> {
    /// The label is a maze, and these are the verdicts that lost marks on it.
    Verdicts(String),
    Names(Vec<&'a str>),
}

impl Share<'_> {
    pub(super) fn percent(&self) -> usize {
        self.count * 100 / self.of.max(1)
    }
}

impl Card<'_> {
    pub(super) fn is_folded(&self) -> bool {
        self.shares.len() > MOST_SHOWN
    }

    /// Says what is folded away, if that begins at this index.
    pub(super) fn fold_at(&self, index: usize) -> Option<String> {
        if index != MOST_SHOWN {
            return None;
        }
        let rest = &self.shares[index..];
        let last_count = self.shares[index - 1].count;
        Some(match rest.iter().filter(|share| share.count == last_count).count() {
            0 => format!("{} more", rest.len()),
            tied => format!("{} more, {tied} of them tied with the last above", rest.len()),
        })
    }
}

/// Those that have something to say.
pub(super) fn cards<'a>(class: &Class<'_, 'a>) -> Vec<Card<'a>> {
    let mistakes = most_common(class, |own| own.mistakes.iter().cloned().collect());
    let habits = most_common(class, |own| own.habits.iter().map(Habit::to_string).collect());
    let standards = most_common(class, |own| {
        own.findings.iter().map(|finding| finding.check.title().to_owned()).collect()
    });
    let mut cards = vec![
        Card { title: "Mazes that most students failed", shares: failed_mazes(class) },
        Card { title: "Most common mistakes", shares: mistakes },
        Card { title: "Habits that were accepted", shares: habits },
        Card { title: "Rubric standards not met", shares: standards },
    ];
    for card in &mut cards {
        card.shares.retain(|share| share.count > 0);
        card.shares.sort_by_key(|share| std::cmp::Reverse(share.count));
    }
    cards.retain(|card| !card.shares.is_empty());
    cards
}

/// For each counted maze, the submissions that fell short of full marks.
fn failed_mazes<'a>(class: &Class<'_, 'a>) -> Vec<Share<'a>> {
    let mut mazes: BTreeMap<String, (usize, BTreeMap<Verdict, usize>)> = BTreeMap::new();
    for results in class {
        for (maze, _, verdict) in results.counted() {
            let (judged, failed) = mazes.entry(maze.label()).or_default();
            if verdict != Verdict::JudgeError && maze.marking.weight > 0.0 {
                *judged += 1;
                if !verdict.is_faultless()
                    && results.policy.credit(maze.game, maze.part.as_deref(), verdict) < 1.0
                {
                    *failed.entry(verdict).or_default() += 1;
                }
            }
        }
    }
    let mut shares = Vec::new();
    for (label, (of, failed)) in mazes {
        let verdicts = failed.iter().map(|(verdict, count)| format!("{count} {verdict}"));
        let detail = Detail::Verdicts(listed(verdicts, 4));
        shares.push(Share { label, count: failed.values().sum(), of, detail });
    }
    shares
}

/// For each label, the names of the submissions that have it.
fn names_by_label<'a>(
    class: &Class<'_, 'a>,
    labels: impl Fn(&Details) -> BTreeSet<String>,
) -> BTreeMap<String, Vec<&'a str>> {
    let mut names: BTreeMap<String, Vec<&str>> = BTreeMap::new();
    for results in class {
        for label in labels(&results.entrant.details) {
            names.entry(label).or_default().push(&results.entrant.name);
        }
    }
    names
}

fn most_common<'a>(
    class: &Class<'_, 'a>,
    labels: impl Fn(&Details) -> BTreeSet<String>,
) -> Vec<Share<'a>> {
    let mut shares = Vec::new();
    for (label, names) in names_by_label(class, labels) {
        let count = names.len();
        shares.push(Share { label, count, of: class.len(), detail: Detail::Names(names) });
    }
    shares
}

/// Groups of programs that differ only in file names and white space.
pub(super) fn identical<'a>(class: &Class<'_, 'a>) -> Vec<Vec<&'a str>> {
    let groups = names_by_label(class, |own| own.likeness.iter().cloned().collect());
    let mut groups: Vec<_> = groups.into_values().filter(|names| names.len() > 1).collect();
    groups.sort();
    groups
}
