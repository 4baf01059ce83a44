//! A grid as a program with flaws sees it.

use super::builder::grid_from_cells;
use super::cell::{Cell, Role};
use super::grid::Grid;
use super::{flaws, lint, shrink};
use crate::games::common::{Analysis, AnyLayout, Flaws, Graph, Rules, Search, Step, Warning};
use crate::graph::{Direction, Place};

impl Analysis for Grid {
    fn misread_ends(&self, flaws: Flaws) -> (Place, Vec<Place>) {
        if flaws.contains(flaws::SEEKS_DEAD_ENDS) {
            let reached = self.nearest_first().labels;
            let dead_ends: Vec<Place> = self
                .places()
                .filter(|place| {
                    self.cell(*place).role == Role::DeadEnd && reached.get(*place).is_some()
                })
                .collect();
            if !dead_ends.is_empty() {
                return (self.start, dead_ends);
            }
        }
        if flaws.contains(flaws::CORNERS) {
            (0, vec![self.size() as Place - 1])
        } else {
            (self.start, vec![self.target])
        }
    }

    fn misread_wait(&self, place: Place, flaws: Flaws) -> u64 {
        match self.wait(place) {
            _ if flaws.contains(flaws::NO_WAITS) => 0,
            wait if flaws.contains(flaws::ONE_DIGIT_WAITS) => first_digit(wait as i32) as u64,
            wait => wait.into(),
        }
    }

    /// A step's kind is its direction, or 4 for a ladder.
    fn misread_moves(&self, from: Place, flaws: Flaws, steps: &mut Vec<Step>) {
        let flaws = flaws.union(at_the_edge(self, from, flaws));
        let cell = seen(flaws, self.cell(from));
        if cell.role == Role::DeadEnd && !flaws.contains(flaws::NO_DEAD_ENDS)
            || cell.wait > 0 && flaws.contains(flaws::SHUNS_WAITS)
        {
            return;
        }
        let step = |offset, cost: u64, kind| {
            self.shifted(from, offset).map(|to| Step {
                to,
                cost: cost + self.misread_wait(to, flaws),
                kind,
            })
        };
        steps.extend(jumps(flaws, cell).filter_map(|jump| step(jump, jump_cost(flaws, jump), 4)));
        if steps.is_empty() || !flaws.contains(flaws::FORCED_LADDERS) {
            let is_four_way =
                self.rule_set() == Rules::FourWay && !flaws.contains(flaws::RIGHT_DOWN);
            let open = Direction::ALL.into_iter().filter(|way| {
                (is_four_way || way.is_forward())
                    && !cell.is_blocked(*way)
                    && !is_replaced(*way, cell, flaws)
            });
            steps.extend(open.filter_map(|way| step(way.offset(), 1, way as usize)));
        }
    }

    fn warnings(&self, shortest: Option<u64>) -> Vec<Warning> {
        lint::warnings(self, shortest)
    }

    fn simpler(&self) -> Vec<AnyLayout> {
        let grids = shrink::simpler(self)
            .filter_map(|(cells, columns)| grid_from_cells(&cells, columns, Rules::Auto));
        grids.map(Grid::shared).collect()
    }
}

/// The flaws that a program has in the last row or column only, if the place is there.
fn at_the_edge(grid: &Grid, place: Place, flaws: Flaws) -> Flaws {
    let applies = |in_row: Flaws, in_column: Flaws| {
        flaws.contains(in_row) && place as usize >= grid.size() - grid.columns()
            || flaws.contains(in_column) && (place as usize + 1).is_multiple_of(grid.columns())
    };
    let mut here = Flaws::empty();
    here.set(flaws::NO_DEAD_ENDS, applies(flaws::LAST_ROW_DEAD_ENDS, flaws::LAST_COLUMN_DEAD_ENDS));
    here.set(flaws::ALL_BLOCKS, applies(flaws::LAST_ROW_BLOCKS, flaws::LAST_COLUMN_BLOCKS));
    here
}

fn is_replaced(way: Direction, cell: Cell, flaws: Flaws) -> bool {
    let (down, right) = way.offset();
    flaws.contains(flaws::LADDER_REPLACES_STEP)
        && cell.ladder().is_some_and(|jump| down * jump.0.signum() + right * jump.1.signum() > 0)
}

/// The cell as the program reads it.
fn seen(flaws: Flaws, cell: Cell) -> Cell {
    let goes_back = cell.down < 0 || cell.right < 0;
    let part = |length: i32| match length {
        _ if flaws.contains(flaws::NO_LADDERS)
            || goes_back && flaws.contains(flaws::NO_BACK_LADDERS) =>
        {
            0
        }
        ..0 if flaws.contains(flaws::NO_BACK_PARTS) => 0,
        _ if flaws.contains(flaws::ONE_DIGIT_LADDERS) => first_digit(length),
        _ => length,
    };
    Cell {
        blocks: cell.blocks & !(flaws.bits() as u8),
        down: part(cell.down),
        right: part(cell.right),
        ..cell
    }
}

fn jumps(flaws: Flaws, cell: Cell) -> impl Iterator<Item = (i32, i32)> {
    let diagonal = cell.ladder().filter(|(down, right)| *down != 0 && *right != 0);
    let whole =
        cell.ladder().filter(|_| diagonal.is_none() || !flaws.contains(flaws::NO_DIAGONALS));
    let halves = diagonal
        .filter(|_| flaws.contains(flaws::HALVES))
        .map(|(down, right)| [(0, right), (down, 0)]);
    whole.into_iter().chain(halves.into_iter().flatten())
}

fn jump_cost(flaws: Flaws, (down, right): (i32, i32)) -> u64 {
    let (down, right) = (u64::from(down.unsigned_abs()), u64::from(right.unsigned_abs()));
    match () {
        () if flaws.contains(flaws::LADDER_COSTS_SUM) => down + right,
        () if flaws.contains(flaws::LADDER_COSTS_LONGER_PART) => down.max(right),
        () => 1,
    }
}

fn first_digit(number: i32) -> i32 {
    number / 10_i32.pow(number.unsigned_abs().checked_ilog10().unwrap_or(0))
}
