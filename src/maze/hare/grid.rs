//! The grid, at four bytes a cell.
//!
//! | Bits of a packed cell | Meaning |
//! |---|---|
//! | 0-3 | directions that cannot be taken: blocks, edges, a dead end, the target |
//! | 4-7 | blocks as written |
//! | 8 | the cell has ladder parts, and bits 9-31 are its index in the ladder table |
//! | 9-29 | otherwise, the wait |
//! | 30-31 | otherwise, the role |

use std::fmt::Write;
use std::sync::Arc;

use super::builder::Builder;
use super::{Cell, Direction, Role};
use crate::maze::{Features, NOWHERE, Place, Rules, Spot};

pub(super) const ALL_CLOSED: u32 = 0b1111;
pub(super) const BLOCKS_SHIFT: u32 = 4;
pub(super) const LADDER: u32 = 1 << 8;
pub(super) const PAYLOAD_SHIFT: u32 = 9;
pub(super) const ROLE_SHIFT: u32 = 30;
pub(super) const WAIT_MASK: u32 = (1 << (ROLE_SHIFT - PAYLOAD_SHIFT)) - 1;

/// Cheap to clone: copies share their cells.
#[derive(Clone, Debug)]
pub(crate) struct Grid {
    pub(super) cells: Arc<Vec<u32>>,
    pub(super) ladders: Arc<Vec<Cell>>,
    pub(super) columns: u32,
    pub(super) start: Place,
    pub(super) target: Place,
    pub(super) features: Features,
    pub(super) longest_wait: u32,
    pub(super) longest_move: u64,
    pub(super) asked: Rules,
}

impl Grid {
    /// `None` unless the cells fill whole rows and hold one start and one target.
    pub(crate) fn from_cells(cells: &[Cell], columns: usize, rules: Rules) -> Option<Self> {
        let mut builder = Builder::with_capacity(cells.len());
        for cell in cells {
            builder.push(*cell).ok()?;
        }
        builder.finish(columns).map(|grid| grid.under(rules))
    }

    pub(crate) fn under(&self, asked: Rules) -> Self {
        Self { asked, ..self.clone() }
    }

    /// The rules in force, never `Auto`.
    #[inline]
    pub(crate) fn rules(&self) -> Rules {
        match self.asked {
            Rules::Auto if self.features.has_any(Features::FOUR_WAY_PARTS | Features::MOVED_ENDS) => Rules::FourWay,
            Rules::Auto => Rules::Classic,
            explicit => explicit,
        }
    }

    pub(crate) fn allows_four_way_too(&self) -> bool {
        self.asked == Rules::Auto && self.rules() == Rules::Classic
    }

    pub(crate) fn size(&self) -> usize {
        self.cells.len()
    }

    pub(crate) fn rows(&self) -> usize {
        self.size() / self.columns()
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns as usize
    }

    pub(crate) fn start(&self) -> Place {
        self.start
    }

    pub(crate) fn target(&self) -> Place {
        self.target
    }

    pub(crate) fn features(&self) -> Features {
        self.features
    }

    pub(crate) fn longest_wait(&self) -> u32 {
        self.longest_wait
    }

    /// The most rows plus columns that one move can cover.
    pub(crate) fn longest_move(&self) -> u64 {
        self.longest_move
    }

    /// Whether every path that visits no cell twice is shorter than `bound`.
    pub(crate) fn lengths_stay_below(&self, bound: u64) -> bool {
        let every_cell = || self.places().map(|place| 1 + u64::from(self.wait(place))).sum::<u64>();
        self.size() as u64 * (1 + u64::from(self.longest_wait)) < bound || every_cell() < bound
    }

    pub(crate) fn places(&self) -> std::ops::Range<Place> {
        0..self.size() as Place
    }

    #[inline]
    pub(crate) fn spot(&self, place: Place) -> Spot {
        Spot { row: (place / self.columns) as i32, column: (place % self.columns) as i32 }
    }

    #[inline]
    pub(crate) fn place(&self, spot: Spot) -> Option<Place> {
        let (row, column) = (u64::try_from(spot.row).ok()?, u64::try_from(spot.column).ok()?);
        let place = row * u64::from(self.columns) + column;
        (column < self.columns.into() && place < self.size() as u64).then_some(place as Place)
    }

    /// The cell that lies so many rows down and columns right, if the grid has it.
    #[inline]
    pub(crate) fn shifted(&self, from: Place, (down, right): (i32, i32)) -> Option<Place> {
        let Spot { row, column } = self.spot(from);
        self.place(Spot { row: row + down, column: column + right })
    }

    #[inline]
    pub(crate) fn cell(&self, place: Place) -> Cell {
        let packed = self.cells[place as usize];
        if packed & LADDER != 0 {
            return self.ladders[(packed >> PAYLOAD_SHIFT) as usize];
        }
        Cell {
            role: [Role::Plain, Role::Start, Role::Target, Role::DeadEnd][(packed >> ROLE_SHIFT) as usize],
            blocks: (packed >> BLOCKS_SHIFT & ALL_CLOSED) as u8,
            wait: packed >> PAYLOAD_SHIFT & WAIT_MASK,
            ..Cell::default()
        }
    }

    #[inline]
    pub(crate) fn wait(&self, place: Place) -> u32 {
        self.cell(place).wait
    }

    /// The [`Direction::bit`]s that the four-way rules leave open. For searches only.
    #[inline]
    pub(crate) fn open(&self, place: Place) -> u8 {
        (!self.cells[place as usize] & ALL_CLOSED) as u8
    }

    /// The [`Direction::bit`]s that the rules in force have.
    #[inline]
    pub(crate) fn allowed(&self) -> u8 {
        if self.rules() == Rules::Classic { Direction::Right.bit() | Direction::Down.bit() } else { 0b1111 }
    }

    /// Where the cell's ladder lands, if it has one that can be taken. For searches only.
    #[inline(always)]
    pub(crate) fn landing(&self, place: Place) -> Option<Place> {
        if self.cells[place as usize] & LADDER == 0 {
            return None;
        }
        self.shifted(place, self.cell(place).ladder()?)
    }

    /// The four neighbours by number, which is right only for the directions that are open.
    #[inline]
    pub(crate) fn beside(&self, place: Place) -> [Place; 4] {
        [place + 1, place + self.columns, place.wrapping_sub(1), place.wrapping_sub(self.columns)]
    }

    /// Where right, down, left, up and the ladder lead, or `NOWHERE`.
    #[inline]
    pub(crate) fn exits(&self, from: Place) -> [Place; 5] {
        let (open, beside) = (self.open(from) & self.allowed(), self.beside(from));
        let step = |index: usize| if open >> index & 1 == 1 { beside[index] } else { NOWHERE };
        [step(0), step(1), step(2), step(3), self.landing(from).unwrap_or(NOWHERE)]
    }

    pub(crate) fn to_text(&self) -> String {
        let mut text = String::with_capacity(self.size() * 3);
        for place in self.places() {
            let end = if (place + 1) % self.columns == 0 { '\n' } else { '\t' };
            let _ = write!(text, "{}{end}", self.cell(place));
        }
        text
    }
}
