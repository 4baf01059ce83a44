//! Keeps a student's text from becoming a terminal escape, a path or a flood.

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Controls, direction overrides, and the two characters that XML forbids outright.
fn is_unsafe(c: char) -> bool {
    c.is_control()
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// The text with its line ends and tabs, and every other control replaced.
pub(crate) fn block(text: &str) -> String {
    let keep = |c: char| if is_unsafe(c) && c != '\n' && c != '\t' { '\u{FFFD}' } else { c };
    text.chars().map(keep).collect()
}

/// The text on one line.
pub(crate) fn line(text: &str) -> String {
    block(text).replace(['\n', '\t'], " ")
}

/// The last character boundary at or before byte `at`.
pub(crate) fn boundary(text: &str, at: usize) -> usize {
    (0..=at.min(text.len())).rev().find(|at| text.is_char_boundary(*at)).unwrap_or(0)
}

/// Cuts the text to about `most` bytes. It keeps the opening and the end, where prompts and answers
/// stand.
pub(crate) fn clipped(text: &str, most: usize) -> String {
    if text.len() <= most + 40 {
        return block(text);
    }
    let head = boundary(text, most / 2);
    let tail = boundary(text, text.len() - most / 2);
    format!("{}\n[... cut ...]\n{}", block(&text[..head]), block(&text[tail..]))
}

/// One line of at most `columns` terminal columns.
pub(crate) fn shortened(text: &str, columns: usize) -> String {
    let text = line(&text[..boundary(text, columns * 8 + 8)]);
    if text.width() <= columns {
        return text;
    }
    let mut short = String::new();
    let mut used = 0;
    for c in text.chars() {
        used += c.width().unwrap_or(0);
        if used >= columns {
            break;
        }
        short.push(c);
    }
    short + "…"
}

/// A name that is one ordinary file name on every system.
pub(crate) fn file_stem(name: &str) -> String {
    let keep = |c: char| if c.is_alphanumeric() || c == '-' { c } else { '_' };
    let stem: String = name.chars().map(keep).collect();
    let stem = stem[..boundary(&stem, 100)].trim_matches(['_', '-']);
    if stem.is_empty() { "entrant".to_owned() } else { stem.to_owned() }
}

/// Quotes the text as one word for a POSIX shell.
pub(crate) fn shell_word(text: &str) -> String {
    let quote = |text: &str| {
        shlex::Quoter::new().allow_nul(true).quote(text).unwrap_or_default().into_owned()
    };
    // shlex would also quote `=` and `,`, which are harmless in an argument and common in options.
    let probe = text.replace(['=', ','], "_");
    if quote(&probe) == probe { text.to_owned() } else { quote(text) }
}
