//! From a file's text to a grid. Each step uses the course's keys where they are set, and otherwise
//! what the file shows. Where it shows two readings, the error names the keys that decide.

mod assemble;
mod cells;
mod claim;
mod ends;
mod header;
mod legend;
mod lines;
mod table;

pub(super) use assemble::{grid_of, parse};
pub(super) use claim::insists;
