//! What a maze is made of: places, lengths, and the ways in which cells and doors are stored.

pub(crate) mod board;
pub(crate) mod builder;
pub(crate) mod cell;
pub(crate) mod direction;
pub(crate) mod features;
pub(crate) mod frame;
pub(crate) mod graph;
pub(crate) mod keys;
pub(crate) mod length;
pub(crate) mod maze;
pub(crate) mod network;
pub(crate) mod options;
pub(crate) mod place;
pub(crate) mod table;
