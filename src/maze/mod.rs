//! A maze of any game, and how it comes from a file.

mod file;
pub(crate) mod folder;
mod model;
pub(crate) mod read;
mod sample;

pub(crate) use file::{MazeFile, is_set};
pub use model::Maze;
pub(crate) use sample::Sample;
