//! Searches that are tuned to one layout and its rules. The proof checks them like any other.

pub(crate) mod graph;
pub(crate) mod guided;
mod landmarks;
mod network;
mod table;
