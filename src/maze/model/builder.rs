//! Packs cells into a [`Table`], for both readers and the generator.

use std::collections::HashMap;
use std::sync::Arc;

use crate::maze::{
    ALL_CLOSED, BLOCKS_SHIFT, Cell, Direction, Features, Frame, LADDER, MAX_CELLS, PAYLOAD_SHIFT,
    Place, ROLE_SHIFT, Role, Table,
};
use crate::text::{Fallible, Problem};

const MAX_DISTINCT_LADDERS: usize = 1 << (32 - PAYLOAD_SHIFT);

#[derive(Default)]
pub(crate) struct TableBuilder {
    cells: Vec<u32>,
    ladders: Vec<Cell>,
    ladder_index: HashMap<Cell, u32>,
    start: Option<Place>,
    target: Option<Place>,
    features: Features,
    longest_wait: u32,
    longest_move: u64,
}

impl TableBuilder {
    pub(crate) fn with_capacity(cells: usize) -> Self {
        Self { cells: crate::sandbox::large_table(cells.min(MAX_CELLS)), ..Self::default() }
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.len()
    }

    /// Adds a cell, and returns the packed form that [`Self::repeat`] takes.
    pub(crate) fn push(&mut self, cell: Cell) -> Fallible<u32> {
        let here = self.cells.len() as Place;
        match cell.role {
            Role::Start if self.start.replace(here).is_some() => return Err(second("start, S")),
            Role::Target if self.target.replace(here).is_some() => return Err(second("target, T")),
            _ => {}
        }
        self.features |= cell.features();
        self.longest_wait = self.longest_wait.max(cell.wait);
        let packed = self.pack(cell)?;
        self.cells.push(packed);
        Ok(packed)
    }

    /// Adds again a cell that was pushed before and is neither start nor target.
    #[inline]
    pub(crate) fn repeat(&mut self, packed: u32) {
        self.cells.push(packed);
    }

    fn pack(&mut self, cell: Cell) -> Fallible<u32> {
        let blocks = u32::from(cell.blocks);
        let closed =
            if matches!(cell.role, Role::DeadEnd | Role::Target) { ALL_CLOSED } else { blocks };
        let rest = if cell.has_ladder_part() {
            LADDER | self.ladder_number(cell)? << PAYLOAD_SHIFT
        } else {
            cell.wait << PAYLOAD_SHIFT | (cell.role as u32) << ROLE_SHIFT
        };
        Ok(closed | blocks << BLOCKS_SHIFT | rest)
    }

    fn ladder_number(&mut self, cell: Cell) -> Fallible<u32> {
        if let Some(known) = self.ladder_index.get(&cell) {
            return Ok(*known);
        } else if self.ladders.len() == MAX_DISTINCT_LADDERS {
            let cause = format!(
                "the maze is past the limit of {MAX_DISTINCT_LADDERS} different ladder cells"
            );
            return Err(Problem::new(cause, "use fewer ladders"));
        }
        let number = self.ladders.len() as u32;
        self.longest_move =
            self.longest_move.max((cell.down.unsigned_abs() + cell.right.unsigned_abs()).into());
        self.ladders.push(cell);
        self.ladder_index.insert(cell, number);
        Ok(number)
    }

    /// The ends that have not been seen.
    pub(crate) fn missing_ends(&self) -> impl Iterator<Item = &'static str> {
        let ends = [(self.start, "start, S"), (self.target, "target, T")];
        ends.into_iter().filter(|(place, _)| place.is_none()).map(|(_, name)| name)
    }

    pub(crate) fn finish(mut self, columns: usize) -> Option<Table> {
        let start = self.start?;
        let target = self.target?;
        let size = self.cells.len();
        if columns == 0 || !size.is_multiple_of(columns) || size > MAX_CELLS {
            return None;
        }
        close_edges(&mut self.cells, columns);
        Some(Table {
            cells: Arc::new(self.cells),
            ladders: Arc::new(self.ladders),
            frame: Frame::new(size / columns, columns),
            start,
            target,
            features: self.features
                | Features::MOVED_ENDS.when(start != 0 || target as usize != size - 1),
            longest_wait: self.longest_wait,
            longest_move: self.longest_move.max(1),
            goes_back: false,
        })
    }
}

/// Closes the moves that would leave the grid, so that a search never needs a row or a column.
fn close_edges(cells: &mut [u32], columns: usize) {
    let last_row = cells.len() - columns;
    for column in 0..columns {
        cells[column] |= u32::from(Direction::Up.bit());
        cells[last_row + column] |= u32::from(Direction::Down.bit());
    }
    for row in cells.chunks_exact_mut(columns) {
        row[0] |= u32::from(Direction::Left.bit());
        row[columns - 1] |= u32::from(Direction::Right.bit());
    }
}

fn second(end: &str) -> Problem {
    Problem::new(format!("this is a second {end}"), "a maze has exactly one: change the other to N")
}

impl Table {
    /// `None` unless the cells fill whole rows and hold one start and one target.
    pub(crate) fn of_cells(cells: &[Cell], columns: usize) -> Option<Self> {
        let mut builder = TableBuilder::with_capacity(cells.len());
        for cell in cells {
            builder.push(*cell).ok()?;
        }
        builder.finish(columns)
    }
}

pub(crate) fn too_many_cells() -> Problem {
    Problem::new(format!("the maze is past the limit of {MAX_CELLS} cells"), "use a smaller maze")
}
