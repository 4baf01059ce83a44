//! The part of a grid that is stored, and its picture in plain text.

use std::ops::Range;
use std::sync::Arc;

use super::model::Grid;
use crate::games::common::{Drawing, Graph, Layout};
use crate::graph::drawing::{Marks, cells_picture, stored_window};
use crate::graph::{Place, Scene, Spot, Tiles};

/// The rows and columns that are stored of a large maze.
const WINDOW: (usize, usize) = (24, 40);

impl Drawing for Grid {
    fn is_small(&self) -> bool {
        self.size() <= if self.map().is_some() { 1 << 20 } else { 40_000 }
    }

    fn whole_scene(&self) -> Scene {
        let (rows, columns) = (0..self.terrain().rows(), 0..self.terrain().columns());
        let mut tiles = match self.map() {
            Some(map) => Tiles {
                map: map.digest.clone(),
                map_rows: Arc::clone(&map.rows),
                ..meanings(self, &rows, &columns)
            },
            None => tiles(self, rows, columns),
        };
        if self.size() <= 400 {
            tiles.file = self.to_text();
        }
        Scene { tiles: Some(tiles), ..Scene::default() }
    }

    fn scene_around(&self, centre: Place, _: &[Place]) -> Scene {
        let Spot { row, column } = self.spot(centre);
        let rows = stored_window(row, WINDOW.0, self.terrain().rows());
        let columns = stored_window(column, WINDOW.1, self.terrain().columns());
        Scene {
            corner: [rows.start, columns.start],
            tiles: Some(tiles(self, rows, columns)),
            ..Scene::default()
        }
    }
}

fn tiles(grid: &Grid, rows: Range<usize>, columns: Range<usize>) -> Tiles {
    let text = rows.clone().map(|row| grid.terrain().row_text(row, columns.clone())).collect();
    Tiles { rows: text, ..meanings(grid, &rows, &columns) }
}

fn meanings(grid: &Grid, rows: &Range<usize>, columns: &Range<usize>) -> Tiles {
    let glyphs = |costs: Range<u32>| {
        grid.terrain()
            .symbols()
            .iter()
            .filter(|symbol| costs.contains(&symbol.cost))
            .map(|symbol| symbol.glyph)
            .collect()
    };
    let is_shown = |spot: &Spot| {
        rows.contains(&(spot.row as usize)) && columns.contains(&(spot.column as usize))
    };
    Tiles {
        walls: glyphs(0..1),
        costly: glyphs(2..u32::MAX),
        teleports: grid.keys.teleports.clone().unwrap_or_default(),
        start: grid.spot(grid.start),
        targets: grid.targets.iter().map(|target| grid.spot(*target)).filter(is_shown).collect(),
        ..Tiles::default()
    }
}

/// A cell takes three characters. A wall fills them, and the ends are `S` and `E` if the file does not mark them.
pub(super) fn draw(scene: &Scene, marks: &Marks, most: (usize, usize)) -> String {
    let Some(tiles) = &scene.tiles else { return String::new() };
    let cell = |glyph: char, spot: Spot| match glyph {
        _ if tiles.walls.contains(glyph) && !marks.is_marked(spot) => "###".to_owned(),
        _ if spot == tiles.start && !glyph.is_alphabetic() => marks.decorate("S", spot),
        _ if !glyph.is_alphabetic() && tiles.targets.contains(&spot) => marks.decorate("E", spot),
        _ => marks.decorate(&glyph.to_string(), spot),
    };
    cells_picture(scene, tiles.rows().len(), marks, most, |row, columns| {
        let glyphs = tiles.rows()[row].chars().skip(columns.start);
        glyphs.zip(columns).map(|(glyph, column)| cell(glyph, scene.spot(row, column))).collect()
    })
}
