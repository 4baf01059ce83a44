//! Grids with fewer rows, columns, targets or special cells.

use super::{Cut, MOST, runs_or_all};
use crate::maze::make::sketch::Sketch;
use crate::maze::{AROUND, Ends, Grid, Maze, Place};

pub(crate) fn simpler(grid: &Grid) -> Vec<Maze> {
    let sketch = Sketch::of(grid);
    let frame = sketch.frame;
    let is_walled_in = grid.keys.is_walled_in() && frame.rows.min(frame.columns) >= 3;
    let smaller = Cut::all(frame, is_walled_in.into()).map(|cut| without(&sketch, &cut));
    let spare_targets = if sketch.targets.len() > 1 { sketch.targets.len() } else { 0 };
    let fewer = (0..spare_targets).map(|index| {
        let mut fewer = sketch.clone();
        fewer.targets.remove(index);
        fewer
    });
    let is_special =
        |at: &Place| !sketch.is_floor(*at) || sketch.edges.get(*at as usize) > Some(&0);
    let mut special: Vec<Place> = frame.places().filter(is_special).collect();
    if is_walled_in {
        special.retain(|at| AROUND.iter().all(|way| frame.beside(*at, *way).is_some()));
    }
    let cleared = runs_or_all(special.len()).map(|run| cleared(&sketch, &special[run]));
    smaller.chain(fewer).chain(cleared).take(MOST).filter_map(|sketch| sketch.maze()).collect()
}

fn without(sketch: &Sketch, cut: &Cut) -> Sketch {
    let mut smaller = Sketch::blank(cut.rest(), &sketch.keys);
    smaller.cells = cut.kept().map(|place| sketch.cells[place as usize]).collect();
    smaller.edges =
        cut.kept().filter_map(|place| sketch.edges.get(place as usize).copied()).collect();
    if sketch.keys.ends != Some(Ends::Corners) {
        smaller.start = cut.moved(sketch.start);
        smaller.targets = sketch.targets.iter().map(|target| cut.moved(*target)).collect();
    }
    for end in smaller.targets.clone().into_iter().chain([smaller.start]) {
        if smaller.is_wall(end) {
            smaller.open(end);
        }
    }
    smaller
}

/// A teleport goes together with its twin.
fn cleared(sketch: &Sketch, places: &[Place]) -> Sketch {
    let mut glyphs: Vec<char> = places.iter().map(|place| sketch.cells[*place as usize]).collect();
    glyphs.retain(|glyph| sketch.keys.teleports().contains(*glyph));
    let mut plainer = sketch.clone();
    for (place, glyph) in (0..).zip(&sketch.cells) {
        if places.binary_search(&place).is_ok() || glyphs.contains(glyph) {
            plainer.open(place);
            plainer.clear_edges(place);
        }
    }
    plainer
}
