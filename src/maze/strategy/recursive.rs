//! The recursive method: the best way on from a place is the best over its moves.
//!
//! The calls live on a stack of our own, so a long corridor cannot overflow anything. Without
//! cycles one pass is exact. With them a call can meet a place that is still being solved, so the
//! recursion is repeated until no best-known length improves.

use std::collections::HashMap;

use crate::maze::{Effort, Found, Labels, Maze, OutOfSteps, Place, Step};

pub(super) fn solve(maze: &Maze, effort: &mut Effort) -> Found {
    let mut remaining = Labels::unreached(maze.size(), true);
    remaining.improve(maze.target(), 0);
    let may_have_cycles = maze.rules().outline().may_cycle;
    // Lengths do not tell which way a move that costs nothing leads on.
    let mut free_moves = HashMap::new();
    while recurse(maze, &mut remaining, &mut free_moves, effort)? && may_have_cycles {}
    let mut steps = Vec::new();
    let onward = |here: &Place| {
        maze.steps(*here, &mut steps);
        steps.retain(|step| step.cost > 0);
        let best = best_move(&steps, &remaining)
            .filter(|(length, _)| Some(*length) == remaining.get(*here));
        best.map(|(_, to)| to).or_else(|| free_moves.get(here).copied())
    };
    Ok(remaining
        .get(maze.start())
        .map(|_| std::iter::successors(Some(maze.start()), onward).collect()))
}

/// One pass from the start. Says whether any length improved.
fn recurse(
    maze: &Maze,
    remaining: &mut Labels,
    free_moves: &mut HashMap<Place, Place>,
    effort: &mut Effort,
) -> Result<bool, OutOfSteps> {
    let mut called = vec![false; maze.size()];
    let mut calls = vec![maze.start()];
    let mut improved = false;
    let mut steps = Vec::new();
    while let Some(&here) = calls.last() {
        if !std::mem::replace(&mut called[here as usize], true) {
            effort.explore(here)?;
        }
        maze.steps(here, &mut steps);
        if let Some(step) = steps.iter().find(|step| !called[step.to as usize]) {
            calls.push(step.to);
        } else {
            if let Some((length, to)) = best_move(&steps, remaining)
                && remaining.improve(here, length)
            {
                improved = true;
                if remaining.get(to) == Some(length) {
                    free_moves.insert(here, to);
                }
            }
            calls.pop();
        }
    }
    Ok(improved)
}

fn best_move(steps: &[Step], remaining: &Labels) -> Option<(u64, Place)> {
    let known =
        steps.iter().filter_map(|step| Some((step.cost + remaining.get(step.to)?, step.to)));
    known.min_by_key(|(length, _)| *length)
}
