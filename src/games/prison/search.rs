//! Breadth-first search of a prison, where every move costs 1, and the check of its labels.

use std::hint::select_unpredictable;

use super::blocks::Prison;
use crate::games::common::{Graph, Optimum, Search};
use crate::graph::{Label, Labels, NOWHERE, Place, ceiling, leave_room};

/// How many blocks' doors are fetched at once, so that the cache misses overlap.
const BATCH: usize = 64;

impl Search for Prison {
    fn optimum(&self) -> Optimum {
        search(self)
    }

    fn nearest_first(&self) -> Optimum {
        search(self)
    }

    fn labels_hold(&self, labels: &Labels, bound: u64) -> bool {
        let Labels::Narrow(labels) = labels else { return false };
        labels.len() == self.size()
            && leave_room(labels, 0)
            && doors_hold(self, labels, bound.try_into().unwrap_or(u32::MAX))
    }
}

fn search(prison: &Prison) -> Optimum {
    let mut labels = crate::sandbox::filled_table(u32::UNREACHED, prison.size());
    let mut queue = Queue {
        order: vec![0; prison.size() + 1],
        reached: 1,
        seen: vec![0; prison.size().div_ceil(64)],
    };
    let (mut layer, mut depth, mut fetched) = (0..1, 0, Vec::with_capacity(BATCH));
    (labels[0], queue.seen[0]) = (0, 1);
    while !layer.is_empty() && labels[prison.target() as usize] == u32::UNREACHED {
        for first in layer.clone().step_by(BATCH) {
            fetched.clear();
            fetched.extend(
                queue.order[first..layer.end.min(first + BATCH)]
                    .iter()
                    .map(|block| (*block, prison.doors()[*block as usize])),
            );
            for (block, doors) in &fetched {
                let sources = if prison.options.two_way { prison.sources(*block) } else { &[] };
                for door in doors {
                    queue.enter(*door);
                }
                for source in sources {
                    queue.enter(*source);
                }
            }
        }
        (layer, depth) = (layer.end..queue.reached, depth + 1);
        for block in &queue.order[layer.clone()] {
            labels[*block as usize] = depth;
        }
    }
    let path = read_back(prison, &labels, &queue.order[..layer.start]);
    Optimum { path, labels: Labels::Narrow(labels), steps: layer.start as u64 }
}

struct Queue {
    /// Every block that is reached, in order. One spare slot takes the stores that do not count.
    order: Vec<Place>,
    reached: usize,
    /// A bit for each block: unlike the labels, these stay in the cache.
    seen: Vec<u64>,
}

impl Queue {
    /// An unused door is taken as one to block 0, which is never new.
    #[inline]
    fn enter(&mut self, door: Place) {
        let to = std::hint::select_unpredictable(door == NOWHERE, 0, door);
        let (word, bit) = (&mut self.seen[to as usize / 64], 1 << (to % 64));
        self.order[self.reached] = to;
        self.reached += usize::from(*word & bit == 0);
        *word |= bit;
    }
}

/// Each block was reached from one that stands earlier in `order`, so one backward pass is enough.
fn read_back(prison: &Prison, labels: &[u32], order: &[Place]) -> Option<Vec<Place>> {
    // Most doors have a door back. Following it saves the pass, unless the layers are narrow anyway.
    let is_wide = order.len() / 8 > labels[prison.target() as usize] as usize;
    let mut earlier = order.iter().rev().copied();
    let mut path = vec![prison.target()];
    while let Some(&here) = path.last().filter(|here| **here != 0) {
        let label = Some(labels[here as usize]).filter(|label| *label != u32::UNREACHED)?;
        let leads_here =
            |from: &Place| labels[*from as usize] == label - 1 && prison.leads(*from, here);
        let behind = || {
            prison.doors()[here as usize]
                .into_iter()
                .filter(|door| *door != NOWHERE)
                .find(leads_here)
        };
        path.push(is_wide.then(behind).flatten().or_else(|| earlier.find(leads_here))?);
    }
    path.reverse();
    Some(path)
}

fn doors_hold(prison: &Prison, labels: &[u32], bound: u32) -> bool {
    let mut holds = true;
    for (id, (doors, &here)) in prison.doors().iter().zip(labels).enumerate() {
        for door in doors {
            // An unused door stands for the block itself, which can undercut nothing.
            let there =
                labels[select_unpredictable((*door as usize) < labels.len(), *door as usize, id)];
            holds &= (there <= ceiling(here, 0, bound))
                & (!prison.options.two_way | (here <= ceiling(there, 0, bound)));
        }
    }
    holds
}
