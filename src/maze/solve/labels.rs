//! One length for each place, in four bytes where the maze allows and eight where it does not.

use std::hint::select_unpredictable;

use crate::maze::Place;
use crate::sandbox::filled_table;

/// An unsigned length whose largest value means "not reached".
pub(crate) trait Label: Copy + Ord + Into<u64> {
    const UNREACHED: Self;
    const ZERO: Self;

    /// The caller has made sure that the length fits.
    fn of(length: u64) -> Self;

    /// The length so many steps later. A place that is not reached stays so.
    fn after(self, steps: u32) -> Self;
}

macro_rules! label {
    ($number:ty) => {
        impl Label for $number {
            const UNREACHED: Self = Self::MAX;
            const ZERO: Self = 0;

            #[inline]
            fn of(length: u64) -> Self {
                length as Self
            }

            #[inline]
            fn after(self, steps: u32) -> Self {
                self.saturating_add(steps.into())
            }
        }
    };
}

label!(u32);
label!(u64);

#[derive(Clone)]
pub(crate) enum Labels {
    Narrow(Vec<u32>),
    Wide(Vec<u64>),
    /// Only the places that a search reached, in any order.
    Sparse(Vec<(Place, u64)>),
}

impl Labels {
    /// Narrow labels widen by themselves, unless a tuned search writes them directly.
    pub(crate) fn unreached(size: usize, fits_32_bits: bool) -> Self {
        if fits_32_bits {
            Self::Narrow(filled_table(u32::UNREACHED, size))
        } else {
            Self::Wide(filled_table(u64::UNREACHED, size))
        }
    }

    #[inline]
    pub(crate) fn get(&self, place: Place) -> Option<u64> {
        fn reached<L: Label>(labels: &[L], place: Place) -> Option<u64> {
            labels
                .get(place as usize)
                .filter(|label| **label != L::UNREACHED)
                .map(|label| (*label).into())
        }
        match self {
            Self::Narrow(labels) => reached(labels, place),
            Self::Wide(labels) => reached(labels, place),
            Self::Sparse(labels) => {
                labels.iter().filter(|(own, _)| *own == place).map(|(_, label)| *label).min()
            }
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
            Self::Narrow(labels) if length >= u32::UNREACHED.into() => {
                let widen = |label: &u32| {
                    if *label == u32::UNREACHED { u64::UNREACHED } else { (*label).into() }
                };
                *self = Self::Wide(labels.iter().map(widen).collect());
                self.improve(place, length)
            }
            Self::Narrow(labels) => lower(&mut labels[place as usize], length),
            Self::Wide(labels) => lower(&mut labels[place as usize], length),
            Self::Sparse(labels) => {
                let is_shorter = labels.iter().all(|(own, label)| *own != place || length < *label);
                labels.extend(is_shorter.then_some((place, length)));
                is_shorter
            }
        }
    }
}

/// The highest label that a place may have if a move leads to it from one labelled `from`.
#[inline]
pub(crate) fn ceiling<L: Label>(from: L, wait: u32, bound: L) -> L {
    let entered = from.after(wait + 1);
    select_unpredictable(entered < bound, entered, L::UNREACHED)
}

/// Whether a move can be added to every label. One that saturated would pass for "not reached".
pub(crate) fn leave_room<L: Label>(labels: &[L], longest_wait: u32) -> bool {
    let has_room =
        |label: L| (label == L::UNREACHED) | (label.after(longest_wait + 1) != L::UNREACHED);
    labels.iter().fold(true, |all, label| all & has_room(*label))
}
