//! The tuned reader for clean grids. It explains nothing: what it declines goes to the tolerant one.

use std::io::{self, Read};

use super::builder::Builder;
use super::{Cell, Grid, MAX_CELLS, Role};
use crate::maze::scan::{self, Token};

/// No token has this key, because a byte of 0xFF is a delimiter.
const VACANT: u64 = u64::MAX;

struct Reader {
    builder: Builder,
    /// Spellings of up to eight bytes, each with its packed cell. Most mazes have few.
    seen: Vec<(u64, u32)>,
    slot_shift: u32,
    columns: usize,
    row_start: usize,
}

pub(in crate::maze) fn read(source: impl Read, size: u64) -> io::Result<Option<Grid>> {
    let slots = (size / 4).clamp(64, 1 << 14).next_power_of_two();
    let mut reader = Reader {
        builder: Builder::with_capacity(size as usize / 2 + 1),
        seen: vec![(VACANT, 0); slots as usize],
        slot_shift: 64 - slots.ilog2(),
        columns: 0,
        row_start: 0,
    };
    let complete = scan::tokens(source, size, |token| reader.take(token))?;
    let whole_rows = complete && reader.row_start == reader.builder.len();
    Ok(reader.builder.finish(reader.columns).filter(|_| whole_rows))
}

impl Reader {
    #[inline(always)]
    fn take(&mut self, token: Token<'_>) -> Option<()> {
        match token.delimiter() {
            b'\t' => self.add_cell(&token),
            b'\n' => self.end_row(&token.without_return()),
            _ => None,
        }
    }

    #[inline(always)]
    fn add_cell(&mut self, token: &Token<'_>) -> Option<()> {
        if !(1..=8).contains(&token.len()) {
            return self.learn(token.bytes(), None);
        }
        let key = token.word() << (64 - 8 * token.len());
        let slot = (key.wrapping_mul(0x9E37_79B9_7F4A_7C15) >> self.slot_shift) as usize;
        match self.seen[slot] {
            (known, packed) if known == key => {
                self.builder.repeat(packed);
                Some(())
            }
            _ => self.learn(token.bytes(), Some((slot, key))),
        }
    }

    #[cold]
    fn learn(&mut self, spelling: &[u8], entry: Option<(usize, u64)>) -> Option<()> {
        let cell = Cell::parse(spelling).ok()?;
        let packed = self.builder.push(cell).ok()?;
        if let Some((slot, key)) = entry.filter(|_| !matches!(cell.role, Role::Start | Role::Target)) {
            self.seen[slot] = (key, packed);
        }
        Some(())
    }

    fn end_row(&mut self, token: &Token<'_>) -> Option<()> {
        if token.len() == 0 && self.row_start == self.builder.len() {
            return Some(());
        }
        self.add_cell(token)?;
        let width = self.builder.len() - std::mem::replace(&mut self.row_start, self.builder.len());
        if self.columns == 0 {
            self.columns = width;
        }
        (width == self.columns && self.builder.len() <= MAX_CELLS).then_some(())
    }
}
