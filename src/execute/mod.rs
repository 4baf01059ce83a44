//! Runs a built program on one maze, and hands on what it printed. It judges nothing.

mod dialogue;
mod execution;
mod executor;
mod launch;
mod method;
mod shared;

pub(crate) use dialogue::Dialogue;
pub(crate) use execution::{Execution, excerpt};
pub(crate) use executor::Executor;
pub(crate) use launch::launch;
pub(crate) use method::Method;
pub(crate) use shared::{FEWEST_SHARED, MOST_SHARED, share};
