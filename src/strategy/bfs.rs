//! Breadth-first search.

use std::collections::VecDeque;

use super::tree::Tree;
use super::{Effort, Found, Strategy};
use crate::maze::Maze;

pub(super) struct BreadthFirst;

impl Strategy for BreadthFirst {
    fn name(&self) -> &str {
        "bfs"
    }

    fn description(&self) -> &str {
        "Breadth-first: the fewest moves, so it can lose where there are waits"
    }

    fn solve(&self, maze: &Maze, effort: &mut Effort) -> Found {
        let mut tree = Tree::rooted_at(maze.start(), maze);
        let mut open = VecDeque::from([maze.start()]);
        while let Some(here) = open.pop_front().filter(|_| !tree.contains(maze.target())) {
            effort.step()?;
            open.extend(maze.moves(here).map(|step| step.to).filter(|to| tree.grow(*to, here)));
        }
        Ok(tree.contains(maze.target()).then(|| tree.path_to(maze.target())))
    }
}
