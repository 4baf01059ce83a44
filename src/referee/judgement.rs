//! What the referee found.

use super::{Proven, Verdict};
use crate::games::{Answer, Clues, Fault, Habit, LegalReading, Style};
use crate::graph::{Length, Stop};
use crate::text::listed;

/// The verdict on one answer, with its reason.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Judgement {
    pub(crate) verdict: Verdict,
    /// Counted by the referee. Only a legal path has one.
    pub(crate) length: Option<Length>,
    pub(crate) optimum: Option<Length>,
    pub(crate) message: String,
    pub(crate) notes: Vec<String>,
    /// The path as it was read.
    pub(crate) stops: Vec<Stop>,
    /// The index of the first bad stop.
    pub(crate) fault: Option<usize>,
    /// The step to that stop is legal.
    pub(crate) is_fault_on_arrival: bool,
    pub(crate) stated: Option<Length>,
    pub(crate) says_no_path: bool,
    /// The path moves left or up, and was judged by the four-way rules although `auto` chose `classic`.
    pub(crate) four_way: bool,
    pub(crate) clues: Clues,
}

impl Judgement {
    /// The verdict.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The length as the referee counts it. Only a legal path has one.
    pub fn length(&self) -> Option<f64> {
        self.length.map(Length::value)
    }

    /// The reason in one line. For an illegal path it names the step and the rule.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn new(verdict: Verdict, optimum: Option<Length>, message: String) -> Self {
        Self { verdict, optimum, message, ..Self::default() }
    }

    pub(super) fn of(answer: Answer, proven: &Proven) -> Self {
        let Answer {
            stops, walk, unreadable, stated, wrong_length, notes, four_way, clues, ..
        } = answer;
        let says_no_path = walk.is_none() && unreadable.is_none();
        let (verdict, message) = match (unreadable, compare(walk.as_ref(), proven), wrong_length) {
            (Some(cause), ..) => (Verdict::Unreadable, cause),
            (_, (verdict, _), Some(message)) if verdict.is_solved() => {
                (Verdict::WrongLength, message)
            }
            (_, compared, _) => compared,
        };
        let length = walk.clone().and_then(Result::ok).map(|ticks| proven.maze.length(ticks));
        let is_fault_on_arrival = matches!(walk, Some(Err(Fault { is_on_arrival: true, .. })));
        let (optimum, fault) =
            (proven.length(), walk.and_then(Result::err).map(|fault| fault.stop));
        Self {
            verdict,
            length,
            optimum,
            message,
            notes,
            stops,
            fault,
            is_fault_on_arrival,
            stated,
            says_no_path,
            four_way,
            clues,
        }
    }

    /// For an answer that is a length and nothing more.
    pub(super) fn of_length(
        stated: Length,
        digits: u8,
        optimum: Option<Length>,
        style: &Style,
    ) -> Self {
        let surplus = f64::from(style.has(Habit::CountsCells));
        let (verdict, message) = match optimum {
            Some(best) if best.plus(surplus).rounds_to(stated, digits) => {
                (Verdict::Optimal, format!("states the shortest length, {best}"))
            }
            Some(best) => (
                Verdict::WrongLength,
                format!("states the length {}, but the shortest is {best}", stated.value()),
            ),
            None => (
                Verdict::WrongLength,
                format!("states the length {}, but there is no path", stated.value()),
            ),
        };
        let length = optimum.filter(|_| verdict == Verdict::Optimal);
        let stated = length.or(Some(stated.beyond(surplus.into())));
        let readings =
            optimum.map(|length| LegalReading { length, stated, ..LegalReading::default() });
        let clues = Clues { readings: readings.into_iter().collect(), ..Clues::default() };
        Self { length, stated, clues, ..Self::new(verdict, optimum, message) }
    }

    /// Says which habits the path was read with, or else which would explain it.
    pub(super) fn with_habit_notes(mut self, style: &Style) -> Self {
        if !style.habits.is_empty() && !self.stops.is_empty() {
            self.notes.push(format!(
                "read with the habit {}",
                listed(style.habits.iter().map(Habit::to_string), 9)
            ));
        } else if let Some(habits) =
            self.clues.explaining_habits().filter(|_| !self.verdict.is_solved())
        {
            let told: Vec<String> =
                habits.iter().map(|habit| format!("{} ({habit})", habit.clause())).collect();
            let rule =
                "a habit is accepted only if it shows on two or more mazes, and not with --strict";
            self.notes.push(format!("perhaps {}; {rule}", told.join(", and ")));
        }
        self
    }
}

/// Lengths are compared in ticks, which are exact.
fn compare(walk: Option<&Result<u64, Fault>>, proven: &Proven) -> (Verdict, String) {
    let shown = |ticks: u64| proven.maze.length(ticks);
    match (walk, proven.ticks) {
        (None, None) => (Verdict::Optimal, "rightly says that there is no path".to_owned()),
        (None, Some(best)) => (
            Verdict::GaveUp,
            format!("says that there is no path, but there is one of length {}", shown(best)),
        ),
        (Some(Err(fault)), _) => (Verdict::Illegal, fault.message.clone()),
        (Some(&Ok(ticks)), Some(best)) if ticks == best => {
            (Verdict::Optimal, format!("a shortest path, of length {}", shown(ticks)))
        }
        (Some(&Ok(ticks)), Some(best)) if ticks > best => (
            Verdict::Longer,
            format!("a legal path of length {}, but the shortest is {}", shown(ticks), shown(best)),
        ),
        _ => (
            Verdict::JudgeError,
            "a legal path beats the proven optimum; this is a fault in mazejudge".to_owned(),
        ),
    }
}
