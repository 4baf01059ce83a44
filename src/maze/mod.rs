//! The two games behind one small interface: a start, a target, and moves with their costs.

mod features;
pub(crate) mod folder;
pub(crate) mod hare;
mod labels;
pub(crate) mod prison;
pub(crate) mod read;
mod scan;

use std::fmt;

use serde::{Deserialize, Serialize};

pub(crate) use features::Features;
use hare::Grid;
pub(crate) use labels::{Label, Labels};
use prison::Prison;

/// A cell or a cell block, numbered from 0 up to [`Maze::size`]. Cells are numbered row by row.
pub type Place = u32;

/// Stands for "none" in tables of places.
pub(crate) const NOWHERE: Place = Place::MAX;

/// One legal move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Move {
    /// Where the move ends.
    pub to: Place,
    /// What it adds to the path's length: 1, plus the wait on arrival.
    pub cost: u64,
}

/// A hare's grid or a prison, seen as a directed graph.
#[derive(Clone, Debug)]
pub struct Maze {
    layout: Layout,
}

#[derive(Clone, Debug)]
pub(crate) enum Layout {
    Hare(Grid),
    Prison(Prison),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Game {
    Hare,
    Prison,
}

/// The hare's rule sets.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, clap::ValueEnum)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Rules {
    #[default]
    Auto,
    Classic,
    FourWay,
}

/// What a maze file does not say about itself.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Reading {
    pub(crate) rules: Rules,
    pub(crate) two_way: bool,
}

/// A place as an answer writes it, which may lie outside the maze. A block's id is its `row`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "[i32; 2]", into = "[i32; 2]")]
pub(crate) struct Spot {
    pub(crate) row: i32,
    pub(crate) column: i32,
}

impl Maze {
    /// Where every path begins.
    pub fn start(&self) -> Place {
        match &self.layout {
            Layout::Hare(grid) => grid.start(),
            Layout::Prison(_) => 0,
        }
    }

    /// Where the journey ends.
    pub fn target(&self) -> Place {
        match &self.layout {
            Layout::Hare(grid) => grid.target(),
            Layout::Prison(prison) => prison.exit(),
        }
    }

    /// The number of places.
    pub fn size(&self) -> usize {
        match &self.layout {
            Layout::Hare(grid) => grid.size(),
            Layout::Prison(prison) => prison.size(),
        }
    }

    /// The legal moves from a place, in a fixed order. The target has none.
    #[inline]
    pub fn moves(&self, from: Place) -> impl Iterator<Item = Move> + '_ {
        let (own, returning) = match &self.layout {
            _ if from as usize >= self.size() => ([NOWHERE; 5], &[][..]),
            Layout::Hare(grid) => (grid.exits(from), &[][..]),
            Layout::Prison(prison) => prison.exits(from),
        };
        let places = own.into_iter().chain(returning.iter().copied());
        places.filter(|to| *to != NOWHERE).map(|to| Move { to, cost: 1 + self.wait(to) })
    }

    /// A lower bound on the length from a place to the target, ladders included.
    ///
    /// It falls by at most 1 with each move, so A* never has to reopen a place.
    pub fn estimate(&self, from: Place) -> u64 {
        let longest_move = match &self.layout {
            Layout::Hare(grid) => grid.longest_move(),
            Layout::Prison(prison) => prison.longest_move(),
        };
        self.gap(from).div_ceil(longest_move)
    }

    /// How far the target looks: rows plus columns, or the difference of the ids.
    pub(crate) fn gap(&self, from: Place) -> u64 {
        let (here, target) = (self.spot(from), self.spot(self.target()));
        u64::from(here.row.abs_diff(target.row)) + u64::from(here.column.abs_diff(target.column))
    }

    #[inline]
    pub(crate) fn wait(&self, place: Place) -> u64 {
        match &self.layout {
            Layout::Hare(grid) => grid.wait(place).into(),
            Layout::Prison(_) => 0,
        }
    }

    pub(crate) fn layout(&self) -> &Layout {
        &self.layout
    }

    pub(crate) fn grid(&self) -> Option<&Grid> {
        match &self.layout {
            Layout::Hare(grid) => Some(grid),
            Layout::Prison(_) => None,
        }
    }

    pub(crate) fn game(&self) -> Game {
        self.grid().map_or(Game::Prison, |_| Game::Hare)
    }

    /// `Classic` or `FourWay`; a prison has neither.
    pub(crate) fn rules(&self) -> Option<Rules> {
        self.grid().map(Grid::rules)
    }

    pub(crate) fn features(&self) -> Features {
        match &self.layout {
            Layout::Hare(grid) => grid.features(),
            Layout::Prison(prison) => prison.features(),
        }
    }

    /// The same maze under four-way rules, where `auto` chose `classic` and so allows both.
    pub(crate) fn four_way_too(&self) -> Option<Self> {
        let grid = self.grid().filter(|grid| grid.allows_four_way_too())?;
        Some(grid.under(Rules::FourWay).into())
    }

    pub(crate) fn spot(&self, place: Place) -> Spot {
        match &self.layout {
            Layout::Hare(grid) => grid.spot(place),
            Layout::Prison(_) => Spot { row: place as i32, column: 0 },
        }
    }

    pub(crate) fn place(&self, spot: Spot) -> Option<Place> {
        match &self.layout {
            Layout::Hare(grid) => grid.place(spot),
            Layout::Prison(prison) => Place::try_from(spot.row).ok().filter(|id| *id <= prison.exit()),
        }
    }

    /// The canonical file.
    pub(crate) fn to_text(&self) -> String {
        match &self.layout {
            Layout::Hare(grid) => grid.to_text(),
            Layout::Prison(prison) => prison.to_text(),
        }
    }
}

impl From<Grid> for Maze {
    fn from(grid: Grid) -> Self {
        Self { layout: Layout::Hare(grid) }
    }
}

impl From<Prison> for Maze {
    fn from(prison: Prison) -> Self {
        Self { layout: Layout::Prison(prison) }
    }
}

impl Game {
    pub(crate) const BOTH: [Self; 2] = [Self::Hare, Self::Prison];

    pub(crate) fn title(self) -> &'static str {
        match self {
            Self::Hare => "Hare",
            Self::Prison => "Prison",
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(&self.title().to_lowercase())
    }
}

impl fmt::Display for Rules {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.pad(match self {
            Self::Auto => "auto",
            Self::Classic => "classic",
            Self::FourWay => "four-way",
        })
    }
}

impl fmt::Display for Spot {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "({}, {})", self.row, self.column)
    }
}

impl From<[i32; 2]> for Spot {
    fn from([row, column]: [i32; 2]) -> Self {
        Self { row, column }
    }
}

impl From<Spot> for [i32; 2] {
    fn from(spot: Spot) -> Self {
        [spot.row, spot.column]
    }
}
