//! Tests through the real binary, with real compilers.

#[macro_use]
extern crate test_attribute;

mod assignments;
mod building;
mod cache;
mod check;
mod class;
mod comparison;
mod confinement;
mod dialogue;
mod discovery;
mod docs;
mod downloads;
mod exports;
mod gradebooks;
mod habits;
mod hidden;
mod holds;
mod identity;
mod intake;
mod judges;
mod languages;
mod limits;
mod luck;
mod marks;
mod maze;
mod output_folder;
mod outside;
mod pages;
mod parts;
mod playoff;
mod points;
mod proof;
mod returns;
mod review;
mod rubric;
mod shards;
mod sharing;
mod sources;
mod stalls;
mod stored;
mod students;
mod support;
mod toolchains;
mod tournament;
mod trouble;
mod undisturbed;
mod wording;

fn main() -> std::process::ExitCode {
    support::harness::run()
}
