//! Finds the path and its stated length in whatever a program printed.
//!
//! Courses seldom set a format, so the output is cut into cells, words and numbers, the cells are
//! joined into paths, and one path is chosen by what the output says about it. None of these steps
//! knows which path is legal or shortest, so none can pick the best one.

pub(crate) mod choice;
pub(crate) mod lengths;
pub(crate) mod lines;
pub(crate) mod paths;
pub(crate) mod spelling;
pub(crate) mod tokens;
pub(crate) mod words;
