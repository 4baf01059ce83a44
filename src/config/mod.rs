//! `config.toml`: its keys, their defaults, and what can be wrong with them.

mod assignment;
mod edit;
mod errors;
mod grid;
mod groups;
mod hiding;
mod keys;
mod marks;
mod parts;
mod points;
mod ranges;
pub(crate) mod roster;
mod settings;

pub(crate) use assignment::Assignment;
pub(crate) use edit::Setting;
pub(crate) use groups::{Groups, Marking, check_rules};
pub(crate) use hiding::check_hidden;
pub(crate) use keys::{Config, Keys, duration};
pub(crate) use marks::{Marks, MarksRow, Sheet};
pub(crate) use parts::{PartPolicy, RankBy};
pub(crate) use points::{Adjustment, GradingPolicy, Points};
