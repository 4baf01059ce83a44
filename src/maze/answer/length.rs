//! Compares the length that an output states with the length of its path.

use super::output::lengths::{Measure, Statement};
use super::output::tokens::Stated;
use super::reader::Reader;
use crate::maze::{Habit, LegalReading, Length};
use crate::text::counted;

/// How many of the numbers near a path are remembered, in case one is the length.
const NUMBERS_KEPT: usize = 8;

/// The likeliest number, if its words say that it is a length.
pub(super) fn clearly_stated(statements: &[Statement]) -> Option<Stated> {
    let first = statements.first()?;
    (first.measure != Measure::Unknown && !first.is_doubtful).then_some(first.value)
}

/// A legal path, as the referee counts it.
pub(super) struct Tally<'a> {
    pub(super) length: Length,
    pub(super) moves: u64,
    pub(super) reader: &'a Reader<'a>,
}

impl Tally<'_> {
    /// Fills in the reading, and says what is wrong. A length is wrong only if the output states
    /// one, and none of those that it states is right.
    pub(super) fn check(
        &self,
        statements: &[Statement],
        reading: &mut LegalReading,
    ) -> Option<String> {
        let unknown = statements
            .iter()
            .filter(|one| one.measure == Measure::Unknown && !self.is_learned(one));
        let numbers = unknown.filter_map(|one| Some((one.label.clone(), one.value.length()?)));
        reading.numbers = numbers.take(NUMBERS_KEPT).collect();
        let length = self.length;
        let due = length.plus(self.surplus());
        let stated = self.stated(statements)?;
        if stated.is(due) {
            reading.stated = Some(length);
            return None;
        }
        reading.stated = stated.length().map(|stated| stated.beyond(self.surplus().into()));
        let cells = if due == length { String::new() } else { format!(", which is {due} cells") };
        let sum = self.sum();
        Some(format!(
            "the path is legal and has length {length} ({sum}){cells}, but the answer states \
             {stated}"
        ))
    }

    pub(super) fn is_unstated(&self, statements: &[Statement]) -> bool {
        self.stated(statements).is_none()
    }

    fn surplus(&self) -> f64 {
        self.reader.style.has(Habit::CountsCells).into()
    }

    fn has_waits(&self) -> bool {
        self.reader.maze.rules().outline().waits.is_some()
    }

    /// What the length is made of, such as "6 moves and 1 wait".
    fn sum(&self) -> String {
        let moves = counted(self.moves, "move");
        if self.has_waits() {
            return format!(
                "{moves} and {}",
                counted(self.length.value() as u64 - self.moves, "wait")
            );
        }
        moves + if self.length == self.moves.into() { "" } else { ", each at its cost" }
    }

    fn is_learned(&self, statement: &Statement) -> bool {
        self.reader.style.length_label.as_ref() == Some(&statement.label)
    }

    /// Whether it truly gives the number of moves, and does not claim to be more than that. Where
    /// there are no waits, "steps" may count the moves, whatever they cost.
    fn counts_moves(&self, statement: &Statement) -> bool {
        let moves = Length::from(self.moves);
        let is_of_steps = !self.has_waits() && statement.label.contains("step");
        statement.measure <= Measure::Moves && statement.value.is(moves)
            || is_of_steps && statement.value.is(moves.plus(self.surplus()))
    }

    /// A right statement if there is one, and otherwise the likeliest that claims to be the length.
    fn stated(&self, statements: &[Statement]) -> Option<Stated> {
        let due = self.length.plus(self.surplus());
        let (learned, others): (Vec<_>, Vec<_>) =
            statements.iter().partition(|one| self.is_learned(one));
        let (unknown, worded): (Vec<_>, Vec<&Statement>) =
            others.iter().partition(|one| one.measure == Measure::Unknown);
        if let Some(right) = learned.iter().chain(&worded).find(|one| one.value.is(due)) {
            return Some(right.value);
        } else if learned.is_empty()
            && unknown.iter().any(|one| one.value.is(due) && !one.is_doubtful)
        {
            // An unexplained number is the length, so it is unclear which was meant.
            return None;
        }
        let mut claims = if learned.is_empty() { worded } else { learned }.into_iter();
        let claim = claims.find(|one| {
            !one.is_doubtful && one.value != Stated::Endless && !self.counts_moves(one)
        });
        claim.map(|one| one.value)
    }
}
