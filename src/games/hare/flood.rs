//! Dijkstra's algorithm on a grid, over a bucket queue. Each cell is queued once.

use super::grid::{Climbs, Grid};
use crate::games::common::Graph;
use crate::graph::{Buckets, Label, Place};

pub(super) fn search<L: Label>(grid: &Grid, labels: &mut [L], climbs: &mut Climbs) -> u64 {
    let mut queue = Buckets::new(grid.longest_wait as usize + 1, grid.size());
    let (mut leaving, mut entering, mut steps) = (vec![grid.start()], Vec::new(), 0);
    labels[grid.start() as usize] = L::ZERO;
    let mut now = Some(0);
    while let Some(time) = now.filter(|_| labels[grid.target() as usize] == L::UNREACHED) {
        steps += leaving.len() as u64;
        let entered = enter_from(&leaving, L::of(time + 1), grid, labels, climbs, &mut entering);
        for place in &entering[..entered] {
            queue.push(time + 1 + u64::from(grid.wait(*place)), *place);
        }
        now = queue.take_next(&mut leaving);
    }
    steps
}

/// Labels the new cells that `leaving` leads to, lists them in `entering`, and counts them.
///
/// Whether a neighbour is new is a coin toss, so the loop stores first and counts afterwards
/// instead of branching.
#[inline]
fn enter_from<L: Label>(
    leaving: &[Place],
    label: L,
    grid: &Grid,
    labels: &mut [L],
    climbs: &mut Climbs,
    entering: &mut Vec<Place>,
) -> usize {
    entering.resize(entering.len().max(5 * leaving.len()), 0);
    let (allowed, mut count) = (grid.allowed(), 0);
    let mut enter = |to: Place| {
        let old = labels[to as usize];
        labels[to as usize] = old.min(label);
        entering[count] = to;
        count += usize::from(old == L::UNREACHED);
        old == L::UNREACHED
    };
    for &here in leaving {
        let open = grid.open(here) & allowed;
        for (index, beside) in grid.beside(here).into_iter().enumerate() {
            enter(std::hint::select_unpredictable(open >> index & 1 == 1, beside, here));
        }
        if let Some(landing) = grid.landing(here)
            && enter(landing)
        {
            climbs.push((here, landing));
        }
    }
    count
}
