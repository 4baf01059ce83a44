//! The part of a grid that is stored, and its picture in plain text.

use std::fmt::Write;
use std::ops::Range;

use super::grid::Grid;
use crate::games::common::{Drawing, Graph};
use crate::graph::drawing::{Marks, aligned, window};
use crate::graph::{Place, Scene, Spot};

/// The rows and columns that are stored of a large maze.
const WINDOW: (usize, usize) = (20, 24);
/// Windows begin on multiples of this, so that results close together share one.
const WINDOW_STEP: usize = 8;

impl Drawing for Grid {
    fn is_small(&self) -> bool {
        self.size() <= 10_000
    }

    fn whole_scene(&self) -> Scene {
        scene(self, 0..self.rows(), 0..self.columns())
    }

    fn scene_around(&self, centre: Place, _: &[Place]) -> Scene {
        let around = |at: i32, size: usize, extent: usize| {
            let first = (at as usize + WINDOW_STEP / 2).saturating_sub(size / 2) / WINDOW_STEP * WINDOW_STEP;
            let first = first.min(extent.saturating_sub(size));
            first..extent.min(first + size)
        };
        let Spot { row, column } = self.spot(centre);
        scene(self, around(row, WINDOW.0, self.rows()), around(column, WINDOW.1, self.columns()))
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
    let ([top, left], focus) = (scene.corner, marks.focus.unwrap_or_default());
    let rows = window(i64::from(focus.row) - top as i64, most.0, scene.rows.len());
    let columns = window(i64::from(focus.column) - left as i64, most.1, scene.width());
    let is_part = !scene.is_whole || rows.len() < scene.rows.len() || columns.len() < scene.width();
    let mut lines = vec![vec!["col".to_owned()]];
    lines[0].extend(columns.clone().map(|column| format!(" {} ", left.wrapping_add(column))));
    for row in rows {
        let mut line = vec![top.wrapping_add(row).to_string()];
        for (column, cell) in scene.rows[row].split('\t').enumerate().skip(columns.start).take(columns.len()) {
            let spot = Spot { row: top.wrapping_add(row) as i32, column: left.wrapping_add(column) as i32 };
            line.push(marks.decorate(cell, spot));
        }
        lines.push(line);
    }
    aligned(&lines) + if is_part { "This is a part of the maze.\n" } else { "" }
}
