//! What is handed to students. Each export takes a `StudentView`.

pub(crate) mod feedback;
pub(crate) mod gradescope;
mod headline;
mod practice;
