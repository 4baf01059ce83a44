//! From a submission's files to a program that can be started.

mod compile;
mod entry;
mod host;
mod placement;
mod product;
mod program;
mod runtime;
mod toolchain;

pub(crate) use compile::compile;
pub(crate) use host::{Host, describe_ending};
pub(crate) use placement::Placement;
pub(crate) use product::{BINARY, Build, BuildReport, PRODUCTS, files_in, place};
pub(crate) use program::{Overrides, Program, Source};
pub(crate) use runtime::{LanguageRuntime, Stage};
pub(crate) use toolchain::{Located, Toolchain};

#[cfg(test)]
#[path = "../../tests/unit/build.rs"]
mod tests;
