//! What a maze can contain.

use crate::games::common::Features;

pub(super) const NO_RIGHT: Features = Features::bit(0);
pub(super) const NO_DOWN: Features = Features::bit(1);
pub(super) const NO_LEFT: Features = Features::bit(2);
pub(super) const NO_UP: Features = Features::bit(3);
pub(super) const WAITS: Features = Features::bit(4);
pub(super) const DEAD_ENDS: Features = Features::bit(5);
pub(super) const LADDERS: Features = Features::bit(6);
pub(super) const DIAGONALS: Features = Features::bit(7);
/// A ladder leads left or up.
pub(super) const BACK_LADDERS: Features = Features::bit(8);
pub(super) const LONG_NUMBERS: Features = Features::bit(9);
/// `S` or `T` is away from its classic corner.
pub(super) const MOVED_ENDS: Features = Features::bit(10);
pub(super) const FOUR_WAY_RULES: Features = Features::bit(11);
/// The cell parts that the classic rules do not have.
pub(super) const FOUR_WAY_PARTS: Features = NO_LEFT.union(NO_UP).union(BACK_LADDERS);
