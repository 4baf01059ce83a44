//! Decides which cells of a picture are marked, and what path they make.

use std::collections::{BTreeMap, HashSet};

use super::picture::{MARKS, Picture};
use super::route::Marked;
use crate::games::grid::model::Grid;
use crate::graph::Place;
use crate::text::{counted, listed};

/// A program may draw every open cell with one of these.
const FLOORS: &str = "._-0·░";

pub(super) struct Drawn {
    pub(super) path: Vec<Place>,
    /// Marked cells that the path does not pass. They add to its length.
    pub(super) extra: Vec<Place>,
    /// The marks can be walked in one order only.
    pub(super) is_plain: bool,
    pub(super) notes: Vec<String>,
}

/// The cells between the ends, by what is drawn on them. Walls, costs and teleports that look as in the maze are left out.
type Classes = BTreeMap<char, Vec<Place>>;

/// `None` if nothing is marked.
pub(super) fn read(grid: &Grid, picture: &Picture) -> Option<Drawn> {
    let mut classes = classes(grid, picture);
    let has_blanks = classes.remove(&' ').is_some();
    let candidates = candidates(grid, picture, &classes, has_blanks);
    let is_everything =
        |glyphs: &str| !has_blanks && classes.keys().all(|glyph| glyphs.contains(*glyph));
    let mut broken = None;
    for glyphs in &candidates {
        let cells = glyphs.chars().flat_map(|glyph| &classes[&glyph]).copied().collect();
        let marked = Marked { grid, cells };
        let route = marked.route();
        // A maze that is only printed again has all of its open cells alike, unless they are one corridor.
        let is_unmarked = if picture.is_mask {
            is_the_maze(grid, picture)
        } else {
            is_everything(glyphs) && glyphs.contains(|glyph| FLOORS.contains(glyph))
        };
        let arrives = route.last().is_some_and(|end| grid.is_target(*end));
        if arrives && (!is_unmarked || unused(&marked, &route).is_empty()) {
            return Some(drawn(&marked, route, passed_over(grid, &classes, glyphs, picture)));
        } else if !is_unmarked && !glyphs.is_empty() && broken.is_none() {
            broken = Some(Drawn {
                path: route,
                extra: Vec::new(),
                is_plain: true,
                notes: vec!["the marks do not join the ends".to_owned()],
            });
        }
    }
    broken
}

fn is_the_maze(grid: &Grid, picture: &Picture) -> bool {
    grid.terrain()
        .places()
        .all(|place| picture.glyphs[place as usize] == grid.terrain().glyph(place))
}

fn is_floor(grid: &Grid, glyph: char) -> bool {
    grid.keys.sets()[1].1.contains(glyph)
        && grid.terrain().symbols().iter().any(|symbol| symbol.glyph == glyph)
}

fn classes(grid: &Grid, picture: &Picture) -> Classes {
    let mut classes = Classes::new();
    for (place, &glyph) in (0..).zip(&picture.glyphs) {
        let is_as_it_was =
            !picture.is_mask && glyph == grid.terrain().glyph(place) && !is_floor(grid, glyph);
        if !grid.is_end(place) && !picture.shows_wall(grid, place) {
            classes.entry(if is_as_it_was { ' ' } else { glyph }).or_default().push(place);
        }
    }
    classes
}

/// The sets of characters that may be the path, likeliest first. Others may show where a search has been.
fn candidates(grid: &Grid, picture: &Picture, classes: &Classes, has_blanks: bool) -> Vec<String> {
    if picture.is_mask {
        return vec![classes.keys().filter(|glyph| **glyph == '1').collect()];
    }
    let new: String = classes.keys().filter(|glyph| !is_floor(grid, **glyph)).collect();
    let mut sets: Vec<String> =
        MARKS.chars().filter(|mark| new.contains(*mark)).map(String::from).collect();
    sets.extend([new.replace(|glyph| FLOORS.contains(glyph), ""), new.clone()]);
    // The floor may be drawn blank, and the path in the floor's own character.
    let is_blanked =
        |place: Place| picture.glyphs[place as usize] == ' ' && grid.terrain().glyph(place) != ' ';
    if new.is_empty() && has_blanks && grid.terrain().places().any(is_blanked) {
        sets.push(classes.keys().collect());
    }
    sets.dedup();
    // Two ends that touch need no mark, but any marks go before that.
    sets.sort_by_key(String::is_empty);
    sets
}

fn passed_over(grid: &Grid, classes: &Classes, chosen: &str, picture: &Picture) -> Vec<String> {
    let others: Vec<String> = classes
        .keys()
        .filter(|glyph| !chosen.contains(**glyph) && !is_floor(grid, **glyph) && !picture.is_mask)
        .map(|glyph| format!("`{glyph}`"))
        .collect();
    let note = || {
        format!(
            "the cells marked `{chosen}` were read as the path, and not those with {}",
            listed(&others, 4)
        )
    };
    (!others.is_empty()).then(note).into_iter().collect()
}

fn unused(marked: &Marked<'_>, route: &[Place]) -> Vec<Place> {
    let passed: HashSet<&Place> = route.iter().collect();
    let mut unused: Vec<Place> =
        marked.cells.iter().filter(|cell| !passed.contains(cell)).copied().collect();
    unused.sort_unstable();
    unused
}

fn drawn(marked: &Marked<'_>, route: Vec<Place>, mut notes: Vec<String>) -> Drawn {
    let extra = unused(marked, &route);
    if extra.is_empty() {
        return Drawn { path: route, extra, is_plain: true, notes };
    } else if let Some(path) = marked.tour() {
        return Drawn { path, extra: Vec::new(), is_plain: false, notes };
    }
    let first = marked.grid.terrain().spot(extra[0]);
    notes.push(format!(
        "every marked cell adds to the length, and the path leaves out {}, such as {first}",
        counted(extra.len(), "mark")
    ));
    Drawn { path: route, extra, is_plain: false, notes }
}
