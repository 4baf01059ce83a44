//! The standings and the grades, which are worked out from the rest of the record.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Kind;
use crate::maze::{Game, Length};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub(crate) game: Game,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) part: Option<Arc<str>>,
    pub(crate) rank: usize,
    /// The rank among the submissions, for one that solved a maze.
    #[serde(default)]
    pub(crate) class_rank: Option<usize>,
    /// How many submissions there are in the game.
    #[serde(default)]
    pub(crate) class_size: usize,
    pub(crate) entrant: Arc<str>,
    #[serde(default)]
    pub(crate) kind: Kind,
    /// How many mazes count.
    #[serde(default)]
    pub(crate) mazes: usize,
    pub(crate) solved: usize,
    #[serde(default)]
    pub(crate) optimal: usize,
    pub(crate) total_length: Length,
    /// The sum of length less optimum, over the solved mazes.
    #[serde(default)]
    pub(crate) excess: Length,
    #[serde(default)]
    pub(crate) time_us: u64,
    /// A strategy's work on the mazes that count.
    #[serde(default)]
    pub(crate) steps: Option<u64>,
    /// The sum of the counts that a program states, on the mazes that count.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) expanded: Option<u64>,
    /// A strategy's results in each folder of mazes, if there are several.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) folders: Vec<FolderTotal>,
    /// The game's prize, in a part's row too.
    pub(crate) prize: bool,
    /// How it did in the playoff that settled the prize.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) playoff: Option<String>,
    /// A held entrant could take the prize, a `judge-error` stands, or this is one shard of a run.
    #[serde(default)]
    pub(crate) provisional: bool,
    pub(crate) mistakes: Vec<String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Grade {
    pub(crate) game: Game,
    pub(crate) entrant: Arc<str>,
    /// `None` while there is no grade yet.
    pub(crate) points: Option<f64>,
    pub(crate) out_of: f64,
    /// Why there is none.
    pub(crate) pending: Option<String>,
    pub(crate) lines: Vec<Line>,
    /// While it is held, what the verdicts would earn as they stand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) so_far: Option<f64>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Line {
    pub(crate) text: String,
    pub(crate) points: f64,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct FolderTotal {
    pub(crate) folder: String,
    pub(crate) mazes: usize,
    pub(crate) solved: usize,
    pub(crate) optimal: usize,
    pub(crate) steps: u64,
}
