//! Cuts a row into cells.

use std::ops::Range;

use super::lines::{LineKind, Parts, TextLine};
use crate::maze::GridKeys;
use crate::maze::formats::bytes_of;
use crate::text::{Excerpt, Fallible, Problem};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Cutter {
    /// A cell every so many characters, after an indent.
    Pitch { indent: usize, pitch: usize },
    /// A tab, a comma or a semicolon, and whether a space follows it.
    Between(char, bool),
    /// Any white space.
    Words,
}

fn is_spaced_digits(line: &TextLine) -> bool {
    line.text.chars().all(|glyph| glyph.is_ascii_alphanumeric() || glyph == ' ')
        && line.numbers().nth(1).is_some()
        && line.text.trim().contains(' ')
}

fn unclear_spaces(row: &TextLine) -> Problem {
    let cause = "every other character is a space, which may be an open cell or may only stand \
                 between two cells";
    Problem::new(cause, "set `separator` to \"\" or to \" \" under [grid]").at(row.excerpt())
}

/// The widest spacing that all of the characters keep to.
fn common_pitch<'a>(rows: impl Iterator<Item = &'a str>) -> usize {
    let mut pitch = 0;
    for (index, glyph) in rows.flat_map(|row| row.trim_end().chars().enumerate()) {
        if glyph != ' ' {
            pitch = gcd(index, pitch);
        }
        if pitch == 1 {
            break;
        }
    }
    pitch
}

fn gcd(a: usize, b: usize) -> usize {
    if b == 0 { a } else { gcd(b, a % b) }
}

impl Cutter {
    pub(super) fn choose(parts: &Parts<'_>, keys: &GridKeys) -> Fallible<Self> {
        let rows = || parts.rows.iter().filter(|line| line.kind == LineKind::Row);

        let is_in_most = |glyph: char| {
            !keys.has_meaning(glyph)
                && 2 * rows().filter(|line| line.text.trim().contains(glyph)).count()
                    > rows().count()
        };
        let found = ['\t', ',', ';'].into_iter().find(|glyph| is_in_most(*glyph));
        match keys
            .separator
            .as_ref()
            .map_or(found, |separator| separator.chars().next().filter(|first| *first != ' '))
        {
            Some(glyph) => Ok(Self::Between(
                glyph,
                glyph != '\t' && rows().all(|line| line.text.contains(&format!("{glyph} "))),
            )),
            None => Self::by_spaces(parts, keys),
        }
    }

    fn by_spaces(parts: &Parts<'_>, keys: &GridKeys) -> Fallible<Self> {
        let rows = || parts.rows.iter().filter(|line| line.kind == LineKind::Row);
        let indents =
            rows().map(|line| line.text.len() - line.text.trim_start_matches([' ', '\t']).len());
        let indent = indents.min().unwrap_or(0);
        let pitch = common_pitch(rows().map(|line| &line.text[indent..]));
        let texts = || rows().map(|line| line.text[indent..].trim_end());
        let has_gaps = |pitch| texts().any(|row| row.chars().step_by(pitch).any(|at| at == ' '));
        let is_digits = rows().all(is_spaced_digits);
        let is_one_cell_wide = keys.separator.as_deref() == Some("");
        match pitch {
            _ if is_digits && !is_one_cell_wide && (pitch < 2 || has_gaps(pitch)) => {
                Ok(Self::Words)
            }
            2.. if keys.separator.is_none()
                && has_gaps(pitch)
                && !parts.rows[0].text.trim().chars().step_by(pitch).all(|glyph| glyph != ' ')
                && !is_spaced_frame(parts) =>
            {
                Err(unclear_spaces(&parts.rows[0]))
            }
            2.. if !is_one_cell_wide => Ok(Self::Pitch {
                indent,
                pitch: keys.separator.as_ref().map_or(pitch, |text| gcd(pitch, text.len() + 1)),
            }),
            1 if keys.separator.is_some() && !is_one_cell_wide => Ok(Self::Words),
            // In a maze without a border, spaces on the left may be cells.
            _ => Ok(Self::Pitch {
                indent: if has_gaps(1) && !parts.is_framed() { 0 } else { indent },
                pitch: 1,
            }),
        }
    }

    /// As the key `separator` writes it.
    pub(super) fn separator(self) -> String {
        match self {
            Self::Pitch { pitch, .. } => " ".repeat(pitch - 1),
            Self::Between(glyph, is_spaced) => {
                format!("{glyph}{}", if is_spaced { " " } else { "" })
            }
            Self::Words => " ".to_owned(),
        }
    }

    /// The bytes of each cell, without the blank ones at the end.
    pub(super) fn cut<'a>(self, row: &'a str) -> Box<dyn Iterator<Item = Range<usize>> + 'a> {
        let bytes = move |piece: &str| bytes_of(piece, row);
        let unquoted = |piece: &'a str| {
            piece.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(piece)
        };
        match self {
            Self::Pitch { indent, pitch } => Box::new(
                row.trim_end()
                    .char_indices()
                    .skip(indent)
                    .step_by(pitch)
                    .map(|(at, glyph)| at..at + glyph.len_utf8()),
            ),
            Self::Between(glyph, _) => {
                let filled = row.trim_end_matches([glyph, ' ', '\t']);
                let pieces = filled.split_terminator(glyph);
                Box::new(pieces.map(move |piece| bytes(unquoted(piece.trim()))))
            }
            Self::Words => Box::new(row.split_whitespace().map(bytes)),
        }
    }
}

/// Whether the last row is a wall with spaces between its cells, but for a gap.
fn is_spaced_frame(parts: &Parts<'_>) -> bool {
    let cells = |line: &TextLine<'_>| line.text.split_whitespace().count();
    let widest = parts
        .rows
        .iter()
        .map(|line| line.text.trim().chars().count().div_ceil(2))
        .max()
        .unwrap_or(0);
    parts.rows.len() >= 3
        && [parts.rows.first(), parts.rows.last()]
            .into_iter()
            .flatten()
            .all(|line| cells(line) >= 3 && cells(line) + 1 >= widest)
}

/// The character in some bytes of a line. An empty cell is a space.
#[inline]
pub(super) fn glyph(line: &TextLine<'_>, bytes: Range<usize>) -> Fallible<char> {
    let mut glyphs = line.text[bytes.clone()].chars();
    match (glyphs.next(), glyphs.next()) {
        (glyph, None) => Ok(glyph.unwrap_or(' ')),
        _ => {
            let remedy = "write each cell as one character; `costs` can give a letter any cost";
            Err(Problem::new("this cell has more than one character", remedy).at(Excerpt::new(
                line.number,
                line.text,
                bytes,
            )))
        }
    }
}
