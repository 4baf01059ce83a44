//! Probes programs and maze sets: known mistakes, generated mazes, audits and shrinking.
//! Knows nothing of reports.

pub(crate) mod audit;
pub(crate) mod catalogue;
pub(crate) mod cover;
pub(crate) mod diagnosis;
mod first_path;
pub(crate) mod generate;
pub(crate) mod hunt;
pub(crate) mod lint;
mod shrink;
mod world;
