//! Greedy best-first search. In a prison, a higher id looks nearer to the exit.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::Tree;
use super::{Effort, Found, Strategy};
use crate::maze::Maze;

pub(super) struct Greedy;

impl Strategy for Greedy {
    fn name(&self) -> &str {
        "greedy"
    }

    fn description(&self) -> &str {
        "Always goes on from the place that looks nearest to the target"
    }

    fn solve(&self, maze: &Maze, effort: &mut Effort) -> Found {
        let mut tree = Tree::rooted_at(maze.start(), maze);
        let mut open = BinaryHeap::from([Reverse((0, maze.start()))]);
        while let Some(Reverse((_, here))) = open.pop() {
            if here == maze.target() {
                return Ok(Some(tree.path_to(here)));
            }
            effort.step()?;
            let new = maze.moves(here).filter(|step| tree.grow(step.to, here));
            open.extend(new.map(|step| Reverse((maze.gap(step.to) as u32, step.to))));
        }
        Ok(None)
    }
}
