//! Takes out imports that do not resolve, so that a program that never uses them still builds.

mod compiled;
mod python;

pub(super) use compiled::{Dropped, drop_unresolved};
pub(super) use python::{drop_statements, unused_statements};
