//! Rows and columns, and the numbering of the places in them.

use std::fmt;
use std::ops::Range;

use crate::maze::{Place, Spot};
use crate::text::counted;

/// Rows down and columns right.
pub(crate) type Offset = (i32, i32);

/// Right, down, left and up, and then the diagonals.
pub(crate) const AROUND: [Offset; 8] =
    [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 1), (1, -1), (-1, -1), (-1, 1)];

pub(crate) const MAX_CELLS: usize = 100_000_000;

pub(crate) fn is_diagonal((down, right): Offset) -> bool {
    down.unsigned_abs() == 1 && right.unsigned_abs() == 1
}

/// Places are numbered row by row. Those that have only an id stand in one column.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Frame {
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    /// A move off one edge comes back in at the opposite one.
    pub(crate) wraps: bool,
}

impl Frame {
    pub(crate) fn new(rows: usize, columns: usize) -> Self {
        Self { rows, columns, wraps: false }
    }

    #[inline]
    pub(crate) fn size(self) -> usize {
        self.rows * self.columns
    }

    pub(crate) fn places(self) -> Range<Place> {
        0..self.size() as Place
    }

    #[inline]
    pub(crate) fn spot(self, place: Place) -> Spot {
        let columns = self.columns as Place;
        Spot { row: (place / columns) as i32, column: (place % columns) as i32 }
    }

    #[inline]
    pub(crate) fn place(self, spot: Spot) -> Option<Place> {
        let row = spot.row as u32 as usize;
        let column = spot.column as u32 as usize;
        if row < self.rows && column < self.columns {
            return Some((row * self.columns + column) as Place);
        }
        None
    }

    /// The cell that a spot comes to if the edges are joined.
    pub(crate) fn wrapped(self, spot: Spot) -> Spot {
        Spot {
            row: spot.row.rem_euclid(self.rows as i32),
            column: spot.column.rem_euclid(self.columns as i32),
        }
    }

    /// Where an offset leads, which may be outside.
    pub(crate) fn shifted(self, from: Spot, offset: Offset) -> Spot {
        if self.wraps { self.wrapped(from.moved(offset)) } else { from.moved(offset) }
    }

    #[inline]
    pub(crate) fn beside(self, from: Place, offset: Offset) -> Option<Place> {
        self.place(self.shifted(self.spot(from), offset))
    }

    pub(crate) fn distance(self, from: Place, to: Place) -> u64 {
        self.spot(from).distance(self.spot(to))
    }

    /// The outermost cells, in reading order.
    pub(crate) fn border(self) -> impl Iterator<Item = Place> {
        let Self { rows, columns, .. } = self;
        (0..rows).flat_map(move |row| {
            let stride = if row == 0 || row + 1 == rows { 1 } else { (columns - 1).max(1) };
            (0..columns).step_by(stride).map(move |column| (row * columns + column) as Place)
        })
    }
}

impl fmt::Display for Frame {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{} and {}", counted(self.rows, "row"), counted(self.columns, "column"))
    }
}
