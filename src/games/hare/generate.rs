//! Fills a terrain with waits, ladders, blocks and dead ends.

use super::cell::{Cell, Role};
use super::grid::Grid;
use super::terrain::Terrain;
use super::{MAX_WAIT, Mix, Recipe};
use crate::games::common::{AnyLayout, Graph, Rules, Search, Shape};
use crate::graph::{Direction, NOWHERE, Place};
use crate::random::Random;

/// A maze that `lint` has no warning for, beyond what the recipe asks. `None` if it is too small for that.
pub(crate) fn generate(recipe: &Recipe, random: &mut Random) -> Option<AnyLayout> {
    make(recipe, random).map(Grid::shared)
}

/// An open field that has a path.
pub(super) fn field(
    rules: Rules,
    (rows, columns): (usize, usize),
    mix: Mix,
    random: &mut Random,
) -> Option<Grid> {
    make(&Recipe { rules, rows, columns, shape: Shape::Open, mix, solvable: true }, random)
}

fn make(recipe: &Recipe, random: &mut Random) -> Option<Grid> {
    let mut terrain = Terrain::new(recipe, random)?;
    let four_way = recipe.rules == Rules::FourWay;
    // For each cell of the route, the direction in which it must stay open.
    let mut onward = vec![None; terrain.cells.len()];
    for pair in terrain.route(recipe, random).windows(2) {
        let (from, to) = (terrain.position(pair[0]), terrain.position(pair[1]));
        onward[pair[0]] =
            Direction::of_offset((to.0 as i32 - from.0 as i32, to.1 as i32 - from.1 as i32));
    }
    for (place, onward) in onward.into_iter().enumerate() {
        if terrain.cells[place].role == Role::Plain {
            terrain.cells[place] =
                CellMaker { mix: &recipe.mix, four_way, random }.cell(&terrain, place, onward);
        }
    }
    match (recipe.solvable, four_way) {
        (false, _) => wall_off_target(&mut terrain, random)?,
        (true, false) => close_four_way_short_cuts(&mut terrain, &recipe.mix)?,
        (true, true) => {}
    }
    let grid = terrain.grid(Rules::Auto)?;
    if four_way && grid.rule_set() == Rules::Classic {
        marked_four_way(terrain)
    } else {
        Some(grid)
    }
}

struct CellMaker<'a> {
    mix: &'a Mix,
    four_way: bool,
    random: &'a mut Random,
}

impl CellMaker<'_> {
    fn cell(&mut self, terrain: &Terrain, place: usize, onward: Option<Direction>) -> Cell {
        if self.random.chance(self.mix.dead_ends) && onward.is_none() {
            return Cell::of(Role::DeadEnd);
        }
        let wait = if self.random.chance(self.mix.waits) {
            self.random.between(1, self.mix.longest_wait as usize) as u32
        } else {
            0
        };
        let (down, right) =
            if self.random.chance(self.mix.ladders) { self.ladder(terrain, place) } else { (0, 0) };
        let mut cell = Cell { wait, down, right, ..Cell::default() };
        if self.random.chance(self.mix.blocks) {
            let is_free = |way: &Direction| {
                Some(*way) != onward && (if way.is_horizontal() { right } else { down }) == 0
            };
            let is_wanted = |way: &Direction| {
                self.mix.block_directions & way.bit() != 0 && (self.four_way || way.is_forward())
            };
            let ways: Vec<Direction> =
                Direction::ALL.into_iter().filter(is_free).filter(is_wanted).collect();
            cell.blocks = self.random.pick(&ways).map_or(0, Direction::bit);
        }
        cell
    }

    /// A jump that lands on the grid and is more than an ordinary move, or none.
    fn ladder(&mut self, terrain: &Terrain, place: usize) -> (i32, i32) {
        let (row, column) = terrain.position(place);
        let is_diagonal = self.random.chance(self.mix.diagonals);
        let shortest = if is_diagonal { 1 } else { 2 };
        match (self.part(row, terrain.rows, shortest), self.part(column, terrain.columns, shortest))
        {
            (Some(down), Some(right)) if is_diagonal => (down, right),
            (Some(down), Some(_)) if self.random.chance(0.5) => (down, 0),
            _ if is_diagonal => (0, 0),
            (_, Some(right)) => (0, right),
            (down, None) => (down.unwrap_or(0), 0),
        }
    }

    fn part(&mut self, at: usize, extent: usize, shortest: usize) -> Option<i32> {
        let (room, sign) =
            if self.four_way && self.random.chance(0.5) { (at, -1) } else { (extent - 1 - at, 1) };
        let longest = room.min(self.mix.longest_ladder as usize);
        (longest >= shortest).then(|| sign * self.random.between(shortest, longest) as i32)
    }
}

