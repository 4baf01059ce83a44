//! The verdicts.

use std::fmt;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Optimal,
    Longer,
    WrongLength,
    Illegal,
    GaveUp,
    Unreadable,
    Missing,
    Timeout,
    OutOfMemory,
    OutputLimit,
    Crashed,
    BuildFailed,
    JudgeError,
}

impl Verdict {
    pub(crate) fn is_solved(self) -> bool {
        matches!(self, Self::Optimal | Self::Longer)
    }

    /// Whether there was an answer that could be read, right or wrong.
    pub(crate) fn is_of_an_answer(self) -> bool {
        self <= Self::GaveUp
    }

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Optimal => "optimal",
            Self::Longer => "longer",
            Self::WrongLength => "wrong-length",
            Self::Illegal => "illegal",
            Self::GaveUp => "gave-up",
            Self::Unreadable => "unreadable",
            Self::Missing => "missing",
            Self::Timeout => "timeout",
            Self::OutOfMemory => "out-of-memory",
            Self::OutputLimit => "output-limit",
            Self::Crashed => "crashed",
            Self::BuildFailed => "build-failed",
            Self::JudgeError => "judge-error",
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(self.name())
    }
}
