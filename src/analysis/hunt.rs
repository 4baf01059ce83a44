//! Looks for a maze that a program gets wrong, and shrinks it.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use rayon::prelude::*;

use super::cover::{self, Course, MOST_CALLS};
use super::diagnosis::{Answer, Conclusion, Depth, Diagnosis, Evidence};
use super::first_path::recursion_finishes;
use super::generate::{Mix, Shape};
use super::lint::{self, Concern};
use super::shrink;
use super::world::{Twist, World};
use crate::maze::hare::{Cell, Grid, Role};
use crate::maze::{Game, Maze, Rules};
use crate::random::Random;
use crate::referee::{Judgement, Verdict};

/// Runs the program on a maze. `T` is whatever else the caller wants to keep of that run.
pub(crate) type Play<'a, T, E> = &'a (dyn Fn(&Maze) -> Result<(Judgement, T), E> + Sync);

pub(crate) struct Trial<T> {
    pub(crate) maze: Maze,
    pub(crate) judgement: Judgement,
    pub(crate) extra: T,
}

pub(crate) struct Catch<T> {
    pub(crate) failure: Option<Trial<T>>,
    pub(crate) fails_on_everything: bool,
    pub(crate) diagnosis: Conclusion,
    pub(crate) mazes_tried: usize,
    pub(crate) ran_out_of_time: bool,
}

pub(crate) struct Hunt<'a, T, E> {
    pub(crate) course: Course,
    pub(crate) seed: u64,
    /// For the search, and as much again for shrinking.
    pub(crate) budget: Duration,
    pub(crate) play: Play<'a, T, E>,
}

impl<T> Trial<T> {
    /// An honest recursion may time out on a large maze, and that is no fault.
    fn is_failure(&self) -> bool {
        let is_excused = || {
            self.judgement.verdict == Verdict::Timeout
                && !recursion_finishes(&World::new(&self.maze, Twist::NONE), MOST_CALLS)
        };
        self.judgement.verdict != Verdict::Optimal && !is_excused()
    }
}

/// A maze with nothing special in it.
pub(crate) fn plain_maze(game: Game, size: (usize, usize)) -> Option<Maze> {
    Course { game, rules: Rules::Classic, one_way: false }.recipe(size, Mix::EMPTY).make(&mut Random::new(0, "plain"))
}