/// A ring of dead ends around the target, with no ladder across it.
fn wall_off_target(terrain: &mut Terrain, random: &mut Random) -> Option<()> {
    let apart = Some(terrain.distance(terrain.start, terrain.target)).filter(|apart| *apart > 1)?;
    let radius = random.between(1, apart / 2);
    for place in 0..terrain.cells.len() {
        let (cell, distance) = (terrain.cells[place], terrain.distance(place, terrain.target));
        let landing = (place as i64
            + i64::from(cell.down) * terrain.columns as i64
            + i64::from(cell.right)) as usize;
        if distance == radius {
            terrain.cells[place] = Cell::of(Role::DeadEnd);
        } else if distance > radius && terrain.distance(landing, terrain.target) < radius {
            terrain.cells[place] = Cell { down: 0, right: 0, ..cell };
        }
    }
    Some(())
}

/// Makes the classic optimum the four-way optimum too, in one pass.
///
/// A shorter four-way path has a last move left or up, and is classic after it. Each move that
/// could be that one gets a longer wait or a dead end, at an end that is off the classic optimum.
fn close_four_way_short_cuts(terrain: &mut Terrain, mix: &Mix) -> Option<()> {
    let grid = terrain.grid(Rules::Classic)?;
    let (classic, wide) = (grid.optimum(), grid.under(Rules::FourWay).optimum());
    let (best, wide_best, path) =
        (classic.labels.get(grid.target())?, wide.labels.get(grid.target())?, classic.path?);
    let rest = if wide_best < best { lengths_to_target(&grid) } else { return Some(()) };
    for from in grid.places().filter(|from| grid.cell(*from).role == Role::Plain) {
        let leaving = wide.labels.get(from).unwrap_or(wide_best) + u64::from(grid.wait(from)) + 1;
        for to in [Direction::Left, Direction::Up]
            .into_iter()
            .filter_map(|way| grid.shifted(from, way.offset()))
        {
            let saving = best.saturating_sub(
                (leaving + u64::from(grid.wait(to))).saturating_add(rest[to as usize]),
            );
            if let Some(victim) = [to, from]
                .into_iter()
                .find(|place| saving > 0 && path.binary_search(place).is_err())
            {
                delay(
                    &mut terrain.cells[victim as usize],
                    u64::from(grid.wait(victim)) + saving,
                    mix,
                );
            }
        }
    }
    Some(())
}

fn delay(cell: &mut Cell, wait: u64, mix: &Mix) {
    if mix.waits > 0.0 && wait <= mix.longest_wait.min(MAX_WAIT).into() && cell.role == Role::Plain
    {
        cell.wait = cell.wait.max(wait as u32);
    } else {
        *cell = Cell::of(Role::DeadEnd);
    }
}

/// Under classic rules every move leads to a later cell.
fn lengths_to_target(grid: &Grid) -> Vec<u64> {
    let mut rest = vec![u64::MAX; grid.size()];
    rest[grid.target as usize] = 0;
    for from in (0..grid.target).rev() {
        for to in grid.destinations(from).into_iter().filter(|to| *to != NOWHERE) {
            let by_it = rest[to as usize].saturating_add(1 + u64::from(grid.wait(to)));
            rest[from as usize] = rest[from as usize].min(by_it);
        }
    }
    rest
}

/// Adds a block that changes nothing, against the edge, so that `auto` picks the four-way rules.
fn marked_four_way(mut terrain: Terrain) -> Option<Grid> {
    let grid = terrain.grid(Rules::Auto)?;
    let harmless = |place: Place| {
        let way = [Direction::Up, Direction::Left]
            .into_iter()
            .find(|way| grid.shifted(place, way.offset()).is_none())?;
        let cell = grid.cell(place);
        (cell.role == Role::Plain && cell.blocks == 0 && !cell.has_ladder_part())
            .then_some((place, way))
    };
    let (place, way) = grid.places().find_map(harmless)?;
    terrain.cells[place as usize].blocks = way.bit();
    terrain.grid(Rules::Auto)
}
