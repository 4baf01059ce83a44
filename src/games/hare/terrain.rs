//! The bare shape of a grid: its ends, its walls, and one route that is kept open.

use super::Recipe;
use super::builder::grid_from_cells;
use super::cell::{Cell, Role};
use super::grid::Grid;
use crate::games::common::{Rules, Search, Shape};
use crate::random::Random;

pub(super) struct Terrain {
    pub(super) rows: usize,
    pub(super) columns: usize,
    pub(super) start: usize,
    pub(super) target: usize,
    pub(super) cells: Vec<Cell>,
}

const WALL: Cell = Cell { role: Role::DeadEnd, blocks: 0, wait: 0, down: 0, right: 0 };

impl Terrain {
    pub(super) fn new(recipe: &Recipe, random: &mut Random) -> Option<Self> {
        let size = Some(recipe.rows * recipe.columns).filter(|size| *size > 1)?;
        let mut terrain = Self {
            rows: recipe.rows,
            columns: recipe.columns,
            start: 0,
            target: size - 1,
            cells: vec![Cell::default(); size],
        };
        if recipe.rules == Rules::FourWay && (recipe.mix.moved_ends || size == 2) {
            terrain.move_ends(recipe.shape, random);
        }
        match recipe.shape {
            Shape::Deep if recipe.rules == Rules::FourWay => terrain.dig_deep(random),
            Shape::Open | Shape::Deep => {}
            Shape::Corridors | Shape::Perfect | Shape::Loops | Shape::Rooms => {
                terrain.dig_corridors(recipe.rules, random)
            }
            Shape::Traps => terrain.set_traps(random),
        }
        terrain.cells[terrain.start] = Cell::of(Role::Start);
        terrain.cells[terrain.target] = Cell::of(Role::Target);
        Some(terrain)
    }

    pub(super) fn position(&self, place: usize) -> (usize, usize) {
        (place / self.columns, place % self.columns)
    }

    pub(super) fn distance(&self, a: usize, b: usize) -> usize {
        let (a, b) = (self.position(a), self.position(b));
        a.0.abs_diff(b.0) + a.1.abs_diff(b.1)
    }

    pub(super) fn grid(&self, rules: Rules) -> Option<Grid> {
        grid_from_cells(&self.cells, self.columns, rules)
    }

    /// The furthest apart of a few tries. Corridors have their rooms on even rows and columns.
    fn move_ends(&mut self, shape: Shape, random: &mut Random) {
        let spacing = if shape == Shape::Corridors { 2 } else { 1 };
        let mut somewhere = || {
            random.below(self.rows) / spacing * spacing * self.columns
                + random.below(self.columns) / spacing * spacing
        };
        let tries: Vec<(usize, usize)> = (0..6).map(|_| (somewhere(), somewhere())).collect();
        let moved =
            tries.into_iter().filter(|ends| ends.0 != ends.1 && *ends != (self.start, self.target));
        let furthest = moved
            .max_by_key(|(start, target)| self.distance(*start, *target))
            .filter(|ends| self.distance(ends.0, ends.1) > 1);
        (self.start, self.target) = furthest.unwrap_or((self.target, self.start));
    }

    /// Rooms joined into a tree, with some more doors for loops. A classic tree only leads right and down.
    fn dig_corridors(&mut self, rules: Rules, random: &mut Random) {
        let is_room = |(row, column): (usize, usize)| row % 2 == 0 && column % 2 == 0;
        let rooms: Vec<usize> =
            (0..self.cells.len()).filter(|place| is_room(self.position(*place))).collect();
        self.cells.fill(WALL);
        if rules == Rules::FourWay {
            self.dig_tree(random);
        }
        for room in rooms {
            self.cells[room] = Cell::default();
            let earlier: Vec<usize> =
                self.rooms_beside(room).filter(|other| *other < room).collect();
            let doors = usize::from(rules != Rules::FourWay)
                + usize::from(random.chance(if rules == Rules::FourWay { 0.15 } else { 0.6 }));
            for other in (0..doors).filter_map(|_| random.pick(&earlier)) {
                self.cells[(room + other) / 2] = Cell::default();
            }
        }
    }

