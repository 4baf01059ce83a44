//! Breadth-first search of a prison, where every move costs 1.

use super::Optimum;
use crate::maze::prison::Prison;
use crate::maze::{Label, Labels, NOWHERE, Place};

/// How many blocks' doors are fetched at once, so that the cache misses overlap.
const BATCH: usize = 64;

pub(super) fn search(prison: &Prison) -> Optimum {
    let mut labels = crate::sandbox::filled_table(u32::UNREACHED, prison.size());
    let mut queue = Queue { order: vec![0; prison.size() + 1], reached: 1, seen: vec![0; prison.size().div_ceil(64)] };
    let (mut layer, mut depth, mut fetched) = (0..1, 0, Vec::with_capacity(BATCH));
    (labels[0], queue.seen[0]) = (0, 1);
    while !layer.is_empty() && labels[prison.exit() as usize] == u32::UNREACHED {
        for first in layer.clone().step_by(BATCH) {
            fetched.clear();
            fetched.extend(
                queue.order[first..layer.end.min(first + BATCH)]
                    .iter()
                    .map(|block| (*block, prison.doors()[*block as usize])),
            );
            for (block, doors) in &fetched {
                doors.iter().for_each(|door| queue.enter(*door));
                prison.is_two_way().then(|| prison.sources(*block).iter().for_each(|source| queue.enter(*source)));
            }
        }
        (layer, depth) = (layer.end..queue.reached, depth + 1);
        queue.order[layer.clone()].iter().for_each(|block| labels[*block as usize] = depth);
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
    let is_wide = order.len() / 8 > labels[prison.exit() as usize] as usize;
    let mut earlier = order.iter().rev().copied();
    let mut path = vec![prison.exit()];
    while let Some(&here) = path.last().filter(|here| **here != 0) {
        let label = Some(labels[here as usize]).filter(|label| *label != u32::UNREACHED)?;
        let leads_here = |from: &Place| labels[*from as usize] == label - 1 && prison.leads(*from, here);
        let behind = || prison.doors()[here as usize].into_iter().filter(|door| *door != NOWHERE).find(leads_here);
        path.push(is_wide.then(behind).flatten().or_else(|| earlier.find(leads_here))?);
    }
    path.reverse();
    Some(path)
}
