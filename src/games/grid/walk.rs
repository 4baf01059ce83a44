//! The rules of a grid, step by step, each with its explanation.

use super::board::{Obstacle, is_diagonal, moved};
use super::model::Grid;
use crate::games::common::{Fault, Graph};
use crate::graph::{Place, Spot, Stop};
use crate::text::{counted, listed};

/// The ticks of a legal path.
pub(super) fn walk(grid: &Grid, stops: &[Stop]) -> Result<u64, Fault> {
    let (mut here, mut ticks) = (grid.start, 0_u64);
    check_start(grid, stops).map_err(|message| Fault::of_step(0, message))?;
    for (step, stop) in stops.iter().enumerate().skip(1) {
        let Some((to, cost)) =
            grid.place(stop.spot).and_then(|to| Some((to, grid.board.link(here, to)?)))
        else {
            let message = format!(
                "step {step} goes from {} to {}, but {}",
                grid.spot(here),
                stop.spot,
                broken_rule(grid, here, stop.spot)
            );
            return Err(Fault::of_step(step, message));
        };
        (here, ticks) = (to, ticks.saturating_add(cost));
    }
    let step = stops.len() - 1;
    let message = || {
        format!(
            "the path stops at {} after step {step}, and not at {}",
            grid.spot(here),
            targets_in_words(grid)
        )
    };
    if grid.is_target(here) { Ok(ticks) } else { Err(Fault::on_arrival(step, message())) }
}

fn targets_in_words(grid: &Grid) -> String {
    let spots = listed(grid.targets.iter().map(|target| grid.spot(*target).to_string()), 3);
    if grid.targets.len() == 1 {
        format!("the target {spots}")
    } else {
        format!("one of the targets {spots}")
    }
}

fn check_start(grid: &Grid, stops: &[Stop]) -> Result<(), String> {
    let (start, at) = (grid.spot(grid.start), stops.first().ok_or("the path is empty")?.spot);
    let advice = match at {
        _ if at == start => return Ok(()),
        _ if grid.is_at_target(at) => "write the path from the start to the target, not backwards",
        _ => "cells are (row, column), counted from 0",
    };
    Err(format!("the path begins at {at}, but the start is {start}; {advice}"))
}

fn broken_rule(grid: &Grid, from: Place, to: Spot) -> String {
    let (terrain, spot) = (grid.terrain(), grid.spot(from));
    let Some(place) = grid.place(to) else {
        return format!(
            "that is outside the grid of {} and {}",
            counted(terrain.rows(), "row"),
            counted(terrain.columns(), "column")
        );
    };
    let offset = grid.board.offsets.iter().find(|offset| grid.board.shifted(spot, **offset) == to);
    let wraps_round =
        || grid.board.offsets.iter().any(|offset| terrain.wrapped(moved(spot, *offset)) == to);
    let gap = (to.row - spot.row, to.column - spot.column);
    match offset.map(|offset| grid.board.step(spot, *offset)) {
        _ if terrain.is_wall(place) => format!("{to} is a wall, `{}`", terrain.glyph(place)),
        Some(Err(Obstacle::Corner(wall))) => {
            format!("a diagonal may not cut the corner of the wall at {}", grid.spot(wall))
        }
        _ if place == from => "a path cannot stand still".to_owned(),
        _ if is_diagonal(gap) && !grid.keys.has_diagonals() => {
            "diagonal moves are not allowed".to_owned()
        }
        _ if spot.distance(to) == 1 || is_diagonal(gap) => {
            "no move in that direction is allowed".to_owned()
        }
        _ if wraps_round() => "the grid does not wrap round at its edges".to_owned(),
        _ => match terrain.twin(from) {
            Some(twin) => format!(
                "they are not one move apart, and the teleport `{}` leads to {}",
                terrain.glyph(from),
                grid.spot(twin)
            ),
            None => "they are not one move apart".to_owned(),
        },
    }
}

/// Whether the path leaves the grid at the top or the left, and is legal if -1 means the last row or column.
pub(super) fn uses_negative_index(grid: &Grid, stops: &[Stop]) -> bool {
    let terrain = grid.terrain();
    let indexed = |Spot { row, column }: Spot| {
        let from_the_end =
            |index: i32, size: usize| if index < 0 { index + size as i32 } else { index };
        terrain.place(Spot {
            row: from_the_end(row, terrain.rows()),
            column: from_the_end(column, terrain.columns()),
        })
    };
    let is_a_move = |pair: &[Stop]| {
        grid.board.offsets.iter().any(|offset| moved(pair[0].spot, *offset) == pair[1].spot)
    };
    !grid.board.wraps
        && stops.iter().any(|stop| stop.spot.row < 0 || stop.spot.column < 0)
        && stops.iter().all(|stop| indexed(stop.spot).is_some_and(|place| !terrain.is_wall(place)))
        && stops.windows(2).all(is_a_move)
        && stops.first().is_some_and(|stop| stop.spot == grid.spot(grid.start))
        && stops
            .last()
            .and_then(|stop| indexed(stop.spot))
            .is_some_and(|place| grid.is_target(place))
}
