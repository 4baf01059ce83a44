//! The programming languages: their table, and their grammars.

pub(crate) mod syntax;
mod table;

pub(crate) use table::{Language, Languages, WarmUp, expand};
