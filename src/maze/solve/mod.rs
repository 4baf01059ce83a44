//! Finds an optimum, and proves it.

pub(crate) mod buckets;
pub(crate) mod fast;
pub(crate) mod labels;
pub(crate) mod proof;
pub(crate) mod search;
#[cfg(test)]
mod tests;
pub(crate) mod tour;

use crate::maze::{Labels, Maze, Place, RuleSet};

/// What a search claims. Only the proof makes it the optimum.
#[derive(Clone)]
pub(crate) struct Optimum {
    pub(crate) path: Option<Vec<Place>>,
    /// The length at which each state is reached.
    pub(crate) labels: Labels,
    /// A label is the length at which a place is entered, before its own wait.
    pub(crate) omits_waits: bool,
    pub(crate) steps: u64,
}

/// A search that is tuned to one rule set. Where it gives `None`, the plain one is used.
pub(crate) trait Tuned: Send + Sync {
    fn optimum(&self) -> Option<Optimum>;

    /// The same, settling places in order of their distance from the start.
    fn nearest_first(&self) -> Option<Optimum> {
        self.optimum()
    }

    /// The proof's check of the labels, for a maze that is too large to check step by step. It
    /// must not share the search's view of the moves.
    fn labels_hold(&self, labels: &Labels, bound: u64) -> Option<bool>;
}

impl Maze {
    pub(crate) fn optimum(&self) -> Optimum {
        self.tuned().and_then(Tuned::optimum).unwrap_or_else(|| self.rules().search())
    }

    pub(crate) fn has_path(&self) -> bool {
        match &self.rules().outline().tour {
            Some(tour) => tour.nearest_first().is_some(),
            None => self.optimum().path.is_some(),
        }
    }

    pub(crate) fn nearest_first(&self) -> Optimum {
        self.tuned().and_then(Tuned::nearest_first).unwrap_or_else(|| self.rules().search())
    }
}

impl Optimum {
    /// In ticks, or `None` if there is no path.
    pub(crate) fn length(&self) -> Option<u64> {
        self.labels.get(*self.path.as_ref()?.last()?)
    }

    /// The ticks that a place's label leaves out.
    pub(crate) fn omitted(&self, rules: &RuleSet, place: Place) -> u64 {
        if self.omits_waits { rules.wait(place).into() } else { 0 }
    }
}
