//! Makes mazes in a course's legend and under its rules.

use std::sync::Arc;

use super::model::Grid;
use super::rooms::{self, Area};
use super::sketch::{Sketch, complete};
use super::terrain::border;
use crate::games::common::{AnyLayout, Ends, Field, GridKeys, Search, Shape};
use crate::random::Random;
use crate::text::{Fallible, Problem};

#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    /// Rows and columns, with any border.
    pub(crate) size: (usize, usize),
    pub(crate) shape: Shape,
    pub(crate) solvable: bool,
    pub(crate) keys: &'static GridKeys,
}

/// What a maze holds, as far as the course's rules have such things.
#[derive(Clone, Copy)]
pub(super) struct Mix {
    /// The shares of the cells, from 0 to 1.
    pub(super) walls: f64,
    pub(super) costs: f64,
    pub(super) teleports: bool,
    pub(super) more_targets: bool,
    /// The ends go anywhere, and not as far apart as they can.
    pub(super) moved_ends: bool,
}

impl Mix {
    pub(super) const EMPTY: Self =
        Self { walls: 0.0, costs: 0.0, teleports: false, more_targets: false, moved_ends: false };
    /// A teleport or a second target would make the path short again.
    pub(super) const DEEP: Self = Self { teleports: false, more_targets: false, ..Self::USUAL };
    pub(super) const USUAL: Self =
        Self { walls: 0.28, costs: 0.2, teleports: true, more_targets: true, moved_ends: false };
}

impl Recipe {
    pub(crate) fn check(&self) -> Fallible<()> {
        let keys = complete(self.keys);
        if self.size.0 != self.size.1 && keys.fields().contains(&Field::Size) {
            let cause = "the course's square mazes do not show whether their header gives the rows or the columns";
            return Err(Problem::new(
                cause,
                "choose a square --size, or set `header` under [grid]",
            ));
        } else if !self.solvable && keys.sets()[0].1.is_empty() {
            return Err(Problem::new(
                "a maze without walls always has a path",
                "set `walls` under [grid]",
            ));
        }
        Ok(())
    }
}

pub(crate) fn generate(recipe: &Recipe, random: &mut Random) -> Option<AnyLayout> {
    let keys = complete(recipe.keys);
    // With no maze to go by, corridors and rooms get the border that they usually have.
    let is_usually_walled = recipe.keys.looks.is_none()
        && recipe.shape != Shape::Open
        && keys.ends != Some(Ends::Corners)
        && keys.wrap != Some(true);
    let mut maker = Maker::new(recipe.size, keys, is_usually_walled || is_walled_in(keys), random)?;
    maker.shape(recipe.shape, if recipe.shape == Shape::Deep { Mix::DEEP } else { Mix::USUAL });
    let grid = if recipe.solvable { maker.solvable() } else { maker.unsolvable() };
    grid.map(|grid| Arc::new(grid) as AnyLayout)
}

fn is_walled_in(keys: &GridKeys) -> bool {
    keys.ends == Some(Ends::Gaps) || keys.looks.as_ref().is_some_and(|looks| looks.is_walled_in)
}

/// A maze with a path, of so many rows and columns inside any border.
pub(super) fn small(
    size: (usize, usize),
    keys: &'static GridKeys,
    shape: Shape,
    mix: Mix,
    random: &mut Random,
) -> Option<AnyLayout> {
    let keys = complete(keys);
    let side = (size.0 * size.1).isqrt().max(2);
    let (rows, columns) = if keys.fields().contains(&Field::Size) { (side, side) } else { size };
    let margin = 2 * usize::from(is_walled_in(keys));
    let mut maker = Maker::new((rows + margin, columns + margin), keys, margin > 0, random)?;
    maker.shape(shape, mix);
    maker.solvable().map(|grid| Arc::new(grid) as AnyLayout)
}

struct Maker<'a> {
    sketch: Sketch,
    area: Area,
    random: &'a mut Random,
}

impl<'a> Maker<'a> {
    fn new(
        (rows, columns): (usize, usize),
        keys: &'static GridKeys,
        is_walled: bool,
        random: &'a mut Random,
    ) -> Option<Self> {
        let mut sketch = Sketch::blank((rows, columns), keys);
        let wall = sketch.wall().filter(|_| is_walled);
        let area = [rows, columns].map(|size| if wall.is_some() { 1..size - 1 } else { 0..size });
        for cell in border(rows, columns) {
            sketch.cells[cell as usize] = wall.unwrap_or(sketch.floor());
        }
        (area[0].len() * area[1].len() >= 2).then_some(Self { sketch, area, random })
    }

    fn inside(&self) -> impl Iterator<Item = usize> + use<> {
        let ([rows, columns], width) = (self.area.clone(), self.sketch.columns);
        rows.flat_map(move |row| columns.clone().map(move |column| row * width + column))
    }

    fn any_cell(&mut self) -> usize {
        let [row, column] =
            self.area.clone().map(|span| span.start + self.random.below(span.len()));
        row * self.sketch.columns + column
    }

