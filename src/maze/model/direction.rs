//! The four directions on a grid.

use serde::{Deserialize, Serialize};

use crate::maze::{AROUND, Offset};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Direction {
    Right,
    Down,
    Left,
    Up,
}

impl Direction {
    pub(crate) const ALL: [Self; 4] = [Self::Right, Self::Down, Self::Left, Self::Up];

    pub(crate) const fn bit(self) -> u8 {
        1 << self as u8
    }

    /// Rows down and columns right.
    pub(crate) fn offset(self) -> Offset {
        AROUND[self as usize]
    }

    pub(crate) fn letter(self) -> char {
        ['R', 'D', 'L', 'U'][self as usize]
    }

    pub(crate) fn word(self) -> &'static str {
        ["right", "down", "left", "up"][self as usize]
    }

    /// Right and down lead to a later cell in reading order.
    pub(crate) const fn is_forward(self) -> bool {
        matches!(self, Self::Right | Self::Down)
    }

    #[inline]
    pub(crate) fn of_offset(offset: Offset) -> Option<Self> {
        match offset {
            (0, 1) => Some(Self::Right),
            (1, 0) => Some(Self::Down),
            (0, -1) => Some(Self::Left),
            (-1, 0) => Some(Self::Up),
            _ => None,
        }
    }

    pub(crate) fn is_horizontal(self) -> bool {
        matches!(self, Self::Right | Self::Left)
    }

    pub(crate) fn of_letter(letter: u8) -> Option<Self> {
        Self::ALL.into_iter().find(|direction| direction.letter() == char::from(letter))
    }
}
