//! Looks for a maze that a program gets wrong, and shrinks it.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::cover::MOST_CALLS;
use super::diagnosis::{Conclusion, Depth, Diagnosis, Evidence, is_evidence};
use super::first_path::recursion_finishes;
use super::misread::MisreadMaze;
use super::{MazeSeries, cover, lint};
use crate::execute::Dialogue;
use crate::games::{Game, RuleOptions, Rules};
use crate::intake::Failure;
use crate::judge::{Player, Runner, discover};
use crate::maze::Maze;
use crate::maze::Sample;
use crate::random::Random;
use crate::record::Attempt;
use crate::referee::Verdict;
use crate::text::Fallible;

/// Runs the program on a maze.
pub(crate) type Play<'a> = &'a (dyn Fn(&Maze) -> Fallible<Attempt> + Sync);

pub(crate) struct Trial {
    pub(crate) maze: Maze,
    pub(crate) attempt: Attempt,
}

pub(crate) struct HuntResult {
    pub(crate) failure: Option<Trial>,
    pub(crate) fails_on_everything: bool,
    pub(crate) diagnosis: Conclusion,
    pub(crate) mazes_tried: usize,
    pub(crate) ran_out_of_time: bool,
}

pub(crate) struct Hunt<'a> {
    pub(crate) series: MazeSeries,
    pub(crate) seed: u64,
    /// For the search, and as much again for shrinking.
    pub(crate) budget: Duration,
    pub(crate) options: RuleOptions,
    pub(crate) play: Play<'a>,
}

impl Trial {
    /// An honest recursion may time out on a large maze, and that is no fault.
    fn is_failure(&self) -> bool {
        let is_excused = || {
            self.attempt.verdict == Verdict::Timeout && !recursion_finishes(&MisreadMaze::truly(&self.maze), MOST_CALLS)
        };
        self.attempt.verdict != Verdict::Optimal && !is_excused()
    }
}

/// The first game whose sample the program solves, or else the first whose sample it answers.
pub(crate) fn game_played(
    runner: &Runner<'_>,
    games: &[Game],
    setting: impl Fn(Game) -> (Sample, Dialogue),
) -> Result<Option<Game>, Failure> {
    let mut answered = None;
    for &game in games {
        let (sample, dialogue) = setting(game);
        let found = discover(runner, &sample, dialogue, false, false)?;
        if found.has_solved {
            return Ok(Some(game));
        }
        answered = answered.or(found.has_answered.then_some(game));
    }
    Ok(answered)
}

/// Finds out how a program is run on mazes of a series, and how it writes its answers.
pub(crate) fn study(
    runner: &Runner<'_>,
    series: MazeSeries,
    sample: &Sample,
    dialogue: Dialogue,
) -> Result<Player, Failure> {
    Player::study(
        runner,
        sample,
        dialogue,
        series.kind.rules == Rules::FourWay,
        plain_mazes(series, [(2, 3), (3, 2), (3, 4)]),
    )
}

/// Mazes of these sizes with nothing special in them.
pub(crate) fn plain_mazes(
    MazeSeries { game, kind }: MazeSeries,
    sizes: [(usize, usize); 3],
) -> impl Iterator<Item = Maze> {
    let plain = move |size| (game.definition().catalogue.plain_maze)(size, kind, &mut Random::new(0, "plain"));
    sizes.into_iter().filter_map(plain).map(move |layout| Maze::new(game, layout))
}

