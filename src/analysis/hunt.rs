//! Looks for a maze that a program gets wrong, and shrinks it.

use std::collections::HashSet;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::catalogue::Presence;
use super::cover;
use super::cover::MOST_CALLS;
use super::diagnosis::{Case, Conclusion, Evidence, Suspect, Witness};
use super::first_path::recursion_finishes;
use crate::execute::MOST_SHARED;

use crate::maze::{Maze, RuleOptions, Series, Size, Verdict};
use crate::random::Random;
use crate::record::Attempt;
use crate::text::Fallible;

/// Runs the program on a maze.
pub(crate) type Play<'a> = &'a (dyn Fn(&Maze) -> Fallible<Attempt> + Sync);

/// Runs it cheaply on many mazes, and gives an attempt for those that it is seen to get right.
pub(crate) type Screen<'a> = &'a (dyn Fn(&[Maze]) -> Vec<Option<Attempt>> + Sync);

pub(crate) struct Probe {
    pub(crate) maze: Maze,
    pub(crate) attempt: Attempt,
}

pub(crate) struct HuntResult {
    pub(crate) failure: Option<Probe>,
    pub(crate) fails_on_everything: bool,
    pub(crate) diagnosis: Conclusion,
    pub(crate) mazes_tried: usize,
    pub(crate) ran_out_of_time: bool,
}

/// The mazes that every hunt of one series tries. The smallest go first, so that a failure starts
/// out small.
pub(crate) struct Ground {
    series: Series,
    /// Those that are made to catch the known mistakes.
    known: Vec<Maze>,
    varied: Vec<Maze>,
}

pub(crate) struct Hunt<'a> {
    pub(crate) ground: &'a Ground,
    /// For the search, and as much again for shrinking.
    pub(crate) budget: Duration,
    /// It is one of many that run side by side, and so ends its search at the first failure.
    pub(crate) is_one_of_many: bool,
    pub(crate) options: RuleOptions,
    pub(crate) play: Play<'a>,
    pub(crate) screen: Option<Screen<'a>>,
}

impl Ground {
    pub(crate) fn new(series: &Series, seed: u64) -> Self {
        let mut known: Vec<Maze> = plain_mazes(series, [(2, 2), (2, 3), (3, 3)])
            .chain(cover::tiny_cover(series, seed))
            .collect();
        known.extend(cover::cover(series, seed).into_iter().flatten());
        Self { series: series.clone(), known, varied: varied_mazes(series, seed).collect() }
    }
}

/// For faults outside the catalogue: every kind of cell, first in tiny mazes, then in odd shapes
/// and growing sizes.
fn varied_mazes(series: &Series, seed: u64) -> impl Iterator<Item = Maze> {
    const TINY: [(usize, usize); 10] =
        [(3, 3), (2, 4), (4, 2), (3, 3), (1, 6), (2, 3), (3, 3), (3, 2), (6, 1), (3, 3)];
    let mut random = Random::new(seed, "hunt");
    (0..240).filter_map(move |index: usize| {
        let most = if index < 220 { 3 + index / 50 } else { 2 * index - 430 };
        let size = match index % 8 {
            _ if index < 90 => TINY[index % 10],
            0 => (random.between(1, 2), random.between(2, 4 * most)),
            1 => (random.between(2, 4 * most), random.between(1, 2)),
            _ => (random.between(most / 2 + 1, most), random.between(most / 2 + 1, most)),
        };
        series.maker().varied(series, index, size, &mut random)
    })
}

impl Probe {
    /// An honest recursion may time out on a large maze, and that is no fault.
    fn is_failure(&self) -> bool {
        let is_excused = || {
            self.attempt.verdict == Verdict::Timeout
                && !recursion_finishes(self.maze.rules(), MOST_CALLS)
        };
        !self.attempt.verdict.is_faultless() && !is_excused()
    }
}

/// Mazes of these sizes with nothing special in them.
pub(crate) fn plain_mazes(series: &Series, sizes: [Size; 3]) -> impl Iterator<Item = Maze> {
    sizes.into_iter().filter_map(|size| series.plain(size))
}

