//! Makes grids in a course's legend and under its rules.

use std::sync::Arc;

use super::rooms::Area;
use super::sketch::{Sketch, complete};
use super::{SMALL_SIZES, TINY_SIZES, rooms};
use crate::maze::{
    Direction, Ends, Features, Field, Frame, GridKeys, MAX_CELLS, Maker, Maze, Mix, Offer, Place,
    Recipe, Room, Series, Shape, Size, Spot,
};
use crate::random::Random;
use crate::text::{Fallible, Problem};

pub(crate) struct GridMaker;

impl Maker for GridMaker {
    fn offer(&self) -> Offer {
        let shapes = &[Shape::Loops, Shape::Perfect, Shape::Rooms, Shape::Open, Shape::Corridors];
        Offer { usual_size: (21, 21), most_places: MAX_CELLS, shapes, flags: &["like", "targets"] }
    }

    fn make(&self, recipe: &Recipe, random: &mut Random) -> Option<Maze> {
        let keys = complete(&recipe.series.keys);
        // With no maze to go by, corridors and rooms get the border that they usually have.
        let is_usually_walled = recipe.series.keys.looks.is_none()
            && recipe.shape != Shape::Open
            && keys.ends != Some(Ends::Corners)
            && keys.wrap != Some(true)
            && !keys.is_thin();
        Painter::paint(recipe, &keys, is_usually_walled || keys.is_walled_in(), random)
    }

    /// In a deep maze, a teleport or a second target would make the path short again.
    fn usual(&self, _: &Series, shape: Shape) -> Mix {
        let has_extras = shape != Shape::Deep;
        Mix {
            walls: 0.28,
            costs: 0.2,
            teleports: has_extras,
            more_targets: has_extras,
            keys: has_extras,
            ..Mix::EMPTY
        }
    }

    fn features(&self, series: &Series) -> Features {
        complete(&series.keys).features()
    }

    fn baited(
        &self,
        series: &Series,
        mix: Mix,
        is_tiny: bool,
        random: &mut Random,
    ) -> Option<Maze> {
        let sizes: &[Size] = match mix.room {
            Room::Wide if is_tiny => &[],
            Room::Wide => &[(3, 5), (5, 3), (3, 6), (6, 3), (4, 5), (5, 4)],
            _ if is_tiny => &TINY_SIZES,
            Room::Winding if !random.chance(0.6) => {
                let size = random.pick(&[(5, 5), (5, 7), (7, 5), (5, 3), (3, 5)])?;
                let shape = random.pick(&[Shape::Perfect, Shape::Open])?;
                let mix = Mix { walls: 0.4, moved_ends: false, ..mix };
                return self.inside(Recipe { shape, ..series.field(size, mix) }, random);
            }
            _ => &SMALL_SIZES,
        };
        self.inside(series.field(random.pick(sizes)?, mix), random)
    }

    fn varied(
        &self,
        series: &Series,
        index: usize,
        size: Size,
        random: &mut Random,
    ) -> Option<Maze> {
        let shape = [Shape::Open, Shape::Open, Shape::Loops, Shape::Open, Shape::Rooms][index % 5];
        let mut recipe = series.recipe(size, shape);
        recipe.mix.moved_ends = shape == Shape::Open;
        self.inside(recipe, random)
    }

    fn inside(&self, recipe: Recipe, random: &mut Random) -> Option<Maze> {
        let keys = complete(&recipe.series.keys);
        let (mut rows, mut columns) = recipe.size;
        if recipe.shape == Shape::Deep {
            rows |= 1;
            columns |= 1;
        } else if keys.fields().contains(&Field::Size) {
            rows = (rows * columns).isqrt().max(2);
            columns = rows;
        }
        let margin = 2 * usize::from(keys.is_walled_in());
        let size = (rows + margin, columns + margin);
        Painter::paint(&Recipe { size, ..recipe }, &keys, margin > 0, random)
    }

    fn check(&self, recipe: &Recipe) -> Fallible<()> {
        let keys = complete(&recipe.series.keys);
        if recipe.size.0 != recipe.size.1 && keys.fields().contains(&Field::Size) {
            let cause = "the course's square mazes do not show whether their header gives the \
                         rows or the columns";
            return Err(Problem::new(
                cause,
                "choose a square --size, or set `header` under [grid]",
            ));
        } else if recipe.mix.targets > Some(1)
            && (keys.targets.is_none() || keys.target().is_empty())
        {
            let remedy = "set `targets` to \"any\" or to \"all\" under [grid], and mark the ends";
            return Err(Problem::new("the course's mazes have one target", remedy));
        } else if !recipe.is_solvable && keys.walls().is_empty() && !keys.is_thin() {
            let cause = "a maze without walls always has a path";
            return Err(Problem::new(cause, "set `walls` under [grid]"));
        }
        Ok(())
    }
}

