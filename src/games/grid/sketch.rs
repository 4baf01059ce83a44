//! A maze that is being made or changed. It becomes a grid by being written in the course's legend and
//! read back, so that no maze is made which the course would read in another way.

use super::map;
use super::model::Grid;
use super::read::{grid_of, insists};
use crate::games::common::{Ends, Field, GridKeys, Looks, RuleOptions};
use crate::graph::{Place, Spot};

#[derive(Clone)]
pub(super) struct Sketch {
    pub(super) keys: &'static GridKeys,
    pub(super) columns: usize,
    /// Without the marks of the ends.
    pub(super) cells: Vec<char>,
    pub(super) start: usize,
    pub(super) targets: Vec<usize>,
}

/// The keys with all that is needed to write a maze. Those of a maze that was read have that already.
pub(super) fn complete(keys: &'static GridKeys) -> &'static GridKeys {
    if keys.looks.is_some() {
        return keys;
    }
    let is_unused = |glyph: &char| {
        !keys.sets().iter().any(|(_, set)| set.contains(*glyph)) && keys.cost_of(*glyph).is_none()
    };
    let first = |choices: &str| choices.chars().find(is_unused).map(String::from);
    let ends = keys.ends.unwrap_or(if keys.fields().contains(&Field::StartRow) {
        Ends::Header
    } else {
        Ends::Marked
    });
    let header: String = keys
        .fields()
        .chunks(2)
        .map(|line| {
            line.iter()
                .map(|field| if *field == Field::Skip { "1" } else { "\0" })
                .collect::<Vec<_>>()
                .join(" ")
                + "\n"
        })
        .collect();
    let usual = GridKeys {
        walls: first("#%X"),
        open: if keys.digit_costs == Some(true) { Some(String::new()) } else { first(". _") },
        start: first("SA").filter(|_| {
            ends == Ends::Marked
                || ends == Ends::Header && !keys.fields().contains(&Field::StartRow)
        }),
        target: first("EGTFB").filter(|_| {
            ends == Ends::Marked
                || ends == Ends::Header && !keys.fields().contains(&Field::TargetRow)
        }),
        ends: Some(ends),
        looks: Some(Looks {
            given: keys,
            is_walled_in: ends == Ends::Gaps,
            has_several_targets: false,
            is_scenario: false,
            frame: [header, String::new()],
        }),
        ..GridKeys::default()
    };
    keys.clone().over(&usual).kept()
}

impl Sketch {
    /// All open, from corner to corner. The keys must be complete.
    pub(super) fn blank((rows, columns): (usize, usize), keys: &'static GridKeys) -> Self {
        let mut sketch =
            Self { keys, columns, cells: Vec::new(), start: 0, targets: vec![rows * columns - 1] };
        sketch.cells = vec![sketch.floor(); rows * columns];
        sketch
    }

    pub(super) fn of(grid: &Grid) -> Self {
        let terrain = grid.terrain();
        let mut sketch = Self::blank((terrain.rows(), terrain.columns()), grid.keys);
        let [_, _, start, target, _] = grid.keys.sets().map(|(_, set)| set);
        for place in terrain.places().filter(|place| {
            !start.contains(terrain.glyph(*place)) && !target.contains(terrain.glyph(*place))
        }) {
            sketch.cells[place as usize] = terrain.glyph(place);
        }
        Self {
            start: grid.start as usize,
            targets: grid.targets.iter().map(|target| *target as usize).collect(),
            ..sketch
        }
    }

    pub(super) fn rows(&self) -> usize {
        self.cells.len() / self.columns
    }

    pub(super) fn floor(&self) -> char {
        self.keys.sets()[1].1.chars().next().unwrap_or('1')
    }

    /// `None` if the legend has no walls.
    pub(super) fn wall(&self) -> Option<char> {
        self.keys.sets()[0].1.chars().next()
    }

    pub(super) fn is_wall(&self, cell: usize) -> bool {
        self.keys.sets()[0].1.contains(self.cells[cell])
    }

    pub(super) fn is_end(&self, cell: usize) -> bool {
        cell == self.start || self.targets.contains(&cell)
    }

    pub(super) fn is_on_the_border(&self, cell: usize) -> bool {
        let (row, column) = (cell / self.columns, cell % self.columns);
        row == 0 || column == 0 || row + 1 == self.rows() || column + 1 == self.columns
    }

    fn spot(&self, cell: usize) -> Spot {
        Spot { row: (cell / self.columns) as i32, column: (cell % self.columns) as i32 }
    }

    fn row_texts(&self) -> Vec<String> {
        let (mut cells, [_, _, start, target, _]) =
            (self.cells.clone(), self.keys.sets().map(|(_, set)| set.chars().next()));
        for (end, mark) in
            self.targets.iter().map(|end| (*end, target)).chain([(self.start, start)])
        {
            cells[end] = mark.unwrap_or(cells[end]);
        }
        let separator = self.keys.separator.as_deref().unwrap_or_default();
        let text = |row: &[char]| match separator {
            "" => row.iter().collect(),
            _ => row.iter().map(char::to_string).collect::<Vec<_>>().join(separator),
        };
        cells.chunks(self.columns).map(text).collect()
    }

    fn text(&self) -> Option<String> {
        let (looks, start, target) =
            (self.keys.looks.as_ref()?, self.spot(self.start), self.spot(*self.targets.first()?));
        if looks.is_scenario {
            return Some(map::scenario_text(&self.row_texts(), start, target));
        }
        let mut values = self.keys.fields().iter().filter_map(|field| match field {
            Field::Rows => Some(self.rows() as i32),
            Field::Columns | Field::Size => Some(self.columns as i32),
            Field::StartRow => Some(start.row),
            Field::StartColumn => Some(start.column),
            Field::TargetRow => Some(target.row),
            Field::TargetColumn => Some(target.column),
            Field::Skip => None,
        });
        let [above, below] = looks.frame.each_ref().map(|frame| {
            frame
                .split_inclusive('\0')
                .map(|part| {
                    part.strip_suffix('\0').map_or(part.to_owned(), |part| {
                        format!("{part}{}", values.next().unwrap_or(0))
                    })
                })
                .collect::<String>()
        });
        Some(format!("{above}{}\n{below}", self.row_texts().join("\n")))
    }

    /// `None` if the course would not read it as it is meant.
    pub(super) fn grid(&self) -> Option<Grid> {
        let is_square_enough =
            self.rows() == self.columns || !self.keys.fields().contains(&Field::Size);
        let text =
            self.text().filter(|_| is_square_enough && !self.targets.contains(&self.start))?;
        // A tiny maze such as `S T` belongs to another game.
        let may_be_another = text.contains(|glyph: char| glyph == 'T' || glyph.is_ascii_digit());
        let options = RuleOptions { keys: self.keys.given(), ..RuleOptions::default() };
        let grid =
            grid_of(&text, options.keys).filter(|_| insists(&text, options, may_be_another))?;
        let terrain = grid.terrain();
        let is_same = (terrain.size(), terrain.columns(), grid.start as usize)
            == (self.cells.len(), self.columns, self.start)
            && grid.targets.iter().all(|target| self.targets.contains(&(*target as usize)))
            && (0..self.cells.len())
                .all(|cell| terrain.is_wall(cell as Place) == self.is_wall(cell));
        is_same.then_some(grid)
    }
}
