//! The keys of `config.toml`.
//!
//! Most tables hold [`Keys`], and what holds for one run is one table laid over another: the
//! limits, the game's, the part's, the groups' and the entrant's, in that order.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Deserializer, de};

use super::groups::Pattern;
use super::{Adjustment, Points, RankBy};
use crate::execute::Dialogue;
use crate::intake::Platform;
use crate::maze::Game::{Graph, Grid, Hare, Prison};
use crate::maze::{self, AnswerFrom, Game, GridKeys, LengthCounts, Rules, Verdict};
use crate::sandbox::Limits;

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Config {
    pub(crate) title: Option<String>,
    pub(crate) mazes: Option<PathBuf>,
    pub(crate) submissions: Option<Paths>,
    pub(crate) platform: Option<Platform>,
    pub(crate) out: Option<PathBuf>,
    pub(crate) game: Option<Game>,
    pub(crate) seed: Option<u64>,
    pub(crate) jobs: Option<u16>,
    pub(crate) strategies: Option<Vec<String>>,
    pub(crate) step_budget: Option<u64>,
    pub(crate) count_unsolvable: bool,
    pub(crate) programs_only: bool,
    pub(crate) repeat: Option<u8>,
    pub(crate) hare: Keys,
    pub(crate) prison: Keys,
    pub(crate) grid: Keys,
    pub(crate) graph: Keys,
    pub(crate) part: Vec<Keys>,
    pub(crate) group: Vec<Keys>,
    pub(crate) limits: Keys,
    pub(crate) points: Option<Points>,
    pub(crate) adjustment: Vec<Adjustment>,
    pub(crate) marks: Option<PathBuf>,
    pub(crate) roster: Option<PathBuf>,
    pub(crate) rubric: RubricKeys,
    pub(crate) entrants: BTreeMap<String, Keys>,
    pub(crate) external: BTreeMap<String, Keys>,
    pub(crate) languages: BTreeMap<String, toml::Table>,
    /// The file that it was read from, if there is one.
    #[serde(skip)]
    pub(crate) path: Option<PathBuf>,
    #[serde(skip)]
    pub(crate) text: String,
    #[serde(skip)]
    pub(super) loaded: std::sync::Arc<super::assignment::Loaded>,
    /// Whether `points.total` is written there.
    #[serde(skip)]
    pub(super) has_total: bool,
    /// The part that is being played, as an index.
    #[serde(skip)]
    pub(super) chosen: Option<usize>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "write a path in quotes, or a list of such paths")]
pub(crate) enum Paths {
    One(PathBuf),
    Several(Vec<PathBuf>),
}

impl Paths {
    pub(super) fn all(&self) -> &[PathBuf] {
        match self {
            Self::One(path) => std::slice::from_ref(path),
            Self::Several(paths) => paths,
        }
    }
}

/// A kind of table that holds [`Keys`].
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Table {
    Of(Game),
    Part,
    Group,
    Run,
    Entrant,
    External,
}
use Table::{Entrant, External, Group, Of, Part, Run};

