//! Tests through the real binary, with real compilers.

mod answers;
mod building;
mod cache;
mod commands;
mod confinement;
mod dialogue;
mod docs;
mod exports;
mod gradebooks;
mod intake;
mod judges;
mod languages;
mod layout;
mod library;
mod limits;
mod lint;
mod mistakes;
mod pages;
mod points;
mod properties;
mod reading;
mod rubric;
mod shards;
mod support;
mod toolchains;
mod tournament;
