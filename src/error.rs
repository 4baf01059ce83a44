//! The library's one error.

use std::fmt;

use crate::text::Problems;

/// Why a maze could not be read, or its optimum not proven. It prints a line for each fault, with
/// the place, the cause and the remedy.
#[derive(Clone, Debug)]
pub struct Error(pub(crate) Problems);

impl fmt::Display for Error {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl std::error::Error for Error {}
