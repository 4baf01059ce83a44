//! One length for each place, in four bytes where the maze allows and eight where it does not.

use super::hare::MAX_WAIT;
use super::{Maze, Place};
use crate::sandbox::filled_table;

/// An unsigned length whose largest value means "not reached".
pub(crate) trait Label: Copy + Ord + Into<u64> {
    const UNREACHED: Self;
    const ZERO: Self;

    /// The caller has made sure that the length fits.
    fn of(length: u64) -> Self;

    /// So many steps later. What is not reached stays so.
    fn after(self, steps: u32) -> Self;
}

impl Label for u32 {
    const UNREACHED: Self = Self::MAX;
    const ZERO: Self = 0;

    #[inline]
    fn of(length: u64) -> Self {
        length as Self
    }

    #[inline]
    fn after(self, steps: u32) -> Self {
        self.saturating_add(steps)
    }
}

impl Label for u64 {
    const UNREACHED: Self = Self::MAX;
    const ZERO: Self = 0;

    #[inline]
    fn of(length: u64) -> Self {
        length
    }

    #[inline]
    fn after(self, steps: u32) -> Self {
        self.saturating_add(steps.into())
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Labels {
    Narrow(Vec<u32>),
    Wide(Vec<u64>),
}

impl Labels {
    /// Wide enough for any path that visits no place twice, and a move more.
    pub(crate) fn unreached(maze: &Maze) -> Self {
        if maze.grid().is_none_or(|grid| grid.lengths_stay_below(u64::from(u32::MAX - 2 * (MAX_WAIT + 1)))) {
            Self::Narrow(filled_table(u32::UNREACHED, maze.size()))
        } else {
            Self::Wide(filled_table(u64::UNREACHED, maze.size()))
        }
    }

    #[inline]
    pub(crate) fn get(&self, place: Place) -> Option<u64> {
        fn reached<L: Label>(labels: &[L], place: Place) -> Option<u64> {
            labels.get(place as usize).filter(|label| **label != L::UNREACHED).map(|label| (*label).into())
        }
        match self {
            Self::Narrow(labels) => reached(labels, place),
            Self::Wide(labels) => reached(labels, place),
        }
    }

    /// Records a length if it is the shortest so far, and says whether it was.
    #[inline]
    pub(crate) fn improve(&mut self, place: Place, length: u64) -> bool {
        fn lower<L: Label>(label: &mut L, length: u64) -> bool {
            let is_shorter = length < (*label).into();
            if is_shorter {
                *label = L::of(length);
            }
            is_shorter
        }
        match self {
            Self::Narrow(labels) => lower(&mut labels[place as usize], length),
            Self::Wide(labels) => lower(&mut labels[place as usize], length),
        }
    }
}
