//! The characters of a maze, before they mean anything.

use super::cells;
use super::cells::Cutter;
use super::lines::{Parts, TextLine};
use crate::maze::{AROUND, Frame, MAX_CELLS, Place};
use crate::text::{Excerpt, Fallible, Problem};

/// Stands for a cell beyond the end of a short row.
pub(super) const MISSING: char = '\0';

pub(super) struct Glyphs<'a> {
    pub(super) lines: Vec<TextLine<'a>>,
    pub(super) cutter: Cutter,
    pub(super) columns: usize,
    /// Indices into `glyphs`.
    pub(super) cells: Vec<u8>,
    /// In order of first appearance.
    pub(super) glyphs: Vec<char>,
}

/// The cells of the longest row. Spaces at the end count only if every row has them alike, in a
/// maze that has spaces for cells and no border.
pub(super) fn width(parts: &Parts<'_>, cutter: Cutter) -> usize {
    let widest = parts.rows.iter().map(|line| cutter.cut(line.text).count()).max().unwrap_or(0);
    let written = parts.rows.first().map_or(0, |line| line.text.chars().count());
    let is_even = cutter == Cutter::Pitch { indent: 0, pitch: 1 }
        && parts.rows.iter().all(|line| line.text.chars().count() == written);
    if is_even && has_spaces(parts, cutter) && !parts.is_framed() { written } else { widest }
}

pub(super) fn has_spaces(parts: &Parts<'_>, cutter: Cutter) -> bool {
    parts
        .rows
        .iter()
        .any(|line| cutter.cut(line.text).any(|bytes| line.text[bytes].trim().is_empty()))
}

impl<'a> Glyphs<'a> {
    pub(super) fn new(lines: Vec<TextLine<'a>>, cutter: Cutter, columns: usize) -> Fallible<Self> {
        let size = lines.len().saturating_mul(columns);
        if !(1..=MAX_CELLS).contains(&size) {
            return Err(Problem::new(
                format!("this grid has {size} cells, and the limit is from 1 to {MAX_CELLS}"),
                "check that it is the right file",
            ));
        }
        let mut table = Self {
            lines: Vec::new(),
            cutter,
            columns,
            cells: Vec::with_capacity(size),
            glyphs: Vec::new(),
        };
        for line in &lines {
            let end = table.cells.len() + columns;
            for bytes in cutter.cut(line.text) {
                table.push(cells::glyph(line, bytes)?, line)?;
            }
            while table.cells.len() < end {
                table.push(MISSING, line)?;
            }
        }
        Ok(Self { lines, ..table })
    }

    #[inline]
    fn push(&mut self, glyph: char, line: &TextLine<'_>) -> Fallible<()> {
        let index =
            self.glyphs.iter().position(|known| *known == glyph).unwrap_or(self.glyphs.len());
        if index == self.glyphs.len() {
            self.glyphs.push(glyph);
        }
        let too_many = |_| {
            Problem::new(
                "this grid has more than 256 different characters",
                "check that it is the right file",
            )
            .at(line.excerpt())
        };
        self.cells.push(u8::try_from(index).map_err(too_many)?);
        Ok(())
    }

    pub(super) fn frame(&self) -> Frame {
        Frame::new(self.rows(), self.columns)
    }

    pub(super) fn rows(&self) -> usize {
        self.lines.len()
    }

    pub(super) fn last(&self) -> Place {
        self.cells.len() as Place - 1
    }

    pub(super) fn at(&self, place: Place) -> char {
        self.glyphs[usize::from(self.cells[place as usize])]
    }

    pub(super) fn border(&self) -> impl Iterator<Item = Place> + use<> {
        self.frame().border()
    }

    /// The cells that hold any of these characters, in order.
    pub(super) fn find(&self, set: &str) -> Vec<Place> {
        let wanted: Vec<bool> = self.glyphs.iter().map(|glyph| set.contains(*glyph)).collect();
        if !wanted.contains(&true) {
            return Vec::new();
        }
        (0..)
            .zip(&self.cells)
            .filter(|(_, index)| wanted[usize::from(**index)])
            .map(|(place, _)| place)
            .collect()
    }

    /// A problem that points at a cell.
    pub(super) fn blame(&self, place: Place, cause: impl Into<String>, remedy: &str) -> Problem {
        let line = &self.lines[place as usize / self.columns];
        let bytes = self
            .cutter
            .cut(line.text)
            .nth(place as usize % self.columns)
            .unwrap_or(line.text.len()..line.text.len());
        Problem::new(cause, remedy).at(Excerpt::new(line.number, line.text, bytes))
    }

    /// A problem that points at the first cell that holds a character.
    pub(super) fn blame_glyph(
        &self,
        glyph: char,
        cause: impl Into<String>,
        remedy: &str,
    ) -> Problem {
        self.blame(
            (0..=self.last()).find(|place| self.at(*place) == glyph).unwrap_or(0),
            cause,
            remedy,
        )
    }

    /// Whether four moves lead from a cell to one of some others, if `wall` is the only wall.
    pub(super) fn joins(&self, from: Place, to: &[Place], wall: char) -> bool {
        let mut seen = vec![false; self.cells.len()];
        let mut open = vec![from];
        while let Some(here) = open.pop() {
            if self.at(here) != wall && !std::mem::replace(&mut seen[here as usize], true) {
                open.extend(AROUND[..4].iter().filter_map(|way| self.frame().beside(here, *way)));
            }
        }
        to.iter().any(|place| seen[*place as usize])
    }
}
