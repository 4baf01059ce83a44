//! Puts marked cells in order.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use crate::games::common::{Graph, GridKeys};
use crate::games::grid::board::moved;
use crate::games::grid::model::Grid;
use crate::graph::Place;

/// Illegal steps, ticks, and marks that are not yet used. Less is better.
type Merit = (u32, u64, usize);

pub(super) struct Marked<'a> {
    pub(super) grid: &'a Grid,
    /// Without the ends.
    pub(super) cells: HashSet<Place>,
}

impl Marked<'_> {
    /// Programs seldom draw over an end or a teleport.
    fn may_enter(&self, place: Place) -> bool {
        self.cells.contains(&place)
            || self.grid.is_target(place)
            || self.grid.terrain().twin(place).is_some()
    }

    /// The best way over the marks to a target, or else as far as they lead. It takes an illegal step only where it must,
    /// so that the referee can name that step.
    pub(super) fn route(&self) -> Vec<Place> {
        let mut parents: HashMap<Place, Place> = HashMap::new();
        let mut open = BinaryHeap::from([Reverse((
            (0, 0, self.cells.len()),
            self.grid.start,
            self.grid.start,
        ))]);
        let mut end = self.grid.start;
        while let Some(Reverse((merit, here, from))) = open.pop() {
            if parents.contains_key(&here) {
                continue;
            }
            parents.insert(here, from);
            end = here;
            if self.grid.is_target(here) {
                break;
            }
            open.extend(
                self.steps(here, merit)
                    .filter(|(_, to)| !parents.contains_key(to))
                    .map(|(merit, to)| Reverse((merit, to, here))),
            );
        }
        let mut route: Vec<Place> = std::iter::successors(Some(end), |here| {
            (*here != self.grid.start).then(|| parents[here])
        })
        .collect();
        route.reverse();
        route
    }

    fn steps(
        &self,
        from: Place,
        (faults, ticks, unused): Merit,
    ) -> impl Iterator<Item = (Merit, Place)> {
        let (board, spot) = (&self.grid.board, self.grid.spot(from));
        let offsets = GridKeys::AROUND.iter().chain(&board.offsets);
        let near = offsets
            .filter_map(move |offset| self.grid.place(board.terrain.wrapped(moved(spot, *offset))));
        near.chain(board.terrain.twin(from)).filter(|to| self.may_enter(*to)).filter_map(
            move |to| {
                let unused = unused.saturating_sub(self.cells.contains(&to).into());
                // An end may touch the other across an edge or a corner, and that is no step unless something is marked.
                let is_drawn = self.cells.contains(&from) || self.cells.contains(&to);
                // A step over the edge is the last resort, since marks on opposite edges touch by chance.
                let fault = [0, 1, 4]
                    .get(spot.distance(self.grid.spot(to)) as usize)
                    .copied()
                    .unwrap_or(1 << 16);
                match board.link(from, to) {
                    Some(cost) => Some(((faults, ticks.saturating_add(cost), unused), to)),
                    None => is_drawn.then_some(((faults.saturating_add(fault), ticks, unused), to)),
                }
            },
        )
    }

    /// A legal path over every mark, if a short search finds one.
    pub(super) fn tour(&self) -> Option<Vec<Place>> {
        let (mut path, mut seen) = (vec![self.grid.start], HashSet::from([self.grid.start]));
        let (mut choices, mut left) = (vec![self.onward(self.grid.start, &seen)], self.cells.len());
        for _ in 0..20_000 + 4 * self.cells.len() {
            let Some(next) = choices.last_mut()?.pop() else {
                choices.pop();
                let last = path.pop()?;
                seen.remove(&last);
                left += usize::from(self.cells.contains(&last));
                continue;
            };
            path.push(next);
            seen.insert(next);
            left -= usize::from(self.cells.contains(&next));
            if left == 0 && self.grid.is_target(next) {
                return Some(path);
            }
            choices.push(if self.grid.is_target(next) {
                Vec::new()
            } else {
                self.onward(next, &seen)
            });
        }
        None
    }

    /// The likeliest comes last: a mark, by a cheap move, with few ways on.
    fn onward(&self, from: Place, seen: &HashSet<Place>) -> Vec<Place> {
        let free = |from: Place| {
            let mut moves = Vec::new();
            self.grid.board.for_each_step(from, |to, ticks| {
                moves.extend((self.may_enter(to) && !seen.contains(&to)).then_some((to, ticks)))
            });
            moves
        };
        let mut moves = free(from);
        moves.sort_by_cached_key(|(to, ticks)| {
            Reverse((!self.cells.contains(to), free(*to).len(), *ticks))
        });
        moves.into_iter().map(|(to, _)| to).collect()
    }
}
