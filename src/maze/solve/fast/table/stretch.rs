//! A piece of a row, unpacked into flat arrays, so that a pass over the table need not branch on
//! what each cell is.

use std::hint::select_unpredictable;
use std::ops::Range;

use crate::maze::{
    ALL_CLOSED, BLOCKS_SHIFT, LADDER, PAYLOAD_SHIFT, Place, ROLE_SHIFT, Role, Spot, Table,
    WAIT_MASK,
};

/// Small enough to stay in the nearest cache.
const LONGEST: usize = 1024;

#[derive(Default)]
pub(super) struct Stretch {
    pub(super) row: usize,
    pub(crate) columns: Range<usize>,
    pub(crate) waits: Vec<u32>,
    /// The blocks as written. A dead end has all four.
    pub(crate) blocks: Vec<u32>,
    /// The ladders that can be taken, in order: the index of the foot, and the landing.
    pub(crate) ladders: Vec<(usize, Place)>,
    feet: Vec<usize>,
}

impl Table {
    /// Visits the whole table in reading order.
    pub(super) fn for_each_stretch(&self, mut visit: impl FnMut(&Stretch)) {
        let mut stretch =
            Stretch { feet: vec![0; LONGEST.min(self.frame.columns)], ..Stretch::default() };
        for row in 0..self.frame.rows {
            for first in (0..self.frame.columns).step_by(LONGEST) {
                stretch.row = row;
                stretch.columns = first..self.frame.columns.min(first + LONGEST);
                stretch.unpack(self);
                visit(&stretch);
            }
        }
    }
}

impl Stretch {
    /// Its cells' numbers.
    pub(super) fn places(&self, table: &Table) -> Range<usize> {
        self.row * table.frame.columns + self.columns.start
            ..self.row * table.frame.columns + self.columns.end
    }

    fn unpack(&mut self, table: &Table) {
        let packed = &table.cells[self.places(table)];
        let is_dead_end =
            |cell: u32| cell & (LADDER | 3 << ROLE_SHIFT) == (Role::DeadEnd as u32) << ROLE_SHIFT;
        self.waits.clear();
        self.waits.extend(packed.iter().map(|cell| cell >> PAYLOAD_SHIFT & WAIT_MASK));
        self.blocks.clear();
        self.blocks.extend(packed.iter().map(|cell| {
            select_unpredictable(is_dead_end(*cell), ALL_CLOSED, cell >> BLOCKS_SHIFT & ALL_CLOSED)
        }));
        let mut count = 0;
        for (index, cell) in packed.iter().enumerate() {
            self.feet[count] = index;
            count += usize::from(cell & LADDER != 0);
        }
        self.ladders.clear();
        for &index in &self.feet[..count] {
            let cell = table.ladders[(packed[index] >> PAYLOAD_SHIFT) as usize];
            let landing = |(down, right)| {
                table.frame.place(Spot {
                    row: self.row as i32 + down,
                    column: (self.columns.start + index) as i32 + right,
                })
            };
            self.waits[index] = cell.wait;
            self.ladders.extend(cell.ladder().and_then(landing).map(|landing| (index, landing)));
        }
    }
}
