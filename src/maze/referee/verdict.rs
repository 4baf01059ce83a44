//! The verdicts.

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};

/// What an answer, or a run of a program, comes to. It prints as its name in `results.json`.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    IntoStaticStr,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Verdict {
    /// A shortest path, or a true "no path".
    Optimal,

    /// A legal path on a maze whose optimum is not proven.
    Legal,
    /// A legal path that is not shortest.
    Longer,
    /// A legal path, with a stated length that is not its length.
    WrongLength,
    /// A step breaks a rule.
    Illegal,
    /// A false "no path", or a strategy ran out of steps.
    GaveUp,
    /// No path can be found in the answer.
    Unreadable,
    /// There is no answer.
    Missing,
    /// The program passed the time limit.
    Timeout,
    /// The program passed the memory limit.
    OutOfMemory,
    /// The program printed or wrote too much.
    OutputLimit,
    /// The program failed without solving the maze.
    Crashed,
    /// The submission does not unpack or compile.
    BuildFailed,
    /// mazejudge or the machine failed.
    #[default]
    JudgeError,
}

impl Verdict {
    /// Whether it is [`Self::Optimal`], [`Self::Legal`] or [`Self::Longer`].
    pub fn is_solved(self) -> bool {
        matches!(self, Self::Optimal | Self::Legal | Self::Longer)
    }

    /// Whether nothing can be held against the answer.
    pub(crate) fn is_faultless(self) -> bool {
        matches!(self, Self::Optimal | Self::Legal)
    }

    /// Whether there was an answer that could be read, right or wrong.
    pub(crate) fn is_of_an_answer(self) -> bool {
        self <= Self::GaveUp
    }

    pub(crate) fn name(self) -> &'static str {
        self.into()
    }
}
