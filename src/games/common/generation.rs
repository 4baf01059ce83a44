//! What the games' generators share. Only integer arithmetic and comparisons go into a maze, so a
//! seed gives the same one on every platform.

use std::ops::Range;

use super::{GridKeys, Rules};
use crate::random::Random;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Shape {
    /// An open field; in a prison, doors between any blocks
    #[default]
    Open,
    /// Corridors with some loops
    Corridors,
    /// Pockets that lure a greedy search
    Traps,
    /// A grid with exactly one way between any two cells
    Perfect,
    /// A grid of corridors with loops
    Loops,
    /// A grid of rooms with doors
    Rooms,
    /// The shortest path grows with the size, and long wrong turns lead off it. `--deep` asks for it.
    #[value(skip)]
    Deep,
}

/// Which of a game's mazes are wanted.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MazeKind {
    pub(crate) rules: Rules,
    pub(crate) one_way: bool,
    pub(crate) keys: &'static GridKeys,
}

/// A request for a maze that is likely to catch a mistake.
pub(crate) struct Bait<'a> {
    pub(crate) kind: MazeKind,
    /// It must have at most nine places.
    pub(crate) is_tiny: bool,
    pub(crate) random: &'a mut Random,
}

/// Runs of lines to take out of `count`: halves first, single lines last.
pub(crate) fn cuts(count: usize) -> impl Iterator<Item = Range<usize>> {
    let widths = std::iter::successors(Some(count / 2), |width| Some(width / 2))
        .take_while(|width| *width > 0);
    widths.flat_map(move |width| {
        (0..=count - width).step_by(width).map(move |first| first..first + width)
    })
}
