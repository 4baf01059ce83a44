//! A piece of a row, unpacked into flat arrays, so that a pass over the grid need not branch on
//! what each cell is.

use std::hint::select_unpredictable;
use std::ops::Range;

use super::cell::Role;
use super::grid::{ALL_CLOSED, BLOCKS_SHIFT, Grid, LADDER, PAYLOAD_SHIFT, ROLE_SHIFT, WAIT_MASK};
use crate::games::common::Graph;
use crate::graph::{Place, Spot};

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

impl Grid {
    /// Visits the whole grid in reading order.
    pub(super) fn for_each_stretch(&self, mut visit: impl FnMut(&Stretch)) {
        let mut stretch =
            Stretch { feet: vec![0; LONGEST.min(self.columns())], ..Stretch::default() };
        for row in 0..self.rows() {
            for first in (0..self.columns()).step_by(LONGEST) {
                (stretch.row, stretch.columns) = (row, first..self.columns().min(first + LONGEST));
                stretch.unpack(self);
                visit(&stretch);
            }
        }
    }
}

impl Stretch {
    /// Its cells' numbers.
    pub(super) fn places(&self, grid: &Grid) -> Range<usize> {
        self.row * grid.columns() + self.columns.start..self.row * grid.columns() + self.columns.end
    }

    fn unpack(&mut self, grid: &Grid) {
        let packed = &grid.cells[self.places(grid)];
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
            let cell = grid.ladders[(packed[index] >> PAYLOAD_SHIFT) as usize];
            let landing = |(down, right)| {
                grid.place(Spot {
                    row: self.row as i32 + down,
                    column: (self.columns.start + index) as i32 + right,
                })
            };
            self.waits[index] = cell.wait;
            self.ladders.extend(cell.ladder().and_then(landing).map(|landing| (index, landing)));
        }
    }
}
