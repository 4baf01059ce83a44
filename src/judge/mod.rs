//! Joins running and refereeing: from a program or its answer files to the attempt that is stored.
//! `run`, `check` and `hunt` all go through here.

mod answer_files;
pub(crate) mod attempt;
mod retry;
mod run;
pub(crate) mod scenes;

pub(crate) use answer_files::MazeNames;
pub(crate) use retry::Runner;
