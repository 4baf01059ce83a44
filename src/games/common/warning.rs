//! Warnings about mazes that are legal and still make a contest unfair.

use crate::graph::Place;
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
