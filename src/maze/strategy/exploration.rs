//! The order in which a search first looks at each place.

use std::fmt::Write;

use crate::maze::Place;

#[derive(Debug)]
pub(crate) struct Exploration {
    is_seen: Vec<bool>,
    /// Each with the number of the step.
    firsts: Vec<(Place, u64)>,
}

impl Exploration {
    pub(crate) fn new(places: usize) -> Self {
        Self { is_seen: vec![false; places], firsts: Vec::new() }
    }

    /// What is no place of the maze is passed over.
    pub(crate) fn note(&mut self, place: Place, step: u64) {
        if self
            .is_seen
            .get_mut(place as usize)
            .is_some_and(|is_seen| !std::mem::replace(is_seen, true))
        {
            self.firsts.push((place, step));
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
