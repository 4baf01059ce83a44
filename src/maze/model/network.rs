//! Places that have only an id, and four doors each.

use std::sync::{Arc, OnceLock};

use crate::maze::{NOWHERE, Place, RuleOptions, Rules};

pub(crate) const MAX_BLOCKS: usize = 25_000_000;

/// A block's doors in the order of the file. An unused one is `NOWHERE`.
pub(crate) type Slots = [Place; 4];

/// Paths lead from the first block to the last. Copies share their doors.
#[derive(Clone)]
pub(crate) struct Network {
    pub(crate) doors: Arc<Vec<Slots>>,
    pub(crate) options: RuleOptions,
    incoming: Arc<OnceLock<Incoming>>,
    /// The fewest moves from the start to each block, once a picture has needed them.
    pub(crate) layers: OnceLock<Vec<u32>>,
}

/// Brings some blocks' entries into the processor's cache. These misses overlap, and those of a
/// loop that branches on each entry do not.
pub(crate) fn fetch<T: Copy>(table: &[T], blocks: impl Iterator<Item = Place>) {
    for block in blocks {
        std::hint::black_box(table.get(block as usize).copied());
    }
}

/// For each block, the blocks that have a door to it.
struct Incoming {
    starts: Vec<u32>,
    sources: Vec<Place>,
}

impl Network {
    /// There must be at least one block, and every door must be in range or `NOWHERE`.
    pub(crate) fn new(doors: impl Into<Arc<Vec<Slots>>>, options: &RuleOptions) -> Self {
        let options = RuleOptions {
            rules: Rules::Auto,
            keys: Arc::default(),
            graph: Arc::default(),
            ..*options
        };
        Self { doors: doors.into(), options, incoming: Arc::default(), layers: OnceLock::new() }
    }

    pub(crate) fn size(&self) -> usize {
        self.doors.len()
    }

    pub(crate) fn target(&self) -> Place {
        self.size() as Place - 1
    }

    /// Every used door, as the block that lists it and the block listed.
    pub(crate) fn links(&self) -> impl Iterator<Item = (Place, Place)> {
        let of_block = |(from, doors): (Place, &Slots)| doors.map(|to| (from, to));
        (0..).zip(&*self.doors).flat_map(of_block).filter(|(_, to)| *to != NOWHERE)
    }

    pub(crate) fn lists(&self, from: Place, to: Place) -> bool {
        self.doors[from as usize].contains(&to)
    }

    /// Doors with no door back.
    pub(crate) fn one_way_doors(&self) -> impl Iterator<Item = (Place, Place)> {
        self.links().filter(|(from, to)| !self.options.two_way && !self.lists(*to, *from))
    }

    /// The blocks that list `to`.
    pub(crate) fn sources(&self, to: Place) -> &[Place] {
        let Incoming { starts, sources } = self.incoming.get_or_init(|| self.find_incoming());
        &sources[starts[to as usize] as usize..starts[to as usize + 1] as usize]
    }

    fn find_incoming(&self) -> Incoming {
        let mut starts = vec![0; self.size() + 2];
        for (_, to) in self.links() {
            starts[to as usize + 2] += 1;
        }
        for at in 1..starts.len() {
            starts[at] += starts[at - 1];
        }
        let mut sources = vec![NOWHERE; starts[self.size() + 1] as usize];
        for (from, to) in self.links() {
            sources[starts[to as usize + 1] as usize] = from;
            starts[to as usize + 1] += 1;
        }
        Incoming { starts, sources }
    }
}
