//! From a submission's files to a program that can be started.

mod attempt;
mod blame;
mod choice;
mod compile;
mod diagnostics;
mod entry;
mod fallback;
mod host;
mod imports;
mod make;
mod notebook;
mod overlay;
mod placement;
mod plain;
mod product;
mod program;
mod proof;
mod runtime;
mod source;
mod supplies;
mod together;
mod toolchain;

pub(crate) use compile::compile;
pub(crate) use diagnostics::located_errors;
pub(crate) use fallback::build_any;
pub(crate) use host::{Host, describe_ending};
pub(crate) use placement::{Placement, files_named_in};
pub(crate) use product::{BINARY, Build, BuildReport, PRODUCTS, files_in, place};
pub(crate) use program::{Overrides, Program};
pub(crate) use runtime::{LanguageRuntime, Stage};
pub(crate) use source::Source;
pub(crate) use supplies::{Submit, Supplies};
pub(crate) use together::compile_together;
pub(crate) use toolchain::{Located, Toolchain};

#[cfg(test)]
mod tests;
