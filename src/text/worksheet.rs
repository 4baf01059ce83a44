//! A CSV file as a spreadsheet or a course system saves it. Its cells can be replaced with every other byte left as it was.

use std::ops::Range;

use super::{Fallible, Problem};

/// A row, a column, and what is to stand there.
pub(crate) type Change = (usize, usize, String);

pub(crate) struct Worksheet {
    text: String,
    encoding: &'static encoding_rs::Encoding,
    delimiter: u8,
    /// The bytes of each field, quotes included. The first row is the heading.
    rows: Vec<Vec<Range<usize>>>,
    numbers: Vec<usize>,
}

impl Worksheet {
    pub(crate) fn read(bytes: &[u8]) -> Fallible<Self> {
        // This refuses a workbook or any other file that is not text.
        super::decode(bytes)?;
        let (decoded, encoding) = super::decode_with_encoding(bytes);
        let mark = if encoding_rs::Encoding::for_bom(bytes).is_some() { "\u{FEFF}" } else { "" };
        let hint = if decoded.starts_with("sep=") {
            decoded.find('\n').map_or(0, |end| end + 1)
        } else {
            0
        };
        let (text, start) = (format!("{mark}{decoded}"), mark.len() + hint);
        let width = |delimiter: &u8| {
            split(text.as_bytes(), start, *delimiter).first().map_or(0, |(_, row)| row.len())
        };
        let delimiter = [b'\t', b';', b','].into_iter().max_by_key(width).unwrap_or(b',');
        let (numbers, rows): (_, Vec<Vec<_>>) =
            split(text.as_bytes(), start, delimiter).into_iter().unzip();
        if rows.first().is_none_or(|heading| heading.len() < 2) {
            let remedy = "name a CSV file whose first row has the headings";
            return Err(Problem::new("this is not a worksheet with several columns", remedy));
        }
        Ok(Self { text, encoding, delimiter, rows, numbers })
    }

    /// The rows below the heading.
    pub(crate) fn body(&self) -> Range<usize> {
        1..self.rows.len()
    }

    pub(crate) fn width(&self) -> usize {
        self.rows[0].len()
    }

    pub(crate) fn cell(&self, row: usize, column: usize) -> String {
        let Some(field) = self.rows.get(row).and_then(|row| row.get(column)) else {
            return String::new();
        };
        let text = self.text[field.clone()].trim();
        let quoted = text.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
        quoted.map_or(text.to_owned(), |inner| inner.trim().replace("\"\"", "\""))
    }

    pub(crate) fn column(&self, names: &[&str]) -> Option<usize> {
        (0..self.width()).find(|column| {
            names.iter().any(|name| name.to_lowercase() == self.cell(0, *column).to_lowercase())
        })
    }

    /// The row's number in a spreadsheet, which counts empty rows too.
    pub(crate) fn number(&self, row: usize) -> usize {
        self.numbers[row]
    }

    /// Whether it has text to the right of the last heading.
    pub(crate) fn overflows(&self, row: usize) -> bool {
        (self.width()..self.rows[row].len()).any(|column| !self.cell(row, column).is_empty())
    }

    /// Whether a quotation mark is left open, so that the row has swallowed those below it.
    pub(crate) fn runs_on(&self, row: usize) -> bool {
        let is_closed = |field: &str| {
            let inner = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            inner.is_some_and(|inner| !inner.replace("\"\"", "").contains('"'))
        };
        let mut fields = self.rows[row].iter().map(|field| self.text[field.clone()].trim());
        fields.any(|field| field.contains(['\n', '\r']) && !is_closed(field))
    }

    pub(crate) fn has_cell(&self, row: usize, column: usize) -> bool {
        column < self.rows[row].len()
    }

    /// Gives every row an empty cell at `column`, unless it has one there.
    pub(crate) fn pad_to(&mut self, column: usize) {
        for row in self.rows.iter_mut().skip(1).filter(|row| row.len() <= column) {
            row.resize(column + 1, 0..0);
        }
    }

    /// The file with some cells changed. It keeps its encoding,
    /// except that UTF-16 becomes UTF-8.
    pub(crate) fn with(&self, changes: &[Change]) -> Vec<u8> {
        self.encoding.encode(&self.text_with(changes)).0.into_owned()
    }

    /// The same for a system that expects its UTF-16 back.
    pub(crate) fn with_utf_16_kept(&self, changes: &[Change]) -> Vec<u8> {
        if self.encoding != encoding_rs::UTF_16LE {
            return self.with(changes);
        }
        self.text_with(changes).encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    fn text_with(&self, changes: &[Change]) -> String {
        let (mut text, mut changes) = (self.text.clone(), changes.to_vec());
        changes.sort();
        for (row, column, value) in changes.into_iter().rev() {
            let Some(field) = self.rows[row].get(column) else { continue };
            let needs_quotes = value.contains([char::from(self.delimiter), '"', '\n']);
            let written =
                if needs_quotes { format!("\"{}\"", value.replace('"', "\"\"")) } else { value };
            text.replace_range(field.clone(), &written);
        }
        text
    }
}

/// The number and the fields of each row that is not empty. The csv crate does not tell where a field stands.
fn split(bytes: &[u8], mut start: usize, delimiter: u8) -> Vec<(usize, Vec<Range<usize>>)> {
    let (mut rows, mut row, mut quoted, mut number) = (Vec::new(), Vec::new(), false, 0);
    for (at, byte) in bytes.iter().chain(b"\n").enumerate().skip(start) {
        let ends_row = matches!(byte, b'\r' | b'\n') && (!quoted || at == bytes.len());
        quoted ^= *byte == b'"' && bytes[start] == b'"';
        if ends_row || *byte == delimiter && !quoted {
            row.push(std::mem::replace(&mut start, at + 1)..at);
        }
        if ends_row {
            let fields = std::mem::take(&mut row);
            number += usize::from(!(*byte == b'\n' && bytes[..at].ends_with(b"\r")));
            if fields.iter().any(|field| !field.is_empty()) {
                rows.push((number, fields));
            }
        }
    }
    rows
}
