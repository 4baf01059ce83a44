//! Writes an answer in the form that the course asks for.

use std::collections::HashSet;
use std::io::{self, Write};

use super::turns::facings;
use crate::maze::formats::thin;
use crate::maze::{Direction, Drawing, Form, Length, Maze, Offset, Place, Stop};

/// Whether it has written the answer. A list of places is left to the caller, and so is a path
/// that the form cannot show.
pub(super) fn in_form(
    maze: &Maze,
    out: &mut dyn Write,
    stops: &[Stop],
    length: Option<Length>,
) -> io::Result<bool> {
    let path = match (maze.asked().form, length) {
        (None | Some(Form::Cells), _) => None,
        (Some(Form::YesNo), _) => {
            return writeln!(out, "{}", if length.is_some() { "yes" } else { "no" }).map(|()| true);
        }
        (_, None) => return writeln!(out, "No path.").map(|()| true),
        (Some(Form::Length), _) => Some(String::new()),
        (Some(Form::Directions), _) => Some(directions(maze, stops)),
        (Some(Form::Turns), _) => turns(maze, stops),
        (Some(Form::Picture), _) => Some(picture(maze, stops)),
    };
    let Some((path, length)) = path.zip(length) else { return Ok(false) };
    writeln!(out, "{path}Length: {length}").map(|()| true)
}

/// The offset of each step. A jump has none.
fn offsets(maze: &Maze, stops: &[Stop]) -> impl Iterator<Item = Option<Offset>> {
    stops.windows(2).map(|pair| {
        let mut offsets = maze.rules().outline().offsets.iter().copied();
        offsets.find(|offset| maze.frame().shifted(pair[0].spot, *offset) == pair[1].spot)
    })
}

fn directions(maze: &Maze, stops: &[Stop]) -> String {
    let name = |offset: Option<Offset>| {
        let Some((down, right)) = offset else { return "jump".to_owned() };
        let parts = [(down.signum(), 0), (0, right.signum())].map(Direction::of_offset);
        parts.into_iter().flatten().map(Direction::word).collect::<Vec<_>>().join("-")
    };
    offsets(maze, stops).map(name).collect::<Vec<_>>().join(" ") + "\n"
}

fn turns(maze: &Maze, stops: &[Stop]) -> Option<String> {
    let mut facing = facings(maze)[0] as usize;
    let mut text = String::new();
    for offset in offsets(maze, stops) {
        let next = Direction::of_offset(offset?)? as usize;
        text += ["F", "RF", "RRF", "LF"][(next + 4 - facing) % 4];
        facing = next;
    }
    Some(text + "\n")
}

fn picture(maze: &Maze, stops: &[Stop]) -> String {
    let marked: HashSet<Place> = stops.iter().filter_map(|stop| maze.place(stop.spot)).collect();
    let grid = maze.layout().grid();
    let mut text = String::new();
    for place in maze.frame().places() {
        let is_last = (place as usize + 1).is_multiple_of(maze.frame().columns);
        text.push(match grid {
            Some(grid) if grid.is_end(place) || !marked.contains(&place) => grid.board.glyph(place),
            Some(grid) if grid.keys.has_meaning('*') => 'o',
            None if !marked.contains(&place) => '.',
            _ => '*',
        });
        if is_last || grid.is_none() {
            text.push(if is_last { '\n' } else { ' ' });
        }
    }
    match grid {
        Some(grid) if grid.keys.layout == Some(Drawing::Lines) => {
            let rooms = Vec::from_iter(text.lines().map(|row| row.chars().collect()));
            thin::rows(&rooms, &grid.board.edges, &[], &grid.keys).join("\n") + "\n"
        }
        _ => text,
    }
}
