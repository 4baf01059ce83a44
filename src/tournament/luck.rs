//! Entrants whose answers vary from run to run: how they are noticed, and how several runs become
//! one result.

use std::cmp::Reverse;
use std::sync::{LazyLock, Mutex, PoisonError};
use std::time::{Duration, Instant};

use regex::Regex;

use super::bench::{Bench, Task};
use super::card::Card;
use crate::build::Program;
use crate::maze::Verdict;
use crate::record::{Attempt, Spread};
use crate::text::counted;

/// How often some mazes are run again to see whether a program's answers vary.
const PROBES: u8 = 2;

pub(super) fn settle(bench: &Bench<'_>, cards: &mut [Card<'_>]) {
    probe(bench, cards);
    // A fresh process has answered otherwise than a shared one, so only fresh ones count.
    let is_shared = |card: &Card<'_>| card.program().is_some_and(|entry| entry.sharing.turn_off());
    let mut again: Vec<_> =
        cards.iter_mut().filter(|card| card.varies && is_shared(card)).collect();
    if !again.is_empty() {
        for card in &mut again {
            card.varies = false;
        }
        bench.judge(again);
        probe(bench, cards);
    }
    if let Some(runs @ 2..) = bench.settings.config.repeat {
        repeat(bench, cards, runs);
    }
}

/// Runs a few mazes of some programs again.
fn probe(bench: &Bench<'_>, cards: &mut [Card<'_>]) {
    let is_thorough = bench.settings.config.repeat > Some(1);
    for repetition in 1..=PROBES {
        let mut tasks = Vec::new();
        for card in cards.iter() {
            let firsts = match card.program() {
                Some(entry) if !card.varies => {
                    to_probe(&entry.build.program, &card.attempts, repetition, is_thorough)
                }
                _ => Vec::new(),
            };
            tasks.push(Task::new(card, repetition, move |maze| {
                firsts.iter().any(|first| first.maze == maze.entry.name)
            }));
        }
        let seconds = bench.pass("repeating", tasks);
        for (card, seconds) in cards.iter_mut().zip(seconds) {
            card.varies |= seconds.iter().any(|second| {
                card.attempts.iter().any(|first| first.maze == second.maze && differ(first, second))
            });
        }
    }
}

/// Replaces the attempts that luck has a part in with the median of so many runs.
fn repeat(bench: &Bench<'_>, cards: &mut [Card<'_>], count: u8) {
    let is_lucky =
        |card: &&mut Card<'_>| card.varies || card.attempts.iter().any(|one| one.is_random);
    let mut lucky: Vec<_> = cards.iter_mut().filter(is_lucky).collect();
    let mut runs: Vec<_> = lucky.iter().map(|card| vec![card.attempts.clone()]).collect();
    for repetition in 1..count {
        let tasks = lucky.iter().map(|card| Task::new(card, repetition, |_| true)).collect();
        for (own, run) in runs.iter_mut().zip(bench.pass("repeating", tasks)) {
            own.push(run);
        }
    }
    for (card, runs) in lucky.iter_mut().zip(runs) {
        card.spread = Some(spread(&runs));
        let mut all = runs.concat();
        all.sort_by(|a, b| a.maze.cmp(&b.maze));
        let by_maze = all.chunk_by(|a, b| a.maze == b.maze);
        card.attempts = by_maze.filter_map(|runs| median(runs.to_vec())).collect();
        card.varies |= card.attempts.iter().any(|one| one.lengths.first() != one.lengths.last());
    }
}

fn mentions(program: &Program, sign: &Regex) -> bool {
    program.sources.iter().any(|source| sign.is_match(&source.text))
}