    /// One winding tree of corridors. Its few loops make some long wrong turns lead to the target too.
    fn dig_deep(&mut self, random: &mut Random) {
        self.cells.fill(WALL);
        self.dig_tree(random);
        for _ in 0..2 + self.cells.len().ilog2() / 2 {
            let room =
                random.below(self.rows) / 2 * 2 * self.columns + random.below(self.columns) / 2 * 2;
            if let Some(other) = random.pick(&self.rooms_beside(room).collect::<Vec<_>>()) {
                self.cells[(room + other) / 2] = Cell::default();
            }
        }
        self.target = ((self.rows - 1) / 2 * 2 * self.columns + (self.columns - 1) / 2 * 2).max(1);
    }

    fn dig_tree(&mut self, random: &mut Random) {
        let mut trail = vec![0];
        while let Some(&room) = trail.last() {
            self.cells[room] = Cell::default();
            let undug: Vec<usize> =
                self.rooms_beside(room).filter(|other| self.cells[*other] == WALL).collect();
            match random.pick(&undug) {
                Some(next) => {
                    self.cells[(room + next) / 2] = Cell::default();
                    trail.push(next);
                }
                None => trail.truncate(trail.len() - 1),
            }
        }
    }

    fn rooms_beside(&self, room: usize) -> impl Iterator<Item = usize> + use<> {
        let ((row, column), columns) = (self.position(room), self.columns);
        let beside = [
            (column + 2 < columns).then(|| room + 2),
            (row + 2 < self.rows).then(|| room + 2 * columns),
            (column >= 2).then(|| room - 2),
            (row >= 2).then(|| room - 2 * columns),
        ];
        beside.into_iter().flatten()
    }

    /// Pockets along the straight way, each closed towards the target and open towards the start.
    fn set_traps(&mut self, random: &mut Random) {
        const POCKETS: i64 = 3;
        let [start, target] = [self.start, self.target]
            .map(|place| self.position(place))
            .map(|(row, column)| (row as i64, column as i64));
        let back = |from: i64, to: i64| if from > to { 1 } else { -1 };
        for pocket in 1..=POCKETS {
            let tip = (
                start.0 + (target.0 - start.0) * pocket / (POCKETS + 1),
                start.1 + (target.1 - start.1) * pocket / (POCKETS + 1),
            );
            let (height, width) = (
                random.between(self.rows / 7, self.rows / 5) as i64,
                random.between(self.columns / 7, self.columns / 5) as i64,
            );
            let side = (0..=height).map(|offset| (tip.0 + offset * back(start.0, target.0), tip.1));
            let floor = (0..=width).map(|offset| (tip.0, tip.1 + offset * back(start.1, target.1)));
            for (row, column) in side.chain(floor).filter(|(row, column)| {
                (0..self.rows as i64).contains(row) && (0..self.columns as i64).contains(column)
            }) {
                self.cells[row as usize * self.columns + column as usize] = WALL;
            }
        }
    }

    /// A way from start to target that the walls leave open, or else a staircase dug through them.
    pub(super) fn route(&mut self, recipe: &Recipe, random: &mut Random) -> Vec<usize> {
        let rules = if recipe.rules == Rules::FourWay { Rules::FourWay } else { Rules::Classic };
        let is_a_field =
            recipe.shape == Shape::Open || recipe.shape == Shape::Deep && rules == Rules::Classic;
        let found =
            if is_a_field { None } else { self.grid(rules).and_then(|grid| grid.optimum().path) };
        let route = found.map_or_else(
            || self.staircase(random),
            |path| path.into_iter().map(|place| place as usize).collect(),
        );
        for place in &route[1..route.len() - 1] {
            self.cells[*place] = Cell::default();
        }
        route
    }

    fn staircase(&self, random: &mut Random) -> Vec<usize> {
        let target = self.position(self.target);
        let towards = |from: usize, to: usize| if from < to { from + 1 } else { from - 1 };
        let next = |&(row, column): &(usize, usize)| {
            let (rows_left, columns_left) = (row.abs_diff(target.0), column.abs_diff(target.1));
            let is_vertical = random.below(rows_left + columns_left) < rows_left;
            ((row, column) != target).then(|| {
                if is_vertical {
                    (towards(row, target.0), column)
                } else {
                    (row, towards(column, target.1))
                }
            })
        };
        std::iter::successors(Some(self.position(self.start)), next)
            .map(|(row, column)| row * self.columns + column)
            .collect()
    }
}
