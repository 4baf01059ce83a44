//! Judges a prison's answer.

use serde::{Deserialize, Serialize};

use super::{Fault, Judgement, Proven, Stop, Verdict, no_path};
use crate::maze::prison::Prison;
use crate::maze::{Place, Spot};
use crate::text::{Excerpt, counted, safe};

/// What a course accepts in a prison's output file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct PrisonAnswers {
    pub(crate) numbers_only: bool,
    pub(crate) length_counts: LengthCounts,
}

impl Default for PrisonAnswers {
    fn default() -> Self {
        Self { numbers_only: true, length_counts: LengthCounts::Either }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LengthCounts {
    #[serde(alias = "both")]
    Either,
    Moves,
    #[serde(alias = "blocks")]
    Cells,
}

pub(super) fn judge_text(proven: &Proven, prison: &Prison, text: &str, forms: PrisonAnswers) -> Judgement {
    let unreadable = |message: String| Judgement::new(Verdict::Unreadable, proven.length(), message);
    if let Some(message) = first_text(text).filter(|_| forms.numbers_only) {
        return unreadable(message);
    }
    let numbers = numbers(text);
    let judgement = match numbers[..] {
        [] => unreadable("the answer holds no numbers".to_owned()),
        [only] if only.spot.row == -1 => Judgement::of_no_path(proven, Vec::new()),
        _ => judge_numbers(proven, prison, &numbers, forms.length_counts),
    };
    let is_denied_in_words = !forms.numbers_only && judgement.length.is_none() && no_path::is_said_in(text);
    if is_denied_in_words { Judgement::of_no_path(proven, Vec::new()) } else { judgement }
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
fn judge_numbers(proven: &Proven, prison: &Prison, numbers: &[Stop], counts: LengthCounts) -> Judgement {
    let last = numbers.len() - 1;
    let readings = [(&numbers[..last], Some(numbers[last])), (&numbers[1..], Some(numbers[0])), (numbers, None)];
    let mut walks: Vec<_> = readings
        .into_iter()
        .filter(|(path, _)| !path.is_empty())
        .map(|(path, stated)| (walk(prison, path, true), path, stated))
        .collect();
    let progress = |index: &usize| match &walks[*index].0 {
        Ok(_) => usize::MAX,
        Err(fault) => legal_stops(prison, walks[*index].1, fault),
    };
    let best = (0..walks.len()).rev().max_by_key(progress).unwrap_or(0);
    let (walked, path, stated) = walks.swap_remove(best);
    let mut judgement = Judgement::of_walk(proven, walked, path.to_vec());
    check_length(&mut judgement, stated.map(|stop| stop.spot.row), counts);
    judgement
}

/// A path that merely stops short has its last stop to its credit.
fn legal_stops(prison: &Prison, path: &[Stop], fault: &Fault) -> usize {
    let is_last = fault.stop + 1 == path.len();
    fault.stop + usize::from(is_last && follow(prison, path, true).is_ok())
}

fn check_length(judgement: &mut Judgement, stated: Option<i32>, counts: LengthCounts) {
    judgement.stated = stated.and_then(|stated| stated.try_into().ok());
    let Some(moves) = judgement.length.filter(|_| judgement.verdict.is_solved()) else { return };
    let (accepted, wanted) = match counts {
        LengthCounts::Either => {
            (moves..=moves + 1, format!("{} ({})", counted(moves, "move"), counted(moves + 1, "block")))
        }
        LengthCounts::Moves => (moves..=moves, counted(moves, "move")),
        LengthCounts::Cells => (moves + 1..=moves + 1, counted(moves + 1, "block")),
    };
    match stated {
        Some(_) if judgement.stated.is_some_and(|stated| accepted.contains(&stated)) => {}
        Some(stated) => {
            judgement.misstate(format!("the path is legal and has {wanted}, but the answer states {stated}"))
        }
        None => judgement
            .misstate(format!("the path is legal and has {wanted}, but its length is missing; write it after the ids")),
    }
}

/// The length of a legal path. `may_back_up` allows the handout's moves without a door.
pub(super) fn walk(prison: &Prison, stops: &[Stop], may_back_up: bool) -> Result<u64, Fault> {
    let last = stops.len().saturating_sub(1);
    match follow(prison, stops, may_back_up)? {
        end if end == prison.exit() && !stops.is_empty() => Ok(last as u64),
        end => Err(Fault {
            stop: last,
            message: format!(
                "the path stops at block {end} after step {last}, and never reaches the exit, block {}",
                prison.exit()
            ),
        }),
    }
}

/// The block at which a run of legal steps ends.
fn follow(prison: &Prison, stops: &[Stop], may_back_up: bool) -> Result<Place, Fault> {
    if let Some(first) = stops.first().filter(|first| first.spot.row != 0) {
        return Err(Fault {
            stop: 0,
            message: format!("the path begins at block {}, but the start is block 0", first.spot.row),
        });
    }
    let (mut here, mut trail) = (0, Vec::new());
    for (step, stop) in stops.iter().enumerate().skip(1) {
        let refuse = |rule: String| Fault {
            stop: step,
            message: format!("step {step} goes from block {here} to block {}, but {rule}", stop.spot.row),
        };
        let to = Place::try_from(stop.spot.row).ok().filter(|to| *to <= prison.exit());
        here = match to {
            _ if here == prison.exit() => return Err(refuse("the journey ends on entering the exit".to_owned())),
            None => return Err(refuse(format!("the ids run from 0 to {}", prison.exit()))),
            Some(to) if take_step(prison, &mut trail, (here, to), may_back_up) => to,
            Some(to) => return Err(refuse(explain_no_door(prison, here, to))),
        };
    }
    Ok(here)
}

/// `trail` holds the blocks behind the monkey, which it may back up through one at a time.
fn take_step(prison: &Prison, trail: &mut Vec<Place>, (from, to): (Place, Place), may_back_up: bool) -> bool {
    if may_back_up && trail.last() == Some(&to) {
        trail.pop();
    } else if prison.leads(from, to) {
        trail.extend((may_back_up && from != to).then_some(from));
    } else if may_back_up && to == 0 {
        trail.clear();
    } else {
        return false;
    }
    true
}

fn explain_no_door(prison: &Prison, from: Place, to: Place) -> String {
    let doors = prison.doors()[from as usize].into_iter().filter(|door| *door <= prison.exit());
    let doors: Vec<String> = doors.map(|door| door.to_string()).collect();
    match doors.is_empty() {
        _ if prison.lists(to, from) => {
            format!("that door is one-way: block {to} lists {from}, and block {from} does not list {to}")
        }
        true => format!("block {from} has no doors"),
        false => format!("block {from} has no door to {to}; its doors lead to {}", doors.join(", ")),
    }
}
