//! The recursive method: the best way on from a place is the best over its moves.
//!
//! The calls live on a stack of our own, so a long corridor cannot overflow anything. Without
//! cycles one pass is exact. With them a call can meet a place that is still being solved, so the
//! recursion is repeated until no best-known length improves.

use super::{Effort, Found, OutOfSteps};
use crate::graph::{Labels, Move, Place};
use crate::maze::Maze;

pub(super) fn solve(maze: &Maze, effort: &mut Effort) -> Found {
    let mut remaining = maze.layout().unreached_labels();
    remaining.improve(maze.target(), 0);
    let may_have_cycles = maze.layout().may_have_cycles();
    while recurse(maze, &mut remaining, effort)? && may_have_cycles {}
    let onward = |here: &Place| best_move(maze, &remaining, *here).map(|(_, step)| step.to);
    Ok(remaining
        .get(maze.start())
        .map(|_| std::iter::successors(Some(maze.start()), onward).collect()))
}

/// One pass from the start. Says whether any length improved.
fn recurse(maze: &Maze, remaining: &mut Labels, effort: &mut Effort) -> Result<bool, OutOfSteps> {
    let mut called = vec![false; maze.size()];
    let (mut calls, mut improved) = (vec![maze.start()], false);
    while let Some(&here) = calls.last() {
        if !std::mem::replace(&mut called[here as usize], true) {
            effort.explore(here)?;
        }
        if let Some(to) = maze.exits(here).find(|to| !called[*to as usize]) {
            calls.push(to);
        } else {
            improved |= best_move(maze, remaining, here)
                .is_some_and(|(length, _)| remaining.improve(here, length));
            calls.pop();
        }
    }
    Ok(improved)
}

fn best_move(maze: &Maze, remaining: &Labels, from: Place) -> Option<(u64, Move)> {
    let known =
        maze.moves(from).filter_map(|step| Some((step.cost + remaining.get(step.to)?, step)));
    known.min_by_key(|(length, _)| *length)
}
