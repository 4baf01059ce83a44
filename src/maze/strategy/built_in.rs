//! The strategies that come with mazejudge.

use std::sync::Arc;

use super::{a_star, bfs, bidirectional, dfs, greedy, random_walk, recursive, tours};
use crate::maze::{Effort, Found, Maze, Place, Strategy};

/// A name, a search and a description.
#[derive(Clone, Copy)]
struct BuiltIn(&'static str, fn(&Maze, &mut Effort) -> Found, &'static str);

const BUILT_INS: [BuiltIn; 11] = [
    BuiltIn(
        "random-walk",
        random_walk::solve,
        "Takes a random move each time, and starts over at a dead end",
    ),
    BuiltIn(
        "random-backtrack",
        dfs::solve_at_random,
        "Takes a random move to a new place, and backs up when there is none",
    ),
    BuiltIn("dfs", dfs::solve, "Depth-first: the first path that it finds"),
    BuiltIn(
        "greedy",
        greedy::solve,
        "Always goes on from the place that looks nearest to the target",
    ),
    BuiltIn(
        "recursive",
        recursive::solve,
        "Exact: the hare handout's recursion, with best-known lengths kept",
    ),
    BuiltIn(
        "bfs",
        bfs::solve,
        "Breadth-first: the fewest moves, so it can lose where there are waits or costs",
    ),
    BuiltIn(
        "dijkstra",
        dijkstra,
        "Exact: settles places in order of their distance from the start",
    ),
    BuiltIn("a-star", a_star::solve, "Exact: Dijkstra, led by an estimate that is never too high"),
    BuiltIn(
        "bidirectional",
        bidirectional::solve,
        "Exact: searches from both ends until they meet",
    ),
    BuiltIn(
        "nearest-target",
        tours::nearest_target,
        "For tours: always goes on to the nearest target",
    ),
    BuiltIn(
        "local-search",
        tours::local_search,
        "For tours: changes the order of the targets while that helps",
    ),
];

impl Strategy for BuiltIn {
    fn name(&self) -> &str {
        self.0
    }

    fn description(&self) -> &str {
        self.2
    }

    fn solve(&self, maze: &Maze, effort: &mut Effort) -> Found {
        (self.1)(maze, effort)
    }
}

pub(crate) fn built_ins() -> Vec<Arc<dyn Strategy>> {
    BUILT_INS.map(|strategy| Arc::new(strategy) as _).into()
}

pub(crate) fn is_built_in(name: &str) -> bool {
    BUILT_INS.iter().any(|strategy| strategy.name() == name)
}

/// Whether it is entered only where some maze is a tour.
pub(crate) fn is_for_tours(name: &str) -> bool {
    ["nearest-target", "local-search"].contains(&name)
}

/// The referee has a search of this kind already.
pub(super) fn dijkstra(maze: &Maze, effort: &mut Effort) -> Found {
    let found = maze.nearest_first();
    // A tour's earlier legs have spent steps already.
    let due = effort.steps() + found.steps;
    if effort.exploration().is_some() {
        // Its labels show the order in which it settled the places.
        let leaves_at = |place: Place| {
            Some((found.labels.get(place)? + found.omitted(maze.rules(), place), place))
        };
        let mut settled: Vec<_> = (0..maze.size() as Place).filter_map(leaves_at).collect();
        settled.sort_unstable();
        for (_, place) in settled.into_iter().take(found.steps as usize) {
            effort.explore(place)?;
        }
    }
    effort.spend(due - effort.steps())?;
    Ok(found.path)
}
