//! The order in which a search first looks at each place.

use std::fmt::Write;

use crate::maze::{Maze, Place};

#[derive(Debug)]
pub(crate) struct Exploration {
    states: usize,
    is_seen: Vec<bool>,
    /// Each with the number of the step.
    firsts: Vec<(Place, u64)>,
}

impl Exploration {
    pub(crate) fn new(maze: &Maze) -> Self {
        Self { states: maze.size(), is_seen: vec![false; maze.frame().size()], firsts: Vec::new() }
    }

    /// What is no state of the maze is passed over.
    pub(crate) fn note(&mut self, state: Place, step: u64) {
        let place = state as usize % self.is_seen.len();
        if (state as usize) < self.states && !std::mem::replace(&mut self.is_seen[place], true) {
            self.firsts.push((place as Place, step));
        }
    }

    pub(crate) fn places(&self) -> impl ExactSizeIterator<Item = Place> {
        self.firsts.iter().map(|(place, _)| *place)
    }

    /// The places by their numbers, one for each step. `+3` stands for three steps that found
    /// nothing new.
    pub(crate) fn code(&self) -> String {
        let mut code = String::new();
        let mut next_step = 1;
        for &(place, step) in &self.firsts {
            if step > next_step {
                let _ = write!(code, " +{}", step - next_step);
            }
            let _ = write!(code, " {place}");
            next_step = step + 1;
        }
        code.trim_start().to_owned()
    }
}
