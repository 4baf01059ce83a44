//! A table of cells, at four bytes a cell.
//!
//! | Bits of a packed cell | Meaning |
//! |---|---|
//! | 0-3 | directions that cannot be taken: blocks, edges, a dead end, the target |
//! | 4-7 | blocks as written |
//! | 8 | the cell has ladder parts, and bits 9-31 are its index in the ladder table |
//! | 9-29 | otherwise, the wait |
//! | 30-31 | otherwise, the role |

use std::fmt::Write;
use std::ops::Range;
use std::sync::Arc;

use crate::maze::{Cell, Features, Frame, Place, Role};

pub(crate) const ALL_CLOSED: u32 = 0b1111;
pub(crate) const BLOCKS_SHIFT: u32 = 4;
pub(crate) const LADDER: u32 = 1 << 8;
pub(crate) const PAYLOAD_SHIFT: u32 = 9;
pub(crate) const ROLE_SHIFT: u32 = 30;
pub(crate) const WAIT_MASK: u32 = (1 << (ROLE_SHIFT - PAYLOAD_SHIFT)) - 1;

/// Cheap to clone: copies share their cells.
#[derive(Clone)]
pub(crate) struct Table {
    pub(crate) cells: Arc<Vec<u32>>,
    pub(crate) ladders: Arc<Vec<Cell>>,
    pub(crate) frame: Frame,
    pub(crate) start: Place,
    pub(crate) target: Place,
    pub(crate) features: Features,
    pub(crate) longest_wait: u32,
    /// The most rows plus columns that one move can cover.
    pub(crate) longest_move: u64,
    /// Its rules have moves left and up.
    pub(crate) goes_back: bool,
}

impl Table {
    pub(crate) fn size(&self) -> usize {
        self.cells.len()
    }

    /// Whether it has what only the four-way rules have.
    pub(crate) fn needs_to_go_back(&self) -> bool {
        self.features.intersects(Features::BACK_PARTS | Features::MOVED_ENDS)
    }

    #[inline]
    pub(crate) fn has_ladder_part(&self, place: Place) -> bool {
        self.cells[place as usize] & LADDER != 0
    }

    #[inline]
    pub(crate) fn wait(&self, place: Place) -> u32 {
        let packed = self.cells[place as usize];
        if packed & LADDER == 0 {
            packed >> PAYLOAD_SHIFT & WAIT_MASK
        } else {
            self.cell(place).wait
        }
    }

    /// Some cells of a row, with tabs between them.
    pub(crate) fn row_text(&self, row: usize, columns: Range<usize>) -> String {
        let mut text = String::new();
        for column in columns {
            let _ = write!(text, "{}\t", self.cell((row * self.frame.columns + column) as Place));
        }
        text.pop();
        text
    }

    #[inline]
    pub(crate) fn cell(&self, place: Place) -> Cell {
        let packed = self.cells[place as usize];
        if packed & LADDER != 0 {
            return self.ladders[(packed >> PAYLOAD_SHIFT) as usize];
        }
        Cell {
            role: [Role::Plain, Role::Start, Role::Target, Role::DeadEnd]
                [(packed >> ROLE_SHIFT) as usize],
            blocks: (packed >> BLOCKS_SHIFT & ALL_CLOSED) as u8,
            wait: packed >> PAYLOAD_SHIFT & WAIT_MASK,
            ..Cell::default()
        }
    }
}
