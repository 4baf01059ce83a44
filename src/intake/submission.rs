//! What was handed in, and by whom.

use serde::{Deserialize, Serialize};

use super::bundle::Bundle;
use crate::referee::Verdict;
use crate::text;

/// Whose fault it is that a submission cannot be judged.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Failure {
    /// `build-failed`.
    Theirs(String),
    /// `judge-error`.
    Ours(String),
}

impl From<std::io::Error> for Failure {
    fn from(error: std::io::Error) -> Self {
        Self::Ours(format!("the machine failed: {error}"))
    }
}

impl Failure {
    pub(crate) fn verdict(&self) -> Verdict {
        if matches!(self, Self::Theirs(_)) { Verdict::BuildFailed } else { Verdict::JudgeError }
    }

    pub(crate) fn message(&self) -> &str {
        let (Self::Theirs(message) | Self::Ours(message)) = self;
        message
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Platform {
    Canvas,
    /// Its ids are made up for one assignment, and are of no use in a gradebook.
    CanvasAnonymous,
    Moodle,
    Blackboard,
    Gradescope,
}

impl Platform {
    pub(crate) fn is_canvas(self) -> bool {
        matches!(self, Self::Canvas | Self::CanvasAnonymous)
    }
}

/// What a bulk download says about who handed something in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Student {
    pub(crate) platform: Platform,
    pub(crate) id: String,
    pub(crate) name: String,
}

/// One entrant's files.
pub(crate) struct Submission {
    pub(crate) name: String,
    pub(crate) student: Option<Student>,
    pub(crate) late: bool,
    /// The names under which it was handed in.
    pub(crate) origin: Vec<String>,
    pub(crate) bundle: Bundle,
}

/// An output as the report shows it: its opening and its end, as safe text.
pub(crate) fn shown(bytes: &[u8]) -> String {
    const KEPT: usize = 2000;
    let ends = if bytes.len() > 8 * KEPT {
        [&bytes[..4 * KEPT], &bytes[(bytes.len() - 4 * KEPT) & !1..]].concat()
    } else {
        bytes.to_vec()
    };
    text::safe::clipped(&text::tidy(&text::decode_lossy(&ends)), KEPT)
}
