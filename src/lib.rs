//! Grades and ranks maze assignments. Most people want the `mazejudge` command.
//!
//! The library is for entering a strategy of your own: implement [`Strategy`], hand it to a
//! [`Tournament`], and you have the whole command line with one more entrant.
//!
//! ```no_run
//! use mazejudge::{Effort, Found, Maze, Strategy, Tournament};
//!
//! /// Always takes the first move.
//! struct Stubborn;
//!
//! impl Strategy for Stubborn {
//!     fn name(&self) -> &str {
//!         "stubborn"
//!     }
//!
//!     fn solve(&self, maze: &Maze, effort: &mut Effort) -> Found {
//!         let mut path = vec![maze.start()];
//!         while let Some(next) = maze.moves(path[path.len() - 1]).next() {
//!             effort.step()?;
//!             path.push(next.to);
//!         }
//!         Ok(Some(path))
//!     }
//! }
//!
//! fn main() -> std::process::ExitCode {
//!     Tournament::new().enter(Stubborn).run()
//! }
//! ```

#[cfg(not(unix))]
compile_error!("mazejudge needs Linux or macOS; on Windows, install it inside WSL");

mod analysis;
mod build;
mod cli;
mod execute;
mod export;
mod intake;
#[cfg(any(test, fuzzing))]
#[doc(hidden)]
pub mod invariants;
mod language;
mod maze;
mod random;
mod record;
mod referee;
mod rubric;
mod sandbox;
mod strategy;
mod text;
mod tournament;

pub use cli::Tournament;
pub use maze::{Maze, Move, Place};
pub use strategy::{Effort, Found, OutOfSteps, Strategy};
