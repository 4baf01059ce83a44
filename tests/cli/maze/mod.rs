//! Reading, solving, judging, generating and diagnosing mazes.

mod answers;
mod commands;
mod diagnosis;
mod grid;
mod library;
mod lint;
mod mistakes;
mod reading;
pub(crate) mod spellings;
mod tours_and_graphs;
