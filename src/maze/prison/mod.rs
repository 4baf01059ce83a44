//! The prison: cell blocks with four doors each.

pub(super) mod fast;
pub(super) mod tolerant;

use std::fmt::Write;
use std::sync::{Arc, OnceLock};

use super::{Features, NOWHERE, Place};

pub(crate) const MAX_BLOCKS: usize = 25_000_000;

/// A block's doors in the order of the file. An unused one is `NOWHERE`.
pub(crate) type Doors = [Place; 4];

/// Cheap to clone: copies share their doors.
#[derive(Clone, Debug)]
pub(crate) struct Prison {
    shared: Arc<Shared>,
    two_way: bool,
}

#[derive(Debug)]
struct Shared {
    doors: Vec<Doors>,
    incoming: OnceLock<Incoming>,
    longest_move: OnceLock<u64>,
}

/// For each block, the blocks that have a door to it.
#[derive(Debug)]
struct Incoming {
    starts: Vec<u32>,
    sources: Vec<Place>,
}

impl Prison {
    /// There is at least one block, and every door is in range or `NOWHERE`.
    pub(crate) fn new(doors: Vec<Doors>, two_way: bool) -> Self {
        Self { shared: Arc::new(Shared { doors, incoming: OnceLock::new(), longest_move: OnceLock::new() }), two_way }
    }

    pub(crate) fn size(&self) -> usize {
        self.doors().len()
    }

    pub(crate) fn exit(&self) -> Place {
        self.size() as Place - 1
    }

    pub(crate) fn is_two_way(&self) -> bool {
        self.two_way
    }

    pub(crate) fn doors(&self) -> &[Doors] {
        &self.shared.doors
    }

    /// Every used door, as the block that lists it and the block listed.
    pub(crate) fn links(&self) -> impl Iterator<Item = (Place, Place)> {
        let of_block = |(from, doors): (Place, &Doors)| doors.map(|to| (from, to));
        (0..).zip(self.doors()).flat_map(of_block).filter(|(_, to)| *to != NOWHERE)
    }

    pub(crate) fn lists(&self, from: Place, to: Place) -> bool {
        self.doors()[from as usize].contains(&to)
    }

    /// Whether a door can be taken from one block to the other.
    pub(crate) fn leads(&self, from: Place, to: Place) -> bool {
        self.lists(from, to) || self.two_way && self.lists(to, from)
    }

    /// Doors with no door back.
    pub(crate) fn one_way_doors(&self) -> impl Iterator<Item = (Place, Place)> {
        self.links().filter(|(from, to)| !self.two_way && !self.lists(*to, *from))
    }

    /// The blocks that list `to`.
    pub(crate) fn sources(&self, to: Place) -> &[Place] {
        let incoming = self.shared.incoming.get_or_init(|| self.find_incoming());
        &incoming.sources[incoming.starts[to as usize] as usize..incoming.starts[to as usize + 1] as usize]
    }

    fn find_incoming(&self) -> Incoming {
        let mut starts = vec![0; self.size() + 2];
        self.links().for_each(|(_, to)| starts[to as usize + 2] += 1);
        (1..starts.len()).for_each(|at| starts[at] += starts[at - 1]);
        let mut sources = vec![NOWHERE; starts[self.size() + 1] as usize];
        for (from, to) in self.links() {
            sources[starts[to as usize + 1] as usize] = from;
            starts[to as usize + 1] += 1;
        }
        Incoming { starts, sources }
    }

    /// The block's own doors, and under `two_way` those that can be taken backwards.
    #[inline]
    pub(super) fn exits(&self, from: Place) -> ([Place; 5], &[Place]) {
        if from == self.exit() {
            return ([NOWHERE; 5], &[]);
        }
        let [a, b, c, d] = self.doors()[from as usize];
        ([a, b, c, d, NOWHERE], if self.two_way { self.sources(from) } else { &[] })
    }

    /// The most that one door changes the id.
    pub(super) fn longest_move(&self) -> u64 {
        let longest = || self.links().map(|(from, to)| from.abs_diff(to)).max().unwrap_or(1).max(1).into();
        *self.shared.longest_move.get_or_init(longest)
    }

    pub(super) fn features(&self) -> Features {
        let has_late_door = |doors: &Doors| doors.windows(2).any(|pair| pair[0] == NOWHERE && pair[1] != NOWHERE);
        Features::ONE_WAY_DOORS.when(self.one_way_doors().next().is_some())
            | Features::LATE_DOORS.when(self.doors().iter().any(has_late_door))
    }

    pub(super) fn to_text(&self) -> String {
        let mut text = format!("{}\n", self.size());
        for (id, doors) in self.doors().iter().enumerate() {
            let [a, b, c, d] = doors.map(u32::cast_signed);
            let _ = write!(text, "{id}\n{a}\n{b}\n{c}\n{d}\n");
        }
        text
    }
}
