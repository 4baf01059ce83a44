//! Confirms an optimum in linear time, without any search.
//!
//! The path must be legal, which bounds the optimum from above. The labels bound it from below if
//! the start's is 0 and no move that ends before the claimed length undercuts the label of the
//! place it enters. Then any shorter path would carry the target's label below the claimed length,
//! which it is not. With no path claimed, that length is infinite and the target has no label.

use crate::error::Error;
use crate::graph::{Labels, Length, Place};
use crate::maze::Maze;
use crate::text::Problem;

/// A maze with its proven optimum.
#[derive(Debug)]
pub(crate) struct Proven {
    pub(crate) maze: Maze,
    pub(super) ticks: Option<u64>,
    /// Empty where there is no path.
    pub(crate) path: Vec<Place>,
}

impl Proven {
    pub(super) fn of(maze: Maze) -> Result<Self, Error> {
        let found = maze.layout().optimum();
        let ticks = check(&maze, found.path.as_deref(), found.labels).map_err(|cause| {
            let remedy = "this is a fault in mazejudge, so please report it with the maze";
            Error(
                Problem::new(format!("the proof of this maze's optimum failed ({cause})"), remedy)
                    .into(),
            )
        })?;
        Ok(Self { maze, ticks, path: found.path.unwrap_or_default() })
    }

    /// `None` if there is no path.
    pub(crate) fn length(&self) -> Option<Length> {
        self.ticks.map(|ticks| self.maze.length(ticks))
    }
}

/// The proven length, or `None` if the target is proven to be cut off.
fn check(maze: &Maze, path: Option<&[Place]>, labels: Labels) -> Result<Option<u64>, String> {
    let (is_rooted, claimed) = (labels.get(maze.start()) == Some(0), labels.get(maze.target()));
    let holds = maze.layout().labels_hold(&labels, claimed.unwrap_or(u64::MAX));
    // The labels are freed before the path takes its memory.
    drop(labels);
    let length = path
        .map(|path| maze.layout().walk(&maze.stops(path), false))
        .transpose()
        .map_err(|fault| fault.message)?;
    if !is_rooted || claimed != length {
        return Err("the labels of the start and the target do not fit the path".to_owned());
    }
    if holds { Ok(length) } else { Err("a move undercuts the labels".to_owned()) }
}

#[cfg(test)]
#[path = "../../tests/unit/proof.rs"]
mod tests;
