//! From a submission's files to a program that can be started.

mod compile;
mod entry;
mod program;
pub(crate) mod toolchain;

pub(crate) use compile::{BINARY, Build, BuildReport, PRODUCTS, files_in, place};
pub(crate) use program::{Overrides, Program, Source};
pub(crate) use toolchain::Located;
