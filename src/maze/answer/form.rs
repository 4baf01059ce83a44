//! What a course asks an answer to look like.

use serde::{Deserialize, Serialize};

use crate::maze::{Direction, Maze};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Form {
    /// A list of places, whether they are cells or have ids.
    Cells,
    Directions,
    Turns,
    Picture,
    Length,
    YesNo,
}

/// The keys that every game has for its answers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub(crate) struct Asked {
    /// Unset, any form of a path is read.
    pub(crate) form: Option<Form>,
    /// Before the first turn.
    pub(crate) facing: Option<Direction>,
    pub(crate) require_length: Option<bool>,
}

impl Asked {
    /// These keys, and the others where these are not set.
    pub(crate) fn over(self, others: Self) -> Self {
        Self {
            form: self.form.or(others.form),
            facing: self.facing.or(others.facing),
            require_length: self.require_length.or(others.require_length),
        }
    }
}

impl Maze {
    pub(crate) fn asked(&self) -> Asked {
        self.options().asked[self.game() as usize]
    }

    /// A course with rules of its own has put such a maze there on purpose.
    pub(crate) fn counts_without_a_path(&self) -> bool {
        self.game().preset().handout.is_course_specific || self.asked().form == Some(Form::YesNo)
    }
}
