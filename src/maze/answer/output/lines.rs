//! A whole output, as lines of tokens.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::spelling::{Headings, loose_pairs};
use super::tokens::{Token, cut};
use crate::maze::Spot;

pub(crate) struct Output<'a> {
    pub(super) tokens: Vec<Token<'a>>,
    /// The lines that hold any token.
    pub(super) lines: Vec<Line>,
}

pub(super) struct Line {
    pub(super) tokens: Range<usize>,
    /// How many cells it writes, repeats included.
    pub(super) cells: usize,
    /// The same for lines with the same words, and 0 for a line with none.
    pub(super) wording: u64,
    /// Nothing on the line itself marks its numbers as cells.
    pub(super) is_loose: bool,
}

impl<'a> Output<'a> {
    pub(crate) fn new(text: &'a str) -> Self {
        let mut output = Self { tokens: Vec::new(), lines: Vec::new() };
        let mut table = None;
        for line in text.lines() {
            let first = output.tokens.len();
            cut(line, &mut output.tokens);
            let is_loose =
                !output.tokens[first..].iter().any(|token| matches!(token, Token::Cell(..)));
            if is_loose {
                output.read_again(line, first, &mut table);
            }
            output.end_line(first, is_loose);
        }
        output
    }

    /// Tries the spellings that only a whole line shows: loose pairs, and the rows of a table.
    fn read_again(&mut self, line: &'a str, first: usize, table: &mut Option<Headings>) {
        if !self.tokens[first..].iter().any(|token| matches!(token, Token::Number(_))) {
            *table = Headings::headed_by(line).or(table.take());
        } else if let Some(spot) = table.as_ref().and_then(|table| table.cell(line)) {
            self.tokens.insert(first, Token::Cell(spot, 1));
        } else if let pairs @ [_, ..] = &loose_pairs(line)[..] {
            self.tokens.truncate(first);
            let mut done = 0;
            for (spot, bytes) in pairs {
                cut(&line[done..bytes.start], &mut self.tokens);
                self.tokens.push(Token::Cell(*spot, 1));
                done = bytes.end;
            }
            cut(&line[done..], &mut self.tokens);
        }
    }

    fn end_line(&mut self, first: usize, is_loose: bool) {
        let tokens = first..self.tokens.len();
        let mut cells = 0;
        let mut hasher = None;
        for token in &self.tokens[first..] {
            match token {
                Token::Cell(_, times) => cells += *times as usize,
                Token::Word(word) => word.hash(hasher.get_or_insert_with(DefaultHasher::new)),
                _ => {}
            }
        }
        if self.tokens[first..]
            .iter()
            .any(|token| matches!(token, Token::Cell(..) | Token::Word(_) | Token::Number(_)))
        {
            self.lines.push(Line {
                tokens,
                cells,
                is_loose,
                wording: hasher.map_or(0, |hasher| hasher.finish()),
            });
        } else {
            self.tokens.truncate(first);
        }
    }

    pub(super) fn words(&self, tokens: Range<usize>) -> impl Iterator<Item = &'a str> + Clone {
        self.tokens[tokens]
            .iter()
            .filter_map(|token| if let Token::Word(word) = token { Some(*word) } else { None })
    }

    /// Every cell that it mentions, in order.
    pub(crate) fn cells(&self) -> impl DoubleEndedIterator<Item = Spot> {
        self.tokens
            .iter()
            .filter_map(|token| if let Token::Cell(spot, _) = token { Some(*spot) } else { None })
    }
}
