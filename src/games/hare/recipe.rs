//! What a generated grid is to be like.

use crate::games::common::{Rules, Shape};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Recipe {
    /// A four-way maze is written so that `auto` knows it.
    pub(crate) rules: Rules,
    pub(crate) rows: usize,
    pub(crate) columns: usize,
    pub(crate) shape: Shape,
    pub(crate) mix: Mix,
    pub(crate) solvable: bool,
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
    };

    /// Some of everything, and less of it where the shape has walls of its own.
    pub(crate) fn usual(shape: Shape, rules: Rules) -> Self {
        let usual = Self {
            waits: 0.15,
            ladders: 0.06,
            blocks: 0.08,
            dead_ends: 0.06,
            longest_wait: 12,
            moved_ends: true,

            ..Self::EMPTY
        };
        match shape {
            Shape::Open => usual,
            Shape::Corridors | Shape::Perfect | Shape::Loops | Shape::Rooms => {
                Self { waits: 0.08, ladders: 0.02, blocks: 0.02, dead_ends: 0.0, ..usual }
            }
            Shape::Deep if rules != Rules::FourWay => {
                Self { waits: 0.3, ladders: 0.02, dead_ends: 0.12, ..usual }
            }
            // Ladders over the walls would make the path short again.
            Shape::Deep => {
                Self { ladders: 0.0005, blocks: 0.02, dead_ends: 0.0, moved_ends: false, ..usual }
            }
            Shape::Traps => Self { ladders: 0.02, blocks: 0.03, dead_ends: 0.02, ..usual },
        }
    }
}
