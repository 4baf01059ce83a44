//! What is handed to students. These files see only a `StudentView`, and a test holds them to that.

pub(crate) mod feedback;
pub(crate) mod gradescope;
