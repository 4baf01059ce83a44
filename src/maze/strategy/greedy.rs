//! Greedy best-first search. Where places have only ids, a higher id looks nearer to the target.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::Tree;
use crate::maze::{Effort, Found, Maze, Step};

pub(super) fn solve(maze: &Maze, effort: &mut Effort) -> Found {
    let mut tree = Tree::rooted_at(maze.start(), maze);
    let mut open = BinaryHeap::from([Reverse((0, maze.start()))]);
    let mut steps = Vec::new();
    let target = maze.spot(maze.target());
    while let Some(Reverse((_, here))) = open.pop() {
        if here == maze.target() {
            return Ok(Some(tree.path_to(here)));
        }
        effort.explore(here)?;
        maze.steps(here, &mut steps);
        for &Step { to, .. } in &steps {
            if tree.grow(to, here) {
                open.push(Reverse((maze.spot(to).distance(target) as u32, to)));
            }
        }
    }
    Ok(None)
}
