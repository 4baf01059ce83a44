//! Joins running and refereeing: from a program or its answer files to the attempt that is stored.
//! `run`, `check` and `hunt` all go through here.

mod answer_files;
pub(crate) mod attempt;
mod discovery;
mod player;
mod run;
mod runner;
pub(crate) mod scenes;
mod style;
mod wording;

pub(crate) use answer_files::MazeNames;
pub(crate) use discovery::{Choices, Discovery, discover, solves};
pub(crate) use player::{Player, referee_for};
pub(crate) use runner::Runner;
pub(crate) use style::revise_style;
