//! Before `hunt` or a playoff makes mazes for a program, it is judged on a few as in a run. That
//! shows how it must be run and read.

use std::sync::Mutex;

use super::bench::Bench;
use super::cache::Cache;
use super::events::EventSink;
use super::participant::Participant;
use super::{Settings, contest};
use crate::analysis::cover::against_first_paths;
use crate::analysis::hunt::plain_mazes;
use crate::execute::Executor;
use crate::index::MazeIndex;
use crate::intake::Failure;
use crate::judge::Player;
use crate::maze::{Maze, Sample, Series, Verdict};
use crate::record::Attempt;
use crate::text::Fallible;

/// Mazes with nothing special in them, on which any working program has a legal path.
pub(super) fn plain(series: &Series, sample: &Sample) -> MazeIndex {
    MazeIndex::made(plain_mazes(series, [(2, 3), (3, 2), (3, 4)]).collect(), sample.clone())
}

/// With a few more, which tell a program's search for the shortest path from its others.
pub(super) fn telling(series: &Series, sample: &Sample) -> MazeIndex {
    let mut mazes: Vec<Maze> = plain_mazes(series, [(2, 3), (3, 2), (3, 4)]).collect();
    mazes.extend(against_first_paths(series));
    MazeIndex::made(mazes, sample.clone())
}

pub(super) struct Studied {
    pub(super) player: Player,
    /// The best that it got.
    pub(super) verdict: Verdict,
    pub(super) attempts: Vec<Attempt>,
}

/// One for each of the roster, who must all be programs.
pub(super) fn study(
    roster: &[Participant],
    index: &MazeIndex,
    settings: &Settings,
    executor: &Fallible<Executor<'_>>,
    cache: &Cache,
) -> Vec<Result<Studied, Failure>> {
    let events = EventSink { listener: &|_| (), warnings: Mutex::default() };
    let bench = Bench::new(settings, index, std::slice::from_ref(executor), cache, &events);
    let mut all = Vec::new();
    for card in contest::judge(&bench, roster) {
        let verdict = card.attempts.iter().map(|attempt| attempt.verdict).min().unwrap_or_default();
        let way = bench.programs.clone().and_then(|programs| programs.way(&card).cloned());
        let player = |way| Player::new(way, card.style, settings.config.takes_any_path());
        all.push(way.map(|way| Studied { player: player(way), verdict, attempts: card.attempts }));
    }
    all
}
