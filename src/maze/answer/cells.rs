//! A path as a list of cells, such as `(0, 0) -> (0, 1)`.

use super::directions;
use super::output::paths::{Expected, WrittenPath, WrittenStop, split};
use super::output::tokens::Token;
use super::output::words::{is_in, is_shortest};
use super::reader::Reader;
use super::sighting::{Heading, MOST_PATHS, Sighting, keep_if_any};
use crate::maze::rules::waits;
use crate::maze::{Form, Habit, Spot, State, Stop};

/// The names of the ends.
const STARTS: &str = "s a p start inicio";
const TARGETS: &str = "e t g b f end goal exit target fin";
const WRITTEN_ONCE: &str =
    "each waiting cell is written once; the handout repeats it for each step of the wait";

/// A scenario gives its own ends as x and y, so to answer so is no habit.
pub(super) fn find(reader: &Reader) -> Vec<Sighting> {
    let plain = to_any_target(reader);
    let mut style = reader.style.clone();
    if !reader.maze.options().keys.is_scenario()
        || plain.iter().any(Sighting::is_legal)
        || !style.habits.insert(Habit::ColumnFirst)
    {
        return plain;
    }
    let merit = |found: &[Sighting]| {
        found.iter().map(|one| (one.is_legal(), one.path.joins_the_ends(reader.maze))).max()
    };
    let mut swapped = to_any_target(&Reader { style: &style, ..*reader });
    for one in &mut swapped {
        one.notes.push("its cells were read as (x, y), with the column first".to_owned());
    }
    if merit(&swapped) > merit(&plain) { swapped } else { plain }
}

/// Empty if the output names no target, as this reader's style writes one.
pub(super) fn to_named_target(reader: &Reader) -> Vec<Sighting> {
    named_target(reader).map_or(Vec::new(), |target| to_target(reader, target))
}

/// Of several targets, the one that the output names last.
fn named_target(reader: &Reader) -> Option<Spot> {
    let mut cells = reader.output.cells().map(|cell| reader.style.read(cell, reader.notation()));
    cells.rfind(|cell| reader.maze.is_at_target(*cell))
}

fn to_any_target(reader: &Reader) -> Vec<Sighting> {
    let first = reader.maze.spot(reader.maze.rules().targets()[0]);
    to_target(reader, named_target(reader).unwrap_or(first))
}

fn to_target(reader: &Reader, target: Spot) -> Vec<Sighting> {
    let Reader { maze, output, style, .. } = *reader;
    let both = [maze.spot(maze.start()), target].map(|end| style.write(end, reader.notation()));
    let [start, target] = both;
    let ends = if style.has(Habit::Backwards) {
        Expected { first: Some(target), last: start }
    } else {
        Expected { first: (!style.has(Habit::NoStart)).then_some(start), last: target }
    };
    // As in "No path from (0, 0) to (5, 4)".
    let only_names_ends = |path: &WrittenPath| {
        path.stops.len() <= 2
            && (path.has_words || path.stops.len() == 1)
            && path.stops.iter().all(|written| both.contains(&written.stop.spot))
    };
    let mut paths = split(output, ends);
    let is_more =
        |path: &WrittenPath| path.stops.len() > 1 || named_ends(reader, path) != [false; 2];
    keep_if_any(&mut paths, |path| !only_names_ends(path) && is_more(path));
    keep_if_any(&mut paths, |path| {
        let is_usual = ends.first.map_or(path.end() == ends.last, |first| path.begin() == first);
        is_usual || named_ends(reader, path)[0]
    });
    let mut found = Vec::from_iter(paths.is_empty().then(|| names_alone(reader, target)).flatten());
    for path in &paths[paths.len().saturating_sub(MOST_PATHS)..] {
        let mut one = sighting(reader, path);
        one.is_faint = only_names_ends(path) || !is_more(path);
        if one.is_legal() || !only_names_ends(path) {
            found.push(one);
        }
    }
    found
}

