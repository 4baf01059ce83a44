//! A grid that is being made or changed. It becomes a maze by being written in the course's legend
//! and read back, so that none is made which the course would read in another way.

use std::sync::Arc;

use crate::maze::formats::{moving_ai, thin};
use crate::maze::{
    Direction, Drawing, Ends, Field, Frame, Grid, GridKeys, Looks, Maze, Place, RuleOptions,
    formats,
};

#[derive(Clone)]
pub(super) struct Sketch {
    pub(super) keys: Arc<GridKeys>,
    pub(super) frame: Frame,
    /// Without the marks of the ends.
    pub(super) cells: Vec<char>,
    /// Empty unless the walls are thin. Each room has those to its right and below it.
    pub(super) edges: Vec<u8>,
    pub(super) start: Place,
    pub(super) targets: Vec<Place>,
}

/// The keys with all that is needed to write a maze. Those of a maze that was read have that
/// already.
pub(super) fn complete(keys: &Arc<GridKeys>) -> Arc<GridKeys> {
    if keys.looks.is_some() {
        return Arc::clone(keys);
    }
    let first =
        |choices: &str| choices.chars().find(|glyph| !keys.has_meaning(*glyph)).map(String::from);
    let has = |field| keys.fields().contains(&field);
    let unmarked = if keys.layout == Some(Drawing::Codes) { Ends::Corners } else { Ends::Marked };
    let ends = keys.ends.unwrap_or(if has(Field::StartRow) { Ends::Header } else { unmarked });
    let mark = |choices, field| {
        if ends == Ends::Marked || ends == Ends::Header && !has(field) {
            first(choices)
        } else {
            None
        }
    };
    let mut looks = Looks {
        is_walled_in: ends == Ends::Gaps,
        has_several_targets: keys.needs_all_targets(),
        ..Looks::plain(keys)
    };
    for line in keys.fields().chunks(2) {
        let numbers: Vec<&str> =
            line.iter().map(|field| if *field == Field::Skip { "1" } else { "\0" }).collect();
        looks.surroundings[0] += &(numbers.join(" ") + "\n");
    }
    let usual = GridKeys {
        walls: if keys.is_thin() { Some(String::new()) } else { first("#%X") },
        open: if keys.digit_costs == Some(true) { Some(String::new()) } else { first(". _") },
        start: mark("SA", Field::StartRow),
        target: mark("EGTFB", Field::TargetRow),
        ends: Some(ends),
        looks: Some(looks),
        ..GridKeys::default()
    };
    Arc::new(keys.over(&usual))
}

impl Sketch {
    /// All open, from corner to corner. The keys must be complete.
    pub(super) fn blank(frame: Frame, keys: &Arc<GridKeys>) -> Self {
        let targets = vec![frame.size() as Place - 1];
        let cells = vec![keys.floor(); frame.size()];
        let edges = vec![0; if keys.is_thin() { frame.size() } else { 0 }];
        Self { keys: Arc::clone(keys), frame, cells, edges, start: 0, targets }
    }

    pub(super) fn of(grid: &Grid) -> Self {
        let Grid { board, keys, .. } = grid;
        let mut sketch = Self::blank(Frame { wraps: false, ..board.frame }, keys);
        for (place, cell) in (0..).zip(&mut sketch.cells) {
            let glyph = board.glyph(place);
            let is_a_mark = keys.start().contains(glyph) || keys.target().contains(glyph);
            if !is_a_mark && keys.layout != Some(Drawing::Codes) {
                *cell = glyph;
            }
        }
        for (room, edges) in (0..).zip(&mut sketch.edges) {
            let inner = [Direction::Right, Direction::Down]
                .into_iter()
                .filter(|way| board.frame.beside(room, way.offset()).is_some());
            *edges = board.edges[room as usize] & inner.map(Direction::bit).sum::<u8>();
        }
        Self { start: grid.start, targets: grid.targets.clone(), ..sketch }
    }

    pub(super) fn open(&mut self, place: Place) {
        self.cells[place as usize] = self.keys.floor();
    }

    pub(super) fn clear_edges(&mut self, room: Place) {
        if let Some(edges) = self.edges.get_mut(room as usize) {
            *edges = 0;
        }
    }

    pub(super) fn is_floor(&self, place: Place) -> bool {
        self.cells[place as usize] == self.keys.floor()
    }

    pub(super) fn is_wall(&self, place: Place) -> bool {
        self.keys.walls().contains(self.cells[place as usize])
    }

    /// Whether it is open, with nothing on it.
    pub(super) fn is_free(&self, place: Place) -> bool {
        self.is_floor(place) && place != self.start && !self.targets.contains(&place)
    }

    fn rows(&self) -> Vec<String> {
        let mut cells = self.cells.clone();
        let targets = self.targets.iter().map(|end| (*end, self.keys.target()));
        for (end, marks) in targets.chain([(self.start, self.keys.start())]) {
            cells[end as usize] = marks.chars().next().unwrap_or(cells[end as usize]);
        }
        if self.keys.is_thin() {
            let unmarked_start = self.keys.start().is_empty().then_some(self.start);
            let mut gaps: Vec<Place> =
                unmarked_start.into_iter().chain(self.targets.clone()).collect();
            gaps.truncate(if self.keys.ends == Some(Ends::Gaps) { 2 } else { 0 });
            let rooms: Vec<_> = cells.chunks(self.frame.columns).map(<[char]>::to_vec).collect();
            return thin::rows(&rooms, &self.edges, &gaps, &self.keys);
        }
        cells
            .chunks(self.frame.columns)
            .map(|row| self.keys.row_text(row.iter().copied()))
            .collect()
    }

    fn text(&self) -> Option<String> {
        let looks = self.keys.looks.as_ref()?;
        let [start, target] = [self.start, *self.targets.first()?].map(|end| self.frame.spot(end));
        if looks.is_scenario {
            return Some(moving_ai::text(&self.rows(), start, target));
        }
        let [above, below] = &looks.surroundings;
        let mut text = format!("{above}{}\n{below}", self.rows().join("\n"));
        for field in self.keys.fields() {
            let value = match field {
                Field::Rows => self.frame.rows as i32,
                Field::Columns | Field::Size => self.frame.columns as i32,
                Field::StartRow => start.row,
                Field::StartColumn => start.column,
                Field::TargetRow => target.row,
                Field::TargetColumn => target.column,
                Field::Skip => continue,
            };
            text = text.replacen('\0', &value.to_string(), 1);
        }
        Some(looks.ended(text))
    }

    /// `None` if the course would not read it as it is meant. A tiny one such as `S T` belongs to
    /// another game.
    pub(super) fn maze(&self) -> Option<Maze> {
        let Frame { rows, columns, .. } = self.frame;
        if rows != columns && self.keys.fields().contains(&Field::Size)
            || self.targets.contains(&self.start)
        {
            return None;
        }
        let options = RuleOptions { keys: self.keys.given(), ..RuleOptions::default() };
        let maze = formats::of_text(&self.text()?, &options).ok()?.maze;
        let Grid { board, start, targets, .. } = maze.layout().grid()?;
        let is_same = maze.dimensions() == [rows, columns]
            && *start == self.start
            && targets.iter().all(|target| self.targets.contains(target))
            && self.frame.places().all(|place| board.is_wall(place) == self.is_wall(place));
        is_same.then_some(maze)
    }
}
