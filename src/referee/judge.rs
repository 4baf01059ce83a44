//! The referee of one maze.

use std::sync::OnceLock;

use super::{Judgement, Proven, Verdict};
use crate::error::Error;
use crate::games::{Answer, Style};
use crate::graph::Length;
use crate::maze::Maze;
use crate::strategy::SearchResult;
use crate::text;
use crate::text::safe;

/// Judges answers to one maze.
///
/// It finds the optimum once, and believes it only after a separate check has proven it.
#[derive(Debug)]
pub struct Referee {
    pub(crate) proven: Proven,
    /// The maze under its wider rules. It is solved only if somebody's path uses them.
    wider: OnceLock<Option<Result<Proven, Error>>>,
}

impl Referee {
    /// Solves the maze. It fails only if the proof does, which would be a fault in mazejudge.
    pub fn new(maze: Maze) -> Result<Self, Error> {
        Ok(Self { proven: Proven::of(maze)?, wider: OnceLock::new() })
    }

    /// The length of a shortest path, or `None` if there is no path.
    ///
    /// Lengths are `f64` to leave room for diagonal moves. Every whole length is exact.
    pub fn optimum(&self) -> Option<f64> {
        self.proven.length().map(Length::value)
    }

    /// Judges a program's output, as text or as the bytes of a file.
    pub fn judge(&self, answer: impl AsRef<[u8]>) -> Judgement {
        self.judge_in_style(answer.as_ref(), &Style::default())
    }

    /// Judges an output of an entrant whose way of writing answers is known.
    pub(crate) fn judge_in_style(&self, answer: &[u8], style: &Style) -> Judgement {
        let answer = self.read(answer, style);
        if let Some((stated, digits)) = answer.stated.zip(answer.digits_alone) {
            return Judgement::of_length(stated, digits, self.proven.length(), style)
                .with_habit_notes(style);
        }
        match self.standard(answer.four_way) {
            Ok(proven) => Judgement::of(answer, proven).with_habit_notes(style),
            Err(error) => self.fail(Verdict::JudgeError, error.to_string()),
        }
    }

    fn read(&self, answer: &[u8], style: &Style) -> Answer {
        let decoded = match text::decode(answer) {
            Ok(decoded) => decoded,
            Err(problem) => {
                return Answer::unreadable(format!(
                    "{}; save the answer as plain text",
                    problem.cause
                ));
            }
        };
        let text = text::tidy(&decoded);
        if text.trim().is_empty() {
            Answer::unreadable("the answer is empty")
        } else {
            self.maze().layout().read_answer(&text, style)
        }
    }

    pub(crate) fn maze(&self) -> &Maze {
        &self.proven.maze
    }

    /// The rules and the optimum that a judgement was made against.
    pub(crate) fn standard(&self, four_way: bool) -> Result<&Proven, &Error> {
        let wider =
            four_way.then(|| self.wider.get_or_init(|| self.maze().wider_rules().map(Proven::of)));
        wider.and_then(Option::as_ref).map_or(Ok(&self.proven), Result::as_ref)
    }

    /// The referee's own answer, which the proof has walked already.
    pub(crate) fn model_answer(&self) -> Judgement {
        let (stops, walk) = (self.maze().stops(&self.proven.path), self.proven.ticks.map(Ok));
        Judgement::of(Answer { stops, walk, ..Answer::default() }, &self.proven)
    }

    /// Judges what a strategy came back with after so many steps.
    pub(crate) fn judge_search(&self, result: SearchResult, steps: u64) -> Judgement {
        let stops = match result {
            SearchResult::NoPath => return Judgement::of(Answer::default(), &self.proven),
            SearchResult::OutOfSteps => {
                return self.fail(Verdict::GaveUp, format!("used up its budget of {steps} steps"));
            }
            SearchResult::Panicked(message) => {
                return self.fail(
                    Verdict::Crashed,
                    format!("panicked: {}", safe::shortened(&message, 200)),
                );
            }
            SearchResult::Path(path) if path.is_empty() => {
                return self.fail(Verdict::Unreadable, "the path is empty");
            }
            SearchResult::Path(path) => self.maze().stops(&path),
        };
        let walk = Some(self.maze().layout().walk(&stops, true));
        Judgement::of(Answer { stops, walk, ..Answer::default() }, &self.proven)
    }

    /// A verdict that needs no walk.
    pub(crate) fn fail(&self, verdict: Verdict, message: impl Into<String>) -> Judgement {
        Judgement::new(verdict, self.proven.length(), message.into())
    }
}
