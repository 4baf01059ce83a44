//! A path as marks on the maze, which the output prints again.

mod drawing;
pub(crate) mod find;
mod route;
mod table;

use std::collections::{BTreeMap, HashSet};
use std::ops::Range;

use super::reader::Reader;
use super::sighting::{Heading, Sighting};
use crate::maze::{Form, Grid, Maze, Place, Stop};
use crate::text::{counted, listed};
use find::{MARKS, Picture};
use route::Marked;

/// A program may draw every open cell with one of these.
const FLOORS: &str = "._-0·░";

/// The cells between the ends, by what is drawn on them. Walls, costs and teleports that look as in
/// the maze are left out.
type Classes = BTreeMap<char, Vec<Place>>;

pub(super) fn find(reader: &Reader) -> Vec<Sighting> {
    let maze = reader.maze;
    let placed = |mut found: Sighting, lines: Range<usize>| {
        found.span = reader.span_of(lines);
        let (words, is_its_own) = reader.output.heading(found.span.start);
        found.heading = Heading::of(&words, Form::Picture);
        found.heading.is_shortest &= is_its_own;
        found
    };
    if let Some(grid) = maze.layout().grid() {
        let each = |one: &Picture| Some(placed(on_grid(maze, grid, one)?, one.lines.clone()));
        return reader.pictures.iter().rev().filter_map(each).collect();
    }
    let Some((cells, lines)) = table::marked_cells(maze, reader.text) else { return Vec::new() };
    let marked = Marked { maze, cells };
    vec![placed(drawn(&marked, marked.route(), Vec::new()), lines)]
}

/// `None` if nothing is marked.
fn on_grid(maze: &Maze, grid: &Grid, picture: &Picture) -> Option<Sighting> {
    let mut classes = classes(grid, picture);
    let has_blanks = classes.remove(&' ').is_some();
    let candidates = candidates(grid, picture, &classes, has_blanks);
    let is_everything =
        |glyphs: &str| !has_blanks && classes.keys().all(|glyph| glyphs.contains(*glyph));
    let mut broken = None;
    for glyphs in &candidates {
        let cells = glyphs.chars().flat_map(|glyph| &classes[&glyph]).copied().collect();
        let marked = Marked { maze, cells };
        let route = marked.route();
        // A maze that is only printed again has all of its open cells alike, unless they are one
        // corridor.
        let is_unmarked = if picture.is_mask {
            is_the_maze(grid, picture)
        } else {
            is_everything(glyphs) && glyphs.contains(|glyph| FLOORS.contains(glyph))
        };
        let arrives = route.last().is_some_and(|end| maze.rules().is_target(*end));
        if arrives && (!is_unmarked || unused(&marked, &route).is_empty()) {
            let found = drawn(&marked, route, passed_over(grid, &classes, glyphs, picture));
            return Some(Sighting { is_faint: is_unmarked, ..found });
        } else if !is_unmarked && !glyphs.is_empty() && broken.is_none() {
            let notes = vec!["the marks do not join the ends".to_owned()];
            broken = Some(Sighting {
                notes,
                ..Sighting::of(maze, stops_of(maze, &route), Form::Picture)
            });
        }
    }
    broken
}

fn is_the_maze(grid: &Grid, picture: &Picture) -> bool {
    grid.board.frame.places().all(|place| picture.glyphs[place as usize] == grid.board.glyph(place))
}

fn is_floor(grid: &Grid, glyph: char) -> bool {
    grid.keys.open().contains(glyph)
        && grid.board.symbols.iter().any(|symbol| symbol.glyph == glyph)
}

fn classes(grid: &Grid, picture: &Picture) -> Classes {
    let mut classes = Classes::new();
    for (place, &glyph) in (0..).zip(&picture.glyphs) {
        let is_as_it_was =
            !picture.is_mask && glyph == grid.board.glyph(place) && !is_floor(grid, glyph);
        if !grid.is_end(place) && !picture.shows_wall(grid, place) {
            classes.entry(if is_as_it_was { ' ' } else { glyph }).or_default().push(place);
        }
    }
    classes
}

/// The sets of characters that may be the path, likeliest first. Others may show where a search has
/// been.
fn candidates(grid: &Grid, picture: &Picture, classes: &Classes, has_blanks: bool) -> Vec<String> {
    if picture.is_mask {
        return vec![classes.keys().filter(|glyph| **glyph == '1').collect()];
    }
    let new: String = classes.keys().filter(|glyph| !is_floor(grid, **glyph)).collect();
    let mut sets: Vec<String> =
        MARKS.chars().filter(|mark| new.contains(*mark)).map(String::from).collect();
    // Where no open cell looks as it did, one of two new characters is the floor.
    if !has_blanks && classes.len() == 2 && new.chars().count() == 2 {
        let mut singles = Vec::from_iter(new.chars().filter(|glyph| !FLOORS.contains(*glyph)));
        singles.sort_by_key(|glyph| classes[glyph].len());
        sets.extend(singles.into_iter().map(String::from));
    }
    sets.extend([new.replace(|glyph| FLOORS.contains(glyph), ""), new.clone()]);
    // The floor may be drawn blank, and the path in the floor's own character.
    let is_blanked =
        |place: Place| picture.glyphs[place as usize] == ' ' && grid.board.glyph(place) != ' ';
    if new.is_empty() && has_blanks && grid.board.frame.places().any(is_blanked) {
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

fn stops_of(maze: &Maze, path: &[Place]) -> Vec<Stop> {
    path.iter().map(|place| Stop::once(maze.spot(*place))).collect()
}

/// Marked cells that the path does not pass add to its length.
fn drawn(marked: &Marked, route: Vec<Place>, notes: Vec<String>) -> Sighting {
    let maze = marked.maze;
    let extra = unused(marked, &route);
    let tour = if extra.is_empty() { None } else { marked.tour() };
    let mut found =
        Sighting::of(maze, stops_of(maze, tour.as_ref().unwrap_or(&route)), Form::Picture);
    found.notes = notes;
    found.is_plain = extra.is_empty();
    if tour.is_none()
        && let Some(first) = extra.first()
    {
        found.notes.push(format!(
            "every marked cell adds to the length, and the path leaves out {}, such as {}",
            counted(extra.len(), "mark"),
            maze.spot(*first)
        ));
        let cost = |place: &Place| {
            let cell = maze.layout().grid().map_or(1, |grid| grid.board.cost(*place).max(1));
            u64::from(cell + maze.rules().wait(*place)) * maze.unit()
        };
        found.path.walk = found.path.walk.map(|ticks| ticks + extra.iter().map(cost).sum::<u64>());
    }
    found
}
