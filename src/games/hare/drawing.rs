//! The part of a grid that is stored, and its picture in plain text.

use std::fmt::Write;
use std::ops::Range;

use super::grid::Grid;
use crate::games::common::{Drawing, Graph};
use crate::graph::drawing::{Marks, cells_picture, stored_window};
use crate::graph::{Place, Scene, Spot};

/// The rows and columns that are stored of a large maze.
const WINDOW: (usize, usize) = (20, 24);

impl Drawing for Grid {
    fn is_small(&self) -> bool {
        self.size() <= 10_000
    }

    fn whole_scene(&self) -> Scene {
        scene(self, 0..self.rows(), 0..self.columns())
    }

    fn scene_around(&self, centre: Place, _: &[Place]) -> Scene {
        let Spot { row, column } = self.spot(centre);
        scene(
            self,
            stored_window(row, WINDOW.0, self.rows()),
            stored_window(column, WINDOW.1, self.columns()),
        )
    }
}

fn scene(grid: &Grid, rows: Range<usize>, columns: Range<usize>) -> Scene {
    let mut scene = Scene { corner: [rows.start, columns.start], ..Scene::default() };
    for row in rows {
        let mut text = String::new();
        for column in columns.clone() {
            let _ = write!(text, "{}\t", grid.cell((row * grid.columns() + column) as Place));
        }
        text.pop();
        scene.rows.push(text);
    }
    scene
}

pub(super) fn draw(scene: &Scene, marks: &Marks, most: (usize, usize)) -> String {
    cells_picture(scene, scene.rows.len(), marks, most, |row, columns| {
        let cells = scene.rows[row].split('\t').skip(columns.start);
        cells
            .zip(columns)
            .map(|(cell, column)| marks.decorate(cell, scene.spot(row, column)))
            .collect()
    })
}
