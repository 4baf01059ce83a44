//! A strategy's budget of steps, and its random numbers.

use std::fmt;

use crate::maze::{Exploration, Maze, Place};
use crate::random::Random;

/// Counts a strategy's work in steps, not seconds, so that standings are the same on any machine.
#[derive(Debug)]
pub struct Effort {
    steps: u64,
    budget: u64,
    random: Random,
    has_used_chance: bool,
    /// Set if the search is to be shown.
    exploration: Option<Exploration>,
}

/// The step budget is used up. The verdict is `gave-up`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct OutOfSteps;

impl Effort {
    /// The default budget lets every one-pass search finish any maze.
    pub(crate) fn new(maze: &Maze, budget: Option<u64>, random: Random) -> Self {
        let searches =
            if maze.rules().outline().tour.is_some() { maze.rules().targets().len() } else { 1 };
        Self {
            steps: 0,
            budget: budget
                .unwrap_or(2_000_000 + 4 * maze.size().max(searches * maze.frame().size()) as u64),
            random,
            has_used_chance: false,
            exploration: None,
        }
    }

    /// The same, keeping what is explored.
    pub(crate) fn watched(self, maze: &Maze) -> Self {
        Self { exploration: Some(Exploration::new(maze)), ..self }
    }

    /// Counts one step as [`Self::step`] does, and says which place it looks at. The report and
    /// `solve --explored` then show the search.
    #[inline]
    pub fn explore(&mut self, place: Place) -> Result<(), OutOfSteps> {
        self.step()?;
        if let Some(exploration) = &mut self.exploration {
            exploration.note(place, self.steps);
        }
        Ok(())
    }

    /// Counts one step: by convention, looking at the moves from one place.
    #[inline]
    pub fn step(&mut self) -> Result<(), OutOfSteps> {
        self.spend(1)
    }

    /// A number from 0 up to `bound`, left out. It depends only on the seed, the strategy's name
    /// and the maze's name. A bound of 0 gives 0.
    pub fn random_below(&mut self, bound: usize) -> usize {
        self.random().below(bound)
    }

    #[inline]
    pub(super) fn spend(&mut self, steps: u64) -> Result<(), OutOfSteps> {
        let is_affordable = steps <= self.budget - self.steps;
        self.steps = self.budget.min(self.steps.saturating_add(steps));
        if is_affordable { Ok(()) } else { Err(OutOfSteps) }
    }

    pub(super) fn random(&mut self) -> &mut Random {
        self.has_used_chance = true;
        &mut self.random
    }

    pub(crate) fn has_used_chance(&self) -> bool {
        self.has_used_chance
    }

    pub(crate) fn exploration(&self) -> Option<&Exploration> {
        self.exploration.as_ref()
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }
}

impl fmt::Display for OutOfSteps {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("the step budget is used up")
    }
}

impl std::error::Error for OutOfSteps {}
