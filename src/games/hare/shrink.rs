//! The grids that are one step simpler than a given one, each as its cells and its width.

use std::ops::Range;

use super::cell::{Cell, Role};
use super::grid::Grid;
use crate::games::common::{Graph, cuts};
use crate::graph::{Direction, Place};

pub(super) fn simpler(grid: &Grid) -> impl Iterator<Item = (Vec<Cell>, usize)> {
    let cells: Vec<Cell> = grid.places().map(|place| grid.cell(place)).collect();
    let smaller = cuts(grid.rows())
        .map(|rows| without(grid, rows, 0..0))
        .chain(cuts(grid.columns()).map(|columns| without(grid, 0..0, columns)));
    let is_special =
        |cell: &Cell| *cell != Cell::default() && !matches!(cell.role, Role::Start | Role::Target);
    let special: Vec<usize> = (0..cells.len()).filter(|place| is_special(&cells[*place])).collect();
    let cleared = cuts(special.len())
        .chain((special.len() == 1).then_some(0..1))
        .map(|run| special[run].iter().map(|place| (*place, Cell::default())).collect());
    let plainer = special
        .iter()
        .flat_map(|place| plainer_cells(cells[*place]).map(|cell| vec![(*place, cell)]));
    let changes: Vec<Vec<(usize, Cell)>> = cleared.chain(plainer).take(400).collect();
    smaller.chain(changes.into_iter().map(move |change| {
        let mut changed = cells.clone();
        for (place, cell) in change {
            changed[place] = cell;
        }
        (changed, grid.columns())
    }))
}

/// Ladders keep their landings, and an end that is cut away moves to the nearest cell that is left.
fn without(grid: &Grid, rows: Range<usize>, columns: Range<usize>) -> (Vec<Cell>, usize) {
    let squeeze =
        |at: i32, cut: &Range<usize>| at - (at - cut.start as i32).clamp(0, cut.len() as i32);
    let (height, width) = (grid.rows() - rows.len(), grid.columns() - columns.len());
    let is_kept = |place: &Place| {
        !rows.contains(&(grid.spot(*place).row as usize))
            && !columns.contains(&(grid.spot(*place).column as usize))
    };
    let moved = |place: Place| {
        let (cell, at) = (grid.cell(place), grid.spot(place));
        Cell {
            down: squeeze(at.row + cell.down, &rows) - squeeze(at.row, &rows),
            right: squeeze(at.column + cell.right, &columns) - squeeze(at.column, &columns),
            ..cell
        }
    };
    let mut cells: Vec<Cell> = grid.places().filter(is_kept).map(moved).collect();
    for (end, role) in [(grid.start(), Role::Start), (grid.target(), Role::Target)] {
        let at = grid.spot(end);
        let (row, column) = (
            (squeeze(at.row, &rows) as usize).min(height - 1),
            (squeeze(at.column, &columns) as usize).min(width - 1),
        );
        cells[row * width + column] = Cell::of(role);
    }
    (cells, width)
}

fn plainer_cells(cell: Cell) -> impl Iterator<Item = Cell> {
    let smaller = |number: i32| {
        [0, number.signum(), number / 2, number - number.signum()]
            .into_iter()
            .filter(move |less| less.abs() < number.abs())
    };
    let blocked = Direction::ALL.into_iter().filter(move |way| cell.is_blocked(*way));
    let unblocked = blocked.map(move |way| Cell { blocks: cell.blocks & !way.bit(), ..cell });
    let ladders = smaller(cell.down)
        .map(move |down| Cell { down, ..cell })
        .chain(smaller(cell.right).map(move |right| Cell { right, ..cell }));
    unblocked
        .chain(ladders)
        .chain(smaller(cell.wait as i32).map(move |wait| Cell { wait: wait as u32, ..cell }))
}
