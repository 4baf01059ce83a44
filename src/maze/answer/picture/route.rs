//! Puts marked cells in order.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap, HashSet};

use crate::maze::solve::search::path_back;
use crate::maze::{AROUND, Maze, Place, State, Step};

/// Illegal steps, ticks, and marks that are not yet used. Less is better.
type Merit = (u32, u64, usize);

pub(super) struct Marked<'a> {
    pub(super) maze: &'a Maze,
    /// Without the ends.
    pub(super) cells: HashSet<Place>,
}

impl Marked<'_> {
    /// Programs seldom draw over an end or a teleport.
    fn may_enter(&self, place: Place) -> bool {
        self.cells.contains(&place)
            || self.maze.rules().is_target(place)
            || self.maze.layout().grid().is_some_and(|grid| grid.board.twins.contains_key(&place))
    }

    /// The best way over the marks to a target, or else as far as they lead. It takes an illegal
    /// step only where it must, so that the referee can name that step.
    pub(super) fn route(&self) -> Vec<Place> {
        let mut parents: HashMap<Place, Place> = HashMap::new();
        let mut open = BinaryHeap::from([Reverse((
            (0, 0, self.cells.len()),
            self.maze.start(),
            self.maze.start(),
        ))]);
        let mut end = self.maze.start();
        while let Some(Reverse((merit, here, from))) = open.pop() {
            if parents.contains_key(&here) {
                continue;
            }
            parents.insert(here, from);
            end = here;
            if self.maze.rules().is_target(here) {
                break;
            }
            open.extend(
                self.steps(here, merit)
                    .into_iter()
                    .filter(|(_, to)| !parents.contains_key(to))
                    .map(|(merit, to)| Reverse((merit, to, here))),
            );
        }
        path_back(end, |here| (here != self.maze.start()).then(|| parents[&here]))
    }

    /// The legal steps to where a path may go.
    fn legal_steps(&self, from: Place) -> Vec<Step> {
        let mut steps = Vec::new();
        self.maze.rules().steps(State::at(from), &mut steps);
        steps.retain(|step| self.may_enter(step.to));
        steps
    }

    fn steps(&self, from: Place, (faults, ticks, unused): Merit) -> Vec<(Merit, Place)> {
        let frame = self.maze.frame();
        let left = |to: Place| unused.saturating_sub(self.cells.contains(&to).into());
        let legal =
            |step: &Step| ((faults, ticks.saturating_add(step.cost), left(step.to)), step.to);
        let mut steps: Vec<_> = self.legal_steps(from).iter().map(legal).collect();
        for offset in AROUND.iter().chain(&self.maze.rules().outline().offsets) {
            let Some(to) = frame.place(frame.wrapped(frame.spot(from).moved(*offset))) else {
                continue;
            };
            // An end may touch the other across an edge or a corner, and that is no step unless
            // something is marked.
            let is_drawn = self.cells.contains(&from) || self.cells.contains(&to);
            // A step over the edge is the last resort, since marks on opposite edges touch by
            // chance.
            let fault =
                [0, 1, 4].get(frame.distance(from, to) as usize).copied().unwrap_or(1 << 16);
            if is_drawn && to != from && self.may_enter(to) {
                steps.push(((faults.saturating_add(fault), ticks, left(to)), to));
            }
        }
        steps
    }

    /// A legal path over every mark, if a short search finds one.
    pub(super) fn tour(&self) -> Option<Vec<Place>> {
        let mut path = vec![self.maze.start()];
        let mut seen = HashSet::from([self.maze.start()]);
        let mut choices = vec![self.onward(self.maze.start(), &seen)];
        let mut left = self.cells.len();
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
            if left == 0 && self.maze.rules().is_target(next) {
                return Some(path);
            }
            choices.push(if self.maze.rules().is_target(next) {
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
            self.legal_steps(from).into_iter().filter(|step| !seen.contains(&step.to))
        };
        let mut steps: Vec<Step> = free(from).collect();
        steps.sort_by_cached_key(|step| {
            Reverse((!self.cells.contains(&step.to), free(step.to).count(), step.cost))
        });
        steps.iter().map(|step| step.to).collect()
    }
}
