//! The rules that a maze file does not state. Config, a `[[group]]` and flags set them.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::Display;

use crate::maze::{Asked, Game, GraphKeys, GridKeys};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct RuleOptions {
    pub(crate) rules: Rules,
    /// Every door works in both directions.
    pub(crate) two_way: bool,
    /// Text in an answer file makes it unreadable.
    pub(crate) numbers_only: bool,
    pub(crate) length_counts: LengthCounts,
    pub(crate) keys: Arc<GridKeys>,
    pub(crate) graph: Arc<GraphKeys>,
    /// For each game.
    pub(crate) asked: [Asked; Game::ALL.len()],
}

impl Default for RuleOptions {
    fn default() -> Self {
        Self {
            rules: Rules::Auto,
            two_way: false,
            numbers_only: true,
            length_counts: LengthCounts::Either,
            keys: Arc::default(),
            graph: Arc::default(),
            asked: Default::default(),
        }
    }
}

/// The name of a rule set.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Rules {
    #[default]
    Auto,
    Classic,
    FourWay,
}

impl Rules {
    /// Whether its mazes are extra credit, unless their group says otherwise.
    pub(crate) fn is_extra(self) -> bool {
        self == Self::FourWay
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LengthCounts {
    // Stored configs may have the other two spellings.
    #[serde(alias = "both")]
    Either,
    Moves,
    #[serde(alias = "blocks")]
    Cells,
}
