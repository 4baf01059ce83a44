//! What is legal in a grid and still makes a contest unfair.

use super::cell::Cell;
use super::grid::Grid;
use crate::games::common::{Graph, Rules, Search, Warning, first_few};
use crate::graph::{Direction, NOWHERE, Place};

/// Python makes about this many calls of a plain recursion within the default time limit.
const MOST_CALLS: u64 = 1_000_000;

pub(super) fn warnings(grid: &Grid, shortest: Option<u64>) -> Vec<Warning> {
    let mut warnings = first_few(grid.places().filter_map(|place| leaving_ladder(grid, place)));
    warnings.extend(first_few(grid.places().filter_map(|place| shared_axis(grid, place))));
    if grid.rule_set() == Rules::Classic {
        warnings.extend(four_way_is_shorter(grid, shortest));
        warnings.extend(too_large_for_recursion(grid));
    }
    warnings
}

fn leaving_ladder(grid: &Grid, place: Place) -> Option<Warning> {
    let cell = grid.cell(place);
    if grid.shifted(place, cell.ladder()?).is_some() {
        return None;
    }
    let cause = format!("the ladder `{cell}` at {} leaves the grid", grid.spot(place));
    let remedy = "it cannot be taken, and student programs often crash on it: shorten or remove it";
    Some(Warning::new("ladder-leaves-grid", Some(place), cause, remedy))
}

fn shared_axis(grid: &Grid, place: Place) -> Option<Warning> {
    let cell: Cell = grid.cell(place);
    let axes = [
        (Direction::Right, Direction::Left, cell.right),
        (Direction::Down, Direction::Up, cell.down),
    ];
    let parts = axes.into_iter().find_map(|(forward, back, ladder)| {
        match (cell.is_blocked(forward), cell.is_blocked(back)) {
            (true, true) => Some("two blocks"),
            (true, _) | (_, true) if ladder != 0 => Some("a block and a ladder"),
            _ => None,
        }
    })?;
    let cause = format!("`{cell}` at {} has {parts} on one axis", grid.spot(place));
    let remedy =
        "the course's starter code reads that differently from the rules: keep one of the two";
    Some(Warning::new("shared-axis", Some(place), cause, remedy))
}

fn four_way_is_shorter(grid: &Grid, classic: Option<u64>) -> Option<Warning> {
    let four_way = grid.under(Rules::FourWay).optimum().labels.get(grid.target)?;
    let against = match classic {
        Some(classic) if classic <= four_way => return None,
        Some(classic) => format!("the classic optimum is {classic}"),
        None => "the classic rules have no path".to_owned(),
    };
    let cause =
        format!("four-way moves give a shorter path, of length {four_way}, where {against}");
    let remedy = "programs with and without the extra credit will disagree: close the short cut, or make it a four-way maze";
    Some(Warning::new("four-way-is-shorter", None, cause, remedy))
}

/// The handout's recursion makes one call for each way of reaching each cell.
fn too_large_for_recursion(grid: &Grid) -> Option<Warning> {
    let (mut ways, mut calls) = (vec![0_u32; grid.size()], 0);
    ways[grid.start as usize] = 1;
    // Under the classic rules every move leads to a later cell.
    for from in grid.places() {
        calls += u64::from(ways[from as usize]);
        if calls > MOST_CALLS {
            let cause = format!(
                "the handout's plain recursion would make more than {MOST_CALLS} calls here, and may not finish"
            );
            let remedy = "a right program that follows the handout may get `timeout`: use a smaller maze, or tell the students";
            return Some(Warning::new("too-large-for-recursion", None, cause, remedy));
        }
        for to in grid.destinations(from).into_iter().filter(|to| *to != NOWHERE) {
            ways[to as usize] += ways[from as usize];
        }
    }
    None
}
