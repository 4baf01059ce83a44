//! Breadth-first search.

use std::collections::VecDeque;

use super::tree::Tree;
use crate::maze::{Effort, Found, Maze, Step};

pub(super) fn solve(maze: &Maze, effort: &mut Effort) -> Found {
    let mut tree = Tree::rooted_at(maze.start(), maze);
    let mut open = VecDeque::from([maze.start()]);
    let mut steps = Vec::new();
    while !tree.contains(maze.target())
        && let Some(here) = open.pop_front()
    {
        effort.explore(here)?;
        maze.steps(here, &mut steps);
        for &Step { to, .. } in &steps {
            if tree.grow(to, here) {
                open.push_back(to);
            }
        }
    }
    Ok(tree.contains(maze.target()).then(|| tree.path_to(maze.target())))
}
