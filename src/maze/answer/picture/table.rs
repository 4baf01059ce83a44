//! Finds the marked cells where an output prints a table again, with words for its cells.

use std::collections::HashSet;

use crate::maze::{Cell, Maze, Place};

/// A cell with one of these in it is marked, as in `*`, `[N]` and `W2*`.
const SIGNS: [char; 6] = ['*', '+', '@', '•', '#', '['];
/// So is a cell that is nothing but one of these.
const LETTERS: [&str; 4] = ["P", "X", "o", "O"];

/// The marked cells of the last table that has any, without its ends.
pub(super) fn marked_cells(maze: &Maze, text: &str) -> Option<HashSet<Place>> {
    let frame = maze.frame();
    let mut rows: Vec<Vec<&str>> = Vec::new();
    for line in text.lines().rev().filter(|line| line.contains(|glyph| !" -+=|".contains(glyph))) {
        let fields = line.split([' ', '\t', '|']).filter(|field| !field.is_empty());
        rows.push(fields.take(frame.columns + 1).collect());
        if rows[rows.len() - 1].len() != frame.columns {
            rows.clear();
        } else if rows.len() == frame.rows {
            let fields: Vec<&str> = rows.iter().rev().flatten().copied().collect();
            if let Some(marked) = marks_in(maze, &fields) {
                return Some(marked);
            }
            rows.remove(0);
        }
    }
    None
}

/// `None` unless some fields are marked and all the others are cells or blanks.
fn marks_in(maze: &Maze, fields: &[&str]) -> Option<HashSet<Place>> {
    let mut marked = HashSet::new();
    for (place, field) in (0..).zip(fields) {
        if place == maze.start() || maze.rules().is_target(place) {
            field.contains(|glyph| "ST".contains(glyph) || SIGNS.contains(&glyph)).then_some(())?;
        } else if field.contains(SIGNS) || LETTERS.contains(field) {
            marked.insert(place);
        } else if ![".", "-", "_"].contains(field) {
            Cell::parse(field.as_bytes()).ok()?;
        }
    }
    (!marked.is_empty()).then_some(marked)
}
