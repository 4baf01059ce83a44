//! Warnings about mazes that are legal and still make a contest unfair.

pub(crate) mod grid;
pub(crate) mod table;

use crate::maze::{Maze, Place};
use crate::text::Problem;

pub(crate) struct Warning {
    /// Its name in JSON.
    pub(crate) kind: &'static str,
    pub(crate) place: Option<Place>,
    pub(crate) problem: Problem,
}

impl Warning {
    pub(crate) fn new(
        kind: &'static str,
        place: Option<Place>,
        cause: String,
        remedy: &str,
    ) -> Self {
        Self { kind, place, problem: Problem::new(cause, remedy) }
    }
}

/// The first ten warnings. The last of them says how many more there are.
pub(crate) fn first_few(mut warnings: impl Iterator<Item = Warning>) -> Vec<Warning> {
    let mut few: Vec<Warning> = warnings.by_ref().take(10).collect();
    if let (Some(last), more @ 1..) = (few.last_mut(), warnings.count()) {
        last.problem.cause += &format!(" (and {more} more like it)");
    }
    few
}

impl Maze {
    pub(crate) fn warnings(&self) -> Vec<Warning> {
        let is_a_tour = self.rules().outline().tour.is_some();
        let shortest = if is_a_tour { None } else { self.optimum().length() };
        let mut warnings = self.layout().warnings(self, shortest);
        if shortest.is_none() && !(is_a_tour && self.has_path()) {
            let remedy = if self.counts_without_a_path() {
                "programs must say so to earn its marks; remove it if your handout promises a path"
            } else {
                "such a maze is left out of ranks and points unless count_unsolvable = true"
            };
            let cause = "there is no path to the target".to_owned();
            warnings.insert(0, Warning::new("no-path", None, cause, remedy));
        }
        warnings
    }
}
