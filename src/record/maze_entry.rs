//! What is stored about one maze.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::config::Marking;
use crate::games::{Game, Rules};
use crate::graph::{Length, Scene};
use crate::maze::Maze;
use crate::text::counted;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MazeEntry {
    pub(crate) name: Arc<str>,
    pub(crate) game: Game,
    pub(crate) rules: Option<Rules>,
    pub(crate) optimum: Option<Length>,
    /// The rules were set, and not chosen by `auto`.
    #[serde(default)]
    pub(crate) strict: bool,
    #[serde(default)]
    pub(crate) two_way: bool,
    /// How a file in a legend of its own was read, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) reading: Option<String>,
    /// The lines of config that it was read with.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) config: String,
    /// Rows and columns, or the number of blocks.
    #[serde(default)]
    pub(crate) size: Vec<usize>,
    /// Of the file's content.
    #[serde(default)]
    pub(crate) digest: String,
    /// Its name below the configured maze folder, where the run was given another folder.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) configured_name: Option<String>,
    #[serde(default, flatten)]
    pub(crate) marking: Marking,
    /// Why nobody could be judged on it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) error: Option<String>,
    #[serde(default)]
    pub(crate) scenes: BTreeMap<String, Scene>,
}

impl MazeEntry {
    /// All that is known before it is solved, for a maze in no group.
    pub(crate) fn of(maze: &Maze, name: &str) -> Self {
        let layout = maze.layout();
        let applied = layout.options();
        // What a student's config must say for the maze to be read as it is here.
        let keys = applied.keys.given().to_toml();
        Self {
            digest: String::new(),
            name: name.into(),
            game: maze.game(),
            rules: layout.rules(),
            optimum: None,
            strict: applied.rules != Rules::Auto,
            two_way: applied.two_way,
            reading: layout.reading(),
            config: if keys.is_empty() { keys } else { format!("[{}]\n{keys}", maze.game()) },
            size: layout.dimensions(),
            configured_name: None,
            marking: Marking::default(),
            error: None,
            scenes: BTreeMap::new(),
        }
    }

    /// Whether it goes into ranks and points.
    pub(crate) fn counts(&self, count_unsolvable: bool) -> bool {
        self.optimum.is_some() || self.error.is_some() || count_unsolvable
    }

    pub(crate) fn is_extra(&self) -> bool {
        self.marking.extra_credit.unwrap_or(self.rules == Some(Rules::FourWay))
    }

    /// The names that a `[[group]]` may match.
    pub(crate) fn names(&self) -> [&str; 2] {
        [&self.name, self.configured_name.as_deref().unwrap_or(&self.name)]
    }

    pub(crate) fn places(&self) -> usize {
        self.size.iter().product()
    }

    /// Such as "classic, 6 x 5" or "256 blocks".
    pub(crate) fn describe(&self) -> String {
        match (self.rules, &self.size[..]) {
            (Some(rules), [rows, columns]) => format!("{rules}, {rows} x {columns}"),
            (None, [rows, columns]) => format!("{rows} x {columns}"),
            (_, [places]) => counted(*places, self.game.definition().place_noun),
            _ => self.game.to_string(),
        }
    }
}
