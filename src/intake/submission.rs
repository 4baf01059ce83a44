//! What was handed in, and by whom.

use serde::{Deserialize, Serialize};

use super::Bundle;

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
