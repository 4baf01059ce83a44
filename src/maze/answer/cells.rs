//! A path as a list of cells, such as `(0, 0) -> (0, 1)`.

use super::output::choice::{choose, note_on_choice};
use super::output::paths::WrittenStop;
use super::reader::{Certainty, Reader, Sighting};
use crate::maze::rules::waits;
use crate::maze::{Habit, Notation, Spot, Stop};

pub(super) fn find(reader: &Reader) -> Option<Sighting> {
    let found = in_either_order(reader)?;
    let only_names_ends = found.chosen.as_ref()?.only_names_ends;
    (found.path.walk.is_ok() || !only_names_ends).then_some(found)
}

/// `None` if the output names no target, as this reader's style writes one.
pub(super) fn to_named_target(reader: &Reader) -> Option<Sighting> {
    to_target(reader, named_target(reader)?)
}

/// Of several targets, the one that the output names last.
fn named_target(reader: &Reader) -> Option<Spot> {
    let mut cells = reader.output.cells().map(|cell| reader.style.read(cell, Notation::Cells));
    cells.rfind(|cell| reader.maze.is_at_target(*cell))
}

fn to_any_target(reader: &Reader) -> Option<Sighting> {
    let first = reader.maze.spot(reader.maze.rules().targets()[0]);
    to_target(reader, named_target(reader).unwrap_or(first))
}

/// A scenario gives its own ends as x and y, so to answer so is no habit.
fn in_either_order(reader: &Reader) -> Option<Sighting> {
    let plain = to_any_target(reader)?;
    let mut style = reader.style.clone();
    if !reader.maze.options().keys.is_scenario()
        || plain.path.walk.is_ok()
        || !style.habits.insert(Habit::ColumnFirst)
    {
        return Some(plain);
    }
    let merit =
        |found: &Sighting| (found.path.walk.is_ok(), found.path.joins_the_ends(reader.maze));
    match to_any_target(&Reader { style: &style, ..*reader }) {
        Some(mut swapped) if merit(&swapped) > merit(&plain) => {
            swapped.notes.push("its cells were read as (x, y), with the column first".to_owned());
            Some(swapped)
        }
        _ => Some(plain),
    }
}

fn to_target(reader: &Reader, target: Spot) -> Option<Sighting> {
    let Reader { maze, output, style, .. } = *reader;
    let start = maze.spot(maze.start());
    let chosen = choose(output, [start, target], style)?;
    let mut stops = style.undo(settle_waits(reader, chosen.stops()), start, Notation::Cells);
    if maze.rules().outline().waits.is_none() {
        stops.iter_mut().for_each(|stop| stop.times = 1);
    }
    let mut found = Sighting::of(maze, stops, Vec::new());
    if found.path.walk.is_ok() && waits::are_written_once(maze, &found.path.stops) {
        let note =
            "each waiting cell is written once; the handout repeats it for each step of the wait";
        found.notes.push(note.to_owned());
    }
    found.notes.extend(note_on_choice(chosen.among, chosen.is_called_shortest));
    found.is_one_of_several = chosen.among > 1 && !chosen.is_called_shortest;
    if !reader.asks_for_places() && (chosen.is_a_trace || !found.path.joins_the_ends(maze)) {
        found.certainty = Certainty::Likely;
    }
    Some(Sighting { chosen: Some(chosen), ..found })
}

/// Where the output talks about a waiting cell, that settles how often the cell counts as written.
fn settle_waits(reader: &Reader, written: &[WrittenStop]) -> Vec<Stop> {
    let wait = |written: &WrittenStop| {
        let place = reader.maze.place(reader.style.read(written.stop.spot, Notation::Cells));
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