impl<T: Send, E: Send> Hunt<'_, T, E> {
    /// The smallest mazes go first, so that a failure starts out small.
    pub(crate) fn run(&self) -> Result<Catch<T>, E> {
        let deadline = Instant::now() + self.budget;
        let plain = [(2, 2), (2, 3), (3, 3)].into_iter().filter_map(|size| plain_maze(self.course.game, size));
        let known = plain
            .chain(cover::tiny_cover(self.course, self.seed))
            .chain(cover::cover(self.course, self.seed).into_iter().flatten());
        let mut trials = self.try_until(known, deadline, |_| false)?;
        let fails_on_everything = trials.iter().all(Trial::is_failure);
        if !trials.iter().any(Trial::is_failure) {
            trials.extend(
                self.try_until(self.varied_mazes(), deadline, |trial| trial.judgement.verdict != Verdict::Optimal)?,
            );
        }
        let diagnosis = Depth::IN_ORDER.into_iter().find_map(|depth| self.diagnose(&trials, depth)).unwrap_or_default();
        let (mazes_tried, ran_out_of_time) = (trials.len(), Instant::now() > deadline);
        let first = trials.into_iter().find(Trial::is_failure);
        let failure =
            first.map(|first| if fails_on_everything { Ok(first) } else { self.shrink(first) }).transpose()?;
        Ok(Catch { failure, fails_on_everything, diagnosis, mazes_tried, ran_out_of_time })
    }

    /// Tries the mazes in order, a few at a time, up to the first for which `is_last` holds.
    fn try_until(
        &self,
        mut mazes: impl Iterator<Item = Maze>,
        deadline: Instant,
        is_last: impl Fn(&Trial<T>) -> bool,
    ) -> Result<Vec<Trial<T>>, E> {
        let (mut trials, play, rules) = (Vec::new(), self.play, self.course.rules);
        let run = |maze: Maze| {
            let maze =
                maze.grid().filter(|_| rules == Rules::Classic).map_or(maze.clone(), |grid| grid.under(rules).into());
            play(&maze).map(|(judgement, extra)| Trial { maze, judgement, extra })
        };
        loop {
            let batch: Vec<Maze> = mazes.by_ref().take(rayon::current_num_threads()).collect();
            let done: Vec<Trial<T>> = batch.into_par_iter().map(run).collect::<Result<_, E>>()?;
            let last = done.iter().position(&is_last);
            let is_over = done.is_empty() || last.is_some() || Instant::now() > deadline;
            trials.extend(done.into_iter().take(last.map_or(usize::MAX, |last| last + 1)));
            if is_over {
                return Ok(trials);
            }
        }
    }

    /// For faults outside the catalogue: every kind of cell, odd shapes, and growing sizes.
    fn varied_mazes(&self) -> impl Iterator<Item = Maze> + use<T, E> {
        let (course, mut random) = (self.course, Random::new(self.seed, "hunt"));
        (0..240).filter_map(move |index: usize| {
            let most = if index < 220 { 3 + index / 50 } else { 2 * index - 430 };
            let size = match index % 8 {
                0 => (random.between(1, 2), random.between(2, 4 * most)),
                1 => (random.between(2, 4 * most), random.between(1, 2)),
                _ => (random.between(most / 2 + 1, most), random.between(most / 2 + 1, most)),
            };
            let one_way_doors = if course.one_way { 0.3 } else { 0.0 };
            let mix = Mix {
                waits: 0.25,
                ladders: 0.25,
                blocks: 0.2,
                dead_ends: 0.1,
                longest_wait: [3, 12, 120][index % 3],
                longest_ladder: 12,
                one_way_doors,
                ..Mix::usual(Shape::Open)
            };
            let maze = course.recipe(size, mix).make(&mut random)?;
            Some(
                maze.grid()
                    .filter(|_| index % 10 == 9)
                    .and_then(|grid| with_overshoot(grid, &mut random))
                    .map_or(maze, Maze::from),
            )
        })
    }

    fn diagnose(&self, trials: &[Trial<T>], depth: Depth) -> Option<Conclusion> {
        let mut diagnosis = Diagnosis::new(self.course.game, self.course.presence(), depth);
        for Trial { maze, judgement, .. } in trials.iter().filter(|trial| trial.judgement.verdict.is_of_an_answer()) {
            let answer =
                Answer { stops: (!judgement.says_no_path).then_some(&judgement.stops), stated: judgement.stated };
            diagnosis.observe(&Evidence::new(maze), &answer);
        }
        diagnosis.conclude()
    }

    /// A smaller maze must get the same verdict, under the same rules, and be no less fair.
    fn shrink(&self, mut failure: Trial<T>) -> Result<Trial<T>, E> {
        let (deadline, mut tried) = (Instant::now() + self.budget, HashSet::new());
        let concerns =
            |maze: &Maze| lint::warnings(maze).into_iter().map(|warning| warning.concern).collect::<Vec<Concern>>();
        let (verdict, rules, allowed) = (failure.judgement.verdict, failure.maze.rules(), concerns(&failure.maze));
        while Instant::now() < deadline {
            let is_fair =
                |maze: &Maze| maze.rules() == rules && concerns(maze).iter().all(|concern| allowed.contains(concern));
            let candidates = shrink::simpler(&failure.maze, Rules::Auto)
                .into_iter()
                .filter(|maze| is_fair(maze) && tried.insert(maze.to_text()));
            let is_same = |trial: &Trial<T>| trial.judgement.verdict == verdict;
            match self.try_until(candidates, deadline, is_same)?.pop().filter(is_same) {
                Some(smaller) => failure = smaller,
                None => break,
            }
        }
        Ok(failure)
    }
}

/// The grid with one more ladder, which leaves it. The rules allow that, and programs crash on it.
fn with_overshoot(grid: &Grid, random: &mut Random) -> Option<Grid> {
    let mut cells: Vec<Cell> = grid.places().map(|place| grid.cell(place)).collect();
    let plain: Vec<usize> = (0..cells.len()).filter(|place| cells[*place] == Cell::of(Role::Plain)).collect();
    let place = random.pick(&plain)?;
    if random.chance(0.5) {
        cells[place].right = grid.columns() as i32
    } else {
        cells[place].down = grid.rows() as i32
    }
    Grid::from_cells(&cells, grid.columns(), Rules::Auto)
}
