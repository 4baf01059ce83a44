//! The best order of a few targets, by the shortest way to each set of them and last one among it.
//! A way is dropped once it cannot beat a tour that is known.

use super::{Legs, bound};

struct Ways<'a> {
    legs: &'a Legs,
    targets: usize,
    /// By set and last target. 0 is "not reached", so that untouched memory costs nothing.
    lengths: Vec<u64>,
    is_reached: Vec<bool>,
}

/// `known` is some order of the stops. The lengths are checked afterwards, as labels are.
pub(super) fn shortest(legs: &Legs, known: Vec<usize>) -> Result<Vec<usize>, String> {
    let targets = legs.count() - 1;
    let all = (1 << targets) - 1;
    let mut ways = Ways {
        legs,
        targets,
        lengths: vec![0; targets << targets],
        is_reached: vec![false; all + 1],
    };
    let reached = ways.search(legs.length(&known));
    let order = if ways.is_reached[all] { ways.read_back(all) } else { known };
    let holds = ways.hold(&reached, legs.length(&order));
    if holds { Ok(order) } else { Err("a leg undercuts the lengths of a tour".to_owned()) }
}

impl Ways<'_> {
    /// Fills in the ways that may stay under the `limit`, and returns their sets.
    fn search(&mut self, limit: u64) -> Vec<usize> {
        let mut onward = Vec::new();
        self.is_reached[0] = true;
        // As a queue, this has each set after all of the smaller ones.
        let mut reached = vec![0];
        let mut done = 0;
        while let Some(&set) = reached.get(done) {
            done += 1;
            self.onward(set, limit, &mut onward);
            for &(next, length) in &onward {
                let wider = set | 1 << next;
                if !std::mem::replace(&mut self.is_reached[wider], true) {
                    reached.push(wider);
                }
                self.lengths[wider * self.targets + next] = length;
            }
        }
        reached
    }

    /// Whether no leg undercuts the lengths, so that no tour is shorter than `least`.
    fn hold(&self, reached: &[usize], least: u64) -> bool {
        let all = self.is_reached.len() - 1;
        let mut onward = Vec::new();
        let mut holds = self.ends(all).all(|(_, length)| length >= least);
        for &set in reached {
            self.onward(set, least, &mut onward);
            for &(next, length) in &onward {
                let wider = set | 1 << next;
                holds &= self.is_reached[wider]
                    && (1..=length).contains(&self.lengths[wider * self.targets + next]);
            }
        }
        holds
    }

    /// The stops at which ways through a set end, each with its length.
    fn ends(&self, set: usize) -> impl Iterator<Item = (usize, u64)> {
        let lengths = self.lengths[set * self.targets..][..self.targets].iter().copied();
        (1..).zip(lengths).filter(|(_, length)| *length > 0).chain((set == 0).then_some((0, 0)))
    }

    /// Replaces `onward` with each next target after which a tour could still be under the `limit`.
    #[inline]
    fn onward(&self, set: usize, limit: u64, onward: &mut Vec<(usize, u64)>) {
        onward.clear();
        let left = || (0..self.targets).filter(|target| set >> target & 1 == 0);
        let weight = |a: usize, b: usize| bound::either_way(self.legs, a + 1, b + 1);
        let rest = bound::tree(left(), weight, |_, _| {}) as u64;
        onward.extend(left().map(|next| (next, u64::MAX)));
        for (last, length) in self.ends(set) {
            for (next, least) in onward.iter_mut() {
                *least = (*least).min(length + self.legs.at(last, *next + 1));
            }
        }
        onward.retain(|(_, length)| length.saturating_add(rest) < limit);
    }

    fn read_back(&self, mut set: usize) -> Vec<usize> {
        let mut order = Vec::new();
        let mut next = self.legs.count();
        while next != 0
            && let Some((last, _)) =
                self.ends(set).min_by_key(|(last, length)| length + self.legs.at(*last, next))
        {
            order.insert(0, last);
            set &= !(1 << last >> 1);
            next = last;
        }
        order
    }
}
