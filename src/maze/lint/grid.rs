//! What is legal in a grid and still makes a contest unfair.

use super::first_few;
use crate::maze::{Grid, Length, Origin, Place, Warning};

pub(crate) fn warnings(grid: &Grid, shortest: Option<Length>) -> Vec<Warning> {
    match grid.origin {
        Origin::File { .. } => holes(grid),
        Origin::Scenario { published, digits, .. } => {
            Vec::from_iter(shortest.and_then(|proven| other_length(proven, published, digits)))
        }
    }
}

/// Programs for walled mazes seldom check that they stay inside.
fn holes(grid: &Grid) -> Vec<Warning> {
    let frame = grid.board.frame;
    let holes: Vec<Place> = frame
        .border()
        .filter(|place| !grid.board.is_wall(*place) && !grid.is_end(*place))
        .collect();
    let warning = |hole: &Place| {
        let cause = format!("the wall around the maze has a hole at {}", frame.spot(*hole));
        Warning::new(
            "hole-in-border",
            Some(*hole),
            cause,
            "a program that relies on that wall walks off the grid: close it",
        )
    };
    if frame.wraps || grid.keys.is_thin() || holes.len() * 10 > frame.border().count() {
        Vec::new()
    } else {
        first_few(holes.iter().map(warning))
    }
}

fn other_length(proven: Length, published: Length, digits: u8) -> Option<Warning> {
    let cause = format!(
        "the scenario gives the length {}, but the shortest is {proven}",
        published.value()
    );
    let remedy = "answers are judged by the shortest; check that the map is the right one";
    (published.value() != 0.0 && !proven.rounds_to(published, digits))
        .then(|| Warning::new("other-length", None, cause, remedy))
}
