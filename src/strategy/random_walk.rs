//! A random walk. The path that it reports has its loops cut out.

use super::tree::Tree;
use super::{Effort, Found};
use crate::maze::Maze;

pub(super) fn solve(maze: &Maze, effort: &mut Effort) -> Found {
    // Following the last move made from each place leads to the target without a loop.
    let mut last_moves = Tree::rooted_at(maze.target(), maze);
    let (mut here, mut choices) = (maze.start(), Vec::new());
    while here != maze.target() {
        effort.explore(here)?;
        choices.clear();
        choices.extend(maze.exits(here));
        match effort.random().pick(&choices) {
            Some(next) => last_moves.link(std::mem::replace(&mut here, next), next),
            None if here == maze.start() => return Ok(None),
            None => here = maze.start(),
        }
    }
    Ok(Some(last_moves.path_from(maze.start())))
}
