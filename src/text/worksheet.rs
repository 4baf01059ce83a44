//! A CSV file as a spreadsheet or a course system saves it. Cells can be set and rows added, with
//! every other byte left as it was.

use std::collections::BTreeMap;
use std::ops::Range;

use encoding_rs::{Encoding, UTF_8, UTF_16LE};
use unicode_normalization::UnicodeNormalization;

use super::{Fallible, Problem, safe};

const BYTE_ORDER_MARK: &str = "\u{FEFF}";

pub(crate) struct Worksheet {
    text: String,
    encoding: &'static Encoding,
    delimiter: u8,
    /// The first is the heading. A title above it is left in the text.
    rows: Vec<Row>,
    /// What has been set, by row and column.
    changes: BTreeMap<(usize, usize), String>,
    added: Vec<Vec<String>>,
}

struct Row {
    /// As a spreadsheet counts, with the empty rows.
    number: usize,
    /// The bytes of each field, quotes included.
    fields: Vec<Range<usize>>,
}

/// One line of CSV, without its end.
pub(crate) fn csv_row<T: AsRef<[u8]>>(cells: impl IntoIterator<Item = T>, delimiter: u8) -> String {
    // Many spreadsheets split at a semicolon too. The writer quotes what it takes for a comment.
    let mut writer =
        csv::WriterBuilder::new().delimiter(delimiter).comment(Some(b';')).from_writer(Vec::new());
    // Writing to memory cannot fail.
    let _ = writer.write_record(cells);
    let line = writer.into_inner().unwrap_or_default();
    String::from_utf8_lossy(line.strip_suffix(b"\n").unwrap_or(&line)).into_owned()
}

/// A cell as a plain keyboard would have typed it, for a number, an id or a heading.
pub(crate) fn plain_cell(cell: &str) -> String {
    super::tidy(cell).trim().nfkc().collect()
}

/// A heading as we spell it, so that "Late days" is `late_days`.
fn heading_key(heading: &str) -> String {
    let heading = plain_cell(heading).to_lowercase().replace(['-', '_'], " ");
    heading.split_whitespace().collect::<Vec<_>>().join("_")
}

fn unquoted(field: &str) -> String {
    let field = field.trim();
    let quoted = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    quoted.map_or(field.to_owned(), |inner| inner.trim().replace("\"\"", "\""))
}

impl Worksheet {
    /// The heading is the first row that has one of `headings`, or else the first of all.
    pub(crate) fn read(bytes: &[u8], headings: &[&str]) -> Fallible<Self> {
        let mut text = super::decode(bytes)?.into_owned();
        let mut start = if text.starts_with("sep=") { text.find('\n').unwrap_or(0) } else { 0 };
        let marked = Encoding::for_bom(bytes).map(|(encoding, _)| encoding);
        if marked.is_some() {
            text.insert_str(0, BYTE_ORDER_MARK);
            start += BYTE_ORDER_MARK.len();
        }
        let keys: Vec<String> = headings.iter().map(|heading| heading_key(heading)).collect();
        let is_heading = |row: &Row| {
            let mut cells = row.fields.iter().map(|field| unquoted(&text[field.clone()]));
            cells.any(|cell| keys.contains(&heading_key(&cell)))
        };
        let readings = [b'|', b'\t', b';', b','].map(|delimiter| {
            let mut rows = split(text.as_bytes(), start, delimiter);
            let heading = rows.iter().position(is_heading);
            rows.drain(..heading.unwrap_or(0));
            ((heading.is_some(), rows.first().map_or(0, |row| row.fields.len())), delimiter, rows)
        });
        let Some(((_, 2..), delimiter, rows)) = readings.into_iter().max_by_key(|(fit, ..)| *fit)
        else {
            let remedy = "name a CSV file whose first row has the headings";
            return Err(Problem::new("this is not a worksheet with several columns", remedy));
        };
        let encoding = marked.unwrap_or_else(|| super::encoding_of(bytes));
        let changes = BTreeMap::new();
        Self { text, encoding, delimiter, rows, changes, added: Vec::new() }.checked()
    }

    /// Refuses a quotation mark that is left open, since its row swallows those below it.
    fn checked(self) -> Fallible<Self> {
        let is_open = |field: &Range<usize>| {
            let field = self.text[field.clone()].trim();
            let inner = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
            field.contains(['\n', '\r'])
                && inner.is_none_or(|inner| inner.replace("\"\"", "").contains('"'))
        };
        if let Some(Row { number, .. }) =
            self.rows.iter().find(|row| row.fields.iter().any(is_open))
        {
            return Err(Problem::new(
                format!("row {number} opens a quotation mark that takes in the rows below it"),
                "close it, and double any quotation mark inside the cell",
            ));
        }
        Ok(self)
    }

    /// The rows below the heading.
    pub(crate) fn body(&self) -> Range<usize> {
        1..self.rows.len()
    }

    pub(crate) fn width(&self) -> usize {
        self.rows[0].fields.len()
    }

    /// As it was read.
    pub(crate) fn cell(&self, row: usize, column: usize) -> String {
        let field = self.rows.get(row).and_then(|row| row.fields.get(column));
        field.map(|field| unquoted(&self.text[field.clone()])).unwrap_or_default()
    }

