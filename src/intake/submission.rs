//! What was handed in, and by whom.

use serde::{Deserialize, Serialize};

use super::Bundle;
use crate::language::Doubt;

/// The course system that a download comes from.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Platform {
    Canvas,
    /// Its ids are made up for one assignment, and are of no use in a gradebook.
    #[value(skip)]
    CanvasAnonymous,
    Moodle,
    Blackboard,
    Gradescope,
    Brightspace,
    Autolab,
    GithubClassroom,
    // Each file or folder is one entrant, whatever it is called.
    #[default]
    Plain,
}

impl Platform {
    pub(crate) fn is_canvas(self) -> bool {
        matches!(self, Self::Canvas | Self::CanvasAnonymous)
    }

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Canvas | Self::CanvasAnonymous => "Canvas",
            Self::Moodle => "Moodle",
            Self::Blackboard => "Blackboard",
            Self::Gradescope => "Gradescope",
            Self::Brightspace => "Brightspace",
            Self::Autolab => "Autolab",
            Self::GithubClassroom => "GitHub Classroom",
            Self::Plain => "no course system",
        }
    }
}

/// What a bulk download says about who handed something in.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub(crate) struct Student {
    pub(crate) platform: Platform,
    pub(crate) id: String,
    pub(crate) name: String,
}

/// How one folder or download was read.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Download {
    pub(crate) path: String,
    pub(crate) platform: Platform,
    pub(crate) submissions: usize,
    /// The ids in a Brightspace download, by which its sections are told apart.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) students: Vec<String>,
    pub(crate) passed_over: Vec<PassedOver>,
}

/// A file or a folder that is nobody's submission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PassedOver {
    pub(crate) name: String,
    pub(crate) reason: String,
}

impl PassedOver {
    pub(super) fn new(name: String, reason: &str) -> Self {
        Self { name, reason: reason.to_owned() }
    }
}

/// One entrant's files.
pub(crate) struct Submission {
    pub(crate) name: String,
    pub(crate) student: Option<Student>,
    pub(crate) late: bool,
    /// The names under which it was handed in.
    pub(crate) origin: Vec<String>,
    pub(crate) bundle: Bundle,
    /// Set if these may not be the files that the student meant to be graded.
    pub(crate) wrong_version: Option<Doubt>,
    /// Set if the work was typed into a web page, or is a link.
    pub(crate) not_a_file: Option<Doubt>,
}
