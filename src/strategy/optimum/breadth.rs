//! Breadth-first search of a prison, where every move costs 1.

use super::Optimum;
use crate::maze::prison::Prison;
use crate::maze::{Label, Labels, NOWHERE, Place};

pub(super) fn search(prison: &Prison) -> Optimum {
    let mut labels = vec![u32::UNREACHED; prison.size()];
    // Every block that is reached, in order. One spare slot takes the stores that do not count.
    let mut order = vec![0; prison.size() + 1];
    let (mut done, mut reached) = (0, 1);
    labels[0] = 0;
    while done < reached && labels[prison.exit() as usize] == u32::UNREACHED {
        let here = order[done];
        let label = labels[here as usize] + 1;
        let mut enter = |door: Place| {
            let to = std::hint::select_unpredictable(door == NOWHERE, here, door);
            let old = labels[to as usize];
            labels[to as usize] = old.min(label);
            order[reached] = to;
            reached += usize::from(old == u32::UNREACHED);
        };
        prison.doors()[here as usize].into_iter().for_each(&mut enter);
        if prison.is_two_way() {
            prison.sources(here).iter().copied().for_each(enter);
        }
        done += 1;
    }
    let path = read_back(prison, &labels, &order[..done]);
    Optimum { path, labels: Labels::Narrow(labels), steps: done as u64 }
}

/// Each block was reached from one that stands earlier in `order`, so one backward pass is enough.
fn read_back(prison: &Prison, labels: &[u32], order: &[Place]) -> Option<Vec<Place>> {
    let mut earlier = order.iter().rev().copied();
    let mut path = vec![prison.exit()];
    while let Some(&here) = path.last().filter(|here| **here != 0) {
        let label = Some(labels[here as usize]).filter(|label| *label != u32::UNREACHED)?;
        let leads_here = |from: &Place| labels[*from as usize] == label - 1 && prison.leads(*from, here);
        // Most doors have a door back, which saves the pass.
        let behind = prison.doors()[here as usize].into_iter().filter(|door| *door != NOWHERE).find(leads_here);
        path.push(behind.or_else(|| earlier.find(leads_here))?);
    }
    path.reverse();
    Some(path)
}
