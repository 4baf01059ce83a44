//! A path as a list of ids, with its length before it or after it.

use std::io::{self, Write};
use std::sync::LazyLock;

use regex::Regex;

use super::clues::styles_of;
use super::{no_path, write_stops};
use crate::maze::{
    Answer, Claim, Clues, Fault, Habit, LegalReading, Length, LengthCounts, Maze, Notation, Place,
    Stop, Style, WalkedPath,
};
use crate::text::{Excerpt, counted, safe};

const PATH_HABITS: [Habit; 3] = [Habit::OneBased, Habit::Backwards, Habit::NoStart];

pub(super) fn read(maze: &Maze, text: &str, style: &Style) -> Answer {
    let first_text = first_text(text);
    let has_text = first_text.is_some();
    let mut answer = match first_text {
        Some(message) if maze.options().numbers_only => Answer::unreadable(message),
        _ => read_numbers(maze, text, has_text, style),
    };
    answer.clues.has_text = has_text;
    answer
}

pub(super) fn write(
    maze: &Maze,
    out: &mut dyn Write,
    stops: &[Stop],
    length: Option<Length>,
) -> io::Result<()> {
    let Some(moves) = length else { return writeln!(out, "-1") };
    write_stops(out, stops, "\n", |text, stop| write!(text, "{}", stop.spot.row))?;
    let counts_cells = maze.options().length_counts == LengthCounts::Cells;
    writeln!(out, "\n{}", moves.plus(counts_cells.into()))
}

/// What to say about the first word that is not a number.
fn first_text(text: &str) -> Option<String> {
    let is_number = |word: &str| {
        word != "-"
            && word.strip_prefix('-').unwrap_or(word).bytes().all(|byte| byte.is_ascii_digit())
    };
    let word = text.split([' ', '\t', '\n', ',']).find(|word| !is_number(word))?;
    let start = word.as_ptr() as usize - text.as_ptr() as usize;
    let line = Excerpt::within(text, start..start).line;
    Some(format!(
        "line {line} holds `{}`, but the output file must hold only numbers: the ids, then the \
         length (or -1 alone for no path)",
        safe::shortened(word, 24)
    ))
}

/// Every integer of the text. One that is too large is outside every maze.
fn numbers(text: &str) -> Vec<i32> {
    let number = |digits: &str| {
        let before = &text[..digits.as_ptr() as usize - text.as_ptr() as usize];
        let is_negative = before
            .strip_suffix('-')
            .is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '-'));
        let size = digits.parse().unwrap_or(i32::MAX);
        if is_negative { -size } else { size }
    };
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .map(number)
        .collect()
}

/// Tries length last, length first and no length. Failing all, blames the one that got furthest.
fn read_numbers(maze: &Maze, text: &str, has_text: bool, style: &Style) -> Answer {
    let all = numbers(text);
    let unnumbered = without_step_numbers(text).unwrap_or_default();
    let (ids, length) = if has_text { split_of_text(text) } else { (Vec::new(), None) };
    let mut splits = [splits_of(&all), splits_of(&unnumbered), vec![(&ids[..], length)]].concat();
    splits.retain(|(path, _)| !path.is_empty());
    let mut answer = match all[..] {
        [-1] => return Answer::of(Claim::NoPath(Vec::new())),
        // The length of an empty path.
        [0] if !maze.rules().is_target(maze.start()) => {
            return Answer::of(Claim::NoPath(Vec::new()));
        }
        _ => walk_best(maze, &splits, style),
    };
    if !answer.is_legal() && style.habits.is_empty() {
        for other in styles_of(&PATH_HABITS) {
            answer.clues.readings.extend(walk_best(maze, &splits, &other).clues.readings);
        }
    }
    if answer.clues.readings.is_empty() && !maze.options().numbers_only && no_path::is_said_in(text)
    {
        Answer::of(Claim::NoPath(Vec::new()))
    } else {
        answer
    }
}

/// A path and its stated length: one way to divide the numbers of an answer.
type Split<'a> = (&'a [i32], Option<i32>);

/// The length last, the length first, and no length.
fn splits_of(numbers: &[i32]) -> Vec<Split<'_>> {
    let ends = numbers.split_last().into_iter().chain(numbers.split_first());
    ends.map(|(length, path)| (path, Some(*length))).chain([(numbers, None)]).collect()
}

/// The numbers of a table whose first column only counts its lines, without that column.
fn without_step_numbers(text: &str) -> Option<Vec<i32>> {
    let mut kept = Vec::new();
    let mut steps = Vec::new();
    for line in text.lines() {
        if line.len() > 200 {
            return None;
        }
        match numbers(line)[..] {
            [] => {}
            [length] if kept.len() == steps.len() => kept.push(length),
            [step, id] => {
                steps.push(step);
                kept.push(id);
            }
            _ => return None,
        }
    }
    let counts_up = steps.windows(2).all(|pair| pair[0].checked_add(1) == Some(pair[1]));
    (matches!(steps[..], [0 | 1, _, ..]) && counts_up).then_some(kept)
}

