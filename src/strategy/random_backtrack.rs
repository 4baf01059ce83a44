//! The random monkey that backs up.

use super::{Effort, Found, Strategy, dfs};
use crate::maze::Maze;

pub(super) struct RandomBacktrack;

impl Strategy for RandomBacktrack {
    fn name(&self) -> &str {
        "random-backtrack"
    }

    fn description(&self) -> &str {
        "Takes a random move to a new place, and backs up when there is none"
    }

    fn solve(&self, maze: &Maze, effort: &mut Effort) -> Found {
        dfs::backtrack(maze, effort, |choices, effort| effort.random().pick(choices))
    }
}
