//! The fast reader. It reads only clean files, and leaves every other file to the tolerant reader.

use std::io::{self, Read};

use crate::maze::formats::scan;
use crate::maze::model::builder::too_many_cells;
use crate::maze::{
    Cell, Features, Lexeme, MAX_CELLS, Maze, Role, RuleOptions, Rules, Table, TableBuilder,
};
use crate::text::Fallible;

/// No token has this key, because a byte of 0xFF is a delimiter.
const VACANT: u64 = u64::MAX;

struct FastTable {
    builder: TableBuilder,
    /// Spellings of up to eight bytes, each with its packed cell. Most mazes have few.
    seen: Vec<(u64, u32)>,
    slot_shift: u32,
    columns: usize,
    row_start: usize,
}

pub(super) fn read(
    source: &mut dyn Read,
    size: u64,
    options: &RuleOptions,
) -> io::Result<Option<Maze>> {
    let slots = (size / 4).clamp(64, 1 << 14).next_power_of_two();
    let mut reader = FastTable {
        builder: TableBuilder::with_capacity(size as usize / 2 + 1),
        seen: vec![(VACANT, 0); slots as usize],
        slot_shift: 64 - slots.ilog2(),
        columns: 0,
        row_start: 0,
    };
    let complete = scan::tokens(source, size, |token| reader.take(token))?;
    let whole_rows = complete && reader.row_start == reader.builder.len();
    let fits_rules = |table: &Table| {
        options.rules != Rules::Classic || !table.features.intersects(Features::BACK_PARTS)
    };
    let table =
        reader.builder.finish(reader.columns).filter(|table| whole_rows && fits_rules(table));
    Ok(table.map(|table| table.maze(options.rules)))
}

impl FastTable {
    #[inline(always)]
    fn take(&mut self, token: Lexeme<'_>) -> Option<()> {
        match token.delimiter() {
            b'\t' => self.add_cell(&token),
            b'\n' => self.end_row(&token.without_return()),
            _ => None,
        }
    }

    #[inline(always)]
    fn add_cell(&mut self, token: &Lexeme<'_>) -> Option<()> {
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
        if let Some((slot, key)) = entry
            && !matches!(cell.role, Role::Start | Role::Target)
        {
            self.seen[slot] = (key, packed);
        }
        Some(())
    }

    fn end_row(&mut self, token: &Lexeme<'_>) -> Option<()> {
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

/// Refuses an oversized file before any memory is spent on it.
pub(super) fn check_size(file: &mut dyn Read, size: u64) -> io::Result<Fallible<()>> {
    if size <= 2 * MAX_CELLS as u64 {
        return Ok(Ok(()));
    }
    // Each cell ends in a letter or a digit and is followed by a tab or a line end.
    let mut buffer = vec![0; 1 << 16];
    let mut cells = 0;
    let mut letters = 0;
    while let filled @ 1.. = file.read(&mut buffer)? {
        let chunk = &buffer[..filled];
        let ends = chunk
            .iter()
            .zip(&chunk[1..])
            .map(|(a, b)| u32::from((*a >= b'0') & (*b <= b'\r') & (*b >= b'\t')));
        cells += ends.sum::<u32>() as usize + 1;
        letters += usize::from(chunk.iter().take(64).any(u8::is_ascii_alphabetic));
    }
    let is_grid = letters > 1;
    Ok(if is_grid && cells > MAX_CELLS + (size >> 16) as usize + 1 {
        Err(too_many_cells())
    } else {
        Ok(())
    })
}
