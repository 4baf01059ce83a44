//! Ways to find a path. Knows nothing of text or files.

mod a_star;
mod bfs;
mod bidirectional;
mod dfs;
mod dijkstra;
mod effort;
mod greedy;
mod guard;
pub(crate) mod optimum;
mod random_backtrack;
mod random_walk;
mod recursive;
mod tree;

use std::sync::Arc;

pub use effort::{Effort, OutOfSteps};
pub(crate) use guard::{Ending, attempt};

use crate::maze::{Maze, Place};

/// What a strategy found: the places from the start to the target, or `None` if there is no path.
///
/// Each place is listed once for each visit. The referee adds the waits.
pub type Found = Result<Option<Vec<Place>>, OutOfSteps>;

/// A way to find a path, in either game.
///
/// The referee checks what a strategy returns like anyone's answer. A strategy that panics gets
/// `crashed`. Nothing can interrupt one, so it must call [`Effort::step`] as it works.
pub trait Strategy: Send + Sync {
    /// The name in the tables and in `--strategies`.
    fn name(&self) -> &str;

    /// One line for `mazejudge strategies`.
    fn description(&self) -> &str {
        ""
    }

    /// Searches one maze.
    fn solve(&self, maze: &Maze, effort: &mut Effort) -> Found;
}

pub(crate) fn built_ins() -> Vec<Arc<dyn Strategy>> {
    vec![
        Arc::new(random_walk::RandomWalk),
        Arc::new(random_backtrack::RandomBacktrack),
        Arc::new(dfs::DepthFirst),
        Arc::new(greedy::Greedy),
        Arc::new(recursive::Recursive),
        Arc::new(bfs::BreadthFirst),
        Arc::new(dijkstra::Dijkstra),
        Arc::new(a_star::AStar),
        Arc::new(bidirectional::Bidirectional),
    ]
}
