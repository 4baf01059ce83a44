//! The mazes that are one step simpler than a given one.

pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod network;
pub(crate) mod table;

use std::ops::Range;

use crate::maze::{Frame, Place, Spot};

/// So many changes to the cells are tried.
const MOST: usize = 400;

/// Runs to take out of `count`: halves first, single ones last.
fn runs(count: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = std::iter::successors(Some(count / 2), |width| Some(width / 2));
    widths.take_while(|width| *width > 0).flat_map(move |width| {
        (0..=count - width).step_by(width).map(move |first| first..first + width)
    })
}

/// The same where nothing need be left.
fn runs_or_all(count: usize) -> impl Iterator<Item = Range<usize>> {
    runs(count).chain((count == 1).then_some(0..1))
}

/// Some rows and columns to take out of a frame.
struct Cut {
    frame: Frame,
    rows: Range<usize>,
    columns: Range<usize>,
    /// The thickness of a wall around the maze, which stays.
    margin: usize,
}

impl Cut {
    /// Rows, then columns, then both at once, since some courses have square mazes only.
    fn all(frame: Frame, margin: usize) -> impl Iterator<Item = Self> {
        let inner = move |size: usize| {
            runs(size - 2 * margin).map(move |run| run.start + margin..run.end + margin)
        };
        let rows = inner(frame.rows).map(|rows| (rows, 0..0));
        let columns = inner(frame.columns).map(|columns| (0..0, columns));
        let both = inner(frame.rows.min(frame.columns)).map(|run| (run.clone(), run));
        rows.chain(columns).chain(both).map(move |(rows, columns)| Self {
            frame,
            rows,
            columns,
            margin,
        })
    }

    fn rest(&self) -> Frame {
        Frame::new(self.frame.rows - self.rows.len(), self.frame.columns - self.columns.len())
    }

    fn kept(&self) -> impl Iterator<Item = Place> {
        self.frame.places().filter(|place| {
            let Spot { row, column } = self.frame.spot(*place);
            !self.rows.contains(&(row as usize)) && !self.columns.contains(&(column as usize))
        })
    }

    fn squeezed(&self, spot: Spot) -> Spot {
        let squeeze =
            |at: i32, run: &Range<usize>| at - (at - run.start as i32).clamp(0, run.len() as i32);
        Spot { row: squeeze(spot.row, &self.rows), column: squeeze(spot.column, &self.columns) }
    }

    /// Where an end is afterwards. One that is cut away moves to the nearest cell that is left.
    fn moved(&self, end: Place) -> Place {
        let before = self.frame.spot(end);
        let after = self.squeezed(before);
        let rest = self.rest();
        let inside = |before: i32, after: i32, run: &Range<usize>, size: usize| {
            let margin = if run.contains(&(before as usize)) { self.margin } else { 0 };
            (after as usize).min(size - 1 - margin)
        };
        let row = inside(before.row, after.row, &self.rows, rest.rows);
        (row * rest.columns + inside(before.column, after.column, &self.columns, rest.columns))
            as Place
    }
}
