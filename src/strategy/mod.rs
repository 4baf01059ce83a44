//! Ways to find a path. They know nothing of text or files.

mod a_star;
mod bfs;
mod bidirectional;
mod built_in;
mod dfs;
mod effort;
mod greedy;
mod guard;
mod interface;
mod random_walk;
mod recursive;
mod tree;

pub(crate) use built_in::{built_ins, is_built_in};
pub use effort::{Effort, OutOfSteps};
pub(crate) use guard::{SearchResult, attempt};
pub use interface::{Found, Strategy};
