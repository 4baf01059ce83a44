//! A queue of places by time, for times that never run backwards.
//!
//! Near times go into a ring of buckets. A bitmap skips the empty ones, and times beyond the ring
//! wait in a heap, so a long wait costs neither memory nor a step for each unit of it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::maze::Place;

const WORD: usize = u64::BITS as usize;
const LARGEST_RING: usize = 1 << 14;

pub(crate) struct Buckets {
    now: u64,
    ring: Vec<Vec<Place>>,
    occupied: Vec<u64>,
    far: BinaryHeap<Reverse<(u64, Place)>>,
}

impl Buckets {
    pub(crate) fn new(longest_move: usize, places: usize) -> Self {
        let size = (longest_move + 1).min(places).clamp(WORD, LARGEST_RING).next_power_of_two();
        Self {
            now: 0,
            ring: vec![Vec::new(); size],
            occupied: vec![0; size / WORD],
            far: BinaryHeap::new(),
        }
    }

    #[inline]
    fn slot(&self, time: u64) -> usize {
        time as usize & (self.ring.len() - 1)
    }

    /// `time` is later than the last time taken.
    #[inline]
    pub(crate) fn push(&mut self, time: u64, place: Place) {
        if time - self.now >= self.ring.len() as u64 {
            return self.far.push(Reverse((time, place)));
        }
        let slot = self.slot(time);
        if self.ring[slot].is_empty() {
            self.occupied[slot / WORD] |= 1 << (slot % WORD);
        }
        self.ring[slot].push(place);
    }

    /// Replaces `batch` with the places of the earliest time, and returns that time.
    pub(crate) fn take_next(&mut self, batch: &mut Vec<Place>) -> Option<u64> {
        let earliest_far = self.far.peek().map(|Reverse((time, _))| *time);
        self.now = self.earliest_near().into_iter().chain(earliest_far).min()?;
        let slot = self.slot(self.now);
        batch.clear();
        std::mem::swap(batch, &mut self.ring[slot]);
        self.occupied[slot / WORD] &= !(1 << (slot % WORD));
        while self.far.peek().is_some_and(|Reverse((time, _))| *time == self.now) {
            batch.extend(self.far.pop().map(|Reverse((_, place))| place));
        }
        Some(self.now)
    }

    fn earliest_near(&self) -> Option<u64> {
        let mut time = self.now + 1;
        while time < self.now + self.ring.len() as u64 {
            let slot = self.slot(time);
            match self.occupied[slot / WORD] >> (slot % WORD) {
                0 => time += (WORD - slot % WORD) as u64,
                later => return Some(time + u64::from(later.trailing_zeros())),
            }
        }
        None
    }
}
