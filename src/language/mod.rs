//! The programming languages: their table, their grammars, and the signs that a machine cannot run
//! a program.

mod doubt;
pub(crate) mod java;
mod libraries;
pub(crate) mod syntax;
mod table;

pub(crate) use doubt::Doubt;
pub(crate) use libraries::{Libraries, LibraryPaths};
pub(crate) use table::{Language, Languages, WarmUp, expand};

/// Runs one Python program on many mazes, if it lies in the working folder under this name.
pub(crate) const PYTHON_HARNESS: (&str, &str) = (".runs.py", include_str!("runs.py"));
