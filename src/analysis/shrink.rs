//! The mazes that are one step simpler than a given one, boldest first.

use crate::maze::hare::{Cell, Direction, Grid, Role};
use crate::maze::prison::{Doors, Prison};
use crate::maze::{Layout, Maze, NOWHERE, Place, Rules};

/// Each is smaller, or has fewer parts or smaller numbers, so shrinking always ends.
pub(super) fn simpler(maze: &Maze, rules: Rules) -> Vec<Maze> {
    match maze.layout() {
        Layout::Hare(grid) => simpler_grids(grid)
            .filter_map(|(cells, columns)| Grid::from_cells(&cells, columns, rules))
            .map(Maze::from)
            .collect(),
        Layout::Prison(prison) => {
            simpler_prisons(prison).map(|doors| Prison::new(doors, prison.is_two_way()).into()).collect()
        }
    }
}

/// Runs of lines to take out of `count`: halves first, single lines last.
fn cuts(count: usize) -> impl Iterator<Item = std::ops::Range<usize>> {
    let widths = std::iter::successors(Some(count / 2), |width| Some(width / 2)).take_while(|width| *width > 0);
    widths.flat_map(move |width| (0..=count - width).step_by(width).map(move |first| first..first + width))
}

fn simpler_grids(grid: &Grid) -> impl Iterator<Item = (Vec<Cell>, usize)> {
    let cells: Vec<Cell> = grid.places().map(|place| grid.cell(place)).collect();
    let smaller = cuts(grid.rows())
        .map(|rows| without(grid, rows, 0..0))
        .chain(cuts(grid.columns()).map(|columns| without(grid, 0..0, columns)));
    let is_special = |cell: &Cell| *cell != Cell::default() && !matches!(cell.role, Role::Start | Role::Target);
    let special: Vec<usize> = (0..cells.len()).filter(|place| is_special(&cells[*place])).collect();
    let cleared = cuts(special.len())
        .chain((special.len() == 1).then_some(0..1))
        .map(|run| special[run].iter().map(|place| (*place, Cell::default())).collect());
    let plainer = special.iter().flat_map(|place| plainer_cells(cells[*place]).map(|cell| vec![(*place, cell)]));
    let changes: Vec<Vec<(usize, Cell)>> = cleared.chain(plainer).take(400).collect();
    smaller.chain(changes.into_iter().map(move |change| {
        let mut changed = cells.clone();
        change.into_iter().for_each(|(place, cell)| changed[place] = cell);
        (changed, grid.columns())
    }))
}

/// Ladders keep their landings, and an end that is cut away moves to the nearest cell that is left.
fn without(grid: &Grid, rows: std::ops::Range<usize>, columns: std::ops::Range<usize>) -> (Vec<Cell>, usize) {
    let squeeze = |at: i32, cut: &std::ops::Range<usize>| at - (at - cut.start as i32).clamp(0, cut.len() as i32);
    let (height, width) = (grid.rows() - rows.len(), grid.columns() - columns.len());
    let is_kept = |place: &Place| {
        !rows.contains(&(grid.spot(*place).row as usize)) && !columns.contains(&(grid.spot(*place).column as usize))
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
        let (row, column) =
            ((squeeze(at.row, &rows) as usize).min(height - 1), (squeeze(at.column, &columns) as usize).min(width - 1));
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
    let unblocked = Direction::ALL
        .into_iter()
        .filter(move |way| cell.is_blocked(*way))
        .map(move |way| Cell { blocks: cell.blocks & !way.bit(), ..cell });
    let ladders = smaller(cell.down)
        .map(move |down| Cell { down, ..cell })
        .chain(smaller(cell.right).map(move |right| Cell { right, ..cell }));
    unblocked.chain(ladders).chain(smaller(cell.wait as i32).map(move |wait| Cell { wait: wait as u32, ..cell }))
}

fn simpler_prisons(prison: &Prison) -> impl Iterator<Item = Vec<Doors>> {
    let inner = prison.size().saturating_sub(2);
    let removed = cuts(inner)
        .chain((inner == 1).then_some(0..1))
        .map(|run| without_blocks(prison.doors().to_vec(), run.start as Place + 1..run.end as Place + 1));
    let merged = prison
        .links()
        .filter(|(from, to)| from != to && *to != 0 && *to != prison.exit())
        .map(|(from, to)| merge(prison, from, to));
    let closed = prison.links().map(|(a, b)| {
        let mut doors = prison.doors().to_vec();
        for (from, to) in [(a, b), (b, a)] {
            doors[from as usize] = doors[from as usize].map(|door| if door == to { NOWHERE } else { door });
        }
        doors
    });
    removed.chain(merged.take(200)).chain(closed.take(200))
}

/// Doors to the removed blocks become unused, and later blocks move up.
fn without_blocks(mut doors: Vec<Doors>, removed: std::ops::Range<Place>) -> Vec<Doors> {
    let renumber = |door: Place| match door {
        _ if door == NOWHERE || removed.contains(&door) => NOWHERE,
        _ if door >= removed.end => door - removed.len() as Place,
        _ => door,
    };
    doors.drain(removed.start as usize..removed.end as usize);
    doors.into_iter().map(|block| block.map(renumber)).collect()
}

/// Folds block `gone` into `kept`, which shortens a corridor without cutting it.
fn merge(prison: &Prison, kept: Place, gone: Place) -> Vec<Doors> {
    let mut inherited = prison.doors()[gone as usize]
        .into_iter()
        .filter(|door| ![NOWHERE, kept, gone].contains(door) && !prison.lists(kept, *door));
    let mut doors: Vec<Doors> =
        prison.doors().iter().map(|block| block.map(|door| if door == gone { kept } else { door })).collect();
    for freed in [kept, NOWHERE] {
        doors[kept as usize]
            .iter_mut()
            .filter(|door| **door == freed)
            .for_each(|door| *door = inherited.next().unwrap_or(NOWHERE));
    }
    without_blocks(doors, gone..gone + 1)
}
