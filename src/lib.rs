//! Grades and ranks maze assignments.

mod text;
mod maze;
