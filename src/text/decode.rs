//! From bytes to text: encodings, line ends, and characters that only look like plain ones.

use std::borrow::Cow;

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;

use super::{Fallible, Problem};

const SAVE_SHEET: &str = "in Excel or LibreOffice, choose Save As and \"Text (Tab delimited)\"";
const SAVE_TEXT: &str = "save it as plain text";

/// The likeliest encoding. A byte-order mark overrules it when the bytes are decoded.
pub(crate) fn encoding_of(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(None, Utf8Detection::Allow)
}

/// Decodes any bytes, whether or not they were meant as text.
pub(crate) fn decode_lossy(bytes: &[u8]) -> Cow<'_, str> {
    encoding_of(bytes).decode(bytes).0
}

/// Decodes a text file, and refuses any other kind of file.
pub(crate) fn decode(bytes: &[u8]) -> Fallible<Cow<'_, str>> {
    let text = decode_lossy(bytes);
    // Only the opening bytes count, because a text may well mention a signature further on.
    let signature = &bytes[..bytes.len().min(8)];
    let (kind, remedy) = match infer::get(signature).map(|kind| kind.extension()) {
        Some("zip") => ("an Excel workbook, a Word document or a zip archive", SAVE_SHEET),
        // Old Office files have the same signature as Windows installers.
        Some("msi" | "doc") => ("an old Excel workbook or Word document", SAVE_SHEET),
        Some("pdf") => ("a PDF", "paste its text into a plain text editor and save that"),
        Some("rtf") => (
            "rich text (RTF)",
            "in TextEdit choose Format > Make Plain Text, or save it as plain text",
        ),
        Some("png" | "jpg") => ("a picture", SAVE_TEXT),
        Some("gz") => ("a gzip archive", "unpack it first"),
        _ if matches!(bytes, [0xFF, 0xFE, 0, 0, ..] | [0, 0, 0xFE, 0xFF, ..]) => {
            ("UTF-32 text", "save it as UTF-8")
        }
        _ if is_binary(&text) => ("a binary file", SAVE_TEXT),
        _ => return Ok(text),
    };
    Err(Problem::new(format!("this is {kind}, not plain text"), remedy))
}

/// Whether the opening is full of control characters. A lone NUL does not count, because [`tidy`]
/// drops it.
fn is_binary(text: &str) -> bool {
    let head = &text.as_bytes()[..text.len().min(4096)];
    let controls = (0..head.len())
        .filter(|at| matches!(head[*at..], [0, 0, ..] | [1..=6 | 14..=25 | 28..=31, ..]));
    controls.count() > (head.len() / 16).max(2)
}

/// Turns CRLF, CR and CRCRLF into LF, and drops a final Ctrl-Z.
pub(crate) fn unix_line_ends(text: &str) -> Cow<'_, str> {
    let text = text
        .trim_end_matches(['\r', '\n'])
        .strip_suffix('\x1A')
        .map_or(text, |rest| rest.trim_end_matches('\x1A'));
    if !text.contains('\r') {
        return Cow::Borrowed(text);
    }
    let mut plain = String::with_capacity(text.len());
    for line in text.split_inclusive('\n') {
        match line.strip_suffix('\n') {
            Some(body) => plain.extend([body.trim_end_matches('\r'), "\n"]),
            None => plain.push_str(line),
        }
    }
    Cow::Owned(plain.replace('\r', "\n"))
}

/// Makes line ends, spaces, dashes and quotes plain, and removes colour codes and invisible
/// characters.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let unix = unix_line_ends(text);
    // A loop that cannot stop early takes many bytes at a time.
    let is_plain = |byte: &u8| matches!(byte, b'\t' | b'\n' | b' '..=b'~');
    if unix.as_bytes().iter().fold(true, |all, byte| all & is_plain(byte)) {
        return unix;
    }
    // NULs go first, because one may stand between a CR and its LF.
    let plain: String =
        unix_line_ends(&text.replace('\0', "")).chars().filter_map(plain_form).collect();
    Cow::Owned(plain.split('\n').map(without_escapes).collect::<Vec<_>>().join("\n"))
}

/// Takes one line at a time, so that an unfinished terminal escape cannot swallow the lines after
/// it.
fn without_escapes(line: &str) -> Cow<'_, str> {
    if line.contains(['\x1B', '\x07']) {
        anstream::adapter::strip_str(line).to_string().into()
    } else {
        line.into()
    }
}

fn plain_form(c: char) -> Option<char> {
    match c {
        '\u{AD}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}' => None,
        '\x0B' | '\x0C' | '\u{85}' | '\u{2028}' | '\u{2029}' => Some('\n'),
        '\u{2010}'..='\u{2015}' | '\u{2212}' => Some('-'),
        '\u{201C}'..='\u{201E}' => Some('"'),
        _ if !c.is_ascii() && c.is_whitespace() => Some(' '),
        _ => Some(c),
    }
}
