//! Places, moves, and the two ways in which an answer can write a place.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::maze::Offset;

/// A cell or a cell block, numbered from 0 up to [`Maze::size`](crate::Maze::size). Cells are
/// numbered row by row.
pub type Place = u32;

/// Stands for "none" in tables of places.
pub(crate) const NOWHERE: Place = Place::MAX;

/// One legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Where the move ends.
    pub to: Place,
    /// What it adds to the path's length, with any wait on arrival. A plain move adds
    /// [`Maze::unit`](crate::Maze::unit).
    pub cost: u64,
}

/// A place as an answer writes it, which may lie outside the maze. A place that has only an id
/// keeps it in `row`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub(crate) struct Spot {
    pub(crate) row: i32,
    pub(crate) column: i32,
}

impl Spot {
    #[inline]
    pub(crate) fn moved(self, (down, right): Offset) -> Self {
        Self { row: self.row.saturating_add(down), column: self.column.saturating_add(right) }
    }

    /// Rows plus columns.
    pub(crate) fn distance(self, other: Self) -> u64 {
        u64::from(self.row.abs_diff(other.row)) + u64::from(self.column.abs_diff(other.column))
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.row, self.column)
    }
}

impl From<[i32; 2]> for Spot {
    fn from([row, column]: [i32; 2]) -> Self {
        Self { row, column }
    }
}

impl From<Spot> for [i32; 2] {
    fn from(spot: Spot) -> Self {
        [spot.row, spot.column]
    }
}

/// A place of a path, and how many times in a row it is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stop {
    pub(crate) spot: Spot,
    pub(crate) times: u32,
}

impl Stop {
    pub(crate) fn once(spot: Spot) -> Self {
        Self { spot, times: 1 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Notation {
    /// A row and a column.
    Cells,
    /// A single number.
    Ids,
}

impl Notation {
    /// Writes an id bare, and a cell between the two brackets.
    pub(crate) fn spell(self, Spot { row, column }: Spot, [open, close]: [char; 2]) -> String {
        match self {
            Self::Cells => format!("{open}{row},{column}{close}"),
            Self::Ids => row.to_string(),
        }
    }
}
