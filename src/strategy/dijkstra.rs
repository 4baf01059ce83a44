//! Dijkstra's algorithm, by the same tuned search that finds the optimum.

use super::{Effort, Found, Strategy, optimum};
use crate::maze::Maze;

pub(super) struct Dijkstra;

impl Strategy for Dijkstra {
    fn name(&self) -> &str {
        "dijkstra"
    }

    fn description(&self) -> &str {
        "Exact: settles places in order of their distance from the start"
    }

    fn solve(&self, maze: &Maze, effort: &mut Effort) -> Found {
        let found = optimum::nearest_first(maze);
        effort.spend(found.steps)?;
        Ok(found.path)
    }
}