struct Painter<'a> {
    sketch: Sketch,
    keys: &'a GridKeys,
    area: Area,
    /// `None` if the legend has none.
    wall: Option<char>,
    random: &'a mut Random,
}

impl<'a> Painter<'a> {
    fn paint(
        recipe: &Recipe,
        keys: &'a Arc<GridKeys>,
        is_walled: bool,
        random: &'a mut Random,
    ) -> Option<Maze> {
        let frame = Frame::new(recipe.size.0, recipe.size.1);
        let mut sketch = Sketch::blank(frame, keys);
        let wall = keys.walls().chars().next();
        let mut area = [0..frame.rows, 0..frame.columns];
        if is_walled && let Some(wall) = wall {
            area = area.map(|span| 1..span.end - 1);
            frame.border().for_each(|place| sketch.cells[place as usize] = wall);
        }
        if area[0].len() * area[1].len() < 2 {
            return None;
        }
        let mut painter = Self { sketch, keys, area, wall, random };
        painter.add_walls(recipe.shape, recipe.mix.walls);
        painter.place_ends(recipe.mix);
        if recipe.mix.teleports {
            painter.add_teleports();
        }
        painter.add_costs(recipe.mix);
        if !recipe.is_solvable {
            return painter.unsolvable();
        }
        let mut maze = painter.solvable()?;
        let locks = if recipe.mix.keys { 1 + frame.size() / 100 } else { 0 };
        for lock in keys.locks().take(locks) {
            maze = (0..10).find_map(|_| painter.with_lock(lock, &maze)).unwrap_or(maze);
        }
        recipe.mix.targets.is_none_or(|count| count == painter.sketch.targets.len()).then_some(maze)
    }

    fn inside(&self) -> impl Iterator<Item = Place> + use<> {
        let [rows, columns] = self.area.clone();
        let width = self.sketch.frame.columns;
        rows.flat_map(move |row| columns.clone().map(move |column| (row * width + column) as Place))
    }

    fn any_cell(&mut self) -> Place {
        let [row, column] =
            self.area.clone().map(|span| span.start + self.random.below(span.len()));
        (row * self.sketch.frame.columns + column) as Place
    }

    /// An open cell with nothing on it, if a few tries find one.
    fn free_cell(&mut self) -> Option<Place> {
        (0..50).find_map(|_| Some(self.any_cell()).filter(|place| self.sketch.is_free(*place)))
    }

    fn add_walls(&mut self, shape: Shape, share: f64) {
        if self.keys.is_thin() {
            return self.add_thin_walls(shape, share);
        }
        let Some(wall) = self.wall else { return };
        if shape == Shape::Open {
            return self.scatter(&[wall], share);
        }
        let is_open = rooms::dig(self.sketch.frame, &self.area, shape, self.random);
        let floor = self.keys.floor();
        self.sketch.cells =
            is_open.iter().map(|is_open| if *is_open { floor } else { wall }).collect();
    }

    /// They are the walls of corridors whose every second cell is a room.
    fn add_thin_walls(&mut self, shape: Shape, share: f64) {
        let frame = self.sketch.frame;
        let wide = Frame::new(2 * frame.rows - 1, 2 * frame.columns - 1);
        let is_open = match shape {
            Shape::Open => wide.places().map(|_| !self.random.chance(share)).collect(),
            Shape::Rooms => {
                rooms::dig(wide, &[0..wide.rows, 0..wide.columns], Shape::Loops, self.random)
            }
            _ => rooms::dig(wide, &[0..wide.rows, 0..wide.columns], shape, self.random),
        };
        for (room, edges) in (0..).zip(&mut self.sketch.edges) {
            let Spot { row, column } = frame.spot(room);
            for way in [Direction::Right, Direction::Down] {
                let between = wide.place(Spot::from([2 * row, 2 * column]).moved(way.offset()));
                *edges |=
                    if between.is_some_and(|cell| !is_open[cell as usize]) { way.bit() } else { 0 };
            }
        }
    }

    /// Puts a door on the shortest path and its key anywhere, if that leaves a path.
    fn with_lock(&mut self, [key, door]: [char; 2], maze: &Maze) -> Option<Maze> {
        let mut path = places_of(maze)?;
        path.retain(|place| self.sketch.is_free(*place));
        let places = [self.random.pick(&path)?, self.free_cell()?];
        self.sketch.cells[places[0] as usize] = door;
        // Where the keys are the targets, they are there already.
        if !self.keys.target().contains(key) {
            self.sketch.cells[places[1] as usize] = key;
        }
        let locked = self.sketch.maze().filter(Maze::has_path);
        if locked.is_none() {
            places.into_iter().for_each(|place| self.sketch.open(place));
        }
        locked
    }

