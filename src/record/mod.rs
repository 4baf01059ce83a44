//! The stored results of a run: plain data, and its file.

mod by_entrant;
mod data;
pub(crate) mod merge;
mod shard;
pub(crate) mod store;
pub(crate) mod update;

pub(crate) use by_entrant::EntrantResults;
pub(crate) use data::{
    Attempt, Details, Entrant, FORMAT, Grade, Hold, Kind, LeftOut, Line, MazeEntry, Record, Setup, Standing,
};
pub(crate) use shard::Shard;
