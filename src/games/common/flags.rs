//! Sets of flags that each game numbers in its own way.

use crate::graph::Place;

bitflags::bitflags! {
    /// What a maze contains.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(crate) struct Features: u16 {
        const _ = !0;
    }

    /// The ways in which a program departs from the rules. A right program has none.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub(crate) struct Flaws: u32 {
        /// It takes the first path that it finds. This is a flaw of the search, so all games share it.
        const FIRST_PATH = 1 << 31;
        const _ = !0;
    }
}

impl Features {
    pub(crate) const fn bit(index: u8) -> Self {
        Self::from_bits_retain(1 << index)
    }

    pub(crate) fn when(self, present: bool) -> Self {
        if present { self } else { Self::empty() }
    }
}

impl Flaws {
    pub(crate) const fn bit(index: u8) -> Self {
        Self::from_bits_retain(1 << index)
    }
}

/// A move as a flawed program sees it.
#[derive(Clone, Copy)]
pub(crate) struct Step {
    pub(crate) to: Place,
    pub(crate) cost: u64,
    /// From 0 to 4. A program tries the kinds of move in some fixed order.
    pub(crate) kind: usize,
}
