//! The shortest way to visit every target.
//!
//! Searches by the rules give the length of the leg between any two stops, and their labels are
//! checked as any others are. What is left is to put the stops in order.

mod bound;
mod exact;
mod local;

use std::cmp::Reverse;
use std::collections::HashSet;
use std::sync::OnceLock;

use super::proof::steps_hold;
use crate::maze::{Place, RuleSet};

/// Up to so many targets, the optimum is always proven.
pub(super) const MOST_EXACT: usize = 20;
pub(crate) const MOST_TARGETS: usize = 1000;
/// Each target takes a search of the whole maze.
pub(crate) const MOST_SEARCHED: usize = 50_000_000;
/// The length of a leg that cannot be walked. No tour is as long.
const NO_WAY: u64 = 1 << 60;

pub(crate) struct Tour {
    /// Those of one leg, under which any target ends a path.
    pub(crate) rules: RuleSet,
    legs: OnceLock<Legs>,
}

/// Stop 0 is the start, and the targets follow in order.
struct Legs {
    stops: Vec<Place>,
    /// Row by row, from each stop to each. The last of a row is 0, for ending there.
    ticks: Vec<u64>,
    are_proven: bool,
}

impl Legs {
    fn measure(rules: &RuleSet) -> Self {
        let stops = [&[rules.start()], &rules.targets()[..]].concat();
        let mut legs = Self { stops, ticks: Vec::new(), are_proven: true };
        for &from in &legs.stops {
            let endless = rules.between(from, &[]);
            let found = endless.search();
            legs.are_proven &=
                found.labels.get(from) == Some(0) && steps_hold(&endless, &found, u64::MAX);
            legs.ticks.extend(legs.stops.iter().map(|to| found.labels.get(*to).unwrap_or(NO_WAY)));
            legs.ticks.push(0);
        }
        legs
    }

    fn count(&self) -> usize {
        self.stops.len()
    }

    #[inline]
    fn at(&self, from: usize, to: usize) -> u64 {
        self.ticks[from * (self.count() + 1) + to]
    }

    fn length(&self, order: &[usize]) -> u64 {
        order.windows(2).fold(0, |sum, leg| self.at(leg[0], leg[1]).saturating_add(sum))
    }

    /// `None` only if there is no tour at all: one must first visit the stops that reach most
    /// others.
    fn nearest_first(&self) -> Option<Vec<usize>> {
        let all = || 1..self.count();
        let reach: Vec<usize> = (0..self.count())
            .map(|from| all().filter(|to| self.at(from, *to) < NO_WAY).count())
            .collect();
        let mut left: Vec<usize> = all().collect();
        let mut order = vec![0];
        while let Some(&here) = order.last()
            && let Some(next) =
                left.iter().copied().min_by_key(|to| (Reverse(reach[*to]), self.at(here, *to)))
        {
            left.retain(|stop| *stop != next);
            order.push(next);
        }
        (self.length(&order) < NO_WAY).then_some(order)
    }
}

impl Tour {
    pub(crate) fn new(rules: RuleSet) -> Self {
        Self { rules, legs: OnceLock::new() }
    }

    fn legs(&self) -> &Legs {
        self.legs.get_or_init(|| Legs::measure(&self.rules))
    }

    /// The stops in order, always with the nearest one next. `None` if there is no tour.
    pub(crate) fn nearest_first(&self) -> Option<Vec<usize>> {
        self.legs().nearest_first()
    }

    /// That order after a local search.
    pub(crate) fn improved(&self) -> Option<Vec<usize>> {
        Some(local::improve(self.legs(), self.nearest_first()?, 300))
    }

    /// Joins the stops by the paths that `leg` finds, passing over those that it has met.
    pub(crate) fn join<E>(
        &self,
        order: &[usize],
        mut leg: impl FnMut(Place, Place) -> Result<Vec<Place>, E>,
    ) -> Result<Vec<Place>, E> {
        let mut left: HashSet<Place> = self.rules.targets().iter().copied().collect();
        let mut path = vec![self.rules.start()];
        for target in order.iter().map(|stop| self.legs().stops[*stop]) {
            if left.contains(&target) {
                for place in leg(path[path.len() - 1], target)?.into_iter().skip(1) {
                    path.extend((!left.is_empty()).then_some(place));
                    left.remove(&place);
                }
            }
        }
        Ok(path)
    }

    pub(crate) fn path(&self, order: &[usize]) -> Option<Vec<Place>> {
        self.join(order, |from, to| self.rules.between(from, &[to]).search().path.ok_or(())).ok()
    }

    /// The best tour that we find, and ticks that none can beat. `None` if there is no tour.
    pub(super) fn solve(&self) -> Result<Option<(Vec<Place>, u64)>, String> {
        let legs = self.legs();
        if !legs.are_proven {
            return Err("a move undercuts the labels of a leg".to_owned());
        }
        let Some(order) = legs.nearest_first() else { return Ok(None) };
        let (order, least) = if order.len() <= MOST_EXACT + 1 {
            let best = exact::shortest(legs, local::improve(legs, order, 10))?;
            let least = legs.length(&best);
            (best, least)
        } else {
            let best = local::improve(legs, order, 300);
            let least = bound::of_any_tour(legs, legs.length(&best));
            (best, least)
        };
        Ok(Some((self.path(&order).ok_or("a leg has no path")?, least)))
    }
}
