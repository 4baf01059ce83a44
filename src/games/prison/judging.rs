//! Reads an answer and walks its path.

use std::io::{self, Write};

use super::blocks::Prison;
use super::walk::{follow, walk};
use crate::games::common::{Answer, Fault, Judging, LengthCounts, no_path, write_stops};
use crate::graph::{Spot, Stop};
use crate::text::{Excerpt, counted, safe};

impl Judging for Prison {
    fn walk(&self, stops: &[Stop], may_back_up: bool) -> Result<u64, Fault> {
        walk(self, stops, may_back_up)
    }

    fn read_answer(&self, text: &str) -> Result<Answer, String> {
        if self.options.numbers_only
            && let Some(message) = first_text(text)
        {
            return Err(message);
        }
        let answer = match &numbers(text)[..] {
            [] => Err("the answer holds no numbers".to_owned()),
            [only] if only.spot.row == -1 => Ok(Answer::default()),
            numbers => Ok(walk_numbers(self, numbers)),
        };
        let is_legal = matches!(answer, Ok(Answer { walk: Some(Ok(_)), .. }));
        if !is_legal && !self.options.numbers_only && no_path::is_said_in(text) {
            Ok(Answer::default())
        } else {
            answer
        }
    }

    fn write_answer(&self, out: &mut dyn Write, stops: &[Stop], length: Option<u64>, _: bool) -> io::Result<()> {
        let Some(moves) = length else { return writeln!(out, "-1") };
        write_stops(out, stops, "\n", |text, stop| write!(text, "{}", stop.spot.row))?;
        writeln!(out, "\n{}", moves + u64::from(self.options.length_counts == LengthCounts::Cells))
    }
}

/// What to say about the first word that is not a number.
fn first_text(text: &str) -> Option<String> {
    let is_number =
        |word: &str| word != "-" && word.strip_prefix('-').unwrap_or(word).bytes().all(|byte| byte.is_ascii_digit());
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
    text.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty()).map(number).collect()
}

/// Tries length last, length first and no length. Failing all, blames the one that got furthest.
fn walk_numbers(prison: &Prison, numbers: &[Stop]) -> Answer {
    let last = numbers.len() - 1;
    let readings = [(&numbers[..last], Some(numbers[last])), (&numbers[1..], Some(numbers[0])), (numbers, None)];
    let readings = readings.into_iter().filter(|(path, _)| !path.is_empty());
    let mut walks: Vec<_> = readings.map(|(path, stated)| (walk(prison, path, true), path, stated)).collect();
    let progress = |index: &usize| match &walks[*index].0 {
        Ok(_) => usize::MAX,
        Err(fault) => legal_stops(prison, walks[*index].1, fault),
    };
    let best = (0..walks.len()).rev().max_by_key(progress).unwrap_or(0);
    let (walked, path, stated) = walks.swap_remove(best);
    let stated = stated.map(|stop| stop.spot.row);
    let wrong_length =
        walked.as_ref().ok().and_then(|moves| wrong_length(*moves, stated, prison.options.length_counts));
    let stated = stated.and_then(|stated| stated.try_into().ok());
    Answer { stops: path.to_vec(), walk: Some(walked), stated, wrong_length, ..Answer::default() }
}

/// A path that merely stops short has its last stop to its credit.
fn legal_stops(prison: &Prison, path: &[Stop], fault: &Fault) -> usize {
    let is_last = fault.stop + 1 == path.len();
    fault.stop + usize::from(is_last && follow(prison, path, true).is_ok())
}

fn wrong_length(moves: u64, stated: Option<i32>, counts: LengthCounts) -> Option<String> {
    let (accepted, wanted) = match counts {
        LengthCounts::Either => {
            (moves..=moves + 1, format!("{} ({})", counted(moves, "move"), counted(moves + 1, "block")))
        }
        LengthCounts::Moves => (moves..=moves, counted(moves, "move")),
        LengthCounts::Cells => (moves + 1..=moves + 1, counted(moves + 1, "block")),
    };
    let fault = match stated {
        Some(stated) if u64::try_from(stated).is_ok_and(|stated| accepted.contains(&stated)) => return None,
        Some(stated) => format!("the answer states {stated}"),
        None => "its length is missing; write it after the ids".to_owned(),
    };
    Some(format!("the path is legal and has {wanted}, but {fault}"))
}
