//! What a strategy is.

use crate::maze::{Effort, Maze, OutOfSteps, Place};

/// What a strategy found: the places from the start to the target, or `None` if there is no path.
///
/// Each place is listed once for each visit. The referee adds the waits.
pub type Found = Result<Option<Vec<Place>>, OutOfSteps>;

/// A way to find a path, in any game.
///
/// The referee checks what a strategy returns like anyone's answer. A strategy that panics gets
/// `crashed`. Nothing can interrupt one, so it must call [`Effort::explore`] or [`Effort::step`] as
/// it works.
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
