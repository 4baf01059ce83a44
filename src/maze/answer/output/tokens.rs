//! Cuts one line of an output into cells, words and numbers.

use std::fmt;

use super::spelling::{bare, bracketed, named};
use super::words::{Cue, is_in};
use crate::maze::{Length, Spot};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Token<'a> {
    /// A cell, and how many times in a row it is written.
    Cell(Spot, u32),
    Word(&'a str),
    Number(Stated),
    /// `:` or `=`.
    Colon,
    /// What ends a clause, such as a comma.
    Break,
    Open,
    Close,
}

impl<'a> Token<'a> {
    pub(crate) fn word(&self) -> Option<&'a str> {
        if let Self::Word(word) = self { Some(word) } else { None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Stated {
    /// With the number of digits after its point.
    Finite(Length, u8),
    /// Infinite, a little below zero, or a largest integer: a way to say "no path".
    Endless,
    /// Hugely negative, as after adding to a largest integer.
    Overflowed(f64),
}

impl Stated {
    fn parse(number: &str) -> Self {
        let parsed = number.parse().or_else(|_| number.replace(',', "").parse());
        match parsed.unwrap_or(f64::INFINITY) {
            value @ ..-1e9 => Self::Overflowed(value),
            value if !(0.0..9e18).contains(&value) || value == f64::from(i32::MAX) => Self::Endless,
            value => Self::Finite(value.into(), decimals(number)),
        }
    }

    pub(crate) fn length(self) -> Option<Length> {
        if let Self::Finite(length, _) = self { Some(length) } else { None }
    }

    /// Whether it is this length, to the digits that it shows.
    pub(crate) fn is(self, length: Length) -> bool {
        matches!(self, Self::Finite(stated, digits) if length.rounds_to(stated, digits))
    }
}

fn decimals(number: &str) -> u8 {
    let (mantissa, exponent) = number.split_once(['e', 'E']).unwrap_or((number, "0"));
    let written = mantissa.split_once('.').map_or(0, |(_, digits)| digits.len());
    written.saturating_sub(exponent.parse().unwrap_or(0)).min(20) as u8
}

impl fmt::Display for Stated {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Finite(length, _) => length.value().fmt(out),
            Self::Overflowed(length) => length.fmt(out),
            Self::Endless => out.write_str("no finite length"),
        }
    }
}

/// Infinity: the sign, and what it becomes when a console takes UTF-8 for code page 437 or 1252.
const INFINITIES: [&str; 3] = ["∞", "Γê₧", "âˆž"];
/// The arrow `→`, garbled in the same two ways.
const ARROWS: [&str; 2] = ["ΓåÆ", "â†’"];

/// Adds the tokens of `line` to `tokens`. A cell that is repeated at once is counted, not added
/// again.
pub(super) fn cut<'a>(line: &'a str, tokens: &mut Vec<Token<'a>>) {
    let first = tokens.len();
    let mut at = 0;
    while let Some(next) = line[at..].chars().next() {
        let (token, size) = token(&line[..at], &line[at..], next, &tokens[first..]);
        at += size;
        match (token, &mut tokens[first..]) {
            (Some(Token::Cell(spot, _)), [.., Token::Cell(last, times)]) if spot == *last => {
                *times = times.saturating_add(1)
            }
            (Some(Token::Break), [.., Token::Cell(..)]) | (None, _) => {}
            (Some(token), _) => tokens.push(token),
        }
    }
}

