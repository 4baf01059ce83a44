//! What a course asks an answer to look like.

use serde::{Deserialize, Serialize};

use crate::maze::{Direction, Maze, RuleOptions};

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
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Asked {
    /// Unset, any form of a path is read.
    pub(crate) form: Option<Form>,
    /// Before the first turn.
    pub(crate) facing: Option<Direction>,
    pub(crate) require_length: Option<bool>,
}

impl Form {
    /// Tells a student how to write it.
    pub(super) fn advice(self) -> &'static str {
        match self {
            Self::Cells => "write each cell as (row, column), as in (0, 0) -> (0, 1)",
            Self::Directions => "write directions, as in RRDD, EESS or right right down down",
            Self::Turns => "write F for forward and L or R for a turn, as in FFRFF or 2F R 2F",
            Self::Picture => "print the maze with * on the path, as in #S**E#",
            Self::Length => "print the length of a shortest path, as in \"Length: 7\"",
            Self::YesNo => "print \"yes\" if there is a path, and \"no\" if there is none",
        }
    }
}

impl Maze {
    pub(crate) fn asked(&self) -> Asked {
        self.options().asked[self.game() as usize]
    }

    /// A generated maze, as the course would have read it.
    pub(crate) fn under(&self, options: &RuleOptions) -> Self {
        self.layout().under(options).unwrap_or_else(|| self.clone()).asking(options.asked)
    }

    pub(crate) fn requires_length(&self) -> bool {
        self.asked().require_length.unwrap_or(self.game().preset().handout.asks_for_places)
    }

    /// A course with rules of its own has put such a maze there on purpose.
    pub(crate) fn counts_without_a_path(&self) -> bool {
        self.game().preset().handout.is_course_specific || self.asked().form == Some(Form::YesNo)
    }
}
