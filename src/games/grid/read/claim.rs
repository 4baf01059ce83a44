//! Whether a file that no other game can read is meant as a grid. If not, it keeps the other game's error.

use super::assemble::grid_of;
use super::lines::{self, Kind, Line, is_known_letter};
use crate::games::common::{Ends, GridKeys, RuleOptions};
use crate::games::grid::map;

/// No other game's file has these in its rows.
const DRAWN: &str = "#%█▓■@*|+─│═║";

pub(in crate::games::grid) fn insists(
    text: &str,
    options: RuleOptions,
    looks_like_another: bool,
) -> bool {
    let keys = options.keys;
    let opening = text.match_indices('\n').nth(200).map_or(text, |(end, _)| &text[..end]);
    let mut rows = lines::classify(opening, keys);
    rows.retain(|line| line.kind == Kind::Row);
    if map::is_map(text) {
        return true;
    } else if !looks_like_another {
        return rows.iter().any(|line| {
            let has_words = line
                .text
                .contains(|glyph: char| glyph.is_lowercase() && !is_known_letter(glyph, keys));
            is_drawn(line, keys) || line.text.contains(['.', '-', '0', '1']) && !has_words
        }) || is_a_block(&rows)
            || grid_of(opening, keys).is_some_and(|grid| grid.keys.ends == Some(Ends::Marked));
    }
    let has_own_letters = rows
        .iter()
        .flat_map(|line| line.text.chars())
        .all(|glyph| !glyph.is_alphabetic() || is_known_letter(glyph, keys));
    let has_unused_doors =
        text.split(|glyph: char| glyph.is_whitespace() || glyph == ',').any(|word| word == "-1");
    has_own_letters
        && !has_unused_doors
        && (rows.iter().any(|line| is_drawn(line, keys)) || is_digits(&rows))
}

fn is_drawn(line: &Line<'_>, keys: &GridKeys) -> bool {
    let is_named = |glyph: char| {
        !glyph.is_ascii_digit()
            && !glyph.is_whitespace()
            && keys.sets()[..2].iter().any(|(_, set)| set.contains(glyph))
    };
    let has_run = ["XX", "X X", "X\tX", "X,X", "..", ". .", ".\t.", ".,."]
        .iter()
        .any(|run| line.text.contains(run));
    has_run || line.text.contains(|glyph| DRAWN.contains(glyph) || is_named(glyph))
}

/// Rows of one width, with no spaces in them.
fn is_a_block(rows: &[Line<'_>]) -> bool {
    rows.len() >= 2
        && rows[0].width() >= 3
        && rows
            .iter()
            .all(|line| line.width() == rows[0].width() && !line.text.trim().contains(' '))
}

/// Rows of several digits each, which do not begin with the ids 0, 1, 2 and so on and four doors.
fn is_digits(rows: &[Line<'_>]) -> bool {
    let cells = |line: &Line<'_>| line.text.chars().filter(char::is_ascii_alphanumeric).count();
    let is_spaced = |line: &Line<'_>| line.numbers().all(|digits| digits.len() == 1);
    let is_packed = |line: &Line<'_>| {
        line.text.trim().chars().all(|glyph| glyph.is_ascii_alphanumeric()) && cells(line) >= 2
    };
    let is_a_block_of_doors = |(id, line): (usize, &Line<'_>)| {
        cells(line) == 5 && is_spaced(line) && line.numbers().next() == Some(&id.to_string())
    };
    rows.len() >= 2
        && rows.iter().any(|line| line.numbers().next().is_some())
        && rows.iter().all(|line| cells(line) >= 2 && (is_spaced(line) || is_packed(line)))
        && (rows.len() < 3 || !rows.iter().enumerate().all(is_a_block_of_doors))
}
