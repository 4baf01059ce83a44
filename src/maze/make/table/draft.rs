//! The bare shape of a table: its ends, its walls, and one route that is kept open.

use std::ops::{Index, IndexMut};

use crate::maze::make::rooms;
use crate::maze::{AROUND, Cell, Frame, Place, Recipe, Role, Rules, Shape, Spot, Table};
use crate::random::Random;

const WALL: Cell = Cell { role: Role::DeadEnd, blocks: 0, wait: 0, down: 0, right: 0 };

pub(super) struct Draft {
    pub(super) frame: Frame,
    pub(super) start: Place,
    pub(super) target: Place,
    /// Paths may move left and up.
    pub(super) goes_back: bool,
    cells: Vec<Cell>,
}

impl Index<Place> for Draft {
    type Output = Cell;

    fn index(&self, place: Place) -> &Cell {
        &self.cells[place as usize]
    }
}

impl IndexMut<Place> for Draft {
    fn index_mut(&mut self, place: Place) -> &mut Cell {
        &mut self.cells[place as usize]
    }
}

impl Draft {
    pub(super) fn new(recipe: &Recipe, random: &mut Random) -> Option<Self> {
        let frame = Frame::new(recipe.size.0, recipe.size.1);
        let last = Some(frame.size() as Place - 1).filter(|last| *last > 0)?;
        let goes_back = recipe.series.rules == Rules::FourWay;
        let cells = vec![Cell::default(); frame.size()];
        let mut draft = Self { frame, start: 0, target: last, goes_back, cells };
        if goes_back && (recipe.mix.moved_ends || last == 1) {
            draft.move_ends(recipe.shape, random);
        }
        match recipe.shape {
            Shape::Traps => draft.set_traps(random),
            shape if draft.is_a_field(shape) => {}
            shape if goes_back => {
                let is_open = rooms::dig(frame, &[0..frame.rows, 0..frame.columns], shape, random);
                draft.cells = is_open
                    .iter()
                    .map(|is_open| if *is_open { Cell::default() } else { WALL })
                    .collect();
            }
            _ => draft.dig_forwards(random),
        }
        draft.cells[draft.start as usize] = Cell::of(Role::Start);
        draft.cells[draft.target as usize] = Cell::of(Role::Target);
        Some(draft)
    }

    /// A path that cannot turn back gets no longer in winding corridors.
    fn is_a_field(&self, shape: Shape) -> bool {
        shape == Shape::Open || shape == Shape::Deep && !self.goes_back
    }

    pub(super) fn table(&self) -> Option<Table> {
        Table::of_cells(&self.cells, self.frame.columns)
    }

    /// The furthest apart of a few tries. Corridors have their rooms on even rows and columns.
    fn move_ends(&mut self, shape: Shape, random: &mut Random) {
        let frame = self.frame;
        let spacing = if shape == Shape::Corridors { 2 } else { 1 };
        let mut somewhere = || {
            let [row, column] =
                [frame.rows, frame.columns].map(|size| random.below(size) / spacing * spacing);
            (row * frame.columns + column) as Place
        };
        let tries = (0..6).map(|_| (somewhere(), somewhere()));
        let apart = |ends: &(Place, Place)| frame.distance(ends.0, ends.1);
        let furthest = tries.filter(|ends| *ends != (self.start, self.target)).max_by_key(apart);
        (self.start, self.target) =
            furthest.filter(|ends| apart(ends) > 1).unwrap_or((self.target, self.start));
    }

    /// Each room is entered from above or from the left, and some from both.
    fn dig_forwards(&mut self, random: &mut Random) {
        let frame = self.frame;
        self.cells.fill(WALL);
        for room in frame.places() {
            let Spot { row, column } = frame.spot(room);
            if row % 2 == 0 && column % 2 == 0 {
                self[room] = Cell::default();
                let doors: Vec<Place> =
                    AROUND[2..4].iter().filter_map(|way| frame.beside(room, *way)).collect();
                let count = 1 + usize::from(random.chance(0.6));
                for door in (0..count).filter_map(|_| random.pick(&doors)) {
                    self[door] = Cell::default();
                }
            }
        }
    }

    /// Pockets along the straight way, each closed towards the target and open towards the start.
    fn set_traps(&mut self, random: &mut Random) {
        let frame = self.frame;
        let [start, target] = [self.start, self.target].map(|end| frame.spot(end));
        let back = |from: i32, to: i32| if from > to { 1 } else { -1 };
        for quarter in 1..=3 {
            let way = (target.row - start.row, target.column - start.column);
            let tip = start.moved((way.0 * quarter / 4, way.1 * quarter / 4));
            let [height, width] =
                [frame.rows, frame.columns].map(|size| random.between(size / 7, size / 5) as i32);
            let side = (0..=height).map(|down| (down * back(start.row, target.row), 0));
            let floor = (0..=width).map(|right| (0, right * back(start.column, target.column)));
            for place in side.chain(floor).filter_map(|offset| frame.place(tip.moved(offset))) {
                self[place] = WALL;
            }
        }
    }

    /// A way from start to target that the walls leave open, or else a staircase dug through them.
    pub(super) fn route(&mut self, shape: Shape, random: &mut Random) -> Vec<Place> {
        let rules = if self.goes_back { Rules::FourWay } else { Rules::Classic };
        if !self.is_a_field(shape)
            && let Some(path) = self.table().and_then(|table| table.maze(rules).optimum().path)
        {
            return path;
        }
        let mut route = vec![self.start];
        let [mut here, target] = [self.start, self.target].map(|end| self.frame.spot(end));
        while here != target {
            if random.below(here.distance(target) as usize) < here.row.abs_diff(target.row) as usize
            {
                here.row += (target.row - here.row).signum();
            } else {
                here.column += (target.column - here.column).signum();
            }
            route.extend(self.frame.place(here));
        }
        for place in &route[1..route.len() - 1] {
            self[*place] = Cell::default();
        }
        route
    }
}
