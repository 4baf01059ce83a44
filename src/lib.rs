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

// For check.html only the referee is built, and most of the maze code has no caller there.
#![cfg_attr(target_family = "wasm", allow(dead_code, unused_imports))]

#[cfg(not(any(unix, target_family = "wasm")))]
compile_error!("mazejudge needs Linux or macOS; on Windows, install it inside WSL");

/// A regular expression of ours, compiled when it is first used. The tests use every one.
macro_rules! pattern {
    ($source:expr) => {
        std::sync::LazyLock::new(|| regex::Regex::new($source).expect("the pattern is valid"))
    };
}

#[cfg(unix)]
mod analysis;
#[cfg(unix)]
mod build;
#[cfg(any(test, target_family = "wasm"))]
mod checker;
#[cfg(unix)]
mod cli;
#[cfg(unix)]
mod config;
mod error;
#[cfg(unix)]
mod execute;
#[cfg(unix)]
mod export;
#[cfg(unix)]
mod grading;
#[cfg(unix)]
mod index;
#[cfg(unix)]
mod intake;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod invariants;
#[cfg(unix)]
mod judge;
#[cfg(unix)]
mod language;
mod maze;
#[cfg(unix)]
mod maze_files;
mod random;
#[cfg(unix)]
mod record;
#[cfg(unix)]
mod rubric;
#[cfg(unix)]
mod sandbox;
/// The maze code asks it for nothing but large tables.
#[cfg(target_family = "wasm")]
#[path = "sandbox/memory.rs"]
mod sandbox;
mod text;
#[cfg(unix)]
mod tournament;

#[cfg(unix)]
pub use cli::Tournament;
pub use error::Error;
pub use maze::{
    Effort, Found, Judgement, Maze, Move, OutOfSteps, Place, Referee, Strategy, Verdict,
};
