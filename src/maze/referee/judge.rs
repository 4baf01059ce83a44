//! The referee of one maze.

use std::sync::OnceLock;

use crate::error::Error;
use crate::maze::{
    Answer, Claim, Clues, Judgement, Length, Maze, Proven, SearchResult, Style, Verdict, WalkedPath,
};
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
        let judged = self.judge_all(Answer::read(&self.proven, answer, style), style);
        if !judged.answer.clues.is_cut || judged.verdict.is_faultless() {
            return judged;
        }
        // The part that was not read may hold the answer, or a part of the path.
        let message =
            "the answer is far longer than a path through this maze, and was not read whole";
        let mut failed = self.fail(Verdict::OutputLimit, message);
        failed.answer.clues = Clues { ambiguity: None, ..judged.answer.clues };
        failed
    }

    pub(crate) fn maze(&self) -> &Maze {
        &self.proven.maze
    }

    /// The rules and the optimum that a judgement was made against.
    pub(crate) fn standard(&self, is_widened: bool) -> Result<&Proven, &Error> {
        let wider = is_widened
            .then(|| self.wider.get_or_init(|| self.maze().wider().cloned().map(Proven::of)));
        wider.and_then(Option::as_ref).map_or(Ok(&self.proven), Result::as_ref)
    }

    /// The referee's own answer, which the proof has walked already.
    pub(crate) fn model_answer(&self) -> Judgement {
        let stops = self.maze().stops(&self.proven.path);
        self.judge_claim(match self.proven.ticks {
            Some(ticks) => Claim::Path(WalkedPath::new(stops, Ok(ticks))),
            None => Claim::NoPath(stops),
        })
    }

    fn judge_claim(&self, claim: Claim) -> Judgement {
        Judgement::of(Answer::of(claim), &self.proven, &Style::default())
    }

    /// Judges what a strategy came back with after so many steps.
    pub(crate) fn judge_search(&self, result: SearchResult, steps: u64) -> Judgement {
        let stops = match result {
            SearchResult::NoPath => return self.judge_claim(Claim::NoPath(Vec::new())),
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
        let walk = self.maze().walk(&stops);
        self.judge_claim(Claim::Path(WalkedPath::new(stops, walk)))
    }

    /// A verdict that needs no walk.
    pub(crate) fn fail(&self, verdict: Verdict, message: impl Into<String>) -> Judgement {
        Judgement::new(verdict, self.proven.length(), message.into())
    }
}
