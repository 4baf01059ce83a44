//! A maze of any game, and how it comes from a file.

pub(crate) mod folder;
mod model;
pub(crate) mod read;

pub use model::Maze;