/// Defines [`Keys`] from lists of keys, each after the tables that take it. The first list is that
/// of [`GridKeys`].
macro_rules! keys {
    ($first:pat => { $($grid:ident: $kind:ty,)* } $($rest:tt)*) => {
        keys!(@ $first => { $($grid: $kind,)* } $($rest)*);

        impl Keys {
            pub(super) fn grid_keys(&self) -> GridKeys {
                let start = self.start.clone();
                let target = self.target.clone();
                GridKeys { $($grid: self.$grid.clone(),)* start, target, looks: None }
            }
        }
    };
    (@ $($tables:pat => { $($(#[$meta:meta])* $key:ident: $kind:ty,)* })*) => {
        #[derive(Clone, Debug, Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(crate) struct Keys {
            $($($(#[$meta])* pub(crate) $key: Option<$kind>,)*)*
        }

        impl Keys {
            /// These keys, and those of `under` that are not set here.
            pub(crate) fn over(&self, under: &Self) -> Self {
                Self { $($($key: self.$key.as_ref().or(under.$key.as_ref()).cloned(),)*)* }
            }

            /// The names of those that are set.
            pub(super) fn names(&self) -> Vec<&'static str> {
                let all = [$($(self.$key.as_ref().map(|_| stringify!($key)),)*)*];
                all.into_iter().flatten().collect()
            }
        }

        impl Table {
            pub(super) fn takes(self, key: &str) -> bool {
                $(matches!(self, $tables) && [$(stringify!($key)),*].contains(&key))||*
            }
        }
    };
}

keys! {
    Of(Grid) | Part | Group => {
        walls: String,
        open: String,
        ends: maze::Ends,
        header: Vec<maze::Field>,
        separator: String,
        costs: BTreeMap<String, u32>,
        digit_costs: bool,
        moves: maze::MoveKey,
        diagonal_cost: maze::DiagonalCost,
        cut_corners: bool,
        wrap: bool,
        teleports: String,
        require_path: bool,
        targets: maze::Targets,
        keys: BTreeMap<String, String>,
        layout: maze::Drawing,
        code_bits: Vec<maze::Direction>,
    }
    Of(Grid | Graph) | Part | Group => {
        #[serde(deserialize_with = "name")]
        start: String,
        #[serde(deserialize_with = "name")]
        target: String,
    }
    Of(Graph) | Part | Group => {
        directed: bool,
    }
    Of(Hare) | Part | Group => {
        rules: Rules,
    }
    Of(Prison) | Part | Group => {
        two_way: bool,
        numbers_only: bool,
        length_counts: LengthCounts,
    }
    Of(_) | Part | Group => {
        form: maze::Form,
        require_length: bool,
    }
    Of(Hare | Grid) | Part | Group => {
        facing: maze::Direction,
    }
    Of(_) | Part | Group | Entrant | External => {
        input: Vec<String>,
        args: Vec<String>,
        answer: AnswerFrom,
        maze_name: String,
        output_name: String,
    }
    Run | Part | Group => {
        #[serde(deserialize_with = "time")]
        time: Duration,
        memory: ByteSize,
        output: ByteSize,
        processes: u32,
    }
    Of(_) | Part => {
        submissions: Paths,
        solution: PathBuf,
        provided: PathBuf,
        submit: Vec<String>,
        libraries: Vec<PathBuf>,
    }
    Of(_) | Part | Entrant => {
        main: String,
    }
    Part | Group => {
        mazes: Pattern,
    }
    Group => {
        hidden: bool,
        weight: f64,
        extra_credit: bool,
    }
    Part => {
        name: String,
        points: f64,
        credit: BTreeMap<Verdict, f64>,
        expanded_at_most: f64,
        /// By maze. It stands in for the solution in the kit and on Gradescope.
        solution_expanded: BTreeMap<String, u64>,
        rank_by: RankBy,
    }
    Part | External => {
        game: Game,
    }
    Entrant | External => {
        command: Vec<String>,
    }
    External => {
        readable: Vec<String>,
    }
    Entrant => {
        language: String,
        id: String,
        late: bool,
        reviewed: bool,
        grade: f64,
        /// The work that those two were set for: see `Details::work`.
        for_work: String,
        /// Its answer files are judged, though a program lies beside them.
        use_answers: bool,
        hare: Box<Keys>,
        prison: Box<Keys>,
        grid: Box<Keys>,
        graph: Box<Keys>,
        part: BTreeMap<String, Keys>,
    }
}

impl Keys {
    /// The usual dialogue, with the keys that are set here.
    pub(crate) fn dialogue(&self, usual: Dialogue) -> Dialogue {
        Dialogue {
            input: self.input.clone().unwrap_or(usual.input),
            args: self.args.clone().unwrap_or(usual.args),
            answer: self.answer.unwrap_or(usual.answer),
            maze_name: self.maze_name.clone().unwrap_or(usual.maze_name),
            output_name: self.output_name.clone().unwrap_or(usual.output_name),
        }
    }

    pub(crate) fn limits(&self) -> Limits {
        Limits {
            time: self.time.unwrap_or(Duration::from_secs(2)),
            memory: self.memory.unwrap_or(ByteSize::mib(256)).0,
            output: self.output.unwrap_or(ByteSize::mib(16)).0,
            processes: self.processes.unwrap_or(64),
        }
    }

    /// Of an entrant: its table for this game alone.
    pub(super) fn only_for(&self, game: Game) -> Option<&Self> {
        match game {
            Hare => self.hare.as_deref(),
            Prison => self.prison.as_deref(),
            Grid => self.grid.as_deref(),
            Graph => self.graph.as_deref(),
        }
    }

    pub(crate) fn in_game(&self, game: Game) -> Self {
        self.only_for(game).unwrap_or(self).over(self)
    }

    /// Of an entrant: whether it changes how the work is run or whether it is late, without naming
    /// a game or a part.
    pub(crate) fn is_about_the_work(&self) -> bool {
        let is_a_game = |key: &str| Game::ALL.iter().any(|game| game.to_string() == key);
        let others = ["id", "reviewed", "grade", "for_work", "part"];
        self.names().into_iter().any(|key| !others.contains(&key) && !is_a_game(key))
    }
}

impl Config {
    /// The game's own table, as it is written.
    pub(super) fn table(&self, game: Game) -> &Keys {
        match game {
            Hare => &self.hare,
            Prison => &self.prison,
            Grid => &self.grid,
            Graph => &self.graph,
        }
    }
}

/// A node's number may be written without quotes.
fn name<'de, D: Deserializer<'de>>(source: D) -> Result<Option<String>, D::Error> {
    match toml::Value::deserialize(source)? {
        toml::Value::String(text) => Ok(Some(text)),
        toml::Value::Integer(number) => Ok(Some(number.to_string())),
        _ => Err(de::Error::custom("write characters or a node's name in quotes")),
    }
}

fn time<'de, D: Deserializer<'de>>(source: D) -> Result<Option<Duration>, D::Error> {
    let value = toml::Value::deserialize(source)?;
    let text = value.as_str().map_or(value.to_string(), str::to_owned);
    duration(&text).map(Some).map_err(de::Error::custom)
}

#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct RubricKeys {
    pub(crate) function_lines: Option<usize>,
    pub(crate) starter: Option<PathBuf>,
}

/// A time such as `2s` or `500ms`. A bare number is seconds.
pub(crate) fn duration(text: &str) -> Result<Duration, String> {
    let seconds =
        text.trim().parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    let time = seconds.or_else(|| humantime_serde::re::humantime::parse_duration(text).ok());
    let is_sensible =
        |time: &Duration| (Duration::from_millis(1)..=Duration::from_secs(86_400)).contains(time);
    time.filter(is_sensible)
        .ok_or_else(|| format!("`{text}` is not a time from 1ms to 24h, such as 2s or 500ms"))
}
