//! Finds the path and its stated length in whatever a program printed.
//!
//! Courses seldom set a format, so the output is cut into cells, words and numbers, the cells are
//! joined into paths, and one path is chosen by what the output says about it. None of these steps
//! knows which path is legal or shortest, so none can pick the best one.

mod choice;
mod claim;
mod lengths;
mod lines;
mod paths;
mod spelling;
mod tokens;
pub(in crate::games) mod words;

pub(in crate::games) use choice::{Chosen, choose, note_on_choice};
pub(in crate::games) use claim::{Walked, check_length, clearly_stated};
pub(in crate::games) use lengths::statements;
pub(in crate::games) use lines::Output;
pub(in crate::games) use paths::WrittenStop;
pub(in crate::games) use spelling::plain;
pub(in crate::games) use tokens::Stated;
