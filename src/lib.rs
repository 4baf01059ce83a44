//! Grades and ranks maze assignments. Most people want the `mazejudge` command.
//!
//! A [`Referee`] judges answers to a [`Maze`] of any game:
//!
//! ```
//! use mazejudge::{Maze, Referee, Verdict};
//!
//! let referee = Referee::new(Maze::parse("S\tW2\nN\tT\n")?)?;
//! assert_eq!(referee.optimum(), Some(2.0));
//! assert_eq!(referee.judge("(0, 0) -> (0, 1) -> (1, 1)").verdict(), Verdict::Longer);
//! # Ok::<(), mazejudge::Error>(())
//! ```
//!
//! To enter a strategy of your own, implement [`Strategy`], hand it to a
//! [`Tournament`], and you have the whole command line with one more entrant.
//!
//! ```no_run
#![doc = include_str!("../examples/own_strategy.rs")]
//! ```

#[cfg(not(unix))]
compile_error!("mazejudge needs Linux or macOS; on Windows, install it inside WSL");

/// A regular expression of ours, compiled when it is first used. The tests use every one.
macro_rules! pattern {
    ($source:expr) => {
        std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the pattern is valid"))
    };
}

mod analysis;
mod build;
mod cli;
mod config;
mod error;
mod execute;
mod export;
mod grading;
mod index;
mod intake;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod invariants;
mod judge;
mod language;
mod maze;
mod maze_files;
mod random;
mod record;
mod rubric;
mod sandbox;
mod text;
mod tournament;

pub use cli::Tournament;
pub use error::Error;
pub use maze::{
    Effort, Found, Judgement, Maze, Move, OutOfSteps, Place, Referee, Strategy, Verdict,
};
