//! What the referee found.

use super::Verdict;
use crate::games::{Answer, Clues, Fault, Habit, Style};
use crate::graph::Stop;
use crate::text::listed;

/// The verdict on one answer, with its reason.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Judgement {
    pub(crate) verdict: Verdict,
    /// Counted by the referee. Only a legal path has one.
    pub(crate) length: Option<u64>,
    pub(crate) optimum: Option<u64>,
    pub(crate) message: String,
    pub(crate) notes: Vec<String>,
    /// The path as it was read.
    pub(crate) stops: Vec<Stop>,
    /// The index of the first bad stop.
    pub(crate) fault: Option<usize>,
    pub(crate) stated: Option<u64>,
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
        self.length.map(|length| length as f64)
    }

    /// The reason in one line. For an illegal path it names the step and the rule.
    pub fn message(&self) -> &str {
        &self.message
    }

    pub(crate) fn new(verdict: Verdict, optimum: Option<u64>, message: String) -> Self {
        Self { verdict, optimum, message, ..Self::default() }
    }

    pub(super) fn of(answer: Answer, optimum: Option<u64>) -> Self {
        let Answer { stops, walk, unreadable, stated, wrong_length, notes, four_way, clues } = answer;
        let says_no_path = walk.is_none() && unreadable.is_none();
        let (verdict, message) = match (unreadable, compare(walk.as_ref(), optimum), wrong_length) {
            (Some(cause), ..) => (Verdict::Unreadable, cause),
            (_, (verdict, _), Some(message)) if verdict.is_solved() => (Verdict::WrongLength, message),
            (_, compared, _) => compared,
        };
        let (length, fault) = (walk.clone().and_then(Result::ok), walk.and_then(Result::err).map(|fault| fault.stop));
        Self { verdict, length, optimum, message, notes, stops, fault, stated, says_no_path, four_way, clues }
    }

    /// Says which habits the path was read with, or else which would explain it.
    pub(super) fn with_habit_notes(mut self, style: &Style) -> Self {
        if !style.habits.is_empty() && !self.stops.is_empty() {
            self.notes.push(format!("read with the habit {}", listed(style.habits.iter().map(Habit::to_string), 9)));
        } else if let Some(habits) = self.clues.explaining_habits().filter(|_| !self.verdict.is_solved()) {
            let told: Vec<String> = habits.iter().map(|habit| format!("{} ({habit})", habit.clause())).collect();
            let rule = "a habit is accepted only if it shows on two or more mazes, and not with --strict";
            self.notes.push(format!("perhaps {}; {rule}", told.join(", and ")));
        }
        self
    }
}

fn compare(walk: Option<&Result<u64, Fault>>, optimum: Option<u64>) -> (Verdict, String) {
    match (walk, optimum) {
        (None, None) => (Verdict::Optimal, "rightly says that there is no path".to_owned()),
        (None, Some(best)) => {
            (Verdict::GaveUp, format!("says that there is no path, but there is one of length {best}"))
        }
        (Some(Err(fault)), _) => (Verdict::Illegal, fault.message.clone()),
        (Some(&Ok(length)), Some(best)) if length == best => {
            (Verdict::Optimal, format!("a shortest path, of length {length}"))
        }
        (Some(&Ok(length)), Some(best)) if length > best => {
            (Verdict::Longer, format!("a legal path of length {length}, but the shortest is {best}"))
        }
        _ => (Verdict::JudgeError, "a legal path beats the proven optimum; this is a fault in mazejudge".to_owned()),
    }
}
