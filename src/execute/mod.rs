//! Runs a built program on one maze, and hands on what it printed. It judges nothing.

mod dialogue;
mod executor;
mod launch;

pub(crate) use dialogue::Dialogue;
pub(crate) use executor::Executor;
pub(crate) use launch::{Execution, excerpt, launch};
