//! A downloaded CSV file whose cells can be replaced with every other byte left as it was.

use std::ops::Range;

use crate::text::{self, Fallible, Problem};

pub(super) struct Worksheet {
    bytes: Vec<u8>,
    delimiter: u8,
    /// The bytes of each field, quotes included. The first row is the heading.
    rows: Vec<Vec<Range<usize>>>,
}

impl Worksheet {
    /// UTF-16 is turned into UTF-8. Any other encoding stays as it is.
    pub(super) fn read(bytes: &[u8]) -> Fallible<Self> {
        let decoded = text::decode(bytes)?;
        let bytes = if bytes.contains(&0) { format!("\u{FEFF}{decoded}").into_bytes() } else { bytes.to_vec() };
        let mut start = if bytes.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 };
        if bytes[start..].starts_with(b"sep=") {
            start += bytes[start..].iter().position(|byte| *byte == b'\n').map_or(0, |end| end + 1);
        }
        let width = |delimiter: &u8| split(&bytes, start, *delimiter).first().map_or(0, Vec::len);
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(width).unwrap_or(b',');
        let rows = split(&bytes, start, delimiter);
        if rows.first().is_none_or(|heading| heading.len() < 2) {
            return Err(Problem::new(
                "this is not a worksheet with several columns",
                "name the CSV file that you downloaded",
            ));
        }
        Ok(Self { bytes, delimiter, rows })
    }

    /// The rows below the heading.
    pub(super) fn body(&self) -> Range<usize> {
        1..self.rows.len()
    }

    pub(super) fn width(&self) -> usize {
        self.rows[0].len()
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> String {
        let raw =
            self.rows.get(row).and_then(|row| row.get(column)).map_or(&[][..], |field| &self.bytes[field.clone()]);
        let text = text::decode_lossy(raw);
        text.trim()
            .strip_prefix('"')
            .and_then(|rest| rest.strip_suffix('"'))
            .map_or(text.to_string(), |inner| inner.replace("\"\"", "\""))
            .trim()
            .to_owned()
    }

    pub(super) fn column(&self, names: &[&str]) -> Option<usize> {
        (0..self.width())
            .find(|column| names.iter().any(|name| name.to_lowercase() == self.cell(0, *column).to_lowercase()))
    }

    pub(super) fn has_cell(&self, row: usize, column: usize) -> bool {
        column < self.rows[row].len()
    }

    /// The file with new values, in order of row, in one column.
    pub(super) fn with(&self, column: usize, values: &[(usize, String)]) -> Vec<u8> {
        let (mut out, mut copied) = (Vec::new(), 0);
        for (field, value) in values.iter().filter_map(|(row, value)| Some((self.rows[*row].get(column)?, value))) {
            let quote = if value.as_bytes().contains(&self.delimiter) { "\"" } else { "" };
            out.extend(&self.bytes[copied..field.start]);
            out.extend(format!("{quote}{value}{quote}").bytes());
            copied = field.end;
        }
        [&out, &self.bytes[copied..]].concat()
    }
}

/// The csv crate does not tell where in the file a field stands.
fn split(bytes: &[u8], mut start: usize, delimiter: u8) -> Vec<Vec<Range<usize>>> {
    let (mut rows, mut row, mut quoted) = (Vec::new(), Vec::new(), false);
    for (at, byte) in bytes.iter().chain(b"\n").enumerate().skip(start) {
        let ends_row = matches!(byte, b'\r' | b'\n') && (!quoted || at == bytes.len());
        quoted ^= *byte == b'"' && bytes[start] == b'"';
        if ends_row || *byte == delimiter && !quoted {
            row.push(std::mem::replace(&mut start, at + 1)..at);
        }
        if ends_row {
            rows.extend(Some(std::mem::take(&mut row)).filter(|row| row.iter().any(|field| !field.is_empty())));
        }
    }
    rows
}
