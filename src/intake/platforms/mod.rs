//! Decides which course system a download comes from, once, from all of its names.

mod autolab;
mod blackboard;
mod brightspace;
pub(super) mod canvas;
mod classroom;
pub(super) mod gradescope;
pub(super) mod label;
mod moodle;
mod reading;
#[cfg(test)]
mod tests;
mod unknown;

pub(super) use label::{Label, Role};
pub(super) use reading::{Reading, may_be_from_a_download};
pub(super) use unknown::looks_machine_made;
