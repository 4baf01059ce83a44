//! What `results.json` stores.
//!
//! What was stored by a release must open in every later one: add fields with `#[serde(default)]`,
//! and never rename one or change its meaning without raising [`FORMAT`] and migrating in `store`.

use std::collections::{BTreeMap, HashSet};
use std::ops::Not;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Shard;
use crate::config::{Adjustment, GradingPolicy, Marking};
use crate::games::{Clues, Game, Habits, Rules};
use crate::graph::{Length, Map, Scene, Trace};
use crate::intake::{Download, Student};
use crate::language::Doubt;
use crate::referee::Verdict;
use crate::rubric::Finding;
use crate::sandbox::Limits;
use crate::text::counted;

pub(crate) const FORMAT: u64 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    pub(crate) format: u64,
    /// Of the mazejudge that wrote it.
    pub(crate) version: String,
    pub(crate) setup: Setup,
    pub(crate) standings: Vec<Standing>,
    pub(crate) grades: Vec<Grade>,
    /// The known mistakes that the mazes would not catch.
    pub(crate) uncaught: Vec<String>,
    /// Broken mazes that `--keep-going` passed over.
    pub(crate) left_out: Vec<LeftOut>,
    pub(crate) warnings: Vec<String>,
    /// How each folder or download of submissions was read.
    pub(crate) downloads: Vec<Download>,
    /// Patterns that should hide mazes and match none. While there are any, students get nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) unmatched_hidden: Vec<String>,
    pub(crate) scheme: GradingPolicy,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) mazes: Vec<MazeEntry>,
    /// The rows of each map that many mazes share.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) maps: BTreeMap<String, Map>,
    pub(crate) results: Vec<Attempt>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Setup {
    pub(crate) title: Option<String>,
    pub(crate) seed: u64,
    pub(crate) limits: Option<Limits>,
    pub(crate) count_unsolvable: bool,
    pub(crate) shard: Option<Shard>,
    /// Digests of the inputs, by which `merge` knows that shards belong together.
    pub(crate) inputs: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LeftOut {
    pub(crate) name: String,
    pub(crate) message: String,
}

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
    /// Whether it goes into ranks and points.
    pub(crate) fn counts(&self, setup: &Setup) -> bool {
        self.optimum.is_some() || self.error.is_some() || setup.count_unsolvable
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Kind {
    /// A yardstick: built in, entered through the library, or an external command.
    Strategy,
    Program,
    #[default]
    Answers,
}

impl Kind {
    pub(crate) fn is_submission(self) -> bool {
        self != Self::Strategy
    }
}

/// One entrant in one game.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Entrant {
    pub(crate) name: Arc<str>,
    pub(crate) game: Game,
    pub(crate) kind: Kind,
    #[serde(flatten)]
    pub(crate) details: Details,
}

impl Entrant {
    /// Config names a submission by its name, or by the student's id.
    pub(crate) fn is_called(&self, name: &str) -> bool {
        self.kind.is_submission()
            && (*self.name == *name || self.details.student.as_ref().is_some_and(|student| student.id == name))
    }

    /// Whether both are one student in one game: by the course system's id if both have one, or else by name.
    pub(crate) fn is_same_as(&self, other: &Self) -> bool {
        let is_same = match (&self.details.student, &other.details.student) {
            (Some(own), Some(their)) if own.platform == their.platform => {
                own == their || own.id == their.id && self.name == other.name
            }
            _ => self.name == other.name,
        };
        is_same && self.game == other.game && self.kind.is_submission() == other.kind.is_submission()
    }

    pub(crate) fn gets(&self, adjustment: &Adjustment) -> bool {
        self.is_called(&adjustment.entrant) && adjustment.game.is_none_or(|game| game == self.game)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Details {
    /// The names under which it was handed in.
    pub(crate) origin: Vec<String>,
    /// The files that were found in those, up to 200.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) files: Vec<String>,
    pub(crate) student: Option<Student>,
    /// The id for a gradebook that the config gives it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) gradebook_id: Option<String>,
    pub(crate) late: bool,
    /// Whether its download says that it is late, whatever the config says.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) marked_late: Option<bool>,
    pub(crate) language: Option<String>,
    /// The main file or class.
    pub(crate) entry: Option<String>,
    pub(crate) build_output: String,
    pub(crate) repairs: Vec<String>,
    /// Equal for programs that differ only in file names and white space.
    pub(crate) likeness: Option<String>,
    pub(crate) findings: Vec<Finding>,
    /// Findings of checks that neither its handout nor the config asks for.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) other_findings: Vec<Finding>,
    pub(crate) habits: Habits,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) hold: Option<Hold>,
    /// The instructor has let its verdicts stand.
    #[serde(skip_serializing_if = "Not::not")]
    pub(crate) reviewed: bool,
    /// The grade that the instructor has set outright.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) set_grade: Option<f64>,
    pub(crate) mistakes: Vec<String>,
    /// Other explanations that fit its answers as well as `mistakes`.
    pub(crate) alternatives: Vec<String>,
    /// Where some mazes are hidden, the same two by the visible mazes alone.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) visible_mistakes: Vec<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) visible_alternatives: Vec<String>,
}

/// Why a grade needs a person.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Hold {
    /// Students see it, so it says nothing about any maze.
    pub(crate) cause: String,
    /// The maze that shows it, and the lines of output there.
    pub(crate) maze: Arc<str>,
    pub(crate) evidence: String,
    /// How to mend the run.
    pub(crate) advice: String,
    /// The config that mends it, if there is any.
    pub(crate) config: String,
}

/// One entrant on one maze.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub(crate) entrant: Arc<str>,
    pub(crate) maze: Arc<str>,
    pub(crate) verdict: Verdict,
    pub(crate) length: Option<Length>,
    /// The maze's, unless the path was judged by the four-way rules.
    #[serde(default)]
    pub(crate) optimum: Option<Length>,
    pub(crate) message: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) notes: Vec<String>,
    /// CPU time for a program, and time on the clock for a built-in.
    #[serde(default)]
    pub(crate) time_us: u64,
    /// In bytes.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) peak_memory: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) steps: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) path: Option<Trace>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) stated_length: Option<Length>,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) says_no_path: bool,
    #[serde(default, skip_serializing_if = "Not::not")]
    pub(crate) four_way: bool,
    /// A key of the maze's `scenes`.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) scene: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) output: String,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) errors: String,
    /// The answer file.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub(crate) answer: String,
    /// What is weighed during the run to learn the entrant's style. It is not stored.
    #[serde(skip)]
    pub(crate) clues: Clues,
    /// A sign that its failure may not be the student's. It is not stored, but a [`Hold`] is made of it.
    #[serde(skip)]
    pub(crate) doubt: Option<Arc<Doubt>>,
}

