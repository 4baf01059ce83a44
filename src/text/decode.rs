//! From bytes to text: encodings, line ends, and characters that only look like plain ones.

use std::borrow::Cow;

use encoding_rs::{Encoding, UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::{Fallible, Problem};

const SAVE_SHEET: &str = "in Excel or LibreOffice, choose Save As and \"Text (Tab delimited)\"";
const SAVE_TEXT: &str = "save it as plain text";

/// Opening bytes, what they announce, and how to get text instead.
const SIGNATURES: &[(&[u8], &str, &str)] = &[
    (b"PK\x03\x04", "an Excel workbook, a Word document or a zip archive", SAVE_SHEET),
    (b"\xD0\xCF\x11\xE0", "an old Excel workbook or Word document", SAVE_SHEET),
    (b"%PDF-", "a PDF", "paste its text into a plain text editor and save that"),
    (b"{\\rtf", "rich text (RTF)", "in TextEdit choose Format > Make Plain Text, or save it as plain text"),
    (b"\x89PNG", "a picture", SAVE_TEXT),
    (b"\xFF\xD8\xFF", "a picture", SAVE_TEXT),
    (b"\x1F\x8B", "a gzip archive", "unpack it first"),
    (b"\xFF\xFE\0\0", "UTF-32 text", "save it as UTF-8"),
    (b"\0\0\xFE\xFF", "UTF-32 text", "save it as UTF-8"),
];

/// Decodes UTF-8, UTF-16 or Windows-1252, and refuses what is not text.
pub(crate) fn decode(bytes: &[u8]) -> Fallible<Cow<'_, str>> {
    if let Some((_, kind, remedy)) = SIGNATURES.iter().find(|(magic, ..)| bytes.starts_with(magic)) {
        return Err(Problem::new(format!("this is {kind}, not plain text"), *remedy));
    }
    let text = decode_lossy(bytes);
    let head = &text.as_bytes()[..text.len().min(4096)];
    let controls = head.iter().filter(|byte| matches!(byte, 0..=6 | 14..=25 | 28..=31)).count();
    if controls > 2 && controls * 16 > head.len() {
        return Err(Problem::new("this is a binary file, not plain text", SAVE_TEXT));
    }
    Ok(text)
}

/// Decodes anything. Bytes that are not UTF-8 are taken as Windows-1252, one by one.
pub(crate) fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    if let Some(encoding) = utf16_kind(bytes) {
        return encoding.decode_with_bom_removal(bytes).0;
    }
    let bytes = bytes.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(bytes);
    if let Ok(text) = std::str::from_utf8(bytes) {
        return Cow::Borrowed(text);
    }
    let mut text = String::with_capacity(bytes.len());
    for chunk in bytes.utf8_chunks() {
        text.push_str(chunk.valid());
        text.push_str(&WINDOWS_1252.decode_without_bom_handling(chunk.invalid()).0);
    }
    Cow::Owned(text)
}

/// UTF-16 is known by its mark, or by a zero in most high bytes.
fn utf16_kind(bytes: &[u8]) -> Option<&'static Encoding> {
    let head = &bytes[..bytes.len().min(512)];
    let is_high_byte = |side: usize| {
        let ascii = head.chunks_exact(2).filter(|pair| pair[side] == 0 && pair[1 - side] != 0);
        ascii.count() * 3 > head.len()
    };
    match bytes {
        [0xFF, 0xFE, ..] => Some(UTF_16LE),
        [0xFE, 0xFF, ..] => Some(UTF_16BE),
        _ if is_high_byte(1) => Some(UTF_16LE),
        _ if is_high_byte(0) => Some(UTF_16BE),
        _ => None,
    }
}

/// Turns CRLF, CR and CRCRLF into LF, and drops a final Ctrl-Z.
pub(crate) fn unix_line_ends(text: &str) -> Cow<'_, str> {
    let text =
        text.trim_end_matches(['\r', '\n']).strip_suffix('\x1A').map_or(text, |rest| rest.trim_end_matches('\x1A'));
    if !text.contains('\r') {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        let body = line.strip_suffix('\n').map(|body| body.trim_end_matches('\r'));
        plain.extend(body.unwrap_or(line).chars().map(|c| if c == '\r' { '\n' } else { c }));
        plain.extend(body.map(|_| '\n'));
    }
    Cow::Owned(plain)
}

/// Plain line ends, spaces, dashes and quotes, with no colour codes or invisible characters.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let text = unix_line_ends(text);
    if text.bytes().all(|byte| matches!(byte, b'\t' | b'\n' | b' '..=b'~')) {
        return text;
    }
    let mut plain = String::with_capacity(text.len());
    let mut chars = text.chars().peekable();
    while let Some(c) = chars.next() {
        match c {
            '\x1B' => skip_escape(&mut chars),
            _ => plain.extend(plain_form(c)),
        }
    }
    Cow::Owned(plain)
}

fn plain_form(c: char) -> Option<char> {
    match c {
        '\0' | '\x07' | '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
        '\x0B' | '\x0C' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{201C}'..='\u{201E}' => Some('"'),
        _ if !c.is_ascii() && c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}

/// Passes over the rest of a terminal escape. None reaches past the end of its line.
fn skip_escape(chars: &mut std::iter::Peekable<std::str::Chars<'_>>) {
    let is_last: fn(char) -> bool = match chars.next_if(|c| *c != '\n') {
        Some('[') => |c| !matches!(c, ' '..='?'),
        Some(']') => |c| matches!(c, '\x07' | '\\'),
        Some('(' | ')') => |_| true,
        _ => return,
    };
    while chars.next_if(|c| *c != '\n').is_some_and(|c| !is_last(c)) {}
}