    /// The cell in the first column that has one of these headings. Empty if there is none.
    pub(crate) fn under(&self, row: usize, headings: &[&str]) -> String {
        self.column(headings).map(|column| self.cell(row, column)).unwrap_or_default()
    }

    /// What a person typed there, without the apostrophe that keeps it from being a formula.
    pub(crate) fn typed(&self, row: usize, headings: &[&str]) -> String {
        let text = self.under(row, headings);
        let bare = text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@']));
        safe::block(&super::unix_line_ends(bare.unwrap_or(&text)))
    }

    pub(crate) fn is_headed(&self, column: usize, headings: &[&str]) -> bool {
        let key = heading_key(&self.cell(0, column));
        headings.iter().any(|heading| heading_key(heading) == key)
    }

    pub(crate) fn column(&self, headings: &[&str]) -> Option<usize> {
        (0..self.width()).find(|column| self.is_headed(*column, headings))
    }

    /// Refuses a sheet in which it is not clear which column is meant.
    pub(crate) fn check_single(&self, headings: &[&str]) -> Fallible<()> {
        if (0..self.width()).filter(|column| self.is_headed(*column, headings)).count() > 1 {
            let cause = format!("two columns are headed `{}`", headings[0]);
            return Err(Problem::new(cause, "join them, or rename one"));
        }
        Ok(())
    }

    /// The row's number in a spreadsheet.
    pub(crate) fn number(&self, row: usize) -> usize {
        self.rows[row].number
    }

    /// Whether it has text to the right of the last heading.
    pub(crate) fn overflows(&self, row: usize) -> bool {
        (self.width()..self.rows[row].fields.len()).any(|column| !self.cell(row, column).is_empty())
    }

    /// A row that is cut short is filled up.
    pub(crate) fn set(&mut self, row: usize, column: usize, value: String) {
        self.changes.insert((row, column), value);
    }

    pub(crate) fn add_row(&mut self, cells: Vec<String>) {
        self.added.push(cells);
    }

    /// The file as it now stands, in its encoding. UTF-16, or one that lacks a letter, gives UTF-8.
    pub(crate) fn to_bytes(&self) -> Vec<u8> {
        let text = self.changed_text();
        let (bytes, _, lacks_a_letter) = self.encoding.encode(&text);
        // Without the mark, Excel garbles the first accent that an ASCII file gets.
        if lacks_a_letter || self.encoding == UTF_8 && self.text.is_ascii() && !text.is_ascii() {
            return [BYTE_ORDER_MARK, &text].concat().into_bytes();
        }
        bytes.into_owned()
    }

    /// The same for a reader that expects its UTF-16 back.
    pub(crate) fn to_bytes_with_utf_16_kept(&self) -> Vec<u8> {
        if self.encoding != UTF_16LE {
            return self.to_bytes();
        }
        self.changed_text().encode_utf16().flat_map(u16::to_le_bytes).collect()
    }

    fn changed_text(&self) -> String {
        let mut text = String::new();
        let mut copied = 0;
        // The last cell that was written.
        let mut last = (0, 0);
        for (&(row, column), value) in &self.changes {
            let fields = &self.rows[row].fields;
            let end = fields.last().map_or(0, |field| field.end);
            let field = fields.get(column).cloned().unwrap_or(end..end);
            text += &self.text[copied..field.start];
            let reached = (fields.len() - 1).max(if last.0 == row { last.1 } else { 0 });
            text.extend((reached..column).map(|_| char::from(self.delimiter)));
            if !value.is_empty() {
                text += &csv_row([value], self.delimiter);
            }
            copied = field.end;
            last = (row, column);
        }
        text += &self.text[copied..];
        let line_end = if self.text.contains("\r\n") { "\r\n" } else { "\n" };
        for row in &self.added {
            if !text.ends_with(['\n', '\r']) {
                text += line_end;
            }
            text += &(csv_row(row, self.delimiter) + line_end);
        }
        text
    }
}

/// The rows that are not empty. The csv crate does not tell where a field stands.
fn split(bytes: &[u8], mut start: usize, delimiter: u8) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut fields = Vec::new();
    let mut is_quoted = false;
    let mut number = 0;
    for (at, byte) in bytes.iter().chain(b"\n").enumerate().skip(start) {
        let ends_row = matches!(byte, b'\r' | b'\n') && (!is_quoted || at == bytes.len());
        // A quotation mark counts only in a field that opens with one.
        is_quoted ^= *byte == b'"' && bytes[start..].trim_ascii_start().starts_with(b"\"");
        if ends_row || *byte == delimiter && !is_quoted {
            fields.push(std::mem::replace(&mut start, at + 1)..at);
        }
        if ends_row {
            let fields = std::mem::take(&mut fields);
            number += usize::from(!(*byte == b'\n' && bytes[..at].ends_with(b"\r")));
            // DOS ends a file with Ctrl-Z.
            let has_text = |field: &Range<usize>| {
                !matches!(bytes[field.clone()].trim_ascii(), b"" | b"\"\"" | b"\x1A")
            };
            if fields.iter().any(has_text) {
                rows.push(Row { number, fields });
            }
        }
    }
    rows
}