    /// An open cell with nothing on it, if a few tries find one.
    fn free_cell(&mut self) -> Option<usize> {
        for _ in 0..50 {
            let cell = self.any_cell();
            if self.sketch.cells[cell] == self.sketch.floor() && !self.sketch.is_end(cell) {
                return Some(cell);
            }
        }
        None
    }

    fn shape(&mut self, shape: Shape, mix: Mix) {
        let shorter = self.area[0].len().min(self.area[1].len());
        match shape {
            Shape::Perfect => rooms::dig(&mut self.sketch, &self.area, 2, 0.0, self.random),
            Shape::Deep => {
                let cells = self.sketch.cells.len();
                rooms::dig(
                    &mut self.sketch,
                    &self.area,
                    2,
                    f64::from(2 * cells.ilog2()).min(cells as f64) / cells as f64,
                    self.random,
                );
            }
            Shape::Loops | Shape::Corridors => {
                rooms::dig(&mut self.sketch, &self.area, 2, 0.15, self.random)
            }
            Shape::Rooms => rooms::dig(
                &mut self.sketch,
                &self.area,
                (shorter / 3).clamp(3, 8),
                0.35,
                self.random,
            ),
            Shape::Open | Shape::Traps => {
                self.scatter(&Vec::from_iter(self.sketch.wall()), mix.walls)
            }
        }
        self.place_ends(mix);
        if mix.teleports {
            self.add_teleports();
        }
        let keys = self.sketch.keys;
        let costly =
            keys.costs.iter().flatten().flat_map(|(symbol, _)| symbol.chars()).chain('2'..='9');
        let costly: Vec<char> = costly
            .filter(|glyph| {
                keys.cost_of(*glyph).is_some()
                    && !keys.sets().iter().any(|(_, set)| set.contains(*glyph))
            })
            .collect();
        // Without walls, only costs give a maze any shape.
        self.scatter(
            &costly,
            if self.sketch.wall().is_none() && mix.walls > 0.0 { 0.6 } else { mix.costs },
        );
    }

    fn scatter(&mut self, glyphs: &[char], share: f64) {
        let floor = self.sketch.floor();
        for cell in self.inside().filter(|_| !glyphs.is_empty()) {
            if self.sketch.cells[cell] == floor
                && !self.sketch.is_end(cell)
                && self.random.chance(share)
            {
                self.sketch.cells[cell] = self.random.pick(glyphs).unwrap_or(floor);
            }
        }
    }

    fn place_ends(&mut self, mix: Mix) {
        let ([rows, columns], width, keys) =
            (self.area.clone(), self.sketch.columns, self.sketch.keys);
        let far = (rows.start * width + columns.start, (rows.end - 1) * width + columns.end - 1);
        let (mut start, mut target) = if mix.moved_ends && keys.ends != Some(Ends::Corners) {
            (self.any_cell(), self.any_cell())
        } else {
            far
        };
        let mut opened = vec![start, target];
        if keys.ends == Some(Ends::Gaps) {
            target = (self.sketch.rows() - 1) * width + target % width;
            start = if keys.start.is_some() { start } else { start % width };
            opened.extend([
                start,
                target,
                target.saturating_sub(width),
                (start + width).min(target),
            ]);
        }
        for cell in opened {
            self.sketch.cells[cell] = self.sketch.floor();
        }
        (self.sketch.start, self.sketch.targets) = (start, vec![target]);
        if mix.more_targets && keys.looks.as_ref().is_some_and(|looks| looks.has_several_targets) {
            self.add_target();
        }
    }

    fn add_target(&mut self) {
        let Some(mut cell) = self.free_cell() else { return };
        if self.sketch.keys.ends == Some(Ends::Gaps) {
            cell -= cell % self.sketch.columns;
            let floor = self.sketch.floor();
            self.sketch.cells[cell..cell + 2].fill(floor);
        }
        self.sketch.targets.push(cell);
    }

    fn add_teleports(&mut self) {
        let most = 1 + self.sketch.cells.len() / 100;
        for glyph in self.sketch.keys.sets()[4].1.chars().take(most) {
            if let (Some(first), Some(second)) = (self.free_cell(), self.free_cell())
                && first != second
            {
                (self.sketch.cells[first], self.sketch.cells[second]) = (glyph, glyph);
            }
        }
    }

    /// Takes more and more walls away until there is a path.
    fn solvable(mut self) -> Option<Grid> {
        for share in [0.1, 0.15, 0.2, 0.3, 0.5, 1.0, 1.0] {
            let grid = self.sketch.grid()?;
            if grid.nearest_first().path.is_some() {
                return Some(grid);
            }
            for cell in self.inside() {
                if self.sketch.is_wall(cell) && self.random.chance(share) {
                    self.sketch.cells[cell] = self.sketch.floor();
                }
            }
        }
        None
    }

    /// Blocks the shortest path near its end until there is none.
    fn unsolvable(mut self) -> Option<Grid> {
        for _ in 0..200 {
            let grid = self.sketch.grid()?;
            let Some(path) = grid.nearest_first().path else { return Some(grid) };
            let is_plain =
                |place: &&u32| !grid.is_end(**place) && grid.terrain().twin(**place).is_none();
            self.sketch.cells[*path.iter().rfind(is_plain)? as usize] = self.sketch.wall()?;
        }
        None
    }
}
