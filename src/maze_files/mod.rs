//! Mazes on disk: which files are mazes, and reading them.

mod file;
pub(crate) mod folder;

pub(crate) use file::{MazeFile, is_set};
