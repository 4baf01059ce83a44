//! Bidirectional Dijkstra.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, HashMap};

use crate::maze::{AROUND, Effort, Found, Labels, Maze, OutOfSteps, Place, Step};

/// Replaces a list with the moves from a place, or with those to it.
type Links<'a> = &'a dyn Fn(Place, &mut Vec<Step>);

pub(super) fn solve(maze: &Maze, effort: &mut Effort) -> Found {
    let arrivals = Arrivals::of(maze);
    let forwards: Links = &|from, steps| maze.steps(from, steps);
    let backwards: Links = &|to, steps| arrivals.at(to, steps);
    let mut ahead = Side::new(maze.start(), maze);
    let mut behind = Side::new(maze.target(), maze);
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
    steps: Vec<Step>,
    /// The place before each one that was reached at no cost, which lengths cannot tell.
    free_parents: HashMap<Place, Place>,
}

impl Side {
    fn new(root: Place, maze: &Maze) -> Self {
        let mut lengths = Labels::unreached(maze.size(), true);
        lengths.improve(root, 0);
        Self {
            lengths,
            free_parents: HashMap::new(),
            steps: Vec::new(),
            open: BinaryHeap::from([Reverse((0, root))]),
        }
    }

    fn radius(&self) -> Option<u64> {
        self.open.peek().map(|Reverse((length, _))| *length)
    }

    /// Reads a path off the lengths, which saves each side a table of parents.
    fn back_to_root(&self, from: Place, earlier: Links) -> Vec<Place> {
        let mut steps = Vec::new();
        let before = |here: &Place| {
            earlier(*here, &mut steps);
            let fits = |step: &&Step| {
                step.cost > 0
                    && self.lengths.get(step.to).map(|length| length + step.cost)
                        == self.lengths.get(*here)
            };
            steps
                .iter()
                .find(fits)
                .map(|step| step.to)
                .or_else(|| self.free_parents.get(here).copied())
        };
        std::iter::successors(Some(from), before).collect()
    }

    /// Settles one place, and records in `best` any shorter meeting with the other side.
    fn advance(
        &mut self,
        other: &Self,
        best: &mut Option<(u64, Place)>,
        neighbours: Links,
        effort: &mut Effort,
    ) -> Result<(), OutOfSteps> {
        let is_current = |Reverse((length, place)): &Reverse<(u64, Place)>| {
            self.lengths.get(*place) == Some(*length)
        };
        let Some(Reverse((length, here))) = self.open.pop().filter(is_current) else {
            return Ok(());
        };
        effort.explore(here)?;
        neighbours(here, &mut self.steps);
        for &Step { to: next, cost, .. } in &self.steps {
            if !self.lengths.improve(next, length + cost) {
                continue;
            }
            if cost == 0 {
                self.free_parents.insert(next, here);
            }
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
    /// What each of the short moves adds to the number of a place.
    strides: [Place; 8],
    /// For each place, a bit for each stride by which a move leads to it.
    near: Vec<u8>,
    /// Each other move as its end and its beginning, in order.
    far: Vec<(Place, Place)>,
}

impl<'a> Arrivals<'a> {
    fn of(maze: &'a Maze) -> Self {
        let columns = maze.frame().columns as i32;
        let strides = AROUND.map(|(down, right)| (down * columns + right) as Place);
        let mut arrivals = Self { maze, strides, near: vec![0; maze.size()], far: Vec::new() };
        let mut steps = Vec::new();
        for from in 0..maze.size() as Place {
            maze.steps(from, &mut steps);
            for &Step { to, .. } in &steps {
                match strides.iter().position(|stride| from.wrapping_add(*stride) == to) {
                    Some(bit) => arrivals.near[to as usize] |= 1 << bit,
                    None => arrivals.far.push((to, from)),
                }
            }
        }
        arrivals.far.sort_unstable();
        arrivals
    }

    /// Replaces `steps` with the moves that end at a place, each turned round.
    fn at(&self, to: Place, steps: &mut Vec<Step>) {
        let bits = (0..8).filter(|bit| self.near[to as usize] >> bit & 1 == 1);
        let first = self.far.partition_point(|(end, _)| *end < to);
        let far = self.far[first..].iter().take_while(|(end, _)| *end == to).map(|(_, from)| *from);
        let mut onward = Vec::with_capacity(8);
        steps.clear();
        for from in bits.map(|bit| to.wrapping_sub(self.strides[bit])).chain(far) {
            self.maze.steps(from, &mut onward);
            steps.extend(
                onward.iter().filter(|step| step.to == to).map(|step| Step { to: from, ..*step }),
            );
        }
    }
}
