//! The places that are one move away.

use std::borrow::Cow;

use super::{NOWHERE, Place};

/// Up to eight take no allocation.
pub(crate) struct Neighbours<'a> {
    /// `NOWHERE` fills the unused slots.
    near: [Place; 8],
    more: Cow<'a, [Place]>,
    pushed: usize,
}

impl<'a> Neighbours<'a> {
    #[inline]
    pub(crate) fn of<const N: usize>(few: [Place; N], more: &'a [Place]) -> Self {
        let mut near = [NOWHERE; 8];
        near[..N].copy_from_slice(&few);
        Self { near, more: Cow::Borrowed(more), pushed: N }
    }

    #[inline]
    pub(crate) fn none() -> Self {
        Self::of([], &[])
    }

    #[inline]
    pub(crate) fn push(&mut self, place: Place) {
        match self.near.get_mut(self.pushed) {
            Some(slot) => (*slot, self.pushed) = (place, self.pushed + 1),
            None => self.more.to_mut().push(place),
        }
    }

    #[inline]
    pub(crate) fn places(self) -> impl Iterator<Item = Place> + 'a {
        let Self { near, more, pushed } = self;
        let near = near.into_iter().take(pushed).filter(|place| *place != NOWHERE);
        near.chain((0..more.len()).map(move |index| more[index]))
    }
}
