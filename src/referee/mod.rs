//! Reads an answer, walks it against the rules and gives a verdict.
//!
//! The referee asks `strategy` for a maze's optimum and believes it only after [`proof`] has
//! checked it. It works from cells and doors as written, never from [`Maze::moves`].

mod hare;
mod judgement;
mod no_path;
mod prison;
mod proof;
mod verdict;

use std::sync::OnceLock;

use judgement::Fault;
pub(crate) use judgement::{Judgement, Stop};
pub(crate) use prison::{LengthCounts, PrisonAnswers};
pub(crate) use verdict::Verdict;

use crate::maze::{Layout, Maze, Place, Spot};
use crate::strategy::{Ending, optimum};
use crate::text;

/// A maze with its proven optimum.
pub(crate) struct Proven {
    maze: Maze,
    length: Option<u64>,
    path: Vec<Place>,
}

pub(crate) struct Referee {
    proven: Proven,
    /// Solved only if somebody's path moves left or up where `auto` chose `classic`.
    four_way: OnceLock<Option<Result<Proven, String>>>,
}

impl Proven {
    /// The error says where the proof failed.
    pub(crate) fn of(maze: Maze) -> Result<Self, String> {
        let found = optimum::find(&maze);
        let failed = |cause| {
            format!(
                "the proof of this maze's optimum failed ({cause}); this is a fault in mazejudge, so please report it with the maze"
            )
        };
        let length = proof::check(&maze, found.path.as_deref(), found.labels).map_err(failed)?;
        Ok(Self { maze, length, path: found.path.unwrap_or_default() })
    }

    pub(crate) fn maze(&self) -> &Maze {
        &self.maze
    }

    pub(crate) fn length(&self) -> Option<u64> {
        self.length
    }

    /// Empty where there is no path.
    pub(crate) fn path(&self) -> &[Place] {
        &self.path
    }
}

/// A strategy's path as a student would write it.
pub(crate) fn stops_of(maze: &Maze, path: &[Place]) -> Vec<Stop> {
    let stop = |place: &Place| match (*place as usize) < maze.size() {
        true => Stop { spot: maze.spot(*place), times: 1 + maze.wait(*place) as u32 },
        false => Stop { spot: Spot { row: i32::try_from(*place).unwrap_or(i32::MAX), column: 0 }, times: 1 },
    };
    path.iter().map(stop).collect()
}

impl Referee {
    pub(crate) fn new(maze: Maze) -> Result<Self, String> {
        Ok(Self { proven: Proven::of(maze)?, four_way: OnceLock::new() })
    }

    pub(crate) fn proven(&self) -> &Proven {
        &self.proven
    }

    pub(crate) fn maze(&self) -> &Maze {
        &self.proven.maze
    }

    /// The rules and the optimum that a judgement was made against.
    pub(crate) fn standard(&self, four_way: bool) -> Result<&Proven, String> {
        let wider = four_way.then(|| self.four_way.get_or_init(|| self.maze().four_way_too().map(Proven::of)));
        wider.and_then(Option::as_ref).map_or(Ok(&self.proven), |proven| proven.as_ref().map_err(String::clone))
    }

    /// Judges an output file.
    pub(crate) fn judge(&self, answer: &[u8], forms: PrisonAnswers) -> Judgement {
        let decoded = match text::decode(answer) {
            Ok(decoded) => decoded,
            Err(problem) => {
                return self.fail(Verdict::Unreadable, format!("{}; save the answer as plain text", problem.cause));
            }
        };
        let text = text::tidy(&decoded);
        match self.maze().layout() {
            _ if text.trim().is_empty() => self.fail(Verdict::Unreadable, "the answer is empty"),
            Layout::Hare(grid) => hare::judge_text(self, grid, &text),
            Layout::Prison(prison) => prison::judge_text(&self.proven, prison, &text, forms),
        }
    }

    /// The referee's own answer, which the proof has walked already.
    pub(crate) fn model_answer(&self) -> Judgement {
        match self.proven.length {
            Some(length) => Judgement::of_walk(&self.proven, Ok(length), stops_of(self.maze(), &self.proven.path)),
            None => Judgement::of_no_path(&self.proven, Vec::new()),
        }
    }

    /// Judges what a strategy came back with after so many steps.
    pub(crate) fn judge_ending(&self, ending: Ending, steps: u64) -> Judgement {
        match ending {
            Ending::NoPath => Judgement::of_no_path(&self.proven, Vec::new()),
            Ending::OutOfSteps => self.fail(Verdict::GaveUp, format!("used up its budget of {steps} steps")),
            Ending::Panicked(message) => {
                self.fail(Verdict::Crashed, format!("panicked: {}", text::safe::shortened(&message, 200)))
            }
            Ending::Path(path) if path.is_empty() => self.fail(Verdict::Unreadable, "the path is empty"),
            Ending::Path(path) => {
                let stops = stops_of(self.maze(), &path);
                drop(path);
                Judgement::of_walk(&self.proven, proof::walk(self.maze(), &stops, true), stops)
            }
        }
    }

    /// A verdict that needs no walk.
    pub(crate) fn fail(&self, verdict: Verdict, message: impl Into<String>) -> Judgement {
        Judgement::new(verdict, self.proven.length, message.into())
    }
}
