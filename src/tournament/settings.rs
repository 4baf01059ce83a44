//! All that decides a run, after the config file and the flags have been put together.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::sync::Arc;

use serde::Deserialize;

use super::Groups;
use crate::build::Overrides;
use crate::execute::{AnswerFrom, Protocol};
use crate::intake::Student;
use crate::language::Languages;
use crate::maze::Game;
use crate::record::{Scheme, Shard};
use crate::referee::PrisonAnswers;
use crate::rubric::Rubric;
use crate::sandbox::Limits;
use crate::strategy::Strategy;

pub(crate) struct Settings {
    pub(crate) title: Option<String>,
    pub(crate) mazes: PathBuf,
    pub(crate) groups: Groups,
    pub(crate) game: Option<Game>,
    /// Each set of submissions, with the games that it enters.
    pub(crate) submissions: Vec<(PathBuf, Vec<Game>)>,
    pub(crate) strategies: Vec<Arc<dyn Strategy>>,
    pub(crate) externals: BTreeMap<String, External>,
    /// What the paths in `externals` are relative to.
    pub(crate) base: PathBuf,
    pub(crate) entrants: BTreeMap<String, EntrantSettings>,
    pub(crate) protocols: BTreeMap<Game, Protocol>,
    pub(crate) forms: PrisonAnswers,
    pub(crate) languages: Languages,
    pub(crate) rubric: Rubric,
    pub(crate) scheme: Scheme,
    pub(crate) limits: Limits,
    pub(crate) seed: u64,
    pub(crate) step_budget: Option<u64>,
    pub(crate) count_unsolvable: bool,
    pub(crate) shard: Option<Shard>,
    pub(crate) keep_going: bool,
    pub(crate) use_cache: bool,
    pub(crate) confine: bool,
}

/// Changes to how a program is told its maze.
#[derive(Clone, Copy, Default)]
pub(crate) struct Dialogue<'a> {
    pub(crate) input: Option<&'a Vec<String>>,
    pub(crate) args: Option<&'a Vec<String>>,
    pub(crate) answer: Option<AnswerFrom>,
    pub(crate) maze_name: Option<&'a String>,
    pub(crate) output_name: Option<&'a String>,
}

impl Dialogue<'_> {
    pub(crate) fn applied_to(self, protocol: &Protocol) -> Protocol {
        Protocol {
            input: self.input.unwrap_or(&protocol.input).clone(),
            args: self.args.unwrap_or(&protocol.args).clone(),
            answer: self.answer.unwrap_or(protocol.answer),
            maze_name: self.maze_name.unwrap_or(&protocol.maze_name).clone(),
            output_name: self.output_name.unwrap_or(&protocol.output_name).clone(),
            forms: protocol.forms,
        }
    }
}

/// An `[entrants.NAME]` table.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct EntrantSettings {
    language: Option<String>,
    main: Option<String>,
    pub(crate) command: Option<Vec<String>>,
    input: Option<Vec<String>>,
    args: Option<Vec<String>>,
    answer: Option<AnswerFrom>,
    pub(crate) maze_name: Option<String>,
    pub(crate) output_name: Option<String>,
    pub(crate) late: Option<bool>,
}

impl EntrantSettings {
    /// By the entrant's name, or the student's id.
    pub(crate) fn of<'a>(name: &str, student: Option<&Student>, all: &'a BTreeMap<String, Self>) -> Option<&'a Self> {
        all.get(name).or_else(|| all.get(&student?.id))
    }

    pub(crate) fn overrides(&self) -> Overrides {
        Overrides { language: self.language.clone(), main: self.main.clone(), command: self.command.clone() }
    }

    pub(crate) fn dialogue(&self) -> Dialogue<'_> {
        Dialogue {
            input: self.input.as_ref(),
            args: self.args.as_ref(),
            answer: self.answer,
            maze_name: self.maze_name.as_ref(),
            output_name: self.output_name.as_ref(),
        }
    }
}

/// An `[external.NAME]` table: a command that enters as a strategy.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct External {
    pub(crate) command: Vec<String>,
    pub(super) game: Option<Game>,
    #[serde(default)]
    pub(super) readable: Vec<String>,
    input: Option<Vec<String>>,
    args: Option<Vec<String>>,
    answer: Option<AnswerFrom>,
}

impl External {
    pub(super) fn dialogue(&self) -> Dialogue<'_> {
        Dialogue { input: self.input.as_ref(), args: self.args.as_ref(), answer: self.answer, ..Dialogue::default() }
    }
}
