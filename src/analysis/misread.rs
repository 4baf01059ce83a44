//! A maze as a mistaken program sees it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::games::{Flaws, Step};
use crate::graph::Place;
use crate::maze::Maze;

#[derive(Clone)]
pub(super) struct MisreadMaze {
    maze: Maze,
    flaws: Flaws,
    pub(super) start: Place,
    /// In order.
    targets: Vec<Place>,
}

/// The rule sets that a program may rightly be playing by on this maze.
pub(super) fn rule_sets(maze: &Maze) -> impl Iterator<Item = Maze> + use<> {
    [Some(maze.clone()), maze.wider_rules()].into_iter().flatten()
}

impl MisreadMaze {
    pub(super) fn new(maze: &Maze, flaws: Flaws) -> Self {
        let (start, targets) = maze.layout().misread_ends(flaws);
        Self { maze: maze.clone(), flaws, start, targets }
    }

    pub(super) fn is_target(&self, place: Place) -> bool {
        self.targets.binary_search(&place).is_ok()
    }

    /// The maze as a right program sees it.
    pub(super) fn truly(maze: &Maze) -> Self {
        Self::new(maze, Flaws::empty())
    }

    pub(super) fn size(&self) -> usize {
        self.maze.size()
    }

    pub(super) fn wait(&self, place: Place) -> u64 {
        self.maze.layout().misread_wait(place, self.flaws)
    }

    /// Replaces `steps` with the moves from a place.
    pub(super) fn moves(&self, from: Place, steps: &mut Vec<Step>) {
        steps.clear();
        if !self.is_target(from) {
            self.maze.layout().misread_moves(from, self.flaws, steps);
        }
    }

    pub(super) fn allows(&self, [from, to]: [Place; 2]) -> bool {
        let mut steps = Vec::new();
        self.moves(from, &mut steps);
        steps.iter().any(|step| step.to == to)
    }

    /// What a path costs here, if it is legal and joins the ends.
    pub(super) fn cost(&self, path: &[Place]) -> Option<u64> {
        if *path.first()? != self.start || !self.is_target(*path.last()?) {
            return None;
        }
        let mut steps = Vec::new();
        let cheapest = |pair: &[Place]| {
            self.moves(pair[0], &mut steps);
            steps.iter().filter(|step| step.to == pair[1]).map(|step| step.cost).min()
        };
        path.windows(2).map(cheapest).sum()
    }

    pub(super) fn solve(self) -> Solved {
        let (mut lengths, mut steps) = (vec![u64::MAX; self.size()], Vec::new());
        let mut open = BinaryHeap::from([Reverse((0, self.start))]);
        lengths[self.start as usize] = 0;
        while let Some(Reverse((length, here))) =
            open.pop().filter(|Reverse((_, here))| !self.is_target(*here))
        {
            self.moves(here, &mut steps);
            for step in &steps {
                if length + step.cost < lengths[step.to as usize] {
                    lengths[step.to as usize] = length + step.cost;
                    open.push(Reverse((length + step.cost, step.to)));
                }
            }
        }
        Solved { misread: self, lengths }
    }
}

/// A misread maze with its shortest lengths from the start.
pub(super) struct Solved {
    misread: MisreadMaze,
    lengths: Vec<u64>,
}

impl Solved {
    pub(super) fn optimum(&self) -> Option<u64> {
        self.misread
            .targets
            .iter()
            .map(|target| self.lengths[*target as usize])
            .min()
            .filter(|length| *length != u64::MAX)
    }

    /// Whether a program that searches this maze could give this answer. `None` is "no path".
    pub(super) fn could_answer(&self, path: Option<&[Place]>) -> bool {
        path.map_or(self.optimum().is_none(), |path| {
            self.optimum().is_some() && self.misread.cost(path) == self.optimum()
        })
    }

    /// Whether some way of breaking ties gives one path, or "no path", in both mazes.
    pub(super) fn shares_an_answer_with(&self, other: &Self) -> bool {
        let start = self.misread.start;
        if self.optimum().is_none() || other.optimum().is_none() || other.misread.start != start {
            return self.optimum().is_none() && other.optimum().is_none();
        }
        let (mut seen, mut open) = (vec![false; self.lengths.len()], vec![start]);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        while let Some(here) = open.pop() {
            self.shortest_moves(here, &mut ours);
            other.shortest_moves(here, &mut theirs);
            let common = ours
                .iter()
                .map(|step| step.to)
                .filter(|to| theirs.iter().any(|step| step.to == *to));
            for to in common {
                if !std::mem::replace(&mut seen[to as usize], true) {
                    open.push(to);
                }
            }
        }
        let is_best = |solved: &Self, end: Place| {
            solved.misread.is_target(end) && Some(solved.lengths[end as usize]) == solved.optimum()
        };
        self.misread.targets.iter().any(|end| {
            (*end == start || seen[*end as usize]) && is_best(self, *end) && is_best(other, *end)
        })
    }

    /// Whether some shortest path passes all of these places, in this order.
    pub(super) fn passes(&self, places: &[Place]) -> bool {
        let (mut seen, mut steps, mut open) =
            (vec![false; self.lengths.len()], Vec::new(), vec![self.misread.start]);
        let mut wanted = places.iter().peekable();
        while let Some(here) = open.pop() {
            // All that was seen before lies no further than this place, and so cannot come again.
            if wanted.next_if_eq(&&here).is_some() {
                open.clear();
            }
            let horizon = wanted
                .peek()
                .map_or(self.optimum().unwrap_or(0), |next| self.lengths[**next as usize]);
            if wanted.peek().is_none() && self.misread.is_target(here) {
                return true;
            }
            self.shortest_moves(here, &mut steps);
            steps.retain(|step| {
                self.lengths[step.to as usize] <= horizon
                    && !std::mem::replace(&mut seen[step.to as usize], true)
            });
            open.extend(steps.iter().map(|step| step.to));
        }
        false
    }

    fn shortest_moves(&self, from: Place, steps: &mut Vec<Step>) {
        self.misread.moves(from, steps);
        steps.retain(|step| {
            self.lengths[from as usize] + step.cost == self.lengths[step.to as usize]
        });
    }
}
