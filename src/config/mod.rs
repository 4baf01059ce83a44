//! `config.toml`: its keys, their defaults, and what can be wrong with them.

#[macro_use]
mod assignment;
#[macro_use]
mod grid;
mod edit;
mod errors;
mod groups;
mod hiding;
mod keys;
mod marks;
mod points;
pub(crate) mod roster;
mod settings;

pub(crate) use assignment::Assignment;
pub(crate) use edit::Setting;
pub(crate) use groups::{Groups, Marking};
pub(crate) use hiding::check_hidden;
pub(crate) use keys::{Config, EntrantKeys, duration};
pub(crate) use marks::{Marks, MarksRow, Sheet};
pub(crate) use points::{Adjustment, GradingPolicy, Points};
