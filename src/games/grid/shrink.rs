//! The grids that are one step simpler than a given one.

use std::ops::Range;

use super::model::Grid;
use super::sketch::Sketch;
use crate::games::common::{Ends, cuts};

const MOST: usize = 400;

pub(super) fn simpler(grid: &Grid) -> Vec<Grid> {
    let sketch = Sketch::of(grid);
    let margin = usize::from(grid.keys.looks.as_ref().is_some_and(|looks| looks.is_walled_in));
    let inner =
        |size: usize| cuts(size - 2 * margin).map(move |cut| cut.start + margin..cut.end + margin);
    let rows = inner(sketch.rows()).map(|rows| without(&sketch, rows, 0..0));
    let columns = inner(sketch.columns).map(|columns| without(&sketch, 0..0, columns));
    // Some courses have square mazes only.
    let both =
        inner(sketch.rows().min(sketch.columns)).map(|both| without(&sketch, both.clone(), both));
    let is_special = |cell: &usize| {
        sketch.cells[*cell] != sketch.floor() && (margin == 0 || !sketch.is_on_the_border(*cell))
    };
    let special: Vec<usize> = (0..sketch.cells.len()).filter(is_special).collect();
    let cleared = cuts(special.len())
        .chain((special.len() == 1).then_some(0..1))
        .map(|run| cleared(&sketch, &special[run]));
    let fewer = (0..sketch.targets.len()).filter(|_| sketch.targets.len() > 1).map(|index| {
        let mut fewer = sketch.clone();
        fewer.targets.remove(index);
        fewer
    });
    rows.chain(columns)
        .chain(both)
        .chain(fewer)
        .chain(cleared)
        .take(MOST)
        .filter_map(|sketch| sketch.grid())
        .collect()
}

/// An end that is cut away moves to the nearest cell that is left.
fn without(sketch: &Sketch, rows: Range<usize>, columns: Range<usize>) -> Sketch {
    let (height, width) = (sketch.rows() - rows.len(), sketch.columns - columns.len());
    let is_kept = |cell: &usize| {
        !rows.contains(&(cell / sketch.columns)) && !columns.contains(&(cell % sketch.columns))
    };
    let margin = usize::from(sketch.keys.looks.as_ref().is_some_and(|looks| looks.is_walled_in));
    let squeeze = |at: usize, cut: &Range<usize>, size: usize| {
        if cut.contains(&at) {
            cut.start.min(size - 1 - margin)
        } else {
            at - at.saturating_sub(cut.start).min(cut.len())
        }
    };
    let moved = |cell: &usize| {
        squeeze(cell / sketch.columns, &rows, height) * width
            + squeeze(cell % sketch.columns, &columns, width)
    };
    let cells = (0..sketch.cells.len()).filter(is_kept).map(|cell| sketch.cells[cell]).collect();
    let mut smaller = Sketch {
        columns: width,
        cells,
        start: moved(&sketch.start),
        targets: sketch.targets.iter().map(moved).collect(),
        ..*sketch
    };
    if sketch.keys.ends == Some(Ends::Corners) {
        (smaller.start, smaller.targets) = (0, vec![height * width - 1]);
    }
    for end in smaller.targets.clone().into_iter().chain([smaller.start]) {
        if smaller.is_wall(end) {
            smaller.cells[end] = smaller.floor();
        }
    }
    smaller
}

/// A teleport goes together with its twin.
fn cleared(sketch: &Sketch, cells: &[usize]) -> Sketch {
    let teleports: Vec<char> = cells
        .iter()
        .map(|cell| sketch.cells[*cell])
        .filter(|glyph| sketch.keys.sets()[4].1.contains(*glyph))
        .collect();
    let plain = |(cell, glyph): (usize, &char)| {
        if cells.binary_search(&cell).is_ok() || teleports.contains(glyph) {
            sketch.floor()
        } else {
            *glyph
        }
    };
    Sketch { cells: sketch.cells.iter().enumerate().map(plain).collect(), ..sketch.clone() }
}
