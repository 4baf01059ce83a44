//! The cells, at one byte each.

use crate::graph::{Place, Spot};

pub(crate) const MAX_CELLS: usize = 100_000_000;

/// A character, and what it means.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Symbol {
    pub(super) glyph: char,
    /// To enter its cells. It is 0 for a wall.
    pub(super) cost: u32,
}

#[derive(Debug)]
pub(super) struct Terrain {
    rows: usize,
    columns: usize,
    /// Indices into `symbols`.
    cells: Vec<u8>,
    symbols: Vec<Symbol>,
    /// Each teleport with its twin, in order.
    twins: Vec<(Place, Place)>,
}

impl Terrain {
    pub(super) fn new(
        columns: usize,
        cells: Vec<u8>,
        symbols: Vec<Symbol>,
        pairs: &[(Place, Place)],
    ) -> Self {
        let mut twins: Vec<(Place, Place)> =
            pairs.iter().flat_map(|&(a, b)| [(a, b), (b, a)]).collect();
        twins.sort_unstable();
        Self { rows: cells.len() / columns, columns, cells, symbols, twins }
    }

    #[inline]
    pub(super) fn rows(&self) -> usize {
        self.rows
    }

    #[inline]
    pub(super) fn columns(&self) -> usize {
        self.columns
    }

    #[inline]
    pub(super) fn size(&self) -> usize {
        self.cells.len()
    }

    pub(super) fn places(&self) -> std::ops::Range<Place> {
        0..self.size() as Place
    }

    pub(super) fn symbols(&self) -> &[Symbol] {
        &self.symbols
    }

    #[inline]
    pub(super) fn glyph(&self, place: Place) -> char {
        self.symbols[usize::from(self.cells[place as usize])].glyph
    }

    #[inline]
    pub(super) fn cost(&self, place: Place) -> u32 {
        self.symbols[usize::from(self.cells[place as usize])].cost
    }

    #[inline]
    pub(super) fn is_wall(&self, place: Place) -> bool {
        self.cost(place) == 0
    }

    #[inline]
    pub(super) fn spot(&self, place: Place) -> Spot {
        Spot {
            row: (place / self.columns as Place) as i32,
            column: (place % self.columns as Place) as i32,
        }
    }

    #[inline]
    pub(super) fn place(&self, Spot { row, column }: Spot) -> Option<Place> {
        let (row, column) = (row.cast_unsigned() as usize, column.cast_unsigned() as usize);
        (row < self.rows && column < self.columns).then(|| (row * self.columns + column) as Place)
    }

    /// The cell that a spot comes to if the edges are joined.
    pub(super) fn wrapped(&self, Spot { row, column }: Spot) -> Spot {
        Spot {
            row: row.rem_euclid(self.rows as i32),
            column: column.rem_euclid(self.columns as i32),
        }
    }

    pub(super) fn twins(&self) -> &[(Place, Place)] {
        &self.twins
    }

    #[inline]
    pub(super) fn twin(&self, place: Place) -> Option<Place> {
        self.twins
            .binary_search_by_key(&place, |(own, _)| *own)
            .ok()
            .map(|index| self.twins[index].1)
    }

    pub(super) fn row_text(&self, row: usize, columns: std::ops::Range<usize>) -> String {
        columns.map(|column| self.glyph((row * self.columns + column) as Place)).collect()
    }
}

/// The outermost cells of so many rows and columns, in reading order.
pub(super) fn border(rows: usize, columns: usize) -> impl Iterator<Item = Place> {
    (0..rows).flat_map(move |row| {
        let stride = if row == 0 || row + 1 == rows { 1 } else { (columns - 1).max(1) };
        (0..columns).step_by(stride).map(move |column| (row * columns + column) as Place)
    })
}
