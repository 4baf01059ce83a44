//! Tables with fewer rows, columns or parts, or with smaller numbers.

use super::{Cut, MOST, runs_or_all};
use crate::maze::{Cell, Direction, Maze, Role, Rules, Table};

pub(crate) fn simpler(table: &Table) -> Vec<Maze> {
    let maze = |cells: &[Cell], columns| Some(Table::of_cells(cells, columns)?.maze(Rules::Auto));
    let smaller = |cut: Cut| maze(&without(table, &cut), cut.rest().columns);
    let mut mazes: Vec<Maze> = Cut::all(table.frame, 0).filter_map(smaller).collect();
    let cells: Vec<Cell> = table.frame.places().map(|place| table.cell(place)).collect();
    let is_special =
        |cell: Cell| cell != Cell::default() && !matches!(cell.role, Role::Start | Role::Target);
    let special: Vec<usize> = (0..cells.len()).filter(|place| is_special(cells[*place])).collect();
    let mut changes: Vec<_> =
        runs_or_all(special.len()).map(|run| (&special[run], Cell::default())).collect();
    for one in special.chunks(1) {
        changes.extend(plainer(cells[one[0]]).into_iter().map(|cell| (one, cell)));
    }
    for (places, cell) in changes.into_iter().take(MOST) {
        let mut changed = cells.clone();
        places.iter().for_each(|place| changed[*place] = cell);
        mazes.extend(maze(&changed, table.frame.columns));
    }
    mazes
}

/// Ladders keep their landings.
fn without(table: &Table, cut: &Cut) -> Vec<Cell> {
    let mut cells = Vec::new();
    for place in cut.kept() {
        let cell = table.cell(place);
        let foot = table.frame.spot(place);
        let [foot, landing] =
            [foot, foot.moved((cell.down, cell.right))].map(|at| cut.squeezed(at));
        cells.push(Cell {
            down: landing.row - foot.row,
            right: landing.column - foot.column,
            ..cell
        });
    }
    cells[cut.moved(table.start) as usize] = Cell::of(Role::Start);
    cells[cut.moved(table.target) as usize] = Cell::of(Role::Target);
    cells
}

fn plainer(cell: Cell) -> Vec<Cell> {
    let smaller = |number: i32| {
        let choices = [0, number.signum(), number / 2, number - number.signum()];
        choices.into_iter().filter(move |less| less.abs() < number.abs())
    };
    let blocked = Direction::ALL.into_iter().filter(|way| cell.is_blocked(*way));
    let mut cells: Vec<Cell> =
        blocked.map(|way| Cell { blocks: cell.blocks & !way.bit(), ..cell }).collect();
    cells.extend(smaller(cell.down).map(|down| Cell { down, ..cell }));
    cells.extend(smaller(cell.right).map(|right| Cell { right, ..cell }));
    cells.extend(smaller(cell.wait as i32).map(|wait| Cell { wait: wait as u32, ..cell }));
    cells
}
