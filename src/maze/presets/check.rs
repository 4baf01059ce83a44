//! The standards that a handout can set for the sources.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Check {
    ShortFunctions,
    TwoClasses,
    PrivateFields,
    Comments,
    Readme,
    DesignDocument,
}

impl Check {
    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::ShortFunctions => "short functions",
            Self::TwoClasses => "two classes",
            Self::PrivateFields => "private fields",
            Self::Comments => "comments",
            Self::Readme => "a README",
            Self::DesignDocument => "a design document",
        }
    }
}