/// The results that are worth running again in this probe, counted from 1. Luck decides a grade
/// only where a result falls short, so other results are tried only if the sources speak of
/// chance, or if `is_thorough`.
fn to_probe<'a>(
    program: &Program,
    attempts: &'a [Attempt],
    probe: u8,
    is_thorough: bool,
) -> Vec<&'a Attempt> {
    static CHANCE: LazyLock<Regex> =
        pattern!(r"(?i)random|\b[a-z]?rand(48|int|range)?\b|shuffle|mt19937");
    let is_likely = is_thorough || mentions(program, &CHANCE);
    let mut answers = Vec::from_iter(attempts);
    answers.retain(|attempt| {
        attempt.verdict.is_of_an_answer() && (is_likely || !attempt.verdict.is_faultless())
    });
    answers.sort_by_key(|attempt| {
        (
            attempt.verdict.is_faultless(),
            Reverse(attempt.optimum.map(|length| length.order())),
            &attempt.maze,
        )
    });
    answers.truncate(if is_likely { 4 } else { 2 * usize::from(probe == 1) });
    answers
}

/// A run that failed for a reason of ours shows nothing.
fn differ(a: &Attempt, b: &Attempt) -> bool {
    a.verdict != Verdict::JudgeError
        && b.verdict != Verdict::JudgeError
        && (a.verdict, &a.path) != (b.verdict, &b.path)
}

/// The median of one maze's runs, which for an even number is the better of the middle two.
fn median(mut runs: Vec<Attempt>) -> Option<Attempt> {
    if let Some(at) = runs.iter().position(|run| run.verdict == Verdict::JudgeError) {
        return Some(runs.swap_remove(at));
    }
    let length = |run: &Attempt| if run.verdict.is_solved() { run.length } else { None };
    runs.sort_by_key(|run| {
        (!run.verdict.is_solved(), run.verdict, length(run).map(|length| length.order()))
    });
    let lengths: Vec<_> = runs.iter().map(length).collect();
    let solved = runs.iter().filter(|run| run.verdict.is_solved()).count();
    let range = match (lengths.first()?, lengths.iter().flatten().next_back()) {
        (Some(least), Some(most)) if least != most => {
            format!(", with lengths from {least} to {most}")
        }
        (Some(only), _) => format!(", with length {only}"),
        (None, _) => String::new(),
    };
    let note = format!(
        "this is the median of {}, of which {solved} solved it{range}",
        counted(runs.len(), "run")
    );
    let mut middle = runs.swap_remove((runs.len() - 1) / 2);
    middle.notes.push(note);
    Some(Attempt { lengths, ..middle })
}

/// Each run is one attempt on each maze.
fn spread(runs: &[Vec<Attempt>]) -> Spread {
    let range = |counts: fn(Verdict) -> bool| {
        let counts = || {
            runs.iter().map(|run| {
                run.iter()
                    .filter(|attempt| attempt.optimum.is_some() && counts(attempt.verdict))
                    .count()
            })
        };
        [counts().min(), counts().max()].map(Option::unwrap_or_default)
    };
    Spread {
        runs: runs.len(),
        solved: range(Verdict::is_solved),
        optimal: range(|verdict| verdict == Verdict::Optimal),
    }
}

/// A program that is seeded with `time(0)` would repeat itself within one second.
#[derive(Default)]
pub(super) struct SeedClock(Mutex<Option<(u8, Instant)>>);

impl SeedClock {
    /// To be called before each run. The first run of a repetition begins over a second after
    /// the run before it.
    pub(super) fn wait_for_another_second(&self, repetition: u8, program: &Program) {
        static BY_SECONDS: LazyLock<Regex> =
            pattern!(r"\btime ?\( ?(0|NULL|nullptr|&\w+) ?\)|int\(time\.time\(\)\)|\.Unix\(\)");
        let mut last = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, began)) =
            last.filter(|(before, _)| *before != repetition && mentions(program, &BY_SECONDS))
        {
            std::thread::sleep(Duration::from_millis(1050).saturating_sub(began.elapsed()));
        }
        *last = Some((repetition, Instant::now()));
    }
}
