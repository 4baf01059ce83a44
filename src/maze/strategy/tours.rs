//! The yardsticks for a tour of all targets, and how the other strategies make a large one.

use super::built_in::{dijkstra, is_for_tours};
use crate::maze::{Effort, Found, Grid, Maze, Strategy, Tour};

pub(super) fn nearest_target(maze: &Maze, effort: &mut Effort) -> Found {
    by_order(maze, effort, Tour::nearest_first)
}

pub(super) fn local_search(maze: &Maze, effort: &mut Effort) -> Found {
    by_order(maze, effort, Tour::improved)
}

/// Its steps are those of a search from each target. Where there is no tour, it is one search.
fn by_order(maze: &Maze, effort: &mut Effort, order: fn(&Tour) -> Option<Vec<usize>>) -> Found {
    let Some(tour) = &maze.rules().outline().tour else { return dijkstra(maze, effort) };
    effort.spend((maze.frame().size() * maze.rules().targets().len()) as u64)?;
    Ok(order(tour).and_then(|order| tour.path(&order)))
}

/// Where there are too many states to search, a strategy is given one target after another, the
/// nearest first.
pub(super) fn solve(strategy: &dyn Strategy, maze: &Maze, effort: &mut Effort) -> Found {
    let outline = maze.rules().outline();
    let (Some(tour), Some(grid)) = (&outline.tour, maze.layout().grid()) else {
        return strategy.solve(maze, effort);
    };
    if !outline.hides_state || is_for_tours(strategy.name()) {
        return strategy.solve(maze, effort);
    }
    let Some(order) = tour.nearest_first() else { return Ok(None) };
    let path = tour.join(&order, |start, target| {
        let leg = Grid { start, targets: vec![target], ..grid.clone() }.maze();
        strategy.solve(&leg, effort).map_err(Some)?.ok_or(None)
    });
    path.map(Some).or_else(|stopped| stopped.map_or(Ok(None), Err))
}
