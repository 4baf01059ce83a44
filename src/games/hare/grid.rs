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

use super::cell::{Cell, Role};
use super::{MAX_WAIT, features};
use crate::games::common::{AnyLayout, Features, Graph, Layout, RuleOptions, Rules};
use crate::graph::{Direction, Labels, NOWHERE, Neighbours, Place, Spot};

pub(super) const ALL_CLOSED: u32 = 0b1111;
pub(super) const BLOCKS_SHIFT: u32 = 4;
pub(super) const LADDER: u32 = 1 << 8;
pub(super) const PAYLOAD_SHIFT: u32 = 9;
pub(super) const ROLE_SHIFT: u32 = 30;
pub(super) const WAIT_MASK: u32 = (1 << (ROLE_SHIFT - PAYLOAD_SHIFT)) - 1;

/// The ladders that gave a cell its label in a search, each as its foot and its landing, in the order taken.
pub(super) type Climbs = Vec<(Place, Place)>;

/// Cheap to clone: copies share their cells.
#[derive(Clone, Debug)]
pub(super) struct Grid {
    pub(super) cells: Arc<Vec<u32>>,
    pub(super) ladders: Arc<Vec<Cell>>,
    pub(super) columns: u32,
    pub(super) start: Place,
    pub(super) target: Place,
    pub(super) features: Features,
    pub(super) longest_wait: u32,
    /// The most rows plus columns that one move can cover.
    pub(super) longest_move: u64,
    /// The rules that were asked for, which may be `Auto`.
    pub(super) asked: Rules,
}

impl Grid {
    pub(super) fn shared(self) -> AnyLayout {
        Arc::new(self)
    }

    pub(super) fn under(&self, asked: Rules) -> Self {
        Self { asked, ..self.clone() }
    }

    /// The rules in force, never `Auto`.
    #[inline]
    pub(super) fn rule_set(&self) -> Rules {
        match self.asked {
            Rules::Auto
                if self.features.intersects(features::FOUR_WAY_PARTS | features::MOVED_ENDS) =>
            {
                Rules::FourWay
            }
            Rules::Auto => Rules::Classic,
            explicit => explicit,
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.size() / self.columns()
    }

    pub(super) fn columns(&self) -> usize {
        self.columns as usize
    }

    pub(super) fn places(&self) -> std::ops::Range<Place> {
        0..self.size() as Place
    }

    /// The cell that lies so many rows down and columns right, if the grid has it.
    #[inline]
    pub(super) fn shifted(&self, from: Place, (down, right): (i32, i32)) -> Option<Place> {
        let Spot { row, column } = self.spot(from);
        self.place(Spot { row: row + down, column: column + right })
    }

    #[inline]
    pub(super) fn cell(&self, place: Place) -> Cell {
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

    /// The [`Direction::bit`]s that the four-way rules leave open. For searches only.
    #[inline]
    pub(super) fn open(&self, place: Place) -> u8 {
        (!self.cells[place as usize] & ALL_CLOSED) as u8
    }

    /// The [`Direction::bit`]s that the rules in force have.
    #[inline]
    pub(super) fn allowed(&self) -> u8 {
        if self.rule_set() == Rules::Classic {
            Direction::Right.bit() | Direction::Down.bit()
        } else {
            0b1111
        }
    }

    /// Where the cell's ladder lands, if it has one that can be taken. For searches only.
    #[inline(always)]
    pub(super) fn landing(&self, place: Place) -> Option<Place> {
        if self.cells[place as usize] & LADDER == 0 {
            return None;
        }
        self.shifted(place, self.cell(place).ladder()?)
    }

    /// The four neighbours by number, which is right only for the directions that are open.
    #[inline]
    pub(super) fn beside(&self, place: Place) -> [Place; 4] {
        [place + 1, place + self.columns, place.wrapping_sub(1), place.wrapping_sub(self.columns)]
    }

    /// Where right, down, left, up and the ladder lead, or `NOWHERE`.
    #[inline]
    pub(super) fn destinations(&self, from: Place) -> [Place; 5] {
        let (open, beside) = (self.open(from) & self.allowed(), self.beside(from));
        let step = |index: usize| if open >> index & 1 == 1 { beside[index] } else { NOWHERE };
        [step(0), step(1), step(2), step(3), self.landing(from).unwrap_or(NOWHERE)]
    }
}

impl Graph for Grid {
    #[inline]
    fn size(&self) -> usize {
        self.cells.len()
    }

    fn start(&self) -> Place {
        self.start
    }

    fn target(&self) -> Place {
        self.target
    }

    #[inline]
    fn spot(&self, place: Place) -> Spot {
        Spot { row: (place / self.columns) as i32, column: (place % self.columns) as i32 }
    }

    #[inline]
    fn place(&self, spot: Spot) -> Option<Place> {
        let (row, column) = (u64::try_from(spot.row).ok()?, u64::try_from(spot.column).ok()?);
        let place = row * u64::from(self.columns) + column;
        (column < self.columns.into() && place < self.size() as u64).then_some(place as Place)
    }

    #[inline]
    fn wait(&self, place: Place) -> u32 {
        self.cell(place).wait
    }

    fn exits(&self, from: Place) -> Neighbours<'_> {
        Neighbours::of(self.destinations(from), &[])
    }

    fn cost(&self, _: Place, to: Place) -> u64 {
        1 + u64::from(self.wait(to))
    }

    fn unit(&self) -> u64 {
        1
    }

    fn entrances(&self, to: Place) -> (Neighbours<'_>, &[Place]) {
        (Neighbours::of(self.beside(to), &[]), &[])
    }

    fn jumps(&self) -> Vec<(Place, Place)> {
        self.places().filter_map(|foot| Some((self.landing(foot)?, foot))).collect()
    }

    fn estimate(&self, from: Place) -> u64 {
        self.spot(from).distance(self.spot(self.target)).div_ceil(self.longest_move)
    }

    fn may_have_cycles(&self) -> bool {
        self.rule_set() != Rules::Classic
    }

    fn unreached_labels(&self) -> Labels {
        let bound = u64::from(u32::MAX - 2 * (MAX_WAIT + 1));
        let every_cell = || self.places().map(|place| 1 + u64::from(self.wait(place))).sum::<u64>();
        let fits =
            self.size() as u64 * (1 + u64::from(self.longest_wait)) < bound || every_cell() < bound;
        Labels::unreached(self.size(), fits)
    }
}

impl Layout for Grid {
    fn to_text(&self) -> String {
        let mut text = String::with_capacity(self.size() * 3);
        for place in self.places() {
            let end = if (place + 1) % self.columns == 0 { '\n' } else { '\t' };
            let _ = write!(text, "{}{end}", self.cell(place));
        }
        text
    }

    fn dimensions(&self) -> Vec<usize> {
        vec![self.rows(), self.columns()]
    }

    fn features(&self) -> Features {
        self.features | features::FOUR_WAY_RULES.when(self.rule_set() == Rules::FourWay)
    }

    fn reading(&self) -> Option<String> {
        None
    }

    fn rules(&self) -> Option<Rules> {
        Some(self.rule_set())
    }

    fn options(&self) -> RuleOptions {
        RuleOptions { rules: self.asked, ..RuleOptions::default() }
    }

    fn with_options(&self, options: RuleOptions) -> AnyLayout {
        self.under(options.rules).shared()
    }

    /// Programs are not told the rule set, so where `auto` chose `classic` both are allowed.
    fn wider_rules(&self) -> Option<AnyLayout> {
        (self.asked == Rules::Auto && self.rule_set() == Rules::Classic)
            .then(|| self.under(Rules::FourWay).shared())
    }
}
