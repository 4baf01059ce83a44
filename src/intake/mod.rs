//! From a folder or a bulk download to one [`Submission`] for each entrant. The originals are only
//! read.

pub(crate) mod answers;
mod archive;
pub(crate) mod bundle;
mod failure;
mod gather;
mod grouping;
mod item;
mod junk;
pub(crate) mod own_files;
mod platforms;
mod read;
mod sections;
mod submission;
#[cfg(test)]
mod tests;
mod typed;

pub(crate) use archive::{Store, is_named_as_one as is_named_as_an_archive};
pub(crate) use bundle::Bundle;
pub(crate) use failure::Failure;
pub(crate) use junk::is_junk;
pub(crate) use platforms::canvas::{
    attachment as canvas_attachment, is_marked_late, without_resubmission_mark,
};
pub(crate) use read::{Intake, read, read_one};
pub(crate) use sections::Finder;
pub(crate) use submission::{Download, PassedOver, Platform, Student, Submission};
