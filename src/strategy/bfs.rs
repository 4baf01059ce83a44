//! Breadth-first search.

use std::collections::VecDeque;

use super::tree::Tree;
use super::{Effort, Found};
use crate::maze::Maze;

pub(super) fn solve(maze: &Maze, effort: &mut Effort) -> Found {
    let mut tree = Tree::rooted_at(maze.start(), maze);
    let mut open = VecDeque::from([maze.start()]);
    while let Some(here) = open.pop_front().filter(|_| !tree.contains(maze.target())) {
        effort.explore(here)?;
        for to in maze.exits(here) {
            if tree.grow(to, here) {
                open.push_back(to);
            }
        }
    }
    Ok(tree.contains(maze.target()).then(|| tree.path_to(maze.target())))
}
