//! The tokeniser of the fast readers. It cuts a stream at tabs and line feeds, 64 bytes at a time.
//!
//! It reads in chunks that stay in the processor's cache. Every control or non-ASCII byte counts
//! as a delimiter, so a fast reader sees it at once and leaves the file to the tolerant reader.

use std::io::{self, Read};

use wide::i8x16;

const BLOCK: usize = 64;
const LONGEST_TOKEN: usize = 64;

/// A token, with the bytes after it still readable so that a whole word can be loaded.
pub(crate) struct Lexeme<'a> {
    buffer: &'a [u8],
    start: usize,
    end: usize,
}

impl Lexeme<'_> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.end - self.start
    }

    #[inline]
    pub(crate) fn bytes(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    #[inline]
    pub(crate) fn delimiter(&self) -> u8 {
        self.buffer[self.end]
    }

    /// Eight bytes from the token's start, lowest first. Those past its end are arbitrary.
    #[inline]
    pub(crate) fn word(&self) -> u64 {
        self.buffer[self.start..].first_chunk().map_or(0, |bytes| u64::from_le_bytes(*bytes))
    }

    /// Drops the CR of a CRLF.
    #[inline]
    pub(crate) fn without_return(mut self) -> Self {
        self.end -= usize::from(self.bytes().last() == Some(&b'\r'));
        self
    }
}

/// Hands each token to `take` until it answers `None`. Says whether it took them all.
#[inline]
pub(crate) fn tokens(
    mut source: impl Read,
    size: u64,
    mut take: impl FnMut(Lexeme<'_>) -> Option<()>,
) -> io::Result<bool> {
    let chunk = size.clamp(256, 1 << 16) as usize;
    let mut buffer = vec![0; LONGEST_TOKEN + chunk + 2 * BLOCK];
    let mut carried = 0;
    loop {
        let mut fresh = source.read(&mut buffer[carried..carried + chunk])?;
        if fresh == 0 && carried == 0 {
            return Ok(true);
        } else if fresh == 0 {
            buffer[carried] = b'\n';
            fresh = 1;
        }
        let filled = carried + fresh;
        buffer[filled..filled + BLOCK].fill(b' ');
        match cut(&buffer, filled, &mut take) {
            Some(rest) if filled - rest <= LONGEST_TOKEN => {
                buffer.copy_within(rest..filled, 0);
                carried = filled - rest;
            }
            _ => return Ok(false),
        }
    }
}

/// Takes the complete tokens of a chunk, and returns where the unfinished one starts.
#[inline]
fn cut(
    buffer: &[u8],
    filled: usize,
    take: &mut impl FnMut(Lexeme<'_>) -> Option<()>,
) -> Option<usize> {
    let mut start = 0;
    for base in (0..filled).step_by(BLOCK) {
        let mut mask = delimiters(buffer[base..].first_chunk()?);
        while mask != 0 {
            let end = base + mask.trailing_zeros() as usize;
            take(Lexeme { buffer, start, end })?;
            start = end + 1;
            mask &= mask - 1;
        }
    }
    Some(start)
}

#[inline]
fn delimiters(block: &[u8; BLOCK]) -> u64 {
    let lanes = block.as_chunks::<16>().0.iter().enumerate();
    lanes.fold(0, |mask, (index, lane)| {
        let below = i8x16::from_array(lane.map(u8::cast_signed))
            .simd_lt(i8x16::splat(b'\n'.cast_signed() + 1));
        mask | u64::from(below.to_bitmask()) << (16 * index)
    })
}
