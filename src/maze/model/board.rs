//! Cells that are one character each, at one byte a cell.

use std::collections::BTreeMap;
use std::sync::Arc;

use crate::maze::{Frame, GridKeys, Length, Place, SharedMap};

/// A character, and what it means.
#[derive(Clone, Copy)]
pub(crate) struct Symbol {
    pub(crate) glyph: char,
    /// To enter its cells. It is 0 for a wall.
    pub(crate) cost: u32,
}

#[derive(Clone)]
pub(crate) struct Board {
    pub(crate) frame: Frame,
    /// Indices into `symbols`.
    cells: Vec<u8>,
    pub(crate) symbols: Vec<Symbol>,
    /// Each teleport with its twin.
    pub(crate) twins: BTreeMap<Place, Place>,
    /// For each room, the [`Direction::bit`]s of its thin walls. Empty where walls are cells.
    pub(crate) edges: Vec<u8>,
}

impl Board {
    pub(crate) fn new(frame: Frame, cells: Vec<u8>, symbols: Vec<Symbol>) -> Self {
        Self { frame, cells, symbols, twins: BTreeMap::new(), edges: Vec::new() }
    }

    #[inline]
    pub(crate) fn glyph(&self, place: Place) -> char {
        self.symbols[self.cells[place as usize] as usize].glyph
    }

    #[inline]
    pub(crate) fn cost(&self, place: Place) -> u32 {
        self.symbols[self.cells[place as usize] as usize].cost
    }

    #[inline]
    pub(crate) fn is_wall(&self, place: Place) -> bool {
        self.cost(place) == 0
    }
}

/// A board with its ends, and the keys that it was read with. Copies share their cells.
#[derive(Clone)]
pub(crate) struct Grid {
    pub(crate) board: Arc<Board>,
    pub(crate) start: Place,
    /// In order. There is at least one.
    pub(crate) targets: Vec<Place>,
    /// All of them, whether the course set them or not.
    pub(crate) keys: Arc<GridKeys>,
    pub(crate) origin: Origin,
}

#[derive(Clone)]
pub(crate) enum Origin {
    /// `was_filled` says that short rows had to be filled with a visible character.
    File { text: Arc<str>, was_filled: bool },
    /// `digits` are those after the point of the published length.
    Scenario { map: Arc<SharedMap>, published: Length, digits: u8 },
}

impl Grid {
    pub(crate) fn is_end(&self, place: Place) -> bool {
        place == self.start || self.targets.binary_search(&place).is_ok()
    }

    pub(crate) fn map(&self) -> Option<&SharedMap> {
        if let Origin::Scenario { map, .. } = &self.origin { Some(map) } else { None }
    }
}
