//! One file for each output format. All are made from a stored record, and none runs anything.

pub(crate) mod anonymous;
pub(crate) mod changes;
pub(crate) mod columns;
pub(crate) mod csv;

pub(crate) mod diagnosis;
pub(crate) mod explain;
pub(crate) mod folder;
pub(crate) mod gradebook;
pub(crate) mod html;
mod insight;
pub(crate) mod junit;
pub(crate) mod markdown;
pub(crate) mod marks;
pub(crate) mod playoff;
pub(crate) mod returns;
pub(crate) mod review;
pub(crate) mod sources;
pub(crate) mod student;
pub(crate) mod terminal;
pub(crate) mod view;
pub(crate) mod wording;
