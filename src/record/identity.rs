//! Who an entrant is.

use serde::{Deserialize, Serialize};

use super::Entrant;

/// What the roster says about an entrant.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Listed {
    pub(crate) id: String,
    pub(crate) name: String,
    pub(crate) email: String,
}

impl Entrant {
    /// Config names a submission by its name, or by the student's id.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.kind.is_submission()
            && (*self.name == *name
                || self.details.student.as_ref().is_some_and(|student| student.id == name))
    }

    /// Whether both are one student in one game: by the course system's id if both have one, or else by name.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let is_same = match (&self.details.student, &other.details.student) {
            (Some(own), Some(their)) if own.platform == their.platform => {
                own == their || own.id == their.id && self.name == other.name
            }
            _ => self.name == other.name,
        };
        is_same
            && self.game == other.game
            && self.kind.is_submission() == other.kind.is_submission()
    }

    /// The id that a gradebook knows it by.
    pub(crate) fn id(&self) -> Option<&str> {
        self.details.gradebook_id.as_deref().or(self
            .details
            .student
            .as_ref()
            .map(|student| &*student.id))
    }
}
