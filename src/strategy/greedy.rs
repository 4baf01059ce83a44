//! Greedy best-first search. Where places have only ids, a higher id looks nearer to the target.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::Tree;
use super::{Effort, Found};
use crate::maze::Maze;

pub(super) fn solve(maze: &Maze, effort: &mut Effort) -> Found {
    let mut tree = Tree::rooted_at(maze.start(), maze);
    let mut open = BinaryHeap::from([Reverse((0, maze.start()))]);
    while let Some(Reverse((_, here))) = open.pop() {
        if here == maze.target() {
            return Ok(Some(tree.path_to(here)));
        }
        effort.explore(here)?;
        for to in maze.exits(here) {
            if tree.grow(to, here) {
                open.push(Reverse((maze.gap(to) as u32, to)));
            }
        }
    }
    Ok(None)
}
