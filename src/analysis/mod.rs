//! What can be learned about programs and maze sets: mistakes, audits, cover sets and hunts.

pub(crate) mod audit;
mod catalogue;
pub(crate) mod cover;
mod diagnosis;
mod first_path;
mod holds;
pub(crate) mod hunt;
mod misread;
mod of_record;

pub(crate) use diagnosis::sentence_for;
pub(crate) use of_record::{add_holds, diagnose, turns_back, uncaught};
