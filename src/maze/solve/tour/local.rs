//! Shortens a tour by turning stretches round and moving short ones elsewhere. When nothing helps
//! any more, it swaps two stretches at random and tries again from there.

use std::ops::Range;

use super::Legs;
use crate::random::Random;

/// About so many changes are weighed in all, so that a large tour takes no longer than a second.
const EFFORT: usize = 12_000_000;

pub(super) fn improve(legs: &Legs, mut best: Vec<usize>, most_swaps: usize) -> Vec<usize> {
    let count = best.len();
    // A last stop that is 0 away from all others lets the tour end anywhere.
    best.push(count);
    descend(legs, &mut best);
    let mut random = Random::new(1, "tour");
    for _ in 0..most_swaps.min(EFFORT / (count * count)) {
        let first = random.between(1, count - 1);
        let end = random.between(first + 1, count.min(first + 50));
        let mut order = best.clone();
        order[first..end].rotate_left(random.below(end - first));
        descend(legs, &mut order);
        if legs.length(&order) <= legs.length(&best) {
            best = order;
        }
    }
    best.pop();
    best
}

fn descend(legs: &Legs, order: &mut [usize]) {
    let mut has_changed = true;
    while std::mem::take(&mut has_changed) {
        for first in 1..order.len() - 1 {
            has_changed |= turn_round(legs, order, first)
                || (1..=3).any(|size| shift(legs, order, first..first + size));
        }
    }
}

/// Turns the first stretch round that begins here and is shorter so. A leg may be longer one way.
fn turn_round(legs: &Legs, order: &mut [usize], first: usize) -> bool {
    let leg = |from: usize, to: usize| i128::from(legs.at(order[from], order[to]));
    let mut inside = 0;
    let last = (first + 1..order.len() - 1).find(|&last| {
        inside += leg(last, last - 1) - leg(last - 1, last);
        inside + leg(first - 1, last) + leg(first, last + 1)
            < leg(first - 1, first) + leg(last, last + 1)
    });
    last.inspect(|last| order[first..=*last].reverse()).is_some()
}

/// Moves a stretch to the first place where that is shorter.
fn shift(legs: &Legs, order: &mut [usize], Range { start, end }: Range<usize>) -> bool {
    if end >= order.len() {
        return false;
    }
    let leg = |from: usize, to: usize| i128::from(legs.at(order[from], order[to]));
    let saved = leg(start - 1, start) + leg(end - 1, end) - leg(start - 1, end);
    let mut gaps = (1..start).chain(end + 1..order.len());
    match gaps.find(|&gap| leg(gap - 1, start) + leg(end - 1, gap) - leg(gap - 1, gap) < saved) {
        Some(gap) if gap < start => order[gap..end].rotate_right(end - start),
        Some(gap) => order[start..gap].rotate_left(end - start),
        None => return false,
    }
    true
}
