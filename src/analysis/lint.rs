//! What is legal in a maze and still makes a contest unfair.

use crate::maze::hare::{Cell, Direction, Grid};
use crate::maze::prison::Prison;
use crate::maze::{Layout, Maze, Place, Rules};
use crate::strategy::optimum;
use crate::text::Problem;

const MOST_OF_A_KIND: usize = 10;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Concern {
    NoPath,
    LadderLeavesGrid,
    SharedAxis,
    FourWayIsShorter,
    OneWayDoor,
    IdenticalMazes,
    Title,
}

pub(crate) struct Warning {
    pub(crate) concern: Concern,
    pub(crate) place: Option<Place>,
    pub(crate) problem: Problem,
}

fn warning(concern: Concern, place: Option<Place>, cause: String, remedy: &str) -> Warning {
    Warning { concern, place, problem: Problem::new(cause, remedy) }
}

pub(super) fn shortest(maze: &Maze) -> Option<u64> {
    optimum::find(maze).labels.get(maze.target())
}

pub(crate) fn warnings(maze: &Maze) -> Vec<Warning> {
    let length = shortest(maze);
    let remedy = "the handouts do not say how to answer that, so the maze is left out of ranks and points unless count_unsolvable = true";
    let mut warnings: Vec<Warning> = length
        .is_none()
        .then(|| warning(Concern::NoPath, None, "there is no path to the target".to_owned(), remedy))
        .into_iter()
        .collect();
    match maze.layout() {
        Layout::Hare(grid) => {
            warnings.extend(first_few(grid.places().filter_map(|place| leaving_ladder(grid, place))));
            warnings.extend(first_few(grid.places().filter_map(|place| shared_axis(grid, place))));
            warnings.extend(four_way_is_shorter(grid, length));
        }
        Layout::Prison(prison) => warnings.extend(first_few(one_way_doors(prison))),
    }
    warnings
}

fn first_few(mut warnings: impl Iterator<Item = Warning>) -> Vec<Warning> {
    let mut few: Vec<Warning> = warnings.by_ref().take(MOST_OF_A_KIND).collect();
    if let Some((last, more @ 1..)) = few.last_mut().map(|last| (last, warnings.count())) {
        last.problem.cause += &format!(" (and {more} more like it)");
    }
    few
}

fn leaving_ladder(grid: &Grid, place: Place) -> Option<Warning> {
    let cell = grid.cell(place);
    grid.shifted(place, cell.ladder()?).is_none().then(|| {
        let cause = format!("the ladder `{cell}` at {} leaves the grid", grid.spot(place));
        warning(
            Concern::LadderLeavesGrid,
            Some(place),
            cause,
            "it cannot be taken, and student programs often crash on it: shorten or remove it",
        )
    })
}

fn shared_axis(grid: &Grid, place: Place) -> Option<Warning> {
    let cell: Cell = grid.cell(place);
    let axes = [(Direction::Right, Direction::Left, cell.right), (Direction::Down, Direction::Up, cell.down)];
    let parts = axes.into_iter().find_map(|(forward, back, ladder)| {
        match (cell.is_blocked(forward), cell.is_blocked(back)) {
            (true, true) => Some("two blocks"),
            (true, _) | (_, true) if ladder != 0 => Some("a block and a ladder"),
            _ => None,
        }
    })?;
    let cause = format!("`{cell}` at {} has {parts} on one axis", grid.spot(place));
    Some(warning(
        Concern::SharedAxis,
        Some(place),
        cause,
        "the course's starter code reads that differently from the rules: keep one of the two",
    ))
}

fn four_way_is_shorter(grid: &Grid, classic: Option<u64>) -> Option<Warning> {
    (grid.rules() == Rules::Classic).then_some(())?;
    let four_way = shortest(&grid.under(Rules::FourWay).into())
        .filter(|length| classic.is_none_or(|classic| *length < classic))?;
    let against = classic.map_or("where the classic rules have no path".to_owned(), |classic| {
        format!("where the classic optimum is {classic}")
    });
    let cause = format!("four-way moves give a shorter path, of length {four_way}, {against}");
    Some(warning(
        Concern::FourWayIsShorter,
        None,
        cause,
        "programs with and without the extra credit will disagree: close the short cut, or make it a four-way maze",
    ))
}

fn one_way_doors(prison: &Prison) -> impl Iterator<Item = Warning> {
    prison.one_way_doors().map(|(from, to)| {
        let cause = format!("the door from block {from} to block {to} is one-way");
        warning(
            Concern::OneWayDoor,
            Some(from),
            cause,
            "the handout can be read either way: list it in both blocks, set two_way = true, or tell the students",
        )
    })
}