/// Where the ends touch, `S -> E` is the whole path, unless it leads there by the compass.
fn names_alone(reader: &Reader, target: Spot) -> Option<Sighting> {
    let maze = reader.maze;
    let ends = [maze.spot(maze.start()), target].map(Stop::once);
    let mut found =
        Some(Sighting::of(maze, ends.into(), Form::Cells)).filter(Sighting::is_legal)?;
    let is_it = |tokens: &[Token]| match tokens {
        [Token::Word(first), Token::Word(last)] => is_in(STARTS, first) && is_in(TARGETS, last),
        _ => false,
    };
    let at = reader.output.tokens.windows(2).rposition(is_it)?;
    found.span = at..at + 2;
    let line = &reader.output.lines[reader.output.line_of(at)];
    let is_alone = at == line.tokens.start || reader.output.tokens[at - 1] == Token::Colon;
    let is_south_east = || directions::find(reader).iter().any(Sighting::is_legal);
    (is_alone && found.span.end == line.tokens.end && !is_south_east()).then_some(found)
}

fn sighting(reader: &Reader, path: &WrittenPath) -> Sighting {
    let Reader { maze, output, style, .. } = *reader;
    let start = maze.spot(maze.start());
    let mut stops = style.undo(settle_waits(reader, &path.stops), start, reader.notation());
    if maze.rules().outline().waits.is_none() {
        stops.iter_mut().for_each(|stop| stop.times = 1);
    }
    add_ends(reader, &mut stops, named_ends(reader, path));
    let mut found = Sighting::of(maze, stops, Form::Cells);
    if found.is_legal() && waits::are_written_once(maze, &found.path.stops) {
        found.notes.push(WRITTEN_ONCE.to_owned());
    }
    found.span = path.first.token..path.last.token + 1;
    let (words, is_its_own) = output.heading(path.first.token);
    found.heading = Heading::of(&words, Form::Cells);
    let rest = found.span.end..output.lines[path.last.line].tokens.end;
    let is_called_after = rest.len() <= 4 && output.words(rest).any(is_shortest);
    found.heading.is_shortest = found.heading.is_shortest && is_its_own || is_called_after;
    found
}

/// Whether a name stands for the first cell and for the last, as in `S -> (1, 2) -> E`.
fn named_ends(reader: &Reader, path: &WrittenPath) -> [bool; 2] {
    let tokens = &reader.output.tokens;
    let mut before = tokens[..path.first.token].iter().rev().take(2);
    let mut after = tokens[path.last.token + 1..].iter().take(2);
    let is_named = |token: Option<&Token>, names: &str| {
        let word = token.and_then(Token::word).unwrap_or_default();
        is_in(names, word) && word.starts_with(char::is_uppercase)
            || word.len() > 1 && is_in(names, word)
    };
    let first = before.find(|token| **token != Token::Break);
    let last = after.next();
    [is_named(first, STARTS), is_named(last, TARGETS) && after.next() != Some(&Token::Colon)]
}

fn add_ends(reader: &Reader, stops: &mut Vec<Stop>, [has_start, has_target]: [bool; 2]) {
    let maze = reader.maze;
    let start = maze.spot(maze.start());
    if has_start && stops[0].spot != start {
        stops.insert(0, Stop::once(start));
    }
    let last = stops[stops.len() - 1].spot;
    let (true, false, Some(from)) = (has_target, maze.is_at_target(last), maze.place(last)) else {
        return;
    };
    let rules = maze.rules();
    let mut steps = Vec::new();
    rules.steps(State::at(from), &mut steps);
    let beside = steps.iter().map(|step| step.to).find(|to| rules.is_target(*to));
    stops.push(Stop::once(maze.spot(beside.unwrap_or(rules.targets()[0]))));
}

/// Where the output talks about a waiting cell, that settles how often the cell counts as written.
fn settle_waits(reader: &Reader, written: &[WrittenStop]) -> Vec<Stop> {
    let wait = |written: &WrittenStop| {
        let place = reader.maze.place(reader.style.read(written.stop.spot, reader.notation()));
        place.map_or(0, |place| reader.maze.rules().wait(place))
    };
    let is_once_each = written.iter().filter(|one| wait(one) > 0).all(|one| one.stop.times == 1);
    let settle = |one: &WrittenStop| {
        let due = wait(one) + 1;
        let times = one.stop.times;
        let is_told = one.tells_of_wait && times == 2
            || (times..=times.saturating_add(one.remarks)).contains(&due);
        Stop { times: if due > 1 && is_told && !is_once_each { due } else { times }, ..one.stop }
    };
    written.iter().map(settle).collect()
}
