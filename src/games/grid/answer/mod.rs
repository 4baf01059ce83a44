//! Finds the path in an output: as cells, as directions, or marked on the grid.

mod directions;
mod judging;
mod marks;
mod picture;
mod route;
mod ways;
