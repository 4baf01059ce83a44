//! Runs a built program on one maze.

mod launch;
pub(crate) mod placement;
pub(crate) mod play;
mod protocol;
pub(crate) mod workshop;

pub(crate) use play::Played;
pub(crate) use protocol::{AnswerFrom, Protocol};
pub(crate) use workshop::{Stage, Workshop};
