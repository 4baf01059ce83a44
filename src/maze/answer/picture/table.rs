//! Finds the marked cells where an output prints a table again, with words for its cells.

use std::collections::{HashSet, VecDeque};
use std::ops::Range;

use super::find::{REACH, after_prompt};
use crate::maze::{Cell, Maze, Place};

/// A cell with one of these in it is marked, as in `*`, `[N]` and `W2*`.
const SIGNS: [char; 6] = ['*', '+', '@', '•', '#', '['];
/// So is a cell that is nothing but one of these.
const LETTERS: [&str; 5] = ["P", "X", "x", "o", "O"];

/// The marked cells of the last table that has any, without its ends, and its lines.
pub(super) fn marked_cells(maze: &Maze, text: &str) -> Option<(HashSet<Place>, Range<usize>)> {
    let frame = maze.frame();
    let mut rows: VecDeque<(usize, Vec<&str>)> = VecDeque::new();
    let lines = (0..text.lines().count()).rev().zip(text.lines().rev()).take(frame.rows + REACH);
    for (number, line) in lines.filter(|(_, line)| line.contains(|c| !" -+=|".contains(c))) {
        let fields = after_prompt(line).1.split([' ', '\t', '|']).filter(|field| !field.is_empty());
        rows.push_front((number, fields.take(frame.columns + 1).collect()));
        if rows[0].1.len() != frame.columns {
            rows.clear();
        } else if rows.len() == frame.rows {
            let fields: Vec<&str> = rows.iter().flat_map(|(_, fields)| fields).copied().collect();
            let (last, _) = rows.pop_back()?;
            if let Some(marked) = marks_in(maze, &fields) {
                return Some((marked, number..last + 1));
            }
        }
    }
    None
}

/// `None` unless some fields are marked and all the others are cells or blanks.
fn marks_in(maze: &Maze, fields: &[&str]) -> Option<HashSet<Place>> {
    let mut marked = HashSet::new();
    for (place, field) in (0..).zip(fields) {
        if place == maze.start() || maze.rules().is_target(place) {
            let is_an_end = field.contains(['S', 'T']) || field.contains(SIGNS);
            (is_an_end || LETTERS.contains(field)).then_some(())?;
        } else if field.contains(SIGNS) || LETTERS.contains(field) {
            marked.insert(place);
        } else if ![".", "-", "_"].contains(field) {
            Cell::parse(field.as_bytes()).ok()?;
        }
    }
    (!marked.is_empty()).then_some(marked)
}
