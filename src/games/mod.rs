//! The games. Each has a folder that fills in a [`Definition`] and implements [`Layout`].
//! This file is the only one that lists them.

mod common;
pub(crate) mod grid;
pub(crate) mod hare;
pub(crate) mod prison;

use common::Definition;
pub(crate) use common::{
    Answer, AnswerFrom, AnyLayout, Bait, Check, Clues, DiagonalCost, Ends, ExtraCredit, Fault,
    Features, Field, Flaws, GridKeys, Habit, Habits, Layout, LegalReading, LengthCounts, MazeKind,
    MazeSet, Mistake, Moves, ParsedMaze, RuleOptions, Rules, Shape, Sign, Step, Style, Warning,
    write_stops,
};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
    clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Game {
    Hare,
    Prison,
    Grid,
}

impl Game {
    pub(crate) const ALL: &[Self] = Self::VARIANTS;

    pub(crate) fn definition(self) -> &'static Definition {
        match self {
            Self::Hare => &hare::DEFINITION,
            Self::Prison => &prison::DEFINITION,
            Self::Grid => &grid::DEFINITION,
        }
    }

    pub(crate) fn title(self) -> &'static str {
        self.definition().title
    }

    /// The remedy for a command that needs one of these games.
    pub(crate) fn choose_one(games: &[Self]) -> String {
        let options: Vec<String> = games.iter().map(|game| format!("--game {game}")).collect();
        format!("choose one with {}", options.join(" or "))
    }
}
