//! Cuts one line of a hare's output into cells, words and numbers.

use std::fmt;

use crate::graph::Spot;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Token<'a> {
    Cell(Spot),
    Word(&'a str),
    Number(Stated),
    /// `:` or `=`.
    Colon,
}

/// Infinity: the sign, and what it becomes when a console takes UTF-8 for code page 437 or 1252.
const INFINITIES: [&str; 3] = ["∞", "Γê₧", "âˆž"];
/// The arrow `→`, garbled in the same two ways.
const ARROWS: [&str; 2] = ["ΓåÆ", "â†’"];

#[derive(Clone)]
pub(super) struct Lexer<'a> {
    line: &'a str,
    at: usize,
    bare_pair: Option<Spot>,
}

impl<'a> Lexer<'a> {
    pub(super) fn new(line: &'a str) -> Self {
        Self { line, at: 0, bare_pair: bare_pair(line) }
    }

    /// The byte of the line at which the last token ended.
    pub(super) fn offset(&self) -> usize {
        self.at
    }

    /// The token that `rest` opens with, if any, and how many bytes to pass.
    fn token(&self, rest: &'a str, first: char) -> (Option<Token<'a>>, usize) {
        let opening =
            |set: &[&str]| set.iter().find(|text| !first.is_ascii() && rest.starts_with(**text)).map(|text| text.len());
        if let Some(size) = opening(&INFINITIES) {
            return (Some(Token::Number(Stated::Endless)), size);
        } else if let Some(size) = opening(&ARROWS) {
            return (None, size);
        }
        let follows_a_word = || self.line[..self.at].ends_with(char::is_alphanumeric);
        match first {
            '(' | '[' | '{' => bracketed(rest).map_or((None, 1), |(spot, size)| (Some(Token::Cell(spot)), size)),
            ':' | '=' => (Some(Token::Colon), 1),
            '-' if rest[1..].starts_with(|c: char| c.is_ascii_digit()) && !follows_a_word() => number(rest),
            '0'..='9' => number(rest),
            _ if first.is_alphabetic() => word(rest),
            _ => (None, first.len_utf8()),
        }
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        if let Some(spot) = self.bare_pair.take() {
            self.at = self.line.len();
            return Some(Token::Cell(spot));
        }
        loop {
            let rest = &self.line[self.at..];
            let (token, size) = self.token(rest, rest.chars().next()?);
            self.at += size;
            if token.is_some() {
                return token;
            }
        }
    }
}

fn word(rest: &str) -> (Option<Token<'_>>, usize) {
    let word = &rest[..rest.find(|c: char| !c.is_alphanumeric()).unwrap_or(rest.len())];
    let is_infinity = ["inf", "infinity", "infinite"].iter().any(|name| word.eq_ignore_ascii_case(name));
    (Some(if is_infinity { Token::Number(Stated::Endless) } else { Token::Word(word) }), word.len())
}

/// A number, with thousands commas, a fraction and an exponent if it has them. `6x5` is a word.
fn number(rest: &str) -> (Option<Token<'_>>, usize) {
    let digits_at = |at: usize| {
        rest.as_bytes().get(at..).unwrap_or_default().iter().take_while(|byte| byte.is_ascii_digit()).count()
    };
    let mut end = usize::from(rest.starts_with('-'));
    end += digits_at(end);
    while rest[end..].starts_with(',') && digits_at(end + 1) == 3 {
        end += 4;
    }
    for marks in [&["."][..], &["e+", "E+", "e", "E"]] {
        let mark = marks.iter().find(|mark| rest[end..].starts_with(**mark) && digits_at(end + mark.len()) > 0);
        end += mark.map_or(0, |mark| mark.len() + digits_at(end + mark.len()));
    }
    if rest[end..].starts_with(['x', 'X']) && digits_at(end + 1) > 0 {
        end += 1 + digits_at(end + 1);
        return (Some(Token::Word(&rest[..end])), end);
    }
    (Some(Token::Number(Stated::parse(&rest[..end]))), end)
}

/// An integer after any spaces, and the rest. One that is too large is outside every maze.
fn integer(text: &str) -> Option<(i32, &str)> {
    let text = text.trim_ascii_start();
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let rest = unsigned.trim_start_matches(|c: char| c.is_ascii_digit());
    (rest.len() < unsigned.len()).then(|| (text[..text.len() - rest.len()].parse().unwrap_or(i32::MAX), rest))
}

/// Two integers with a comma or spaces between them, and the rest.
fn pair(text: &str) -> Option<(Spot, &str)> {
    let (row, rest) = integer(text)?;
    let spaced = rest.trim_ascii_start();
    let (column, rest) = integer(spaced.strip_prefix(',').or((spaced.len() < rest.len()).then_some(spaced))?)?;
    Some((Spot { row, column }, rest.trim_ascii_start()))
}

fn bracketed(text: &str) -> Option<(Spot, usize)> {
    let (spot, rest) = pair(&text[1..])?;
    rest.starts_with([')', ']', '}']).then(|| (spot, text.len() - rest.len() + 1))
}

/// A line that holds two integers and otherwise only arrows and commas.
fn bare_pair(line: &str) -> Option<Spot> {
    let is_link = |c: char| c.is_whitespace() || "-=>,;→⇒⟶➔".contains(c);
    let body = line.trim_start_matches(is_link);
    let has_sign = line[..line.len() - body.len()].ends_with('-');
    let (spot, rest) = pair(&line[line.len() - body.len() - usize::from(has_sign)..])?;
    rest.chars().all(is_link).then_some(spot)
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stated {
    Whole(u64),
    Fraction(f64),
    /// Infinite, negative, or a largest integer: a way to say "no path".
    Endless,
}

impl Stated {
    pub(super) fn parse(number: &str) -> Self {
        let value: f64 = number.replace(',', "").parse().unwrap_or(f64::INFINITY);
        match value {
            _ if !(0.0..9e18).contains(&value) => Self::Endless,
            _ if value == f64::from(i32::MAX) => Self::Endless,
            _ if value.fract() == 0.0 => Self::Whole(value as u64),
            _ => Self::Fraction(value),
        }
    }

    pub(super) fn whole(self) -> Option<u64> {
        if let Self::Whole(length) = self { Some(length) } else { None }
    }
}

impl fmt::Display for Stated {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Whole(length) => length.fmt(out),
            Self::Fraction(length) => length.fmt(out),
            Self::Endless => out.write_str("no finite length"),
        }
    }
}
