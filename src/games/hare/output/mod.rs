//! Finds the path and its stated length in whatever a program printed.
//!
//! The handout sets no format, so the output is cut into cells, words and numbers, the cells are
//! joined into paths, and one path is chosen by what the output says about it. None of these steps
//! knows which path is legal or shortest, so none can pick the best one.

mod choice;
mod lengths;
mod lines;
mod paths;
mod spelling;
mod tokens;
mod words;

pub(super) use choice::{Chosen, choose};
pub(super) use lengths::{Measure, Statement, statements};
pub(super) use lines::Output;
pub(super) use paths::{Ends, WrittenStop};
pub(super) use spelling::plain;
pub(super) use tokens::Stated;
