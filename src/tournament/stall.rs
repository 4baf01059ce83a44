//! A program that hits a limit on each of its smallest mazes is not run on the rest.

use std::collections::HashSet;
use std::sync::Arc;

use crate::index::MazeIndex;
use crate::judge::revise_style;
use crate::maze::{Style, Verdict};

use crate::record::{Attempt, Hold};

const SMALLEST: usize = 5;

/// The names of the mazes that programs are run on first.
pub(super) fn smallest(index: &MazeIndex) -> HashSet<&str> {
    let mazes = index.smallest_first();
    let mut names = HashSet::new();
    for game in index.games() {
        names.extend(
            mazes
                .iter()
                .filter(|maze| maze.entry.game == game)
                .take(SMALLEST)
                .map(|maze| &*maze.entry.name),
        );
    }
    names
}

/// If its attempts on those mazes show that a program stalls, what it gets on every other.
pub(super) fn verdict_for_the_rest(first: &[Attempt], is_strict: bool) -> Option<Attempt> {
    let is_at_a_limit = |attempt: &Attempt| {
        matches!(attempt.verdict, Verdict::Timeout | Verdict::OutOfMemory | Verdict::OutputLimit)
    };
    // Read in a style of its own, it may turn out to have answered before it was stopped.
    let clues: Vec<_> = first.iter().map(|attempt| &*attempt.clues).collect();
    let may_have_answered = revise_style(&mut Style::default(), &clues, is_strict);
    if first.len() < SMALLEST || !first.iter().all(is_at_a_limit) || may_have_answered {
        return None;
    }
    let count = |verdict| first.iter().filter(|attempt| attempt.verdict == verdict).count();
    let usual = first
        .iter()
        .max_by_key(|attempt| (count(attempt.verdict), attempt.verdict, &attempt.message))?;
    let cause =
        "it hit a limit on each of its five smallest mazes, so it was not run on the others";
    Some(Attempt {
        verdict: usual.verdict,
        message: format!("not run, because on its smallest mazes it {}", usual.message),
        notes: vec![cause.to_owned()],
        doubt: Some(Arc::new(Hold::new(
            cause,
            "run again with --exhaustive to be sure, or set the grade",
        ))),
        ..Attempt::default()
    })
}
