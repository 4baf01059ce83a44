//! Bidirectional Dijkstra.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::{Effort, Found, OutOfSteps};
use crate::graph::{Labels, Place};
use crate::maze::Maze;

pub(super) fn solve(maze: &Maze, effort: &mut Effort) -> Found {
    let arrivals = Arrivals::of(maze);
    let forwards = |from| maze.moves(from).map(|step| (step.to, step.cost));
    let backwards = |to| arrivals.at(to).map(move |from| (from, maze.layout().cost(from, to)));
    let (mut ahead, mut behind) = (Side::new(maze.start(), maze), Side::new(maze.target(), maze));
    let mut best = (maze.start() == maze.target()).then_some((0, maze.start()));
    while let Some(bound) = ahead.radius().zip(behind.radius()).map(|(a, b)| a + b) {
        if best.is_some_and(|(length, _)| length <= bound) {
            break;
        }
        if ahead.open.len() <= behind.open.len() {
            ahead.advance(&behind, &mut best, forwards, effort)?;
        } else {
            behind.advance(&ahead, &mut best, backwards, effort)?;
        }
    }
    let join = |meeting| {
        let mut path = ahead.back_to_root(meeting, backwards);
        path.reverse();
        path.extend(&behind.back_to_root(meeting, forwards)[1..]);
        path
    };
    Ok(best.map(|(_, meeting)| join(meeting)))
}

struct Side {
    lengths: Labels,
    open: BinaryHeap<Reverse<(u64, Place)>>,
}

impl Side {
    fn new(root: Place, maze: &Maze) -> Self {
        let mut lengths = maze.layout().unreached_labels();
        lengths.improve(root, 0);
        Self { lengths, open: BinaryHeap::from([Reverse((0, root))]) }
    }

    fn radius(&self) -> Option<u64> {
        self.open.peek().map(|Reverse((length, _))| *length)
    }

    /// Reads a path off the lengths, which saves each side a table of parents.
    fn back_to_root<I: Iterator<Item = (Place, u64)>>(
        &self,
        from: Place,
        earlier: impl Fn(Place) -> I,
    ) -> Vec<Place> {
        let fits = |here: Place, (before, cost): &(Place, u64)| {
            self.lengths.get(*before).map(|length| length + cost) == self.lengths.get(here)
        };
        std::iter::successors(Some(from), |here| {
            earlier(*here).find(|step| fits(*here, step)).map(|(before, _)| before)
        })
        .collect()
    }

    /// Settles one place, and records in `best` any shorter meeting with the other side.
    fn advance<I: Iterator<Item = (Place, u64)>>(
        &mut self,
        other: &Self,
        best: &mut Option<(u64, Place)>,
        neighbours: impl Fn(Place) -> I,
        effort: &mut Effort,
    ) -> Result<(), OutOfSteps> {
        let is_current = |Reverse((length, place)): &Reverse<(u64, Place)>| {
            self.lengths.get(*place) == Some(*length)
        };
        let Some(Reverse((length, here))) = self.open.pop().filter(is_current) else {
            return Ok(());
        };
        effort.explore(here)?;
        for (next, cost) in
            neighbours(here).filter(|(next, cost)| self.lengths.improve(*next, length + cost))
        {
            self.open.push(Reverse((length + cost, next)));
            let meeting = other.lengths.get(next).map(|rest| (length + cost + rest, next));
            *best = meeting.into_iter().chain(*best).min();
        }
        Ok(())
    }
}

/// The moves read backwards.
struct Arrivals<'a> {
    maze: &'a Maze,
    /// Each jump as its landing and its foot, in order.
    jumps: Vec<(Place, Place)>,
}

impl<'a> Arrivals<'a> {
    fn of(maze: &'a Maze) -> Self {
        let mut jumps = maze.layout().jumps();
        jumps.sort_unstable();
        Self { maze, jumps }
    }

    fn at(&self, to: Place) -> impl Iterator<Item = Place> {
        let (near, listing) = self.maze.layout().entrances(to);
        let near = near.places().filter(move |from| self.maze.exits(*from).any(|exit| exit == to));
        let first = self.jumps.partition_point(|(landing, _)| *landing < to);
        let feet = self.jumps[first..]
            .iter()
            .take_while(move |(landing, _)| *landing == to)
            .map(|(_, foot)| *foot);
        near.chain(feet).chain(listing.iter().copied().filter(|from| *from != self.maze.target()))
    }
}
