//! Seeded mazes. Only integer arithmetic and comparisons go into them, so they are the same on
//! every platform.

mod grid;
mod prison;
mod terrain;

use crate::maze::{Game, Maze, Rules};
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
}

/// What a maze holds. The shares are from 0 to 1.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Mix {
    pub(crate) waits: f64,
    pub(crate) ladders: f64,
    pub(crate) blocks: f64,
    pub(crate) dead_ends: f64,
    pub(crate) longest_wait: u32,
    pub(crate) longest_ladder: u32,
    /// The share of the ladders that are diagonal.
    pub(super) diagonals: f64,
    pub(super) block_directions: u8,
    /// Under four-way rules, `S` and `T` go anywhere.
    pub(super) moved_ends: bool,
    /// Doors for each block beyond those that join the prison up.
    pub(crate) extra_doors: f64,
    pub(crate) one_way_doors: f64,
    /// The share of the blocks whose unused doors are not all last.
    pub(super) late_doors: f64,
}

impl Mix {
    pub(super) const EMPTY: Self = Self {
        waits: 0.0,
        ladders: 0.0,
        blocks: 0.0,
        dead_ends: 0.0,
        longest_wait: 5,
        longest_ladder: 4,
        diagonals: 0.4,
        block_directions: 0b1111,
        moved_ends: false,
        extra_doors: 0.0,
        one_way_doors: 0.0,
        late_doors: 0.0,
    };

    /// Some of everything, and less of it where the shape has walls of its own.
    pub(crate) fn usual(shape: Shape) -> Self {
        let usual = Self {
            waits: 0.15,
            ladders: 0.06,
            blocks: 0.08,
            dead_ends: 0.06,
            longest_wait: 12,
            moved_ends: true,
            extra_doors: 0.4,
            late_doors: 0.5,
            ..Self::EMPTY
        };
        match shape {
            Shape::Open => usual,
            Shape::Corridors => {
                Self { waits: 0.08, ladders: 0.02, blocks: 0.02, dead_ends: 0.0, extra_doors: 0.1, ..usual }
            }
            Shape::Traps => Self { ladders: 0.02, blocks: 0.03, dead_ends: 0.02, extra_doors: 0.2, ..usual },
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    pub(crate) game: Game,
    /// Four-way mazes are written so that `auto` knows them.
    pub(crate) rules: Rules,
    pub(crate) rows: usize,
    /// A prison has `rows * columns` blocks.
    pub(crate) columns: usize,
    pub(crate) shape: Shape,
    pub(crate) mix: Mix,
    pub(crate) solvable: bool,
}

impl Recipe {
    /// A maze that `lint` has no warning for, beyond what the recipe asks. `None` if the size is
    /// too small for the recipe.
    pub(crate) fn make(&self, random: &mut Random) -> Option<Maze> {
        match self.game {
            Game::Hare => grid::make(self, random).map(Maze::from),
            Game::Prison => prison::make(self, random).map(Maze::from),
        }
    }
}