impl Record {
    pub(crate) fn keep_only(&mut self, game: Game) {
        self.mazes.retain(|maze| maze.game == game);
        let kept: HashSet<&str> = self.mazes.iter().map(|maze| &*maze.name).collect();
        self.results.retain(|attempt| kept.contains(&*attempt.maze));
        self.entrants.retain(|entrant| entrant.game == game);
        self.standings.retain(|standing| standing.game == game);
        self.grades.retain(|grade| grade.game == game);
    }

    /// Stores each map that a scene holds, and gives each scene the stored map that it names.
    pub(crate) fn link_maps(&mut self) {
        let scenes = self.mazes.iter_mut().flat_map(|maze| maze.scenes.values_mut());
        for tiles in scenes.filter_map(|scene| scene.tiles.as_mut()).filter(|tiles| !tiles.map.is_empty()) {
            tiles.map_rows =
                Arc::clone(self.maps.entry(tiles.map.clone()).or_insert_with(|| Arc::clone(&tiles.map_rows)));
        }
    }

    /// The games that have mazes.
    pub(crate) fn games(&self) -> Vec<Game> {
        Game::ALL.iter().copied().filter(|game| self.mazes.iter().any(|maze| maze.game == *game)).collect()
    }

    pub(crate) fn title(&self) -> &str {
        self.setup.title.as_deref().unwrap_or("Maze tournament")
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Standing {
    pub(crate) game: Game,
    pub(crate) rank: usize,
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
    pub(crate) prize: bool,
    /// A `judge-error` stands in this game, or this is one shard of a run.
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
