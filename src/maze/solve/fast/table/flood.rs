//! Dijkstra's algorithm on a table, over a bucket queue. Each cell is queued once.

use super::Climbs;
use crate::maze::{Buckets, Label, Place, Table};

pub(super) fn search<L: Label>(table: &Table, labels: &mut [L], climbs: &mut Climbs) -> u64 {
    let mut queue = Buckets::new(table.longest_wait as usize + 1, table.size());
    let mut leaving = vec![table.start];
    let mut entering = Vec::new();
    let mut steps = 0;
    labels[table.start as usize] = L::ZERO;
    let mut now = Some(0);
    while let Some(time) = now
        && labels[table.target as usize] == L::UNREACHED
    {
        steps += leaving.len() as u64;
        let entered = enter_from(&leaving, L::of(time + 1), table, labels, climbs, &mut entering);
        for place in &entering[..entered] {
            queue.push(time + 1 + u64::from(table.wait(*place)), *place);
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
    table: &Table,
    labels: &mut [L],
    climbs: &mut Climbs,
    entering: &mut Vec<Place>,
) -> usize {
    entering.resize(entering.len().max(5 * leaving.len()), 0);
    let mut count = 0;
    let mut enter = |to: Place| {
        let old = labels[to as usize];
        labels[to as usize] = old.min(label);
        entering[count] = to;
        count += usize::from(old == L::UNREACHED);
        old == L::UNREACHED
    };
    for &here in leaving {
        let open = table.open(here);
        for (index, beside) in table.beside(here).into_iter().enumerate() {
            enter(std::hint::select_unpredictable(open >> index & 1 == 1, beside, here));
        }
        if let Some(landing) = table.landing(here)
            && enter(landing)
        {
            climbs.push((here, landing));
        }
    }
    count
}
