//! What is legal in a table and still makes a contest unfair.

use super::first_few;
use crate::maze::{Direction, Maze, Place, Rules, Table, Warning};

/// Python makes about this many calls of a plain recursion within the default time limit.
const MOST_CALLS: u64 = 1_000_000;

pub(crate) fn warnings(table: &Table, maze: &Maze, shortest: Option<u64>) -> Vec<Warning> {
    let mut warnings =
        first_few(table.frame.places().filter_map(|place| leaving_ladder(table, place)));
    warnings.extend(first_few(table.frame.places().filter_map(|place| shared_axis(table, place))));
    if !table.goes_back {
        warnings.extend(four_way_is_shorter(table, shortest));
        warnings.extend(too_large_for_recursion(maze));
    }
    warnings
}

fn leaving_ladder(table: &Table, place: Place) -> Option<Warning> {
    let cell = table.cell(place);
    if table.frame.beside(place, cell.ladder()?).is_some() {
        return None;
    }
    let cause = format!("the ladder `{cell}` at {} leaves the grid", table.frame.spot(place));
    let remedy = "it cannot be taken, and student programs often crash on it: shorten or remove it";
    Some(Warning::new("ladder-leaves-grid", Some(place), cause, remedy))
}

fn shared_axis(table: &Table, place: Place) -> Option<Warning> {
    let cell = table.cell(place);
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
    let cause = format!("`{cell}` at {} has {parts} on one axis", table.frame.spot(place));
    let remedy =
        "the course's starter code reads that differently from the rules: keep one of the two";
    Some(Warning::new("shared-axis", Some(place), cause, remedy))
}

fn four_way_is_shorter(table: &Table, classic: Option<u64>) -> Option<Warning> {
    let four_way = table.maze(Rules::FourWay).optimum().length()?;
    let against = match classic {
        Some(classic) if classic <= four_way => return None,
        Some(classic) => format!("the classic optimum is {classic}"),
        None => "the classic rules have no path".to_owned(),
    };
    let cause =
        format!("four-way moves give a shorter path, of length {four_way}, where {against}");
    let remedy = "programs with and without the extra credit will disagree: close the short cut, \
                  or make it a four-way maze";
    Some(Warning::new("four-way-is-shorter", None, cause, remedy))
}

/// The handout's recursion makes one call for each way of reaching each cell.
fn too_large_for_recursion(maze: &Maze) -> Option<Warning> {
    let mut ways = vec![0_u32; maze.size()];
    let mut calls = 0;
    let mut steps = Vec::new();
    ways[maze.start() as usize] = 1;
    // Under the classic rules every move leads to a later cell.
    for from in maze.frame().places() {
        calls += u64::from(ways[from as usize]);
        if calls > MOST_CALLS {
            let cause = format!(
                "the handout's plain recursion would make more than {MOST_CALLS} calls here, and \
                 may not finish"
            );
            let remedy = "a right program that follows the handout may get `timeout`: use a \
                          smaller maze, or tell the students";
            return Some(Warning::new("too-large-for-recursion", None, cause, remedy));
        }
        maze.steps(from, &mut steps);
        for step in &steps {
            ways[step.to as usize] += ways[from as usize];
        }
    }
    None
}
