//! Chooses the path that is an output's answer: the one that it calls the shortest, and otherwise
//! the last. It is never chosen for being the best.

use std::ops::Range;

use super::lines::Output;
use super::paths::{Expected, WrittenPath, WrittenStop, split};
use super::tokens::Token;
use super::words::{HEADING, NOT_YET, SHORTEST, TRACE, has_any};
use crate::maze::{Habit, Notation, Spot, Style};

/// How many lines above a path can name it.
const HEADING_LINES: usize = 3;

pub(crate) struct Chosen {
    pub(super) path: WrittenPath,
    /// The tokens between the paths before and after it, where its length may be stated.
    pub(super) surroundings: Range<usize>,
    /// The token at which the output's first path begins.
    pub(super) first_path: usize,
    /// How many paths the output holds.
    pub(crate) among: usize,
    pub(crate) is_called_shortest: bool,
    /// It is no path, but only names the ends, as in "No path from (0, 0) to (5, 4)".
    pub(crate) only_names_ends: bool,
    /// It is headed as the cells that a search went through.
    pub(crate) is_a_trace: bool,
}

impl Chosen {
    pub(crate) fn stops(&self) -> &[WrittenStop] {
        &self.path.stops
    }
}

/// Says which of several paths was judged.
pub(crate) fn note_on_choice(among: usize, is_called_shortest: bool) -> Option<String> {
    let which =
        if is_called_shortest { "the one that it calls the shortest" } else { "the last one" };
    (among > 1).then(|| format!("the output holds {among} paths; {which} was judged"))
}

/// Chooses among the paths from a start to a target, as they are written in this style.
pub(crate) fn choose(output: &Output<'_>, ends: [Spot; 2], style: &Style) -> Option<Chosen> {
    let [start, target] = ends.map(|end| style.write(end, Notation::Cells));
    let ends = if style.has(Habit::Backwards) {
        Expected { first: Some(target), last: start }
    } else {
        Expected { first: (!style.has(Habit::NoStart)).then_some(start), last: target }
    };
    choose_as_written(output, ends, [start, target])
}

fn choose_as_written(output: &Output<'_>, ends: Expected, both: [Spot; 2]) -> Option<Chosen> {
    let names_ends = |path: &WrittenPath| {
        path.stops.len() <= 2
            && (path.has_words || path.stops.len() == 1)
            && path.stops.iter().all(|written| both.contains(&written.stop.spot))
    };
    let mut paths = split(output, ends);
    keep_if_any(&mut paths, |path| {
        !names_ends(path) && (path.stops.len() > 1 || path.stops[0].stop.times > 1)
    });
    keep_if_any(&mut paths, |path| path.stops.len() > 1);
    keep_if_any(&mut paths, |path| {
        ends.first.map_or(path.end() == ends.last, |first| path.begin() == first)
    });
    keep_if_any(&mut paths, |path| !is_a_trace(output, path));
    let shortest = (0..paths.len())
        .rev()
        .find(|at| paths.len() > 1 && is_called_shortest(output, &paths, *at));
    let at = shortest.or(paths.len().checked_sub(1))?;
    let among = paths.len();
    let from = at.checked_sub(1).map_or(0, |before| paths[before].last.token);
    let surroundings = from..paths.get(at + 1).map_or(output.tokens.len(), |next| next.first.token);
    let first_path = paths[0].first.token;
    let path = paths.swap_remove(at);
    Some(Chosen {
        only_names_ends: names_ends(&path),
        is_a_trace: is_a_trace(output, &path),
        path,
        surroundings,
        first_path,
        among,
        is_called_shortest: shortest.is_some(),
    })
}

fn keep_if_any(paths: &mut Vec<WrittenPath>, is_wanted: impl Fn(&WrittenPath) -> bool) {
    if paths.iter().any(&is_wanted) {
        paths.retain(is_wanted);
    }
}

/// The tokens that stand before a path on its own line, back to any earlier cell.
fn own_heading(output: &Output<'_>, path: &WrittenPath) -> Range<usize> {
    let line = output.lines[path.first.line].tokens.start;
    let after_cell = output.tokens[line..path.first.token]
        .iter()
        .rposition(|token| matches!(token, Token::Cell(..)));
    // A heading may name the two ends, and is still one heading.
    line + after_cell.filter(|at| *at > 12).map_or(0, |at| at + 1)..path.first.token
}

/// The lines above a path that may name it, nearest first. They begin after the token `from`.
fn lines_above<'a>(
    output: &'a Output<'_>,
    path: &WrittenPath,
    from: usize,
) -> impl Iterator<Item = Range<usize>> + 'a {
    let above = output.lines[..path.first.line].iter().rev().take(HEADING_LINES);
    above
        .take_while(move |line| line.tokens.start >= from && line.cells <= 2)
        .map(|line| line.tokens.clone())
}

/// Whether it is a list of the cells that a search went through.
fn is_a_trace(output: &Output<'_>, path: &WrittenPath) -> bool {
    let own = own_heading(output, path);
    let has_own = output.words(own.clone()).next().is_some();
    let heading = if has_own {
        Some(own)
    } else {
        lines_above(output, path, 0)
            .next()
            .filter(|line| output.tokens[line.end - 1] == Token::Colon)
    };
    heading.is_some_and(|heading| {
        has_any(output.words(heading.clone()), TRACE) && !has_any(output.words(heading), HEADING)
    })
}

fn is_called_shortest(output: &Output<'_>, paths: &[WrittenPath], at: usize) -> bool {
    let path = &paths[at];
    let next = paths.get(at + 1);
    let own = own_heading(output, path);
    let after = path.last.token..output.lines[path.last.line].tokens.end;
    let after = next.is_none_or(|next| next.first.line > path.last.line).then_some(after);
    // A title over several paths that each begin "Path:" singles out none of them.
    let is_in_a_list = next.is_some_and(|next| {
        !own.is_empty() && output.words(own.clone()).eq(output.words(own_heading(output, next)))
    });
    let from = at.checked_sub(1).map_or(0, |before| paths[before].last.token + 1);
    let above = lines_above(output, path, from).take(if is_in_a_list { 0 } else { HEADING_LINES });
    let mut sayings =
        [own.clone()].into_iter().chain(after).chain(above).map(|tokens| output.words(tokens));
    let telling =
        sayings.find(|words| has_any(words.clone(), SHORTEST) || has_any(words.clone(), NOT_YET));
    telling.is_some_and(|words| !has_any(words, NOT_YET))
}
