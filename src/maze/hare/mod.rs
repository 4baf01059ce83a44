//! The hare's grid: its cells, its model and its two readers.

mod builder;
mod cell;
pub(super) mod fast;
mod grid;
mod stretch;
mod table;
pub(super) mod tolerant;

pub(crate) use cell::{Cell, Direction, Role};
pub(crate) use grid::Grid;
pub(crate) use stretch::Stretch;

pub(crate) const MAX_CELLS: usize = 100_000_000;
pub(crate) const MAX_WAIT: u32 = 1_000_000;
pub(crate) const MAX_LADDER: u32 = 100_000_000;
