//! The maze on which programs are tried, to find out how they must be run.

use super::{Maze, read};
use crate::games::{Game, GridKeys, RuleOptions};
use crate::text::Problems;

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) game: Game,
    pub(crate) text: String,
    /// Those that it is read with.
    keys: &'static GridKeys,
}

impl Sample {
    pub(crate) fn of_handout(game: Game) -> Self {
        Self { game, text: game.definition().handout.sample.to_owned(), keys: GridKeys::none() }
    }

    pub(crate) fn of(maze: &Maze) -> Self {
        Self {
            game: maze.game(),
            text: maze.layout().to_text(),
            keys: maze.layout().options().keys.given(),
        }
    }

    /// The one for the four-way extra credit, if the game has that.
    pub(crate) fn four_way(&self) -> Option<Self> {
        Some(Self { text: self.game.definition().handout.four_way_sample?.to_owned(), ..*self })
    }

    pub(crate) fn maze(&self) -> Result<Maze, Problems> {
        // Text in an answer file says nothing against the way in which the program was run.
        read::from_bytes(
            self.text.as_bytes(),
            RuleOptions { numbers_only: false, keys: self.keys, ..RuleOptions::default() },
        )
    }
}
