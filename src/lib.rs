//! Grades and ranks maze assignments.

mod text;
mod maze;
mod random;
mod strategy;
mod referee;
mod sandbox;
mod syntax;
mod submission;
mod rubric;
mod probe;
mod results;
mod tournament;
mod report;
