//! What a maze contains, as a small set of flags.

use std::ops::{BitOr, BitOrAssign};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Features(u16);

impl Features {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const NO_RIGHT: Self = Self(1);
    pub(crate) const NO_DOWN: Self = Self(1 << 1);
    pub(crate) const NO_LEFT: Self = Self(1 << 2);
    pub(crate) const NO_UP: Self = Self(1 << 3);
    pub(crate) const WAITS: Self = Self(1 << 4);
    pub(crate) const DEAD_ENDS: Self = Self(1 << 5);
    pub(crate) const LADDERS: Self = Self(1 << 6);
    pub(crate) const DIAGONALS: Self = Self(1 << 7);
    /// A ladder that leads left or up.
    pub(crate) const BACK_LADDERS: Self = Self(1 << 8);
    pub(crate) const LONG_NUMBERS: Self = Self(1 << 9);
    /// `S` or `T` away from its classic corner.
    pub(crate) const MOVED_ENDS: Self = Self(1 << 10);
    pub(crate) const ONE_WAY_DOORS: Self = Self(1 << 11);
    /// A door that is listed after a `-1`.
    pub(crate) const LATE_DOORS: Self = Self(1 << 12);
    /// The cell parts that the classic rules do not have.
    pub(crate) const FOUR_WAY_PARTS: Self = Self(Self::NO_LEFT.0 | Self::NO_UP.0 | Self::BACK_LADDERS.0);

    pub(crate) fn when(self, present: bool) -> Self {
        if present { self } else { Self::NONE }
    }

    pub(crate) fn has_any(self, others: Self) -> bool {
        self.0 & others.0 != 0
    }

    pub(crate) fn has_all(self, others: Self) -> bool {
        self.0 & others.0 == others.0
    }
}

impl BitOr for Features {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for Features {
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}
