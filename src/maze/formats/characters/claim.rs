//! Whether a file that no other game can read is meant as a grid. If not, it keeps the other game's
//! error.

use std::sync::Arc;

use super::lines;
use super::lines::{LineKind, TextLine, is_known_letter};
use crate::maze::formats::words;
use crate::maze::{Ends, GridKeys};

/// No other game's file has these in its rows.
const DRAWN: &str = "#%█▓■@*|+─│═║";

pub(super) fn insists(text: &str, keys: &Arc<GridKeys>, looks_like_another: bool) -> bool {
    let opening = text.match_indices('\n').nth(200).map_or(text, |(end, _)| &text[..end]);
    let mut rows = lines::classify(opening, keys);
    rows.retain(|line| line.kind == LineKind::Row);
    if !looks_like_another {
        return rows.iter().any(|line| {
            let has_words = line
                .text
                .contains(|glyph: char| glyph.is_lowercase() && !is_known_letter(glyph, keys));
            is_drawn(line, keys) || line.text.contains(['.', '-', '0', '1']) && !has_words
        }) || is_a_block(&rows)
            || super::read(opening, keys)
                .is_ok_and(|read| read.maze.options().keys.ends == Some(Ends::Marked));
    }
    let has_own_letters = rows
        .iter()
        .flat_map(|line| line.text.chars())
        .all(|glyph| !glyph.is_alphabetic() || is_known_letter(glyph, keys));
    let has_unused_doors = text.lines().flat_map(words).any(|word| word == "-1");
    has_own_letters
        && !has_unused_doors
        && (rows.iter().any(|line| is_drawn(line, keys)) || is_digits(&rows))
}

fn is_drawn(line: &TextLine<'_>, keys: &GridKeys) -> bool {
    let is_named = |glyph: char| {
        !glyph.is_ascii_digit()
            && !glyph.is_whitespace()
            && (keys.walls().contains(glyph) || keys.open().contains(glyph))
    };
    let cells = line.text.replace([' ', '\t', ',', ';', '"'], "");
    let has_run = cells.contains("XX") || cells.contains("..");
    has_run || line.text.contains(|glyph| DRAWN.contains(glyph) || is_named(glyph))
}

/// Rows of one width, with no spaces in them.
fn is_a_block(rows: &[TextLine<'_>]) -> bool {
    rows.len() >= 2
        && rows[0].width() >= 3
        && rows
            .iter()
            .all(|line| line.width() == rows[0].width() && !line.text.trim().contains(' '))
}

/// Rows of several digits each, which do not begin with the ids 0, 1, 2 and so on and four doors.
fn is_digits(rows: &[TextLine<'_>]) -> bool {
    let cells = |line: &TextLine<'_>| line.text.chars().filter(char::is_ascii_alphanumeric).count();
    let is_spaced = |line: &TextLine<'_>| line.numbers().all(|digits| digits.len() == 1);
    let is_packed = |line: &TextLine<'_>| {
        line.text.trim().chars().all(|glyph| glyph.is_ascii_alphanumeric()) && cells(line) >= 2
    };
    let is_a_block_of_doors = |(id, line): (usize, &TextLine<'_>)| {
        cells(line) == 5 && is_spaced(line) && line.numbers().next() == Some(&id.to_string())
    };
    rows.len() >= 2
        && rows.iter().any(|line| line.numbers().next().is_some())
        && rows.iter().all(|line| cells(line) >= 2 && (is_spaced(line) || is_packed(line)))
        && (rows.len() < 3 || !rows.iter().enumerate().all(is_a_block_of_doors))
}