impl Hunt<'_> {
    /// The smallest mazes go first, so that a failure starts out small.
    pub(crate) fn run(&self) -> Fallible<HuntResult> {
        let deadline = Instant::now() + self.budget;
        let plain = plain_mazes(self.series, [(2, 2), (2, 3), (3, 3)]);
        let known = plain
            .chain(cover::tiny_cover(self.series, self.seed))
            .chain(cover::cover(self.series, self.seed).into_iter().flatten());
        let mut trials = self.try_until(known, deadline, |_| false)?;
        let fails_on_everything = trials.iter().all(Trial::is_failure);
        if !trials.iter().any(Trial::is_failure) {
            trials.extend(
                self.try_until(self.varied_mazes(), deadline, |trial| trial.attempt.verdict != Verdict::Optimal)?,
            );
        }
        let mut diagnosis =
            Depth::IN_ORDER.into_iter().find_map(|depth| self.diagnose(&trials, depth)).unwrap_or_default();
        diagnosis.add_proven(trials.iter().map(|trial| &trial.attempt));
        let (mazes_tried, ran_out_of_time) = (trials.len(), Instant::now() > deadline);
        let first = trials.into_iter().find(Trial::is_failure);
        let failure =
            first.map(|first| if fails_on_everything { Ok(first) } else { self.shrink(first) }).transpose()?;
        Ok(HuntResult { failure, fails_on_everything, diagnosis, mazes_tried, ran_out_of_time })
    }

    /// Tries the mazes in order, a few at a time, up to the first for which `is_last` holds.
    fn try_until(
        &self,
        mut mazes: impl Iterator<Item = Maze>,
        deadline: Instant,
        is_last: impl Fn(&Trial) -> bool,
    ) -> Fallible<Vec<Trial>> {
        let mut trials = Vec::new();
        let run = |maze: Maze| {
            let maze = Maze::new(maze.game(), maze.layout().with_options(self.options));
            Ok(Trial { attempt: (self.play)(&maze)?, maze })
        };
        loop {
            let batch: Vec<Maze> = mazes.by_ref().take(rayon::current_num_threads()).collect();
            let done: Vec<Trial> = batch.into_par_iter().map(run).collect::<Fallible<_>>()?;
            let last = done.iter().position(&is_last);
            let is_over = done.is_empty() || last.is_some() || Instant::now() > deadline;
            trials.extend(done.into_iter().take(last.map_or(usize::MAX, |last| last + 1)));
            if is_over {
                return Ok(trials);
            }
        }
    }

    /// For faults outside the catalogue: every kind of cell, odd shapes, and growing sizes.
    fn varied_mazes(&self) -> impl Iterator<Item = Maze> + use<> {
        let (series, mut random) = (self.series, Random::new(self.seed, "hunt"));
        (0..240).filter_map(move |index: usize| {
            let most = if index < 220 { 3 + index / 50 } else { 2 * index - 430 };
            let size = match index % 8 {
                0 => (random.between(1, 2), random.between(2, 4 * most)),
                1 => (random.between(2, 4 * most), random.between(1, 2)),
                _ => (random.between(most / 2 + 1, most), random.between(most / 2 + 1, most)),
            };
            Some(Maze::new(
                series.game,
                (series.game.definition().catalogue.varied_maze)(index, size, series.kind, &mut random)?,
            ))
        })
    }

    fn diagnose(&self, trials: &[Trial], depth: Depth) -> Option<Conclusion> {
        let mut diagnosis = Diagnosis::new(self.series.game, &self.series.presence(), depth);
        for trial in trials.iter().filter(|trial| is_evidence(&trial.attempt)) {
            diagnosis.observe(&Evidence::new(&trial.maze), &trial.attempt);
        }
        diagnosis.conclude()
    }

    /// A smaller maze must get the same verdict, under the same rules, and be no less fair.
    fn shrink(&self, mut failure: Trial) -> Fallible<Trial> {
        let (deadline, mut tried) = (Instant::now() + self.budget, HashSet::new());
        let concerns = |maze: &Maze| lint::warnings(maze).into_iter().map(|warning| warning.kind).collect::<Vec<_>>();
        let (verdict, rules, allowed) =
            (failure.attempt.verdict, failure.maze.layout().rules(), concerns(&failure.maze));
        while Instant::now() < deadline {
            let is_fair = |maze: &Maze| {
                maze.layout().rules() == rules && concerns(maze).iter().all(|concern| allowed.contains(concern))
            };
            let simpler = failure.maze.layout().simpler().into_iter().map(|layout| Maze::new(self.series.game, layout));
            let candidates = simpler.filter(|maze| is_fair(maze) && tried.insert(maze.layout().to_text()));
            let is_same = |trial: &Trial| trial.attempt.verdict == verdict;
            match self.try_until(candidates, deadline, is_same)?.pop().filter(is_same) {
                Some(smaller) => failure = smaller,
                None => break,
            }
        }
        Ok(failure)
    }
}
