//! Breadth-first search of a network, where every move costs 1, and the check of its labels.

use std::hint::select_unpredictable;

use crate::maze::model::network::fetch;
use crate::maze::solve::labels::{ceiling, leave_room};
use crate::maze::{Label, Labels, NOWHERE, Network, Optimum, Place, Slots, Tuned};
use crate::sandbox::filled_table;

/// How many blocks' doors are fetched at once, so that the cache misses overlap.
const BATCH: usize = 64;

impl Tuned for Network {
    fn optimum(&self) -> Option<Optimum> {
        Some(search(self))
    }

    fn labels_hold(&self, labels: &Labels, bound: u64) -> Option<bool> {
        let Labels::Narrow(labels) = labels else { return None };
        let bound = bound.try_into().unwrap_or(u32::MAX);
        Some(
            labels.len() == self.size() && leave_room(labels, 0) && doors_hold(self, labels, bound),
        )
    }
}

fn search(network: &Network) -> Optimum {
    let mut labels = filled_table(u32::UNREACHED, network.size());
    let mut queue = Queue {
        order: filled_table(0, network.size() + 1),
        reached: 1,
        seen: vec![0; network.size().div_ceil(64)],
    };
    let mut layer = 0..1;
    let mut depth = 0;
    let mut fetched = Vec::with_capacity(BATCH);
    labels[0] = 0;
    queue.seen[0] = 1;
    while !layer.is_empty() && labels[network.target() as usize] == u32::UNREACHED {
        for first in layer.clone().step_by(BATCH) {
            fetched.clear();
            fetched.extend(
                queue.order[first..layer.end.min(first + BATCH)]
                    .iter()
                    .map(|block| (*block, network.doors[*block as usize])),
            );
            for (block, doors) in &fetched {
                queue.leave(network, *block, doors);
            }
        }
        layer = layer.end..queue.reached;
        depth += 1;
        for block in &queue.order[layer.clone()] {
            labels[*block as usize] = depth;
        }
    }
    let path = read_back(network, &labels, &queue.order[..layer.start]);
    Optimum { path, labels: Labels::Narrow(labels), omits_waits: false, steps: layer.start as u64 }
}

struct Queue {
    /// Every block that is reached, in order. One spare slot takes the stores that do not count.
    order: Vec<Place>,
    reached: usize,
    /// A bit for each block: unlike the labels, these stay in the cache.
    seen: Vec<u64>,
}

impl Queue {
    #[inline]
    fn leave(&mut self, network: &Network, block: Place, doors: &Slots) {
        doors.iter().for_each(|door| self.enter(*door));
        if network.options.two_way {
            network.sources(block).iter().for_each(|source| self.enter(*source));
        }
    }

    /// An unused door is taken as one to block 0, which is never new.
    #[inline]
    fn enter(&mut self, door: Place) {
        let to = select_unpredictable(door == NOWHERE, 0, door);
        let word = &mut self.seen[to as usize / 64];
        let bit = 1 << (to % 64);
        self.order[self.reached] = to;
        self.reached += usize::from(*word & bit == 0);
        *word |= bit;
    }
}

/// Each block was reached from one that stands earlier in `order`, so one backward pass is enough.
fn read_back(network: &Network, labels: &[u32], order: &[Place]) -> Option<Vec<Place>> {
    // Most doors have a door back. Following it saves the pass, unless the layers are narrow
    // anyway.
    let is_wide = order.len() / 8 > labels[network.target() as usize] as usize;
    let mut earlier = order.rchunks(BATCH).flat_map(|batch| {
        if !is_wide {
            fetch(labels, batch.iter().copied());
            fetch(&network.doors, batch.iter().copied());
        }
        batch.iter().rev().copied()
    });
    let mut path = vec![network.target()];
    while let Some(&here) = path.last().filter(|here| **here != 0) {
        let label = Some(labels[here as usize]).filter(|label| *label != u32::UNREACHED)?;
        let leads_here = |from: &Place| {
            labels[*from as usize] == label - 1
                && (network.lists(*from, here)
                    || network.options.two_way && network.lists(here, *from))
        };
        let behind = || {
            network.doors[here as usize]
                .into_iter()
                .filter(|door| *door != NOWHERE)
                .find(leads_here)
        };
        path.push(is_wide.then(behind).flatten().or_else(|| earlier.find(leads_here))?);
    }
    path.reverse();
    Some(path)
}

/// A batch of labels is fetched before any is compared, so that the cache misses overlap.
fn doors_hold(network: &Network, labels: &[u32], bound: u32) -> bool {
    let two_way = network.options.two_way;
    let label_behind = |door: Place| labels[(door as usize).min(labels.len() - 1)];
    let mut holds = true;
    let mut fetched = Vec::new();
    for (blocks, own) in network.doors.chunks(4 * BATCH).zip(labels.chunks(4 * BATCH)) {
        fetched.clear();
        fetched.extend(blocks.as_flattened().iter().copied().map(label_behind));
        for ((doors, behind), &here) in blocks.iter().zip(fetched.as_chunks::<4>().0).zip(own) {
            for (&door, &there) in doors.iter().zip(behind) {
                let holds_onward = there <= ceiling(here, 0, bound);
                let holds_back = here <= ceiling(there, 0, bound);
                holds &= (door == NOWHERE) | (holds_onward & (!two_way | holds_back));
            }
        }
    }
    holds
}
