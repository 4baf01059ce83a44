//! The rules that a maze file does not state. Config, a `[[group]]` and flags set them.

use serde::{Deserialize, Serialize};
use strum::Display;

use super::GridKeys;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct RuleOptions {
    pub(crate) rules: Rules,
    /// Every door works in both directions.
    pub(crate) two_way: bool,
    /// Text in an answer file makes it unreadable.
    pub(crate) numbers_only: bool,
    pub(crate) length_counts: LengthCounts,
    pub(crate) keys: &'static GridKeys,
}

impl Default for RuleOptions {
    fn default() -> Self {
        Self {
            rules: Rules::Auto,
            two_way: false,
            numbers_only: true,
            length_counts: LengthCounts::Either,
            keys: GridKeys::none(),
        }
    }
}

/// The directions in which a path may move.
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum LengthCounts {
    #[serde(alias = "both")]
    Either,
    Moves,
    #[serde(alias = "blocks")]
    Cells,
}
