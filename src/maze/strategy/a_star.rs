//! A* search. [`Maze::estimate`] is consistent, so no place is opened twice.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::tree::Tree;
use crate::maze::{Effort, Found, Labels, Maze};

pub(super) fn solve(maze: &Maze, effort: &mut Effort) -> Found {
    let mut tree = Tree::rooted_at(maze.start(), maze);
    let mut lengths = Labels::unreached(maze.size(), true);
    lengths.improve(maze.start(), 0);
    // Among equal totals, the place that has come furthest goes first.
    let mut open = BinaryHeap::from([(Reverse(0), 0, maze.start())]);
    let mut steps = Vec::new();
    while let Some((_, length, here)) = open.pop() {
        if here == maze.target() {
            return Ok(Some(tree.path_to(here)));
        } else if lengths.get(here) != Some(length) {
            continue;
        }
        effort.explore(here)?;
        maze.steps(here, &mut steps);
        for step in steps.iter().filter(|step| lengths.improve(step.to, length + step.cost)) {
            tree.link(step.to, here);
            open.push((
                Reverse(length + step.cost + maze.estimate(step.to)),
                length + step.cost,
                step.to,
            ));
        }
    }
    Ok(None)
}
