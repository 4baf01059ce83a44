//! From a folder or a bulk download to one [`Submission`] for each entrant. The originals are only read.

pub(crate) mod answers;
mod archive;
pub(crate) mod bundle;
mod failure;
mod gather;
mod grouping;
mod junk;
mod naming;
mod read;
mod submission;

pub(crate) use archive::UNKNOWN_ARCHIVE;
#[cfg(test)]
#[path = "../../tests/unit/intake.rs"]
mod tests;

pub(crate) use archive::Store;
pub(crate) use bundle::Bundle;
pub(crate) use failure::Failure;
pub(super) use naming::without_resubmission_mark;
pub(crate) use read::{read, read_one};
pub(crate) use submission::{Platform, Student, Submission};
