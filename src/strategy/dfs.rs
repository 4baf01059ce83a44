//! Depth-first search, with its own stack.

use super::{Effort, Found, Strategy};
use crate::maze::{Maze, Place};

pub(super) struct DepthFirst;

impl Strategy for DepthFirst {
    fn name(&self) -> &str {
        "dfs"
    }

    fn description(&self) -> &str {
        "Depth-first: the first path that it finds"
    }

    fn solve(&self, maze: &Maze, effort: &mut Effort) -> Found {
        backtrack(maze, effort, |choices, _| choices.first().copied())
    }
}

/// Moves on to the unvisited place that `choose` picks, or backs up if there is none.
pub(super) fn backtrack(
    maze: &Maze,
    effort: &mut Effort,
    choose: impl Fn(&[Place], &mut Effort) -> Option<Place>,
) -> Found {
    let mut visited = vec![false; maze.size()];
    let (mut trail, mut choices) = (vec![maze.start()], Vec::new());
    while let Some(&here) = trail.last().filter(|here| **here != maze.target()) {
        effort.step()?;
        visited[here as usize] = true;
        choices.clear();
        choices.extend(maze.moves(here).map(|step| step.to).filter(|to| !visited[*to as usize]));
        match choose(&choices, effort) {
            Some(next) => trail.push(next),
            None => trail.truncate(trail.len() - 1),
        }
    }
    Ok((!trail.is_empty()).then_some(trail))
}
