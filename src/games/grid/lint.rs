//! What is legal in a grid and still makes a contest unfair.

use super::model::{Grid, Source};
use super::terrain::border;
use crate::games::common::{Graph, Warning, first_few};
use crate::graph::{Length, Place};

pub(super) fn warnings(grid: &Grid, shortest: Option<u64>) -> Vec<Warning> {
    match grid.source {
        Source::File(..) => holes(grid),
        Source::Scenario(_, published) => {
            other_length(grid, shortest, published).into_iter().collect()
        }
    }
}

/// Programs for walled mazes seldom check that they stay inside.
fn holes(grid: &Grid) -> Vec<Warning> {
    let terrain = grid.terrain();
    let edge = || border(terrain.rows(), terrain.columns());
    let holes: Vec<Place> =
        edge().filter(|place| !terrain.is_wall(*place) && !grid.is_end(*place)).collect();
    let warning = |hole: &Place| {
        let cause = format!("the wall around the maze has a hole at {}", grid.spot(*hole));
        Warning::new(
            "hole-in-border",
            Some(*hole),
            cause,
            "a program that relies on that wall walks off the grid: close it",
        )
    };
    if grid.board.wraps || holes.len() * 10 > edge().count() {
        Vec::new()
    } else {
        first_few(holes.iter().map(warning))
    }
}

fn other_length(
    grid: &Grid,
    shortest: Option<u64>,
    (published, digits): (Length, u8),
) -> Option<Warning> {
    let proven = Length::of(shortest?, grid.unit());
    let cause = format!(
        "the scenario gives the length {}, but the shortest is {proven}",
        published.value()
    );
    let remedy = "answers are judged by the shortest; check that the map is the right one";
    (published.value() != 0.0 && !proven.rounds_to(published, digits))
        .then(|| Warning::new("other-length", None, cause, remedy))
}