/// Text may hold other numbers. Those that count the steps or name the ends are left out, and a
/// line with a measure on it gives the length.
fn split_of_text(text: &str) -> (Vec<i32>, Option<i32>) {
    static ASIDES: LazyLock<Regex> = pattern!(concat!(
        r"(?mi)\b(?:step|move|hop) *#?\d+ *[:.)-]|^ *\d+[.):] |",
        r"\bfrom (?:[a-z]+ )*\d+ to (?:[a-z]+ )*\d+ *(?:is)?:|\S+\.txt"
    ));
    static LENGTH: LazyLock<Regex> = pattern!(concat!(
        r"(?i)(?:length|moves|steps|distance|doors|hops|cost)[^\d\n]*(\d+) *(?:[a-z(][^\n]*|\.)?$|",
        r"(\d+) +(?:moves|steps|doors|hops)"
    ));
    let mut path = Vec::new();
    let mut length = None;
    for line in ASIDES.replace_all(text, "").lines() {
        let found = LENGTH.captures(line).and_then(|found| {
            Some((found.get(0)?.range(), found.get(1).or(found.get(2))?.as_str().parse().ok()))
        });
        let (bytes, stated) = found.unwrap_or((0..0, None));
        length = length.or(stated);
        path.extend(numbers(&line[..bytes.start]).into_iter().chain(numbers(&line[bytes.end..])));
    }
    (path, length)
}

/// The first split that is a legal path with a length stands. Failing all, the one that gets
/// furthest is blamed.
fn walk_best(maze: &Maze, splits: &[Split], style: &Style) -> Answer {
    // A path may be millions of steps long, so only one is held at a time.
    let walk = |ids: &[i32]| {
        let stops = ids.iter().map(|id| Stop::once([*id, 0].into())).collect();
        WalkedPath::of(maze, style.undo(stops, maze.spot(maze.start()), Notation::Ids))
    };
    let mut best: Option<(usize, &[i32], Option<i32>)> = None;
    let mut found = None;
    for &(ids, stated) in splits {
        let path = walk(ids);
        let merit = match &path.walk {
            Ok(_) if stated.is_some() => {
                found = Some((path, stated));
                break;
            }
            Ok(_) => usize::MAX - 1,
            Err(fault) => legal_stops(maze, &path.stops, fault),
        };
        if best.is_none_or(|(most, ..)| merit > most) {
            best = Some((merit, ids, stated));
        }
    }
    let furthest = || best.map(|(_, ids, stated)| (walk(ids), stated));
    match found.or_else(furthest) {
        Some((path, stated)) => with_length(maze, path, stated, style),
        None => Answer::unreadable("the answer holds no numbers"),
    }
}

fn with_length(maze: &Maze, mut path: WalkedPath, stated: Option<i32>, style: &Style) -> Answer {
    let mut clues = Clues::default();
    if let Ok(length) = path.walk {
        if stated.is_some() || maze.requires_length() {
            path.wrong_length = wrong_length(length, stated, maze.options().length_counts);
        }
        let habits = style.habits.clone();
        clues.readings.push(LegalReading {
            habits,
            length: length.into(),
            ..LegalReading::default()
        });
    }
    let stated = stated.and_then(|stated| u64::try_from(stated).ok()).map(Length::from);
    Answer { stated, clues, ..Answer::of(Claim::Path(path)) }
}

/// A path that merely stops short has its last stop to its credit. One that is written backwards is
/// blamed for that, and not for what some other split makes of its numbers.
fn legal_stops(maze: &Maze, stops: &[Stop], fault: &Fault) -> usize {
    let backwards =
        || stops.iter().rev().map(|stop| maze.place(stop.spot)).collect::<Option<Vec<Place>>>();
    if maze.is_at_target(stops[0].spot)
        && backwards().is_some_and(|path| maze.rules().cost(&path).is_some())
    {
        return usize::MAX - 2;
    }
    fault.stop + usize::from(fault.is_on_arrival)
}

fn wrong_length(moves: u64, stated: Option<i32>, counts: LengthCounts) -> Option<String> {
    let (accepted, wanted) = match counts {
        LengthCounts::Either => (
            moves..=moves + 1,
            format!("{} ({})", counted(moves, "move"), counted(moves + 1, "block")),
        ),
        LengthCounts::Moves => (moves..=moves, counted(moves, "move")),
        LengthCounts::Cells => (moves + 1..=moves + 1, counted(moves + 1, "block")),
    };
    let fault = match stated {
        Some(stated) if u64::try_from(stated).is_ok_and(|stated| accepted.contains(&stated)) => {
            return None;
        }
        Some(stated) => format!("the answer states {stated}"),
        None => "its length is missing; write it after the ids".to_owned(),
    };
    Some(format!("the path is legal and has {wanted}, but {fault}"))
}
