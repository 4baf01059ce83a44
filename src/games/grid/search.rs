//! Dijkstra's search over a whole board.

use super::board::Board;
use crate::games::common::Optimum;
use crate::graph::{Buckets, Labels, Place};

pub(super) fn unreached_labels(board: &Board) -> Labels {
    let dearest =
        board.terrain.symbols().iter().map(|symbol| u128::from(symbol.cost)).max().unwrap_or(1);
    let longest = (board.terrain.size() as u128 + 2) * dearest * u128::from(board.ticks[1]);
    Labels::unreached(board.terrain.size(), longest < u32::MAX.into())
}

/// Finds a nearest of the targets, which are in order.
///
/// Labels are queued by their whole moves. No move is shorter than that, so all in one bucket are final.
pub(super) fn nearest_first(board: &Board, start: Place, targets: &[Place]) -> Optimum {
    let dearest =
        board.terrain.symbols().iter().map(|symbol| symbol.cost as usize).max().unwrap_or(1);
    let (mut labels, mut queue) =
        (unreached_labels(board), Buckets::new(2 * dearest, board.terrain.size()));
    let (mut batch, mut now, mut steps, unit) = (vec![start], Some(0), 0, board.unit());
    labels.improve(start, 0);
    while let Some(time) = now {
        batch.retain(|place| labels.get(*place).is_some_and(|label| label >= time * unit));
        let reached = batch.iter().filter(|place| targets.binary_search(place).is_ok());
        if let Some(&target) = reached.min_by_key(|target| (labels.get(**target), **target)) {
            return Optimum {
                path: Some(read_back(board, target, |place| labels.get(place))),
                labels,
                steps,
            };
        }
        for &from in &batch {
            relax(board, from, &mut labels, &mut queue);
        }
        steps += batch.len() as u64;
        now = queue.take_next(&mut batch);
    }
    Optimum { path: None, labels, steps }
}

#[inline]
fn relax(board: &Board, from: Place, labels: &mut Labels, queue: &mut Buckets) {
    let (here, unit) = (labels.get(from).unwrap_or_default(), board.unit());
    board.for_each_move(from, |to, ticks| {
        let before = labels.get(to);
        if labels.improve(to, here + ticks) {
            let time = if unit == 1 { here + ticks } else { (here + ticks) / unit };
            if before.is_none_or(|before| before >= (time + 1) * unit) {
                queue.push(time, to);
            }
        }
    });
}

/// The path to a place, read off the labels.
pub(super) fn read_back(
    board: &Board,
    end: Place,
    label: impl Fn(Place) -> Option<u64>,
) -> Vec<Place> {
    let before = |here: &Place| {
        let mut found = None;
        board.for_each_arrival(*here, |from, ticks| {
            if found.is_none() && label(from).map(|length| length + ticks) == label(*here) {
                found = Some(from);
            }
        });
        found
    };
    let mut path: Vec<Place> = std::iter::successors(Some(end), before).collect();
    path.reverse();
    path
}
