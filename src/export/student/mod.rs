//! What is handed to students. What tells of their results is made from a `StudentView`.

pub(crate) mod checker;
pub(crate) mod feedback;
pub(crate) mod gradescope;
mod headline;
mod practice;
