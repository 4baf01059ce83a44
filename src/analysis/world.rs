//! A maze as a mistaken program sees it.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::maze::hare::{Cell, Direction, Grid, Role};
use crate::maze::prison::Prison;
use crate::maze::{Layout, Maze, NOWHERE, Place, Rules};

/// A set of changes to the rules. The empty set is the truth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Twist(u32);

impl Twist {
    pub(super) const NONE: Self = Self(0);
    pub(super) const NO_WAITS: Self = Self(1 << 4);
    pub(super) const NO_DEAD_ENDS: Self = Self(1 << 5);
    pub(super) const NO_LADDERS: Self = Self(1 << 6);
    pub(super) const FORCED_LADDERS: Self = Self(1 << 7);
    pub(super) const HALVES: Self = Self(1 << 8);
    pub(super) const NO_DIAGONALS: Self = Self(1 << 9);
    pub(super) const LADDER_COSTS_SUM: Self = Self(1 << 10);
    pub(super) const LADDER_COSTS_LONGER_PART: Self = Self(1 << 11);
    pub(super) const ONE_DIGIT_WAITS: Self = Self(1 << 12);
    pub(super) const ONE_DIGIT_LADDERS: Self = Self(1 << 13);
    pub(super) const RIGHT_DOWN: Self = Self(1 << 14);
    pub(super) const NO_BACK_PARTS: Self = Self(1 << 15);
    pub(super) const NO_BACK_LADDERS: Self = Self(1 << 16);
    pub(super) const CORNERS: Self = Self(1 << 17);
    pub(super) const STOPS_AT_UNUSED: Self = Self(1 << 18);
    pub(super) const TWO_WAY: Self = Self(1 << 19);
    /// Not a rule but the search: it takes the first path that it finds.
    pub(super) const FIRST_PATH: Self = Self(1 << 20);
    /// Those that change what a path costs, and not which paths are legal.
    pub(super) const COSTS: Self = Self::NO_WAITS.and(Self::LADDER_COSTS_SUM).and(Self::LADDER_COSTS_LONGER_PART);

    pub(super) const fn ignoring_block(direction: Direction) -> Self {
        Self(direction.bit() as u32)
    }

