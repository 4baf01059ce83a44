//! Plans entrant × maze, runs it in parallel, and fills the record.

mod bench;
mod builds;
mod cache;
mod card;
mod choices;
mod claims;
mod contest;
mod events;
mod hiding;
mod hunts;
mod luck;
mod machine;
mod names;
mod only;
mod open_maze;
mod out_folder;
mod participant;
pub(crate) mod playoff;
mod prepare;
mod programs;
mod roster;
mod schedule;
mod searches;
mod settings;
mod sharing;
mod sources;
mod stages;
mod stall;
mod whose;

pub(crate) use events::Event;
pub(crate) use out_folder::{OutFolder, scratch};
pub(crate) use settings::Settings;
pub(crate) use stages::{interrupted, run_tournament};
pub(crate) use whose::Whose;