/// The token that `rest` opens with, if any, and how many bytes to pass.
fn token<'a>(
    before: &str,
    rest: &'a str,
    first: char,
    earlier: &[Token<'_>],
) -> (Option<Token<'a>>, usize) {
    let opening = |set: &[&str]| {
        set.iter().find(|text| !first.is_ascii() && rest.starts_with(**text)).map(|text| text.len())
    };
    if let Some(size) = opening(&INFINITIES) {
        return (Some(Token::Number(Stated::Endless)), size);
    } else if let Some(size) = opening(&ARROWS) {
        return (None, size);
    }
    let cell = |(spot, size)| (Some(Token::Cell(spot, 1)), size);
    let is_signed = || {
        rest[1..].starts_with(|c: char| c.is_ascii_digit())
            && !before.ends_with(|c: char| c.is_alphanumeric() || c == '-')
    };
    match first {
        '(' | '[' | '{' | '<' => {
            bracketed(rest).map_or(((first == '(').then_some(Token::Open), 1), cell)
        }
        ')' => (Some(Token::Close), 1),
        ':' | '=' if !rest.starts_with("=>") => (Some(Token::Colon), 1),
        ',' | ';' | '|' | '│' | '!' => (Some(Token::Break), first.len_utf8()),
        '.' if !rest[1..].starts_with(char::is_alphanumeric) => (Some(Token::Break), 1),
        '-' if !is_signed() => (None, 1),
        '-' | '0'..='9' => bare(before, rest)
            .filter(|(_, size)| !is_quantity(earlier, rest.split_at(*size)))
            .map_or_else(|| number(rest), cell),
        _ if first.is_alphabetic() => named(rest).map_or_else(|| word(before, rest), cell),
        _ => (None, first.len_utf8()),
    }
}

/// Whether what looks like a bare cell is a number, as in "Length: 1,024" and "after 7, 12 ms".
fn is_quantity(earlier: &[Token<'_>], (pair, after): (&str, &str)) -> bool {
    let has_thousands =
        pair.len() > 4 && pair.as_bytes()[pair.len() - 4] == b',' && !pair.contains(' ');
    let says =
        |word: &str| Cue::of(word) > Cue::None || has_thousands && Cue::of(word) == Cue::Aside;
    let near = after.as_bytes().iter().take(12).position(u8::is_ascii_alphanumeric);
    let next = near.map_or("", |at| &after[at..]);
    let next_word = next.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default();
    let is_a_label = |token: &&Token<'_>| matches!(token, Token::Word(_) | Token::Colon);
    let mut labels = earlier.iter().rev().take(3).take_while(is_a_label).filter_map(Token::word);
    let starts_a_path = next.starts_with(|c: char| c.is_ascii_digit());
    let is_a_unit = after.trim_start().starts_with(next_word) && !next_word.is_empty();
    !starts_a_path && labels.any(says)
        || is_a_unit && (says(next_word) || is_in("ms ns cells nodes", next_word))
}

/// A word ends where `camelCase` begins the next, or a number follows Chinese.
fn word<'a>(before: &str, rest: &'a str) -> (Option<Token<'a>>, usize) {
    let mut pairs = rest.char_indices().skip(1).zip(rest.chars());
    let end = pairs.find(|((_, c), last)| {
        let follows_a_sign = c.is_ascii_digit() && *last >= '⺀';
        !c.is_alphanumeric() || c.is_uppercase() && last.is_lowercase() || follows_a_sign
    });
    let word = &rest[..end.map_or(rest.len(), |((at, _), _)| at)];
    let is_code = is_in("length len", word)
        && (before.ends_with('.') && !before.ends_with("..") || rest.starts_with("len("));
    let token = match word {
        _ if is_in("inf infinity infinite", word) => Token::Number(Stated::Endless),
        // `grid[0].length` and `len(grid)` are debug lines.
        _ if is_code => Token::Word("debug"),
        _ => Token::Word(word),
    };
    (Some(token), word.len())
}

/// A number, with thousands commas, a fraction and an exponent if it has them. `6x5` is a word.
fn number(rest: &str) -> (Option<Token<'_>>, usize) {
    let digits_at = |at: usize| {
        rest.as_bytes()
            .get(at..)
            .unwrap_or_default()
            .iter()
            .take_while(|byte| byte.is_ascii_digit())
            .count()
    };
    let mut end = usize::from(rest.starts_with('-'));
    end += digits_at(end);
    while rest[end..].starts_with(',') && digits_at(end + 1) == 3 {
        end += 4;
    }
    for marks in [&["."][..], &["e+", "E+", "e", "E"]] {
        let mark = marks
            .iter()
            .find(|mark| rest[end..].starts_with(**mark) && digits_at(end + mark.len()) > 0);
        end += mark.map_or(0, |mark| mark.len() + digits_at(end + mark.len()));
    }
    if rest[end..].starts_with(['x', 'X']) && digits_at(end + 1) > 0 {
        end += 1 + digits_at(end + 1);
        return (Some(Token::Word(&rest[..end])), end);
    }
    (Some(Token::Number(Stated::parse(&rest[..end]))), end)
}
