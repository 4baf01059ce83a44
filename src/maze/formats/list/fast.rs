//! The fast reader. It reads only clean files, and leaves every other file to the tolerant reader.

use std::io::{self, Read};

use crate::maze::formats::scan;
use crate::maze::{Lexeme, MAX_BLOCKS, Maze, NOWHERE, Network, Place, RuleOptions, Slots};
use crate::sandbox::large_table;

/// The fewest bytes that a block takes in a file: five digits and their line ends.
const SMALLEST_BLOCK: u64 = 10;

#[derive(Default)]
struct FastList {
    file_size: u64,
    count: Place,
    blocks: Vec<Slots>,
    /// The id and the doors of the block being read.
    pending: [Place; 5],
    filled: usize,
}

pub(super) fn read(
    source: &mut dyn Read,
    size: u64,
    options: &RuleOptions,
) -> io::Result<Option<Maze>> {
    let mut reader = FastList { file_size: size, ..FastList::default() };
    let complete = scan::tokens(source, size, |token| reader.take(token))?;
    let is_whole = complete
        && reader.filled == 0
        && reader.count > 0
        && reader.blocks.len() == reader.count as usize;
    Ok(is_whole.then(|| Network::new(reader.blocks, options).maze()))
}

impl FastList {
    #[inline(always)]
    fn take(&mut self, token: Lexeme<'_>) -> Option<()> {
        if token.delimiter() != b'\n' {
            return None;
        }
        let token = token.without_return();
        if token.len() == 0 {
            return Some(());
        }
        let number = number(&token)?;
        if self.count == 0 {
            return self.begin(number);
        }
        self.pending[self.filled] = number;
        self.filled += 1;
        if self.filled == self.pending.len() { self.end_block() } else { Some(()) }
    }

    /// Reserves memory only for a count that the file is long enough to bear out.
    #[cold]
    fn begin(&mut self, count: Place) -> Option<()> {
        let is_credible = (1..=MAX_BLOCKS).contains(&(count as usize))
            && u64::from(count) * SMALLEST_BLOCK <= self.file_size;
        if !is_credible {
            return None;
        }
        self.count = count;
        self.blocks = large_table(count as usize);
        Some(())
    }

    #[inline(always)]
    fn end_block(&mut self) -> Option<()> {
        let [id, doors @ ..] = self.pending;
        self.filled = 0;
        // Adding 1 takes NOWHERE round to 0, so one comparison admits it and the ids.
        let in_range =
            doors.iter().fold(true, |all, door| all & (door.wrapping_add(1) <= self.count));
        if !in_range || id >= self.count || id as usize != self.blocks.len() {
            return None;
        }
        self.blocks.push(doors);
        Some(())
    }
}

/// Up to eight digits at once, or `NOWHERE` for `-1`.
#[inline(always)]
fn number(token: &Lexeme<'_>) -> Option<Place> {
    const ZEROS: u64 = 0x3030_3030_3030_3030;
    const MINUS_ONE: u64 = (u16::from_le_bytes(*b"-1") as u64 ^ 0x3030) << 48;
    let unused_bits = 8 * 8_usize.checked_sub(token.len())?;
    let digits = (token.word() ^ ZEROS) << unused_bits;
    let all_digits =
        (digits.wrapping_add(0x7676_7676_7676_7676) | digits) & 0x8080_8080_8080_8080 == 0;
    let is_unused = (digits == MINUS_ONE) & (token.len() == 2);
    let pairs = (digits.wrapping_mul(10).wrapping_add(digits >> 8)) & 0x00FF_00FF_00FF_00FF;
    let fours = (pairs.wrapping_mul(100).wrapping_add(pairs >> 16)) & 0x0000_FFFF_0000_FFFF;
    let value = fours.wrapping_mul(10_000).wrapping_add(fours >> 32) as Place;
    (all_digits | is_unused).then_some(std::hint::select_unpredictable(is_unused, NOWHERE, value))
}
