//! What every game's maze has in common: places, moves, paths and their pictures.

mod buckets;
mod direction;
pub(crate) mod drawing;
mod exploration;
mod labels;
mod length;
mod neighbours;
mod place;
mod scene;
mod trace;

pub(crate) use buckets::Buckets;
pub(crate) use direction::Direction;
pub(crate) use exploration::Exploration;
pub(crate) use labels::{Label, Labels, ceiling, leave_room};
pub(crate) use length::{DIAGONAL, Length, STRAIGHT};
pub(crate) use neighbours::Neighbours;
pub use place::{Move, Place};
pub(crate) use place::{NOWHERE, Notation, Spot, Stop};
pub(crate) use scene::{Map, Scene, Tiles};
pub(crate) use trace::Trace;
