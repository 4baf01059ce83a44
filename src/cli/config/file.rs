//! The keys of `config.toml`. A key that a release has is kept for good.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::Duration;

use bytesize::ByteSize;
use serde::{Deserialize, Deserializer, de};

use crate::execute::AnswerFrom;
use crate::maze::{Game, Rules};
use crate::record::{Adjustment, Points};
use crate::referee::LengthCounts;
use crate::sandbox::Limits;
use crate::tournament::{Dialogue, EntrantSettings, External, Group};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct File {
    pub(super) title: Option<String>,
    pub(super) mazes: Option<PathBuf>,
    pub(super) submissions: Option<PathBuf>,
    pub(super) out: Option<PathBuf>,
    pub(super) game: Option<Game>,
    pub(super) seed: Option<u64>,
    pub(super) jobs: Option<u16>,
    pub(super) strategies: Option<Vec<String>>,
    pub(super) step_budget: Option<u64>,
    pub(super) count_unsolvable: bool,
    pub(super) hare: Hare,
    pub(super) prison: Prison,
    pub(super) group: Vec<Group>,
    pub(super) limits: LimitKeys,
    pub(super) points: Option<Points>,
    pub(super) adjustment: Vec<Adjustment>,
    pub(super) rubric: RubricKeys,
    pub(super) entrants: BTreeMap<String, EntrantSettings>,
    pub(super) external: BTreeMap<String, External>,
    pub(super) languages: BTreeMap<String, toml::Table>,
}

/// A game's table: the keys that both have, and its own. Serde's `flatten` would let unknown keys through.
macro_rules! game_table {
    ($name:ident { $($key:ident: $kind:ty),* }) => {
        #[derive(Default, Deserialize)]
        #[serde(default, deny_unknown_fields)]
        pub(super) struct $name {
            pub(super) submissions: Option<PathBuf>,
            input: Option<Vec<String>>,
            args: Option<Vec<String>>,
            answer: Option<AnswerFrom>,
            maze_name: Option<String>,
            output_name: Option<String>,
            $(pub(super) $key: $kind),*
        }

        impl $name {
            pub(super) fn dialogue(&self) -> Dialogue<'_> {
                let (maze_name, output_name) = (self.maze_name.as_ref(), self.output_name.as_ref());
                Dialogue { input: self.input.as_ref(), args: self.args.as_ref(), answer: self.answer, maze_name, output_name }
            }
        }
    };
}

game_table!(Hare { rules: Rules });
game_table!(Prison { two_way: bool, numbers_only: Option<bool>, length_counts: Option<LengthCounts> });

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct LimitKeys {
    #[serde(deserialize_with = "time")]
    time: Duration,
    memory: ByteSize,
    output: ByteSize,
    processes: u32,
}

impl Default for LimitKeys {
    fn default() -> Self {
        Self { time: Duration::from_secs(2), memory: ByteSize::mib(256), output: ByteSize::mib(16), processes: 64 }
    }
}

impl LimitKeys {
    pub(super) fn limits(&self) -> Limits {
        Limits { time: self.time, memory: self.memory.0, output: self.output.0, processes: self.processes }
    }
}

fn time<'de, D: Deserializer<'de>>(source: D) -> Result<Duration, D::Error> {
    let value = toml::Value::deserialize(source)?;
    crate::cli::args::duration(&value.as_str().map_or(value.to_string(), str::to_owned)).map_err(de::Error::custom)
}

#[derive(Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct RubricKeys {
    pub(super) function_lines: usize,
    pub(super) starter: Option<PathBuf>,
}

impl Default for RubricKeys {
    fn default() -> Self {
        Self { function_lines: 20, starter: None }
    }
}
