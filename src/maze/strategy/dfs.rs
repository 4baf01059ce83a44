//! Depth-first search, with its own stack.

use crate::maze::{Effort, Found, Maze, Step};

pub(super) fn solve(maze: &Maze, effort: &mut Effort) -> Found {
    backtrack(maze, effort, |choices, _| choices.first().copied())
}

pub(super) fn solve_at_random(maze: &Maze, effort: &mut Effort) -> Found {
    backtrack(maze, effort, |choices, effort| effort.random().pick(choices))
}

/// Moves on to the unvisited place that `choose` picks, or backs up if there is none.
fn backtrack(
    maze: &Maze,
    effort: &mut Effort,
    choose: impl Fn(&[Step], &mut Effort) -> Option<Step>,
) -> Found {
    let mut visited = vec![false; maze.size()];
    let mut trail = vec![maze.start()];
    let mut choices = Vec::new();
    while let Some(&here) = trail.last().filter(|here| **here != maze.target()) {
        effort.explore(here)?;
        visited[here as usize] = true;
        maze.steps(here, &mut choices);
        choices.retain(|step| !visited[step.to as usize]);
        match choose(&choices, effort) {
            Some(next) => trail.push(next.to),
            None => trail.truncate(trail.len() - 1),
        }
    }
    Ok((!trail.is_empty()).then_some(trail))
}
