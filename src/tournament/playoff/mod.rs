//! Settles a shared prize: on fresh mazes of growing size, and then by CPU time.

mod finalists;
mod rounds;
mod stage;
mod timing;

pub(crate) use stage::{Request, play};
