//! A path as steps forward and turns, such as `FFRFF` or `2F R 2F L 2F`. A turn is free.

use std::ops::Range;
use std::sync::LazyLock;

use regex::Regex;

use super::directions::Room;
use super::output::words::{Cue, label};
use super::reader::Reader;
use super::sighting::{Heading, MOST_PATHS, Sighting, forget_the_first};
use crate::maze::{Direction, Form, Maze, Stop};

/// Commands that follow each other, on one line or on lines that hold nothing else.
struct Run<'a> {
    heading: Vec<&'a str>,
    lines: Range<usize>,
    /// Each `F`, `L` or `R`, or `A` or `U` for a turn around, with its count.
    commands: Vec<(u8, u32)>,
}

pub(super) fn find(reader: &Reader) -> Vec<Sighting> {
    let maze = reader.maze;
    let is_asked = maze.asked().form.is_some();
    let mut room = Room::of(reader);
    let mut found = Vec::new();
    static DEGREES: LazyLock<Regex> =
        pattern!(r"(?i)(?-u:\b)(left|right|[LR]) ?\(?90(?-u:\b)\)?(?: ?(?:°|deg[a-z]*))?");
    for run in runs(&DEGREES.replace_all(reader.text, "$1")).iter().rev() {
        // The likeliest goes last.
        for (rank, facing) in facings(maze).into_iter().enumerate() {
            let mut one = Sighting::of(maze, run.stops(maze, facing, &mut room), Form::Turns);
            one.span = reader.span_of(run.lines.clone());
            let has_counts =
                run.lines.len() > 1 || run.commands.iter().any(|(_, count)| *count > 1);
            one.owns = if has_counts { Cue::None } else { Cue::Aside };
            one.heading = Heading::of(&run.heading, Form::Turns);
            one.heading.label = label((one.heading.label, rank));
            one.notes.push(format!("the turns were read as facing {} at first", facing.word()));
            one.is_faint = run.commands.len() < 2 && !one.is_legal();
            if is_asked || !one.is_faint {
                found.push(one);
            }
        }
        if room.is_used_up() || found.len() >= MOST_PATHS {
            break;
        }
    }
    found.reverse();
    found
}

/// Inwards from the nearest border. Where two are as near, it may be either.
pub(super) fn facings(maze: &Maze) -> Vec<Direction> {
    if let Some(facing) = maze.asked().facing {
        return vec![facing];
    }
    let start = maze.spot(maze.start());
    let below = maze.frame().rows as i32 - 1 - start.row;
    let beyond = maze.frame().columns as i32 - 1 - start.column;
    let behind = |facing: &Direction| [start.column, start.row, beyond, below][*facing as usize];
    let nearest = Direction::ALL.iter().map(behind).min();
    Direction::ALL.into_iter().filter(|facing| Some(behind(facing)) == nearest).collect()
}

fn runs(text: &str) -> Vec<Run<'_>> {
    static COMMANDS: LazyLock<Regex> = pattern!(concat!(
        r"(?i)(?-u:\b)(?:[0-9]+ ?)?(?:(?:(?:move |go )?forward|u-?turn|",
        r"(?:turn[ _]?)?(?:left|right|around)|[FLR]|(?-i:U))",
        r#"[0-9 ,;'"\t>→-]*)+(?:$|(?-u:\b))"#
    ));
    let mut runs: Vec<Run> = Vec::new();
    let mut above = "";
    for (number, line) in text.lines().enumerate() {
        let start = line.rfind(':').map_or(0, |colon| colon + 1);
        let whole = COMMANDS.find_iter(&line[start..]).max_by_key(|found| found.len());
        let Some(found) = whole else {
            above = line;
            continue;
        };
        let commands = commands(found.as_str());
        let words = words(&line[..start + found.start()]);
        let is_one = commands.len() == 1;
        match runs.last_mut() {
            Some(run)
                if run.lines.end == number
                    && is_one
                    && (words.is_empty() || words == run.heading) =>
            {
                run.commands.extend(commands);
                run.lines.end += 1;
            }
            _ => {
                let heading = if words.is_empty() { self::words(above) } else { words };
                forget_the_first(&mut runs);
                runs.push(Run { heading, lines: number..number + 1, commands });
            }
        }
    }
    runs.retain(|run| run.commands.iter().any(|(command, _)| *command == b'F'));
    runs
}

fn words(text: &str) -> Vec<&str> {
    let mut words: Vec<&str> =
        text.rsplit(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).take(8).collect();
    words.reverse();
    words
}

/// The first count shows whether counts stand before their commands. One that stands alone at the
/// end is a length.
fn commands(text: &str) -> Vec<(u8, u32)> {
    static PIECE: LazyLock<Regex> = pattern!(r"(?i)[0-9]+|forward|around|turn|left|right|[FLRU]");
    static LEADS: LazyLock<Regex> =
        pattern!(r"(?i)^(?:[0-9]|[^0-9]*[^0-9a-z][0-9]+[a-z]|[^0-9]*[LR][0-9]+F)");
    static LENGTH: LazyLock<Regex> = pattern!(r"(?i)^([^0-9]*F[^0-9]*F|[0-9].*)[ ,]+[0-9]+ *$");
    let text =
        LENGTH.captures(text).and_then(|found| found.get(1)).map_or(text, |own| own.as_str());
    let pieces = PIECE.find_iter(text).map(|piece| piece.as_str());
    let pieces = pieces.filter(|piece| !piece.eq_ignore_ascii_case("turn"));
    let initial = |piece: &str| piece.as_bytes()[0].to_ascii_uppercase();
    let is_count = |piece: &str| initial(piece).is_ascii_digit();
    let do_counts_lead = LEADS.is_match(text);
    let mut commands: Vec<(u8, u32)> = Vec::new();
    let mut count = 1;
    for piece in pieces {
        match commands.last_mut() {
            _ if !is_count(piece) => {
                commands.push((initial(piece), std::mem::replace(&mut count, 1)))
            }
            Some(last) if !do_counts_lead => last.1 = piece.parse().unwrap_or(u32::MAX),
            _ => count = piece.parse().unwrap_or(u32::MAX),
        }
    }
    commands
}

impl Run<'_> {
    fn stops(&self, maze: &Maze, facing: Direction, room: &mut Room) -> Vec<Stop> {
        let mut here = maze.spot(maze.start());
        let mut facing = facing as usize;
        let mut stops = vec![Stop::once(here)];
        for &(command, count) in &self.commands {
            match command {
                b'R' => facing += count as usize % 4,
                b'A' | b'U' => facing += 2 * (count as usize % 2),
                b'L' => facing += 3 * (count as usize % 4),
                _ => {
                    for _ in 0..room.take(count) {
                        here = maze.frame().shifted(here, Direction::ALL[facing % 4].offset());
                        stops.push(Stop::once(here));
                    }
                }
            }
        }
        stops
    }
}
