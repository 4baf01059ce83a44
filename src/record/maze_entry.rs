//! What is stored about one maze.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::config::Marking;
use crate::maze::{Form, Game, Length, Maze, Proven, Rules, Scene};
use crate::text::counted;

/// The part and the name, which together tell the mazes of a run apart.
pub(crate) type MazeKey<'a> = (Option<&'a str>, &'a str);

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct MazeEntry {
    pub(crate) name: Arc<str>,
    pub(crate) game: Game,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) part: Option<Arc<str>>,
    /// In a part, the nodes that the solution says it expanded, or else those of `a-star`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) expanded: Option<u64>,
    pub(crate) rules: Option<Rules>,
    /// `None` if there is no path, or if none is proven to be shortest.
    pub(crate) optimum: Option<Length>,
    /// Where no optimum is proven, the shortest legal length that anyone found.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) best_known: Option<Length>,
    /// There, a length that no path can beat.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) lower_bound: Option<Length>,
    /// The rules were set, and not chosen by `auto`.
    #[serde(default)]
    pub(crate) strict: bool,
    #[serde(default)]
    pub(crate) two_way: bool,
    /// The one form of answer that is read, if the course has set one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) form: Option<Form>,
    /// It counts even if it has no path.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) always_counts: bool,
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
        let applied = maze.options();
        // What a student's config must say for the maze to be read as it is here.
        let keys = applied.keys.given().to_toml()
            + &toml::to_string(&*applied.graph).unwrap_or_default()
            + &toml::to_string(&maze.asked()).unwrap_or_default();
        let chosen = if applied.graph.is_chosen {
            format!("game = \"{}\"\n", maze.game())
        } else {
            String::new()
        };
        Self {
            digest: String::new(),
            name: name.into(),
            game: maze.game(),
            part: None,
            expanded: None,
            rules: layout.rules(),
            optimum: None,
            best_known: None,
            lower_bound: None,
            strict: applied.rules != Rules::Auto,
            two_way: applied.two_way,
            form: maze.asked().form,
            always_counts: maze.counts_without_a_path(),
            reading: layout.reading(),
            config: if keys.is_empty() {
                chosen
            } else {
                format!("{chosen}[{}]\n{keys}", maze.game())
            },
            size: maze.dimensions(),
            configured_name: None,
            marking: Marking::default(),
            error: None,
            scenes: BTreeMap::new(),
        }
    }

    /// The same, with what is proven of it.
    pub(crate) fn solved(self, proven: &Proven) -> Self {
        let lower_bound = proven.lower_bound.map(|ticks| proven.maze.length(ticks));
        Self {
            optimum: proven.length(),
            best_known: lower_bound.and(proven.best_known()),
            lower_bound,
            ..self
        }
    }

    /// The length that paths are ranked against. `None` if there is no path.
    pub(crate) fn best(&self) -> Option<Length> {
        self.optimum.or(self.best_known)
    }

    /// Such as "shortest length 12".
    pub(crate) fn standard(&self) -> String {
        match (self.best(), self.lower_bound) {
            (Some(best), Some(bound)) => {
                format!("best known length {best}, and none is below {bound}")
            }
            (Some(best), None) => format!("shortest length {best}"),
            (None, _) => "no path".to_owned(),
        }
    }

    pub(crate) fn key(&self) -> MazeKey<'_> {
        (self.part.as_deref(), &self.name)
    }

    /// Such as "astar: rooms.txt", or the name alone where there are no parts.
    pub(crate) fn label(&self) -> String {
        self.part.as_ref().map_or(self.name.to_string(), |part| format!("{part}: {}", self.name))
    }

    /// Whether it is played by rules that the handout offers as extra credit.
    pub(crate) fn has_extra_rules(&self) -> bool {
        self.rules.is_some_and(Rules::is_extra)
    }

    /// The rules to make more such mazes by. Where they were not set, the wider ones stay allowed.
    pub(crate) fn asked_rules(&self) -> Rules {
        if self.strict || self.has_extra_rules() {
            self.rules.unwrap_or_default()
        } else {
            Rules::Auto
        }
    }

    /// Whether it goes into ranks and points.
    pub(crate) fn counts(&self, count_unsolvable: bool) -> bool {
        self.best().is_some() || self.error.is_some() || count_unsolvable || self.always_counts
    }

    pub(crate) fn is_extra(&self) -> bool {
        self.marking.extra_credit.unwrap_or(self.has_extra_rules())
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
            (_, [places]) => counted(*places, self.game.preset().place_noun),
            _ => self.game.to_string(),
        }
    }
}
