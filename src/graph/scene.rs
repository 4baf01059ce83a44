//! What is stored of a maze, so that it can be drawn after its file has gone: all of a small one,
//! and of a large one the part where something happened.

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
    /// A shortest path.
    pub(crate) optimal: Option<Trace>,
}

impl Scene {
    /// Returns a test of whether the scene shows a place.
    pub(crate) fn shows(&self) -> impl Fn(Spot) -> bool {
        let ([top, left], width) = (self.corner, self.width());
        move |Spot { row, column }| {
            (top..top + self.rows.len()).contains(&(row as usize)) && (left..left + width).contains(&(column as usize))
                || self.blocks.binary_search_by_key(&row, |block| block[0]).is_ok()
        }
    }

    /// The number of columns.
    pub(crate) fn width(&self) -> usize {
        self.rows.first().map_or(0, |row| row.split('\t').count())
    }

    /// A name that is the same for scenes of the same part of a maze.
    pub(crate) fn key(&self) -> String {
        if self.blocks.is_empty() {
            return format!("{},{}", self.corner[0], self.corner[1]);
        }
        digest(self.blocks.iter().map(|block| block[0].to_le_bytes()))[..12].to_owned()
    }
}
