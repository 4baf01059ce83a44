//! The keys of `config.toml`.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Deserializer, de};

use super::groups::Group;
use super::{Adjustment, Points};
use crate::execute::Dialogue;
use crate::intake::Platform;
use crate::maze::{AnswerFrom, Direction, Form, Game, LengthCounts, Rules};
use crate::sandbox::Limits;

#[derive(Default, Deserialize)]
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
    pub(crate) hare: Hare,
    pub(crate) prison: Prison,
    pub(crate) grid: Grid,
    pub(crate) group: Vec<Group>,
    pub(crate) limits: LimitKeys,
    pub(crate) points: Option<Points>,
    pub(crate) adjustment: Vec<Adjustment>,
    pub(crate) marks: Option<PathBuf>,
    pub(crate) roster: Option<PathBuf>,
    pub(crate) rubric: RubricKeys,
    pub(crate) entrants: BTreeMap<String, EntrantKeys>,
    pub(crate) external: BTreeMap<String, External>,
    pub(crate) languages: BTreeMap<String, toml::Table>,
    /// The file that it was read from, if there is one.
    #[serde(skip)]
    pub(crate) path: Option<PathBuf>,
    #[serde(skip)]
    pub(crate) text: String,
    #[serde(skip)]
    pub(super) loaded: super::assignment::Loaded,
}

#[derive(Clone, Deserialize)]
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

/// Defines a table that has the dialogue's keys beside its own. Serde's `flatten` would let
/// unknown keys through.
macro_rules! with_dialogue {
    (
        $(#[$meta:meta])*
        $name:ident { $($(#[$field_meta:meta])* $key:ident: $kind:ty),* $(,)? }
    ) => {
        $(#[$meta])*
        #[derive(Clone, Default, Deserialize)]
        #[serde(deny_unknown_fields)]
        pub(crate) struct $name {
            $($(#[$field_meta])* pub(crate) $key: $kind,)*
            input: Option<Vec<String>>,
            args: Option<Vec<String>>,
            answer: Option<AnswerFrom>,
            maze_name: Option<String>,
            output_name: Option<String>,
        }

        impl $name {
            /// The usual dialogue, with the keys that this table sets.
            pub(crate) fn dialogue(&self, usual: Dialogue) -> Dialogue {
                Dialogue {
                    input: self.input.clone().unwrap_or(usual.input),
                    args: self.args.clone().unwrap_or(usual.args),
                    answer: self.answer.unwrap_or(usual.answer),
                    maze_name: self.maze_name.clone().unwrap_or(usual.maze_name),
                    output_name: self.output_name.clone().unwrap_or(usual.output_name),
                }
            }
        }
    };
}

with_assignment!(Hare { submissions: Option<Paths>, rules: Option<Rules>,
form: Option<Form>, facing: Option<Direction>, require_length: Option<bool> });
with_assignment!(Prison {
    submissions: Option<Paths>,
    two_way: Option<bool>,
    numbers_only: Option<bool>,
    length_counts: Option<LengthCounts>,
    form: Option<Form>,
    require_length: Option<bool>,
});
with_grid_keys!(with_assignment! Grid {
    submissions: Option<Paths>,
    form: Option<Form>, facing: Option<Direction>, require_length: Option<bool>
});
with_dialogue!(
    /// An `[entrants.NAME]` table, or the `[entrants.NAME.GAME]` inside one.
    #[derive(PartialEq)]
    EntrantKeys {
        language: Option<String>,
        main: Option<String>,
        command: Option<Vec<String>>,
        id: Option<String>,
        late: Option<bool>,
        reviewed: Option<bool>,
        grade: Option<f64>,
        /// Its answer files are judged, though a program lies beside them.
        use_answers: Option<bool>,
        hare: Option<Box<EntrantKeys>>,
        prison: Option<Box<EntrantKeys>>,
        grid: Option<Box<EntrantKeys>>,
    }
);
with_dialogue!(
    /// An `[external.NAME]` table: a command that enters as a strategy.
    External { command: Vec<String>, game: Option<Game>, readable: Option<Vec<String>> }
);

impl EntrantKeys {
    /// The keys that are set for this game alone.
    pub(crate) fn only_for(&self, game: Game) -> Self {
        let own = match game {
            Game::Hare => &self.hare,
            Game::Prison => &self.prison,
            Game::Grid => &self.grid,
        };
        own.as_deref().cloned().unwrap_or_default()
    }

    pub(crate) fn in_game(&self, game: Game) -> Self {
        self.only_for(game).over(self.clone())
    }

    /// Whether it changes how the work is run or whether it is late, without naming a game.
    pub(crate) fn is_about_the_work(&self) -> bool {
        let rest = Self { hare: None, prison: None, grid: None, ..self.clone() };
        Self { id: None, reviewed: None, grade: None, ..rest } != Self::default()
    }

    /// These keys, and those of `other` that are not set here.
    pub(crate) fn over(self, other: Self) -> Self {
        let both = |own: Option<Box<Self>>, other: Option<Box<Self>>| match (own, other) {
            (Some(own), Some(other)) => Some(Box::new(own.over(*other))),
            (own, other) => own.or(other),
        };
        Self {
            language: self.language.or(other.language),
            main: self.main.or(other.main),
            command: self.command.or(other.command),
            id: self.id.or(other.id),
            late: self.late.or(other.late),
            reviewed: self.reviewed.or(other.reviewed),
            grade: self.grade.or(other.grade),
            use_answers: self.use_answers.or(other.use_answers),
            hare: both(self.hare, other.hare),
            prison: both(self.prison, other.prison),
            grid: both(self.grid, other.grid),
            input: self.input.or(other.input),
            args: self.args.or(other.args),
            answer: self.answer.or(other.answer),
            maze_name: self.maze_name.or(other.maze_name),
            output_name: self.output_name.or(other.output_name),
        }
    }
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct LimitKeys {
    #[serde(deserialize_with = "time")]
    pub(crate) time: Duration,
    memory: ByteSize,
    output: ByteSize,
    processes: u32,
}

impl Default for LimitKeys {
    fn default() -> Self {
        Self {
            time: Duration::from_secs(2),
            memory: ByteSize::mib(256),
            output: ByteSize::mib(16),
            processes: 64,
        }
    }
}

impl LimitKeys {
    pub(crate) fn limits(&self) -> Limits {
        Limits {
            time: self.time,
            memory: self.memory.0,
            output: self.output.0,
            processes: self.processes,
        }
    }
}

fn time<'de, D: Deserializer<'de>>(source: D) -> Result<Duration, D::Error> {
    let value = toml::Value::deserialize(source)?;
    duration(&value.as_str().map_or(value.to_string(), str::to_owned)).map_err(de::Error::custom)
}

#[derive(Default, Deserialize)]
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
