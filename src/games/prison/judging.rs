//! Reads an answer and walks its path.

use std::io::{self, Write};
use std::sync::LazyLock;

use regex::Regex;

use super::blocks::Prison;
use super::walk::{follow, walk};
use crate::games::common::{
    Answer, Fault, Habit, Judging, LegalReading, LengthCounts, Style, no_path, styles_of,
    write_stops,
};
use crate::graph::{Length, Notation, Spot, Stop};
use crate::text::{Excerpt, counted, safe};

const PATH_HABITS: [Habit; 3] = [Habit::OneBased, Habit::Backwards, Habit::NoStart];

impl Judging for Prison {
    fn walk(&self, stops: &[Stop], may_back_up: bool) -> Result<u64, Fault> {
        walk(self, stops, may_back_up)
    }

    fn read_answer(&self, text: &str, style: &Style) -> Answer {
        let first_text = first_text(text);
        let has_text = first_text.is_some();
        let mut answer = match first_text.filter(|_| self.options.numbers_only) {
            Some(message) => Answer::unreadable(message),
            None => read_numbers(self, text, has_text, style),
        };
        answer.clues.has_text = has_text;
        answer
    }

    fn write_answer(
        &self,
        out: &mut dyn Write,
        stops: &[Stop],
        length: Option<Length>,
        _: bool,
    ) -> io::Result<()> {
        let Some(moves) = length else { return writeln!(out, "-1") };
        write_stops(out, stops, "\n", |text, stop| write!(text, "{}", stop.spot.row))?;
        writeln!(
            out,
            "\n{}",
            moves.plus(f64::from(self.options.length_counts == LengthCounts::Cells))
        )
    }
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
        "line {line} holds `{}`, but the output file must hold only numbers: the ids, then the length (or -1 alone for no path)",
        safe::shortened(word, 24)
    ))
}

/// Every integer of the text. One that is too large is outside every prison.
fn numbers(text: &str) -> Vec<Stop> {
    let number = |digits: &str| {
        let before = &text[..digits.as_ptr() as usize - text.as_ptr() as usize];
        let is_negative = before
            .strip_suffix('-')
            .is_some_and(|rest| !rest.ends_with(|c: char| c.is_ascii_alphanumeric() || c == '-'));
        let size = digits.parse().unwrap_or(i32::MAX);
        Stop { spot: Spot { row: if is_negative { -size } else { size }, column: 0 }, times: 1 }
    };
    text.split(|c: char| !c.is_ascii_digit())
        .filter(|digits| !digits.is_empty())
        .map(number)
        .collect()
}

/// Tries length last, length first and no length. Failing all, blames the one that got furthest.
fn read_numbers(prison: &Prison, text: &str, has_text: bool, style: &Style) -> Answer {
    let all = numbers(text);
    let mut splits = splits_of(&all);
    splits.extend(without_step_numbers(text).iter().flat_map(|ids| splits_of(ids)));
    if has_text {
        splits.extend(splits_of_text(text));
    }
    let mut answer = match all[..] {
        [] => Answer::unreadable("the answer holds no numbers"),
        [only] if only.spot.row == -1 => return Answer::default(),
        _ => walk_best(prison, &splits, style),
    };
    if !answer.is_legal() && *style == Style::default() {
        for other in styles_of(&PATH_HABITS) {
            answer.clues.readings.extend(walk_best(prison, &splits, &other).clues.readings);
        }
    }
    if answer.clues.readings.is_empty() && !prison.options.numbers_only && no_path::is_said_in(text)
    {
        Answer::default()
    } else {
        answer
    }
}

/// A path and its stated length: one way to divide the numbers of an answer.
type Split = (Vec<Stop>, Option<i32>);

/// The length last, the length first, and no length.
fn splits_of(numbers: &[Stop]) -> Vec<Split> {
    let with = |(length, path): (&Stop, &[Stop])| (path.to_vec(), Some(length.spot.row));
    let splits = numbers.split_last().map(with).into_iter().chain(numbers.split_first().map(with));
    splits.chain([(numbers.to_vec(), None)]).filter(|(path, _)| !path.is_empty()).collect()
}

/// The numbers of a table whose first column only counts its lines, without that column.
fn without_step_numbers(text: &str) -> Option<Vec<Stop>> {
    let (mut kept, mut steps) = (Vec::new(), Vec::new());
    for line in text.lines() {
        match numbers(line)[..] {
            [] => {}
            [length] if kept.len() == steps.len() => kept.push(length),
            [step, id] => {
                steps.push(step.spot.row);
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
fn splits_of_text(text: &str) -> Vec<Split> {
    static ASIDES: LazyLock<Regex> = pattern!(
        r"(?mi)\b(?:step|move|hop) *#?\d+ *[:.)-]|^ *\d+[.):] |\bfrom (?:[a-z]+ )*\d+ to (?:[a-z]+ )*\d+ *(?:is)?:|\S+\.txt"
    );
    static LENGTH: LazyLock<Regex> = pattern!(
        r"(?i)(?:length|moves|steps|distance|doors|hops|cost)[^\d\n]*(\d+) *(?:[a-z(][^\n]*|\.)?$|(\d+) +(?:moves|steps|doors|hops)"
    );
    let (mut path, mut length) = (Vec::new(), None);
    for line in ASIDES.replace_all(text, "").lines() {
        let found = LENGTH.captures(line).and_then(|found| {
            Some((found.get(0)?.range(), found.get(1).or(found.get(2))?.as_str().parse().ok()))
        });
        let (bytes, stated) = found.unwrap_or((0..0, None));
        length = length.or(stated);
        path.extend(numbers(&line[..bytes.start]).into_iter().chain(numbers(&line[bytes.end..])));
    }
    if path.is_empty() { Vec::new() } else { vec![(path, length)] }
}

/// The first split that is a legal path with a length stands. Failing all, the one that gets furthest is blamed.
fn walk_best(prison: &Prison, splits: &[Split], style: &Style) -> Answer {
    let walked = splits.iter().map(|(path, stated)| {
        let path = style.undo(path.clone(), Spot::default(), Notation::Ids);
        (walk(prison, &path, true), path, *stated)
    });
    let best = walked.rev().max_by_key(|(walked, path, stated)| match walked {
        Ok(_) => usize::MAX - usize::from(stated.is_none()),
        Err(fault) => legal_stops(prison, path, fault),
    });
    let Some((walked, stops, stated)) = best else { return Answer::default() };
    let mut answer = Answer {
        stops,
        stated: stated.and_then(|stated| u64::try_from(stated).ok()).map(Length::from),
        ..Answer::default()
    };
    if let Ok(length) = walked {
        answer.wrong_length = wrong_length(length, stated, prison.options.length_counts);
        answer.clues.readings.push(LegalReading {
            habits: style.habits.clone(),
            length: length.into(),
            ..LegalReading::default()
        });
    }
    Answer { walk: Some(walked), ..answer }
}

/// A path that merely stops short has its last stop to its credit. One that is written backwards is
/// blamed for that, and not for what some other split makes of its numbers.
fn legal_stops(prison: &Prison, path: &[Stop], fault: &Fault) -> usize {
    if walk(prison, &path.iter().rev().copied().collect::<Vec<_>>(), false).is_ok() {
        return usize::MAX - 2;
    }
    let is_last = fault.stop + 1 == path.len();
    fault.stop + usize::from(is_last && follow(prison, path, true).is_ok())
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
