//! The ways in which a program can misread the rules. `misread.rs` gives each its meaning.

use crate::games::common::Flaws;
use crate::graph::Direction;

pub(super) const NO_WAITS: Flaws = Flaws::bit(4);
pub(super) const NO_DEAD_ENDS: Flaws = Flaws::bit(5);
pub(super) const NO_LADDERS: Flaws = Flaws::bit(6);
pub(super) const FORCED_LADDERS: Flaws = Flaws::bit(7);
pub(super) const HALVES: Flaws = Flaws::bit(8);
pub(super) const NO_DIAGONALS: Flaws = Flaws::bit(9);
pub(super) const LADDER_COSTS_SUM: Flaws = Flaws::bit(10);
pub(super) const LADDER_COSTS_LONGER_PART: Flaws = Flaws::bit(11);
pub(super) const ONE_DIGIT_WAITS: Flaws = Flaws::bit(12);
pub(super) const ONE_DIGIT_LADDERS: Flaws = Flaws::bit(13);
pub(super) const RIGHT_DOWN: Flaws = Flaws::bit(14);
pub(super) const NO_BACK_PARTS: Flaws = Flaws::bit(15);
pub(super) const NO_BACK_LADDERS: Flaws = Flaws::bit(16);
pub(super) const CORNERS: Flaws = Flaws::bit(17);
pub(super) const LAST_ROW_DEAD_ENDS: Flaws = Flaws::bit(18);
pub(super) const LAST_COLUMN_DEAD_ENDS: Flaws = Flaws::bit(19);
pub(super) const LAST_ROW_BLOCKS: Flaws = Flaws::bit(20);
pub(super) const LAST_COLUMN_BLOCKS: Flaws = Flaws::bit(21);
pub(super) const LADDER_REPLACES_STEP: Flaws = Flaws::bit(22);
/// No program does this. A maze where it matters makes every right path wait.
pub(super) const SHUNS_WAITS: Flaws = Flaws::bit(23);
/// It heads for a dead end, if it can reach one.
pub(super) const SEEKS_DEAD_ENDS: Flaws = Flaws::bit(24);

/// The lowest four bits are those of a cell's blocks.
pub(super) const fn ignoring_block(direction: Direction) -> Flaws {
    Flaws::bit(direction as u8)
}

pub(super) const ALL_BLOCKS: Flaws = Flaws::from_bits_retain(0b1111);
