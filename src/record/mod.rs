//! The stored results of a run: plain data, and its file.

mod attempt;
mod by_entrant;
mod data;
mod entrant;
mod hold;
pub(crate) mod identity;
mod join;
mod maze_entry;
pub(crate) mod merge;
mod migrate;
mod outcome;
mod playoff;
mod shard;
mod source_file;
pub(crate) mod store;
pub(crate) mod update;
mod work;

pub(crate) use attempt::Attempt;
pub(crate) use by_entrant::{EntrantResults, finds_a_path};
pub(crate) use data::{FORMAT, LeftOut, Record, Setup};
pub(crate) use entrant::{Counterexample, Details, Entrant, Kind, Shown, Spread};
pub(crate) use hold::{Fix, Hold, Question, Scope};
pub(crate) use maze_entry::{MazeEntry, MazeKey};
pub(crate) use outcome::{FolderTotal, Grade, Line, Standing};
pub(crate) use playoff::{Finalist, Playoff, Round, RoundResult, Timing};
pub(crate) use shard::Shard;
pub(crate) use source_file::SourceFile;
pub(crate) use work::WorkFault;
