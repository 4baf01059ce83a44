//! Finds out once how a program must be run, by trying it on its game's sample maze.
//!
//! The handout's way is tried first. If that falls short, one thing is changed at a time, as a
//! person would, and a change is kept only if the program gets further by it. If no way gets an
//! answer, the handout's way stands. Every maze is then run once, in the way that was found.

mod choices;
mod guesses;
mod prompts;
mod search;
mod trial;

pub(crate) use choices::{Choices, solves};
pub(crate) use search::{Discovery, discover};