    fn add_costs(&mut self, mix: Mix) {
        let listed = self.keys.costs.iter().flatten().flat_map(|(symbol, _)| symbol.chars());
        let mut costly: Vec<char> = listed.chain('2'..='9').collect();
        costly.retain(|glyph| self.keys.cost_of(*glyph).is_some() && !self.keys.names(*glyph));
        if !costly.is_empty() {
            // Without walls, only costs give a maze any shape.
            self.scatter(
                &costly,
                if self.wall.is_none() && mix.walls > 0.0 { 0.6 } else { mix.costs },
            );
        }
    }

    fn scatter(&mut self, glyphs: &[char], share: f64) {
        for place in self.inside() {
            if self.sketch.is_free(place) && self.random.chance(share) {
                self.sketch.cells[place as usize] = glyphs[self.random.below(glyphs.len())];
            }
        }
    }

    fn place_ends(&mut self, mix: Mix) {
        let width = self.sketch.frame.columns as Place;
        let [rows, columns] = self.area.clone().map(|span| span.start as Place..span.end as Place);
        let mut start = rows.start * width + columns.start;
        let mut target = (rows.end - 1) * width + columns.end - 1;
        if mix.moved_ends && self.keys.ends != Some(Ends::Corners) {
            start = self.any_cell();
            target = self.any_cell();
        }
        let mut opened = vec![start, target];
        let is_across = self.keys.looks.as_ref().is_some_and(|it| it.is_entered_from_the_left);
        if self.keys.ends == Some(Ends::Gaps) && is_across {
            start -= start % width;
            target += width - 1 - target % width;
            opened.extend([start, start + 1, target, target - 1]);
        } else if self.keys.ends == Some(Ends::Gaps) {
            target = self.sketch.frame.size() as Place - width + target % width;
            start = if self.keys.start.is_some() { start } else { start % width };
            opened.extend([
                start,
                target,
                target.saturating_sub(width),
                (start + width).min(target),
            ]);
        }
        opened.into_iter().for_each(|place| self.sketch.open(place));
        self.sketch.start = start;
        self.sketch.targets = vec![target];
        let usual = if self.keys.needs_all_targets() { 4 } else { 2 };
        // A door cannot stand before the only target if that is its key.
        let is_a_key = |[key, _]: [char; 2]| self.keys.target().contains(key);
        let wants_more = mix.more_targets || mix.keys && self.keys.locks().any(is_a_key);
        let has_more = wants_more && self.keys.has_several_targets();
        self.add_targets(mix.targets.unwrap_or(if has_more { usual } else { 1 }));
    }

    fn add_targets(&mut self, count: usize) {
        let width = self.sketch.frame.columns as Place;
        while self.sketch.targets.len() < count
            && let Some(mut more) = self.free_cell()
        {
            if self.keys.ends == Some(Ends::Gaps) {
                more -= more % width;
                self.sketch.open(more);
                self.sketch.open(more + 1);
            }
            self.sketch.targets.push(more);
        }
    }

    fn add_teleports(&mut self) {
        for glyph in self.keys.teleports().chars().take(1 + self.sketch.cells.len() / 100) {
            if let [Some(first), Some(second)] = [self.free_cell(), self.free_cell()]
                && first != second
            {
                self.sketch.cells[first as usize] = glyph;
                self.sketch.cells[second as usize] = glyph;
            }
        }
    }

    /// Takes more and more walls away until there is a path.
    fn solvable(&mut self) -> Option<Maze> {
        for share in [0.1, 0.15, 0.2, 0.3, 0.5, 1.0, 1.0] {
            let maze = self.sketch.maze()?;
            if maze.has_path() {
                return Some(maze);
            }
            for place in self.inside() {
                if self.sketch.is_wall(place) && self.random.chance(share) {
                    self.sketch.open(place);
                } else if self.keys.is_thin() && self.random.chance(share) {
                    self.sketch.clear_edges(place);
                }
            }
        }
        None
    }

    /// Blocks the shortest path near its end until there is none.
    fn unsolvable(mut self) -> Option<Maze> {
        for _ in 0..200 {
            let maze = self.sketch.maze()?;
            if !maze.has_path() {
                return Some(maze);
            }
            let path = places_of(&maze)?;
            if self.keys.is_thin()
                && let [.., from, to] = path[..]
            {
                let way = if from.abs_diff(to) as usize == maze.frame().columns {
                    Direction::Down
                } else {
                    Direction::Right
                };
                self.sketch.edges[from.min(to) as usize] |= way.bit();
                continue;
            }
            let grid = maze.layout().grid()?;
            let is_plain =
                |place: &Place| !grid.is_end(*place) && !grid.board.twins.contains_key(place);
            self.sketch.cells[path.into_iter().rfind(is_plain)? as usize] = self.wall?;
        }
        None
    }
}

/// Those of a shortest path, without what it carries.
fn places_of(maze: &Maze) -> Option<Vec<Place>> {
    Some(
        maze.nearest_first()
            .path?
            .into_iter()
            .map(|state| maze.rules().state(state).place)
            .collect(),
    )
}
