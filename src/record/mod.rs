//! The versioned record of a run. Ranks and grades are pure functions of it. Knows nothing of running.
//!
//! What was stored by a release must open in every later one: add fields with `#[serde(default)]`,
//! and never rename one or change its meaning without raising [`FORMAT`] and migrating in `store`.

pub(crate) mod grade;
pub(crate) mod merge;
mod rank;
pub(crate) mod scene;
mod scheme;
mod sheet;
pub(crate) mod store;
mod trace;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use grade::Grade;
pub(crate) use merge::Shard;
pub(crate) use rank::Standing;
use scene::Scene;
pub(crate) use scheme::{Adjustment, Points, Scheme};
pub(crate) use sheet::Sheet;
pub(crate) use trace::Trace;

use crate::execute::Played;
use crate::intake::Student;
use crate::maze::{Game, Rules};
use crate::referee::{Judgement, Referee, Verdict};
use crate::rubric::Finding;
use crate::sandbox::Limits;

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
    pub(crate) scheme: Scheme,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) mazes: Vec<MazeEntry>,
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
    pub(crate) optimum: Option<u64>,
    /// The rules were set, and not chosen by `auto`.
    #[serde(default)]
    pub(crate) strict: bool,
    #[serde(default)]
    pub(crate) two_way: bool,
    /// Rows and columns, or the number of blocks.
    #[serde(default)]
    pub(crate) size: Vec<usize>,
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

/// What a `[[group]]` says about marking a maze.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Marking {
    pub(crate) hidden: bool,
    pub(crate) weight: f64,
    /// Unset, a four-way maze is extra credit and any other is not.
    pub(crate) extra_credit: Option<bool>,
}

impl Default for Marking {
    fn default() -> Self {
        Self { hidden: false, weight: 1.0, extra_credit: None }
    }
}

impl MazeEntry {
    /// Whether it goes into ranks and points.
    pub(crate) fn counts(&self, setup: &Setup) -> bool {
        self.optimum.is_some() || self.error.is_some() || setup.count_unsolvable
    }

    /// Such as "classic, 6 x 5" or "256 blocks".
    pub(crate) fn describe(&self) -> String {
        match (self.rules, &self.size[..]) {
            (Some(rules), [rows, columns]) => format!("{rules}, {rows} x {columns}"),
            (_, [blocks]) => crate::text::counted(*blocks, "block"),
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

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Details {
    /// The names under which it was handed in.
    pub(crate) origin: Vec<String>,
    pub(crate) student: Option<Student>,
    pub(crate) late: bool,
    pub(crate) language: Option<String>,
    /// The main file or class.
    pub(crate) entry: Option<String>,
    pub(crate) build_output: String,
    pub(crate) repairs: Vec<String>,
    /// Equal for programs that differ only in file names and white space.
    pub(crate) likeness: Option<String>,
    pub(crate) findings: Vec<Finding>,
    pub(crate) mistakes: Vec<String>,
    /// Other explanations that fit its answers as well as `mistakes`.
    pub(crate) alternatives: Vec<String>,
}

/// One entrant on one maze.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Attempt {
    pub(crate) entrant: Arc<str>,
    pub(crate) maze: Arc<str>,
    pub(crate) verdict: Verdict,
    pub(crate) length: Option<u64>,
    /// The maze's, unless the path was judged by the four-way rules.
    #[serde(default)]
    pub(crate) optimum: Option<u64>,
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
    pub(crate) stated_length: Option<u64>,
    #[serde(default, skip_serializing_if = "is_false")]
    pub(crate) says_no_path: bool,
    #[serde(default, skip_serializing_if = "is_false")]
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
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl Attempt {
    /// Without names or costs. `referee` is `None` where there was no maze to judge on.
    pub(crate) fn of(judgement: Judgement, referee: Option<&Referee>) -> Self {
        let path = referee.and_then(|referee| scene::trace(&judgement, referee));
        let Judgement { verdict, length, optimum, message, notes, stated, says_no_path, four_way, .. } = judgement;
        let (entrant, maze, scene, output, errors, answer) = Default::default();
        Self {
            entrant,
            maze,
            verdict,
            length,
            optimum,
            message,
            notes,
            time_us: 0,
            peak_memory: None,
            steps: None,
            path,
            stated_length: stated,
            says_no_path,
            four_way,
            scene,
            output,
            errors,
            answer,
        }
    }

    pub(crate) fn of_run(played: Played, referee: &Referee) -> Self {
        let Played { judgement, time, peak_memory, output, errors, answer, .. } = played;
        Self {
            time_us: time.as_micros() as u64,
            peak_memory,
            output,
            errors,
            answer,
            ..Self::of(judgement, Some(referee))
        }
    }
}

impl Record {
    /// Puts everything in its fixed order, and works out the standings and the grades.
    pub(crate) fn finish(&mut self) {
        (self.format, self.version) = (FORMAT, env!("CARGO_PKG_VERSION").to_owned());
        self.entrants.sort_by(|a, b| (a.game, &a.name).cmp(&(b.game, &b.name)));
        self.results.sort_by(|a, b| (&a.maze, &a.entrant).cmp(&(&b.maze, &b.entrant)));
        self.standings = rank::standings(self);
        self.regrade();
    }

    pub(crate) fn regrade(&mut self) {
        self.grades = self.sheets().iter().filter_map(|sheet| grade::grade(sheet, self)).collect();
    }

    pub(crate) fn keep_only(&mut self, game: Game) {
        self.mazes.retain(|maze| maze.game == game);
        let kept: std::collections::HashSet<&str> = self.mazes.iter().map(|maze| &*maze.name).collect();
        self.results.retain(|attempt| kept.contains(&*attempt.maze));
        self.entrants.retain(|entrant| entrant.game == game);
        self.standings.retain(|standing| standing.game == game);
        self.grades.retain(|grade| grade.game == game);
    }

    /// Those that have mazes.
    pub(crate) fn games(&self) -> Vec<Game> {
        Game::BOTH.into_iter().filter(|game| self.mazes.iter().any(|maze| maze.game == *game)).collect()
    }

    pub(crate) fn title(&self) -> &str {
        self.setup.title.as_deref().unwrap_or("Maze tournament")
    }
}
