//! What is legal in a maze and still makes a contest unfair.

use crate::games::Warning;
use crate::maze::Maze;

pub(crate) fn warnings(maze: &Maze) -> Vec<Warning> {
    let shortest = maze.layout().optimum().labels.get(maze.target());
    let mut warnings = maze.layout().warnings(shortest);
    if shortest.is_none() {
        let remedy = "the handouts do not say how to answer that, so the maze is left out of ranks and points unless count_unsolvable = true";
        warnings.insert(
            0,
            Warning::new("no-path", None, "there is no path to the target".to_owned(), remedy),
        );
    }
    warnings
}
