//! Compares the length that an output states with the length of its path.

use super::lengths::{Measure, Statement};
use super::tokens::Stated;
use crate::games::common::{Answer, Habit, LegalReading, Style};
use crate::graph::Length;

/// How many of the numbers near a path are remembered, in case one is the length.
const NUMBERS_KEPT: usize = 8;

/// A legal path, as the referee counts it.
pub(in crate::games) struct Walked {
    pub(in crate::games) length: Length,
    /// What the length is made of, such as "6 moves and 1 wait".
    pub(in crate::games) sum: String,
    /// "Steps" may count the moves, whatever they cost.
    pub(in crate::games) steps_are_moves: bool,
}

/// The likeliest number, if its words say that it is a length.
pub(in crate::games) fn clearly_stated(statements: &[Statement]) -> Option<Stated> {
    statements
        .first()
        .filter(|first| first.measure != Measure::Unknown && !first.is_doubtful)
        .map(|first| first.value)
}

/// A length is wrong only if the output states one, and none of those that it states is right.
pub(in crate::games) fn check_length(
    answer: &mut Answer,
    walked: &Walked,
    statements: &[Statement],
    style: &Style,
) {
    let (Walked { length, sum, .. }, surplus) = (walked, f64::from(style.has(Habit::CountsCells)));
    let due = length.plus(surplus);
    let stated =
        stated_length(statements, due, style, |one| counts_moves(one, answer, walked, surplus));
    answer.stated = if stated.is_some_and(|stated| stated.is(due)) {
        Some(*length)
    } else {
        stated.and_then(Stated::length).map(|stated| stated.beyond(surplus.into()))
    };
    let unknown =
        statements.iter().filter(|one| one.measure == Measure::Unknown && !is_learned(one, style));
    let numbers = unknown
        .filter_map(|one| Some((one.label.clone(), one.value.length()?)))
        .take(NUMBERS_KEPT)
        .collect();
    answer.clues.readings.push(LegalReading {
        habits: style.habits.clone(),
        length: *length,
        stated: answer.stated,
        numbers,
    });
    match stated {
        None => answer.notes.push("no length is stated".to_owned()),
        Some(stated) if !stated.is(due) => {
            let cells =
                if surplus > 0.0 { format!(", which is {due} cells") } else { String::new() };
            answer.wrong_length = Some(format!(
                "the path is legal and has length {length} ({sum}){cells}, but the answer states {stated}"
            ));
        }
        Some(_) => {}
    }
}

fn is_learned(statement: &Statement, style: &Style) -> bool {
    style.length_label.as_ref() == Some(&statement.label)
}

/// Whether it truly gives the number of moves, and does not claim to be more than that.
fn counts_moves(statement: &Statement, answer: &Answer, walked: &Walked, surplus: f64) -> bool {
    let moves = Length::from(answer.stops.len() as u64 - 1);
    let is_of_steps = walked.steps_are_moves && statement.label.contains("step");
    statement.measure <= Measure::Moves && statement.value.is(moves)
        || is_of_steps && statement.value.is(moves.plus(surplus))
}

/// A right statement if there is one, and otherwise the likeliest that claims to be the length.
fn stated_length(
    statements: &[Statement],
    due: Length,
    style: &Style,
    counts_moves: impl Fn(&Statement) -> bool,
) -> Option<Stated> {
    let (learned, others): (Vec<&Statement>, Vec<&Statement>) =
        statements.iter().partition(|one| is_learned(one, style));
    let (unknown, worded): (Vec<&Statement>, Vec<&Statement>) =
        others.into_iter().partition(|one| one.measure == Measure::Unknown);
    let is_a_claim =
        |one: &&&Statement| !one.is_doubtful && one.value != Stated::Endless && !counts_moves(one);
    let right = learned.iter().chain(&worded).find(|one| one.value.is(due));
    // If an unexplained number beside it is the length, it is unclear which of the two was meant.
    let is_unclear =
        learned.is_empty() && unknown.iter().any(|one| one.value.is(due) && !one.is_doubtful);
    let claim = if learned.is_empty() { &worded } else { &learned }
        .iter()
        .find(is_a_claim)
        .filter(|_| !is_unclear);
    right.or(claim).map(|one| one.value)
}
