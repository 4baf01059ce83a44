//! A prison in memory: its cell blocks, with four doors each.

use std::fmt::Write;
use std::sync::{Arc, OnceLock};

use crate::games::common::{AnyLayout, Features, Graph, Layout, RuleOptions, Rules};
use crate::graph::{Labels, NOWHERE, Neighbours, Place, Spot};

pub(crate) const MAX_BLOCKS: usize = 25_000_000;

pub(super) const ONE_WAY_DOORS: Features = Features::bit(0);
/// Some door is listed after a `-1`.
pub(super) const LATE_DOORS: Features = Features::bit(1);

/// A block's doors in the order of the file. An unused one is `NOWHERE`.
pub(super) type Doors = [Place; 4];

#[derive(Debug)]
pub(super) struct Prison {
    shared: Arc<Shared>,
    pub(super) options: RuleOptions,
    /// The fewest moves from the start to each block, once a picture has needed them.
    pub(super) layers: OnceLock<Vec<u32>>,
}

#[derive(Debug, Default)]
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
    pub(super) fn doors(&self) -> &[Doors] {
        &self.shared.doors
    }

    /// Every used door, as the block that lists it and the block listed.
    pub(super) fn links(&self) -> impl Iterator<Item = (Place, Place)> {
        let of_block = |(from, doors): (Place, &Doors)| doors.map(|to| (from, to));
        (0..).zip(self.doors()).flat_map(of_block).filter(|(_, to)| *to != NOWHERE)
    }

    pub(super) fn lists(&self, from: Place, to: Place) -> bool {
        self.doors()[from as usize].contains(&to)
    }

    /// Whether a door can be taken from one block to the other.
    pub(super) fn leads(&self, from: Place, to: Place) -> bool {
        self.lists(from, to) || self.options.two_way && self.lists(to, from)
    }

    /// Doors with no door back.
    pub(super) fn one_way_doors(&self) -> impl Iterator<Item = (Place, Place)> {
        self.links().filter(|(from, to)| !self.options.two_way && !self.lists(*to, *from))
    }

    /// The blocks that list `to`.
    pub(super) fn sources(&self, to: Place) -> &[Place] {
        let incoming = self.shared.incoming.get_or_init(|| self.find_incoming());
        &incoming.sources
            [incoming.starts[to as usize] as usize..incoming.starts[to as usize + 1] as usize]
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

impl Graph for Prison {
    #[inline]
    fn size(&self) -> usize {
        self.doors().len()
    }

    fn start(&self) -> Place {
        0
    }

    #[inline]
    fn target(&self) -> Place {
        self.size() as Place - 1
    }

    fn spot(&self, place: Place) -> Spot {
        Spot { row: place as i32, column: 0 }
    }

    fn place(&self, spot: Spot) -> Option<Place> {
        Place::try_from(spot.row).ok().filter(|id| *id <= self.target())
    }

    /// The block's own doors, and under `two_way` those that can be taken backwards.
    fn exits(&self, from: Place) -> Neighbours<'_> {
        if from == self.target() {
            return Neighbours::none();
        }
        Neighbours::of(
            self.doors()[from as usize],
            if self.options.two_way { self.sources(from) } else { &[] },
        )
    }

    fn cost(&self, _: Place, _: Place) -> u64 {
        1
    }

    fn unit(&self) -> u64 {
        1
    }

    fn wait(&self, _: Place) -> u32 {
        0
    }

    fn entrances(&self, to: Place) -> (Neighbours<'_>, &[Place]) {
        (Neighbours::of(self.doors()[to as usize], &[]), self.sources(to))
    }

    fn jumps(&self) -> Vec<(Place, Place)> {
        Vec::new()
    }

    fn estimate(&self, from: Place) -> u64 {
        let longest =
            || self.links().map(|(from, to)| from.abs_diff(to)).max().unwrap_or(1).max(1).into();
        u64::from(from.abs_diff(self.target()))
            .div_ceil(*self.shared.longest_move.get_or_init(longest))
    }

    fn may_have_cycles(&self) -> bool {
        true
    }

    fn unreached_labels(&self) -> Labels {
        Labels::unreached(self.size(), true)
    }
}

impl Layout for Prison {
    fn to_text(&self) -> String {
        let mut text = format!("{}\n", self.size());
        for (id, doors) in self.doors().iter().enumerate() {
            let [a, b, c, d] = doors.map(u32::cast_signed);
            let _ = write!(text, "{id}\n{a}\n{b}\n{c}\n{d}\n");
        }
        text
    }

    fn dimensions(&self) -> Vec<usize> {
        vec![self.size()]
    }

    fn features(&self) -> Features {
        let has_late_door =
            |doors: &Doors| doors.windows(2).any(|pair| pair[0] == NOWHERE && pair[1] != NOWHERE);
        ONE_WAY_DOORS.when(self.one_way_doors().next().is_some())
            | LATE_DOORS.when(self.doors().iter().any(has_late_door))
    }

    fn reading(&self) -> Option<String> {
        None
    }

    fn rules(&self) -> Option<Rules> {
        None
    }

    fn options(&self) -> RuleOptions {
        RuleOptions { rules: Rules::Auto, ..self.options }
    }

    fn with_options(&self, options: RuleOptions) -> AnyLayout {
        Arc::new(Self { shared: Arc::clone(&self.shared), options, layers: OnceLock::new() })
    }

    fn wider_rules(&self) -> Option<AnyLayout> {
        None
    }
}

/// There must be at least one block, and every door must be in range or `NOWHERE`.
pub(super) fn prison(doors: Vec<Doors>, options: RuleOptions) -> AnyLayout {
    Arc::new(Prison {
        shared: Arc::new(Shared { doors, ..Shared::default() }),
        options,
        layers: OnceLock::new(),
    })
}
