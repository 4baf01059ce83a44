//! A random walk. The path that it reports has its loops cut out.

use super::tree::Tree;
use crate::maze::{Effort, Found, Maze, Step};

pub(super) fn solve(maze: &Maze, effort: &mut Effort) -> Found {
    // Following the last move made from each place leads to the target without a loop.
    let mut last_moves = Tree::rooted_at(maze.target(), maze);
    let mut here = maze.start();
    let mut choices = Vec::new();
    while here != maze.target() {
        effort.explore(here)?;
        maze.steps(here, &mut choices);
        match effort.random().pick(&choices) {
            Some(Step { to: next, .. }) => {
                last_moves.link(std::mem::replace(&mut here, next), next)
            }
            None if here == maze.start() => return Ok(None),
            None => here = maze.start(),
        }
    }
    Ok(Some(last_moves.path_from(maze.start())))
}
