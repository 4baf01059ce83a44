//! Finds the table in a text: what separates its cells, and which lines above it are a title.

use std::ops::Range;

use crate::maze::Cell;
use crate::maze::formats::{bytes_of, words};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Separator {
    #[default]
    Tab,
    Semicolon,
    Comma,
    Spaces,
}

impl Separator {
    /// `S` and `T` stand alone, so what stands beside them separates cells.
    pub(super) fn of(text: &str) -> Self {
        let is_end = |word: &str| matches!(word, "S" | "T" | "s" | "t");
        let rows = || text.lines().filter(|line| is_mostly_cells(line));
        let Some(line) = rows().find(|line| words(line).any(is_end)).or_else(|| rows().next())
        else {
            return Self::Tab;
        };
        let touches_comma = || {
            let fields = || line.split(',').map(|field| field.trim_matches([' ', '\t', '"']));
            line.contains(',') && fields().any(is_end)
        };
        if line.contains(';') {
            Self::Semicolon
        } else if touches_comma() {
            Self::Comma
        } else if rows().any(|line| line.trim().contains('\t')) {
            Self::Tab
        } else {
            Self::Spaces
        }
    }

    /// Finds the byte range of each field, without padding. Empty fields at the end are dropped.
    pub(super) fn split(self, line: &str) -> Vec<Range<usize>> {
        let mut fields = Vec::new();
        match self {
            Self::Tab if line.trim().contains('\t') => {
                for field in delimited(line, b'\t') {
                    push_tab_field(line, field, &mut fields);
                }
            }
            Self::Tab | Self::Spaces => split_at_spaces(line, 0..line.len(), &mut fields),
            Self::Semicolon => fields.extend(delimited(line, b';')),
            Self::Comma => fields.extend(delimited(line, b',')),
        }
        while fields.pop_if(|field| Range::is_empty(field)).is_some() {}
        fields
    }
}

/// The trimmed fields between delimiters. A delimiter inside quotes is text, unless it is a tab.
fn delimited(line: &str, delimiter: u8) -> impl Iterator<Item = Range<usize>> {
    let mut start = 0;
    let mut quoted = false;
    line.bytes().chain([delimiter]).enumerate().filter_map(move |(at, byte)| {
        quoted ^= byte == b'"' && delimiter != b'\t';
        let ends_field = byte == delimiter && (!quoted || at == line.len());
        ends_field.then(|| trimmed(line, std::mem::replace(&mut start, at + 1)..at))
    })
}

fn trimmed(line: &str, field: Range<usize>) -> Range<usize> {
    let text = &line[field.clone()];
    let start = field.end - text.trim_ascii_start().len();
    let inner = text.trim_ascii();
    start..start + if inner == "\"\"" { 0 } else { inner.len() }
}

/// Inside a tab-separated row, spaces split a field only where a lost comma cannot be the cause.
fn push_tab_field(line: &str, field: Range<usize>, fields: &mut Vec<Range<usize>>) {
    let text = &line[field.clone()];
    let stands_alone =
        |word: &str| ["N", "S", "T", "DE"].iter().any(|alone| word.eq_ignore_ascii_case(alone));
    if text.contains(' ') && (text.contains("  ") || text.split(' ').any(stands_alone)) {
        split_at_spaces(line, field, fields);
    } else {
        fields.push(field);
    }
}

/// Splits at white space, except beside a comma (`R1, D2`) or before a number (`W 2`).
fn split_at_spaces(line: &str, within: Range<usize>, fields: &mut Vec<Range<usize>>) {
    let first = fields.len();
    for word in line[within].split_ascii_whitespace() {
        let start = bytes_of(word, line).start;
        let continues = |last: &&mut Range<usize>| {
            let before = line.as_bytes()[last.end - 1].to_ascii_uppercase();
            let is_number =
                word.starts_with(|c: char| c.is_ascii_digit()) && b"WRDLU".contains(&before);
            before == b',' || word.starts_with(',') || is_number
        };
        match fields[first..].last_mut().filter(continues) {
            Some(last) => last.end = start + word.len(),
            None => fields.push(start..start + word.len()),
        }
    }
}

/// A field in canonical spelling: no quotes, upper case, no spaces beside commas or letters.
pub(super) fn spell(field: &str, spelling: &mut Vec<u8>) {
    spelling.clear();
    let unquoted = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"')).unwrap_or(field);
    for word in unquoted.split_ascii_whitespace() {
        let is_number = word.starts_with(|c: char| c.is_ascii_digit());
        let joins = |last: &u8| {
            *last == b',' || word.starts_with(',') || (is_number && last.is_ascii_alphabetic())
        };
        if !spelling.last().is_none_or(joins) {
            spelling.push(b' ');
        }
        spelling.extend(word.bytes().map(|byte| byte.to_ascii_uppercase()));
    }
}

fn is_cell(word: &str) -> bool {
    word.len() <= 16 && Cell::parse(word.to_ascii_uppercase().as_bytes()).is_ok()
}

pub(super) fn has_cell(line: &str) -> bool {
    words(line).any(is_cell)
}

pub(crate) fn is_mostly_cells(line: &str) -> bool {
    let (cells, all) = words(line)
        .take(64)
        .fold((0, 0), |(cells, all), word| (cells + usize::from(is_cell(word)), all + 1));
    cells > 0 && cells * 2 >= all
}

/// A word of some language, which cells that were run together could not spell.
fn is_prose(word: &str) -> bool {
    let letters = || word.chars().filter(|c| c.is_alphabetic());
    let is_foreign = |c: char| !"STNDEWXRLU".contains(c.to_ascii_uppercase());
    let is_mixed_case =
        word.chars().any(char::is_lowercase) && word.chars().any(char::is_uppercase);
    letters().count() >= 3 && (letters().any(is_foreign) || is_mixed_case)
        || letters().any(|c| c > '\u{2FF}')
}

/// Whether a line above the table is surely no row of it, however damaged.
///
/// `fields` is how many fields the line has, and `width` how many the table has.
pub(super) fn is_title(line: &str, fields: usize, width: usize) -> bool {
    let is_rule = line.len() > 2 && line.bytes().all(|byte| b"-=_*#~".contains(&byte));
    let has_cells = has_cell(line);
    let is_row_shaped = fields == width || (fields > 1 && has_cells && fields.abs_diff(width) == 1);
    let is_sentence = words(line).any(is_prose) && !is_mostly_cells(line);
    is_rule || is_sentence && !is_row_shaped
}