impl Hunt<'_> {
    pub(crate) fn run(&self) -> Fallible<HuntResult> {
        let deadline = Instant::now() + self.budget;
        let Ground { known, varied, .. } = self.ground;
        let is_wrong = |trial: &Probe| !trial.attempt.verdict.is_faultless();
        let mut trials = self.try_until(known.iter().cloned(), deadline, |trial| {
            self.is_one_of_many && is_wrong(trial)
        })?;
        let fails_on_everything = !self.is_one_of_many && trials.iter().all(Probe::is_failure);
        if !trials.iter().any(Probe::is_failure) {
            trials.extend(self.try_until(varied.iter().cloned(), deadline, is_wrong)?);
        }
        let diagnosis = self.diagnose(&trials);
        let mazes_tried = trials.len();
        let ran_out_of_time = Instant::now() > deadline;
        let first = trials.into_iter().find(Probe::is_failure);
        let failure = first
            .map(|first| if fails_on_everything { Ok(first) } else { self.smallest(first) })
            .transpose()?;
        Ok(HuntResult { failure, fails_on_everything, diagnosis, mazes_tried, ran_out_of_time })
    }

    /// If a failure does not shrink to a few places, one that is so small from the start is sought.
    fn smallest(&self, first: Probe) -> Fallible<Probe> {
        let deadline = Instant::now() + self.budget;
        let shrunk = self.shrink(first, deadline)?;
        let few = self.ground.varied.first().map_or(0, Maze::size);
        let tiny =
            self.ground.varied.iter().filter(|maze| maze.size() <= few && shrunk.maze.size() > few);
        match self
            .try_until(tiny.cloned(), deadline, Probe::is_failure)?
            .pop()
            .filter(Probe::is_failure)
        {
            Some(other) => self.shrink(other, deadline),
            None => Ok(shrunk),
        }
    }

    /// Tries the mazes in order, up to the first for which `is_last` holds.
    fn try_until(
        &self,
        mazes: impl Iterator<Item = Maze>,
        deadline: Instant,
        is_last: impl Fn(&Probe) -> bool + Sync,
    ) -> Fallible<Vec<Probe>> {
        let mut mazes = mazes.map(|maze| maze.under(&self.options));
        let mut trials = Vec::new();
        let mut waiting = Vec::new();
        loop {
            if waiting.is_empty() {
                waiting = self.next_few(&mut mazes, trials.len());
            }
            let batch: Vec<_> = waiting.drain(..self.width().min(waiting.len())).collect();
            let done = self.play_all(batch, &is_last)?;
            let last = done.iter().position(&is_last);
            let is_over = done.is_empty() || last.is_some() || Instant::now() > deadline;
            trials.extend(done.into_iter().take(last.map_or(usize::MAX, |last| last + 1)));
            if is_over {
                return Ok(trials);
            }
        }
    }

    /// Idle threads take a share. None starts on a maze after one for which `is_last` holds.
    fn play_all(
        &self,
        batch: Vec<(Maze, Option<Attempt>)>,
        is_last: impl Fn(&Probe) -> bool + Sync,
    ) -> Fallible<Vec<Probe>> {
        let last = AtomicUsize::new(usize::MAX);
        let play = |(at, (maze, passed)): (usize, (Maze, Option<Attempt>))| {
            let probe = Probe { attempt: passed.map_or_else(|| (self.play)(&maze), Ok)?, maze };
            if is_last(&probe) {
                last.fetch_min(at, Ordering::Relaxed);
            }
            Ok(probe)
        };
        let all = batch.into_par_iter().enumerate();
        all.filter(|(at, _)| *at < last.load(Ordering::Relaxed)).map(play).collect()
    }

    /// How many mazes may be played at once.
    fn width(&self) -> usize {
        if self.is_one_of_many { 2 } else { rayon::current_num_threads() }
    }

    /// The longer a search has gone on, the more mazes are screened ahead of it.
    fn next_few(
        &self,
        mazes: impl Iterator<Item = Maze>,
        tried: usize,
    ) -> Vec<(Maze, Option<Attempt>)> {
        let (Some(screen), 2..) = (self.screen, tried) else {
            return mazes.take(self.width()).map(|maze| (maze, None)).collect();
        };
        let few: Vec<Maze> = mazes.take((8 * tried).min(MOST_SHARED)).collect();
        let passed = screen(&few);
        few.into_iter().zip(passed).collect()
    }

    fn diagnose(&self, trials: &[Probe]) -> Conclusion {
        let evidence: Vec<Evidence> =
            trials.iter().map(|trial| Evidence::new(&trial.maze)).collect();
        let cases = trials
            .iter()
            .zip(&evidence)
            .map(|(trial, evidence)| Case { attempt: &trial.attempt, evidence: Some(evidence) })
            .collect();
        let series = &self.ground.series;
        let play = |_: &Series, maze: &Maze| (self.play)(&maze.under(&self.options)).ok();
        let witness = Some(Witness::new(std::slice::from_ref(series), &play));
        Suspect { game: series.game, cases, is_starter: false, witness }
            .conclude(&Presence::of_series(series))
    }

    /// A smaller maze must fail in the same way, under the same rules, and be no less fair.
    fn shrink(&self, mut failure: Probe, deadline: Instant) -> Fallible<Probe> {
        let mut tried = HashSet::new();
        let concerns = |maze: &Maze| {
            maze.warnings().into_iter().map(|warning| warning.kind).collect::<Vec<_>>()
        };
        let verdict = failure.attempt.verdict;
        let rules = failure.maze.layout().rules();
        let allowed = concerns(&failure.maze);
        while Instant::now() < deadline {
            let is_fair = |maze: &Maze| {
                maze.layout().rules() == rules
                    && concerns(maze).iter().all(|concern| allowed.contains(concern))
            };
            let simpler = failure.maze.layout().simpler().into_iter();
            let mut seen = tried.clone();
            let candidates =
                simpler.filter(|maze| is_fair(maze) && seen.insert(maze.layout().to_text()));
            // One mistake may give a longer path on one maze and none on a smaller.
            let is_same = |trial: &Probe| {
                let is_an_answer = trial.attempt.verdict.is_of_an_answer() && trial.is_failure();
                trial.attempt.verdict == verdict || verdict.is_of_an_answer() && is_an_answer
            };
            let mut trials = self.try_until(candidates, deadline, is_same)?;
            tried.extend(trials.iter().map(|trial| trial.maze.layout().to_text()));
            match trials.pop().filter(is_same) {
                Some(smaller) => failure = smaller,
                None => break,
            }
        }
        Ok(failure)
    }
}
