//! Ways to find a path. They know nothing of text or files.

mod a_star;
mod bfs;
mod bidirectional;
pub(crate) mod built_in;
mod dfs;
pub(crate) mod effort;
pub(crate) mod exploration;
mod greedy;
pub(crate) mod guard;
pub(crate) mod interface;
mod random_walk;
mod recursive;
mod tours;
mod tree;

pub(crate) use built_in::built_ins;
pub(crate) use guard::attempt;
