//! A downloaded CSV file whose cells can be replaced with every other byte left as it was.

use std::ops::Range;

use crate::text;
use crate::text::{Fallible, Problem};

pub(super) struct Worksheet {
    text: String,
    encoding: &'static encoding_rs::Encoding,
    delimiter: u8,
    /// The bytes of each field, quotes included. The first row is the heading.
    rows: Vec<Vec<Range<usize>>>,
}

impl Worksheet {
    pub(super) fn read(bytes: &[u8]) -> Fallible<Self> {
        // This refuses a workbook or any other file that is not text.
        text::decode(bytes)?;
        let (decoded, encoding) = text::decode_with_encoding(bytes);
        let mark = if encoding_rs::Encoding::for_bom(bytes).is_some() { "\u{FEFF}" } else { "" };
        let hint = if decoded.starts_with("sep=") { decoded.find('\n').map_or(0, |end| end + 1) } else { 0 };
        let (text, start) = (format!("{mark}{decoded}"), mark.len() + hint);
        let width = |delimiter: &u8| split(text.as_bytes(), start, *delimiter).first().map_or(0, Vec::len);
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(width).unwrap_or(b',');
        let rows = split(text.as_bytes(), start, delimiter);
        if rows.first().is_none_or(|heading| heading.len() < 2) {
            let remedy = "name the CSV file that you downloaded";
            return Err(Problem::new("this is not a worksheet with several columns", remedy));
        }
        Ok(Self { text, encoding, delimiter, rows })
    }

    /// The rows below the heading.
    pub(super) fn body(&self) -> Range<usize> {
        1..self.rows.len()
    }

    pub(super) fn width(&self) -> usize {
        self.rows[0].len()
    }

    pub(super) fn cell(&self, row: usize, column: usize) -> String {
        let Some(field) = self.rows.get(row).and_then(|row| row.get(column)) else { return String::new() };
        let text = self.text[field.clone()].trim();
        let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        quoted.map_or(text.to_owned(), |inner| inner.trim().replace("\"\"", "\""))
    }

    pub(super) fn column(&self, names: &[&str]) -> Option<usize> {
        (0..self.width())
            .find(|column| names.iter().any(|name| name.to_lowercase() == self.cell(0, *column).to_lowercase()))
    }

    pub(super) fn has_cell(&self, row: usize, column: usize) -> bool {
        column < self.rows[row].len()
    }

    /// Gives every row an empty cell at `column`, unless it has one there.
    pub(super) fn pad_to(&mut self, column: usize) {
        for row in self.rows.iter_mut().skip(1).filter(|row| row.len() <= column) {
            row.resize(column + 1, 0..0);
        }
    }

    /// The file with new values, given in order of row, in one column. It keeps its encoding,
    /// except that UTF-16 becomes UTF-8.
    pub(super) fn with(&self, column: usize, values: &[(usize, String)]) -> Vec<u8> {
        self.encoding.encode(&self.text_with(column, values)).0.into_owned()
    }

    /// The same for a system that expects its UTF-16 back.
    pub(super) fn with_utf_16_kept(&self, column: usize, values: &[(usize, String)]) -> Vec<u8> {
        if self.encoding != encoding_rs::UTF_16LE {
            return self.with(column, values);
        }
        self.text_with(column, values).encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    fn text_with(&self, column: usize, values: &[(usize, String)]) -> String {
        let mut text = self.text.clone();
        for (field, value) in values.iter().rev().filter_map(|(row, value)| Some((self.rows[*row].get(column)?, value)))
        {
            let quote = if value.as_bytes().contains(&self.delimiter) { "\"" } else { "" };
            text.replace_range(field.clone(), &format!("{quote}{value}{quote}"));
        }
        text
    }
}

/// Finds the fields of each row that is not empty. The csv crate does not tell where a field stands.
fn split(bytes: &[u8], mut start: usize, delimiter: u8) -> Vec<Vec<Range<usize>>> {
    let (mut rows, mut row, mut quoted) = (Vec::new(), Vec::new(), false);
    for (at, byte) in bytes.iter().chain(b"\n").enumerate().skip(start) {
        let ends_row = matches!(byte, b'\r' | b'\n') && (!quoted || at == bytes.len());
        quoted ^= *byte == b'"' && bytes[start] == b'"';
        if ends_row || *byte == delimiter && !quoted {
            row.push(std::mem::replace(&mut start, at + 1)..at);
        }
        if ends_row {
            rows.push(std::mem::take(&mut row));
        }
    }
    rows.retain(|row| row.iter().any(|field| !field.is_empty()));
    rows
}
