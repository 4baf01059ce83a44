//! What is stored of a maze, so that it can be drawn after its file has gone: all of a small one,
//! and of a large one the part where something happened.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Spot, Trace};
use crate::text::digest;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scene {
    pub(crate) is_whole: bool,
    /// The first cell's row and column.
    pub(crate) corner: [usize; 2],
    /// Tab-separated cells.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) rows: Vec<String>,
    /// Each is an id, its fewest moves from the start (-1 if it cannot be reached) and its doors.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) blocks: Vec<[i32; 6]>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) tiles: Option<Tiles>,
    /// A shortest path.
    pub(crate) optimal: Option<Trace>,
}

/// Rows of one character a cell.
pub(crate) type Map = Arc<Vec<String>>;

/// Cells that are one character each, and what the characters mean.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Tiles {
    /// Empty if they are those of a shared map.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) rows: Vec<String>,
    /// The key of a map that many mazes share, and that is stored once.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) map: String,
    #[serde(skip)]
    pub(crate) map_rows: Map,
    pub(crate) walls: String,
    /// The characters that cost more than 1.
    pub(crate) costly: String,
    pub(crate) teleports: String,
    pub(crate) start: Spot,
    pub(crate) targets: Vec<Spot>,
    /// The file of a very small maze.
    #[serde(skip_serializing_if = "String::is_empty")]
    pub(crate) file: String,
}

impl Tiles {
    pub(crate) fn rows(&self) -> &[String] {
        if self.map.is_empty() { &self.rows } else { &self.map_rows }
    }
}

impl Scene {
    /// Returns a test of whether the scene shows a place.
    pub(crate) fn shows(&self) -> impl Fn(Spot) -> bool {
        let ([top, left], width) = (self.corner, self.width());
        let height = self.tiles.as_ref().map_or(self.rows.len(), |tiles| tiles.rows().len());
        move |Spot { row, column }| {
            (top..top + height).contains(&(row as usize))
                && (left..left + width).contains(&(column as usize))
                || self.blocks.binary_search_by_key(&row, |block| block[0]).is_ok()
        }
    }

    /// The cell at a row and a column of the scene.
    pub(crate) fn spot(&self, row: usize, column: usize) -> Spot {
        Spot {
            row: self.corner[0].wrapping_add(row) as i32,
            column: self.corner[1].wrapping_add(column) as i32,
        }
    }

    /// The number of columns.
    pub(crate) fn width(&self) -> usize {
        match &self.tiles {
            Some(tiles) => tiles.rows().first().map_or(0, |row| row.chars().count()),
            None => self.rows.first().map_or(0, |row| row.split('\t').count()),
        }
    }

    /// A name that is the same for scenes of the same part of a maze.
    pub(crate) fn key(&self) -> String {
        if self.blocks.is_empty() {
            return format!("{},{}", self.corner[0], self.corner[1]);
        }
        digest(self.blocks.iter().map(|block| block[0].to_le_bytes()))[..12].to_owned()
    }
}