    pub(super) const fn and(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    pub(super) fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub(super) fn has(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}

#[derive(Clone, Copy)]
pub(super) struct Step {
    pub(super) to: Place,
    pub(super) cost: u64,
    /// A direction or a door's slot, from 0 to 3; 4 for a ladder or a door taken backwards.
    pub(super) kind: usize,
}

#[derive(Clone)]
pub(super) struct World {
    maze: Maze,
    twist: Twist,
}

/// The rule sets that a program may rightly be playing by on this maze.
pub(super) fn rule_sets(maze: &Maze) -> impl Iterator<Item = Maze> + use<> {
    [Some(maze.clone()), maze.four_way_too()].into_iter().flatten()
}

impl World {
    pub(super) fn new(maze: &Maze, twist: Twist) -> Self {
        Self { maze: maze.clone(), twist }
    }

    pub(super) fn size(&self) -> usize {
        self.maze.size()
    }

    pub(super) fn ends(&self) -> (Place, Place) {
        if self.twist.has(Twist::CORNERS) {
            (0, self.size() as Place - 1)
        } else {
            (self.maze.start(), self.maze.target())
        }
    }

    pub(super) fn wait(&self, place: Place) -> u64 {
        match self.maze.wait(place) {
            _ if self.twist.has(Twist::NO_WAITS) => 0,
            wait if self.twist.has(Twist::ONE_DIGIT_WAITS) => first_digit(wait as i32) as u64,
            wait => wait,
        }
    }

    /// Replaces `steps` with the moves from a place.
    pub(super) fn moves(&self, from: Place, steps: &mut Vec<Step>) {
        steps.clear();
        match self.maze.layout() {
            _ if from == self.ends().1 => {}
            Layout::Hare(grid) => self.hare_moves(grid, from, steps),
            Layout::Prison(prison) => self.prison_moves(prison, from, steps),
        }
    }

    fn hare_moves(&self, grid: &Grid, from: Place, steps: &mut Vec<Step>) {
        let cell = self.seen(grid.cell(from));
        if cell.role == Role::DeadEnd && !self.twist.has(Twist::NO_DEAD_ENDS) {
            return;
        }
        let step = |offset, cost: u64, kind| {
            grid.shifted(from, offset).map(|to| Step { to, cost: cost + self.wait(to), kind })
        };
        steps.extend(self.jumps(cell).filter_map(|jump| step(jump, self.jump_cost(jump), 4)));
        if steps.is_empty() || !self.twist.has(Twist::FORCED_LADDERS) {
            let is_four_way = grid.rules() == Rules::FourWay && !self.twist.has(Twist::RIGHT_DOWN);
            let open =
                Direction::ALL.into_iter().filter(|way| (is_four_way || way.is_classic()) && !cell.is_blocked(*way));
            steps.extend(open.filter_map(|way| step(way.offset(), 1, way as usize)));
        }
    }

    /// The cell as the program reads it.
    fn seen(&self, cell: Cell) -> Cell {
        let goes_back = cell.down < 0 || cell.right < 0;
        let part = |length: i32| match length {
            _ if self.twist.has(Twist::NO_LADDERS) || goes_back && self.twist.has(Twist::NO_BACK_LADDERS) => 0,
            ..0 if self.twist.has(Twist::NO_BACK_PARTS) => 0,
            _ if self.twist.has(Twist::ONE_DIGIT_LADDERS) => first_digit(length),
            _ => length,
        };
        Cell { blocks: cell.blocks & !(self.twist.0 as u8), down: part(cell.down), right: part(cell.right), ..cell }
    }

    fn jumps(&self, cell: Cell) -> impl Iterator<Item = (i32, i32)> {
        let diagonal = cell.ladder().filter(|(down, right)| *down != 0 && *right != 0);
        let whole = cell.ladder().filter(|_| diagonal.is_none() || !self.twist.has(Twist::NO_DIAGONALS));
        let halves = diagonal.filter(|_| self.twist.has(Twist::HALVES)).map(|(down, right)| [(0, right), (down, 0)]);
        whole.into_iter().chain(halves.into_iter().flatten())
    }

    fn jump_cost(&self, (down, right): (i32, i32)) -> u64 {
        let (down, right) = (u64::from(down.unsigned_abs()), u64::from(right.unsigned_abs()));
        match self.twist {
            twist if twist.has(Twist::LADDER_COSTS_SUM) => down + right,
            twist if twist.has(Twist::LADDER_COSTS_LONGER_PART) => down.max(right),
            _ => 1,
        }
    }

    fn prison_moves(&self, prison: &Prison, from: Place, steps: &mut Vec<Step>) {
        let read = |block: Place| {
            let doors = prison.doors()[block as usize].into_iter().enumerate();
            doors
                .take_while(|(_, to)| *to != NOWHERE || !self.twist.has(Twist::STOPS_AT_UNUSED))
                .filter(|(_, to)| *to != NOWHERE)
        };
        steps.extend(read(from).map(|(kind, to)| Step { to, cost: 1, kind }));
        if prison.is_two_way() || self.twist.has(Twist::TWO_WAY) {
            let listing = prison.sources(from).iter().filter(|source| read(**source).any(|(_, to)| to == from));
            steps.extend(listing.map(|source| Step { to: *source, cost: 1, kind: 4 }));
        }
    }

    /// What a path costs here, if it is legal and joins the ends.
    pub(super) fn cost(&self, path: &[Place]) -> Option<u64> {
        (path.first().copied().zip(path.last().copied()) == Some(self.ends())).then_some(())?;
        let mut steps = Vec::new();
        let cheapest = |pair: &[Place]| {
            self.moves(pair[0], &mut steps);
            steps.iter().filter(|step| step.to == pair[1]).map(|step| step.cost).min()
        };
        path.windows(2).map(cheapest).sum()
    }

    pub(super) fn solve(self) -> Solved {
        let (mut lengths, mut steps) = (vec![u64::MAX; self.size()], Vec::new());
        let mut open = BinaryHeap::from([Reverse((0, self.ends().0))]);
        lengths[self.ends().0 as usize] = 0;
        while let Some(Reverse((length, here))) = open.pop().filter(|Reverse((_, here))| *here != self.ends().1) {
            self.moves(here, &mut steps);
            for step in &steps {
                if length + step.cost < lengths[step.to as usize] {
                    lengths[step.to as usize] = length + step.cost;
                    open.push(Reverse((length + step.cost, step.to)));
                }
            }
        }
        Solved { world: self, lengths }
    }
}

fn first_digit(number: i32) -> i32 {
    number / 10_i32.pow(number.unsigned_abs().checked_ilog10().unwrap_or(0))
}

/// A world with its shortest lengths from the start.
pub(super) struct Solved {
    world: World,
    lengths: Vec<u64>,
}

impl Solved {
    pub(super) fn optimum(&self) -> Option<u64> {
        Some(self.lengths[self.world.ends().1 as usize]).filter(|length| *length != u64::MAX)
    }

    /// Whether a program that searches this world could give this answer. `None` is "no path".
    pub(super) fn could_answer(&self, path: Option<&[Place]>) -> bool {
        path.map_or(self.optimum().is_none(), |path| {
            self.optimum().is_some() && self.world.cost(path) == self.optimum()
        })
    }

    /// Whether some way of breaking ties gives one path, or "no path", in both worlds.
    pub(super) fn shares_an_answer_with(&self, other: &Self) -> bool {
        let (start, target) = self.world.ends();
        if self.optimum().is_none() || other.optimum().is_none() || other.world.ends() != (start, target) {
            return self.optimum().is_none() && other.optimum().is_none();
        }
        let (mut seen, mut open) = (vec![false; self.lengths.len()], vec![start]);
        let (mut ours, mut theirs) = (Vec::new(), Vec::new());
        while let Some(here) = open.pop() {
            self.shortest_moves(here, &mut ours);
            other.shortest_moves(here, &mut theirs);
            let common = ours.iter().map(|step| step.to).filter(|to| theirs.iter().any(|step| step.to == *to));
            open.extend(common.filter(|to| !std::mem::replace(&mut seen[*to as usize], true)));
        }
        start == target || seen[target as usize]
    }

    fn shortest_moves(&self, from: Place, steps: &mut Vec<Step>) {
        self.world.moves(from, steps);
        steps.retain(|step| self.lengths[from as usize] + step.cost == self.lengths[step.to as usize]);
    }
}
