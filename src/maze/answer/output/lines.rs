//! A whole output, as lines of tokens.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

use super::spelling::{Headings, loose_pairs};
use super::tokens::{Token, cut};
use crate::maze::Spot;

pub(crate) struct Output<'a> {
    pub(in crate::maze::answer) tokens: Vec<Token<'a>>,
    /// The lines that hold any token.
    pub(in crate::maze::answer) lines: Vec<Line>,
}

pub(crate) struct Line {
    pub(crate) tokens: Range<usize>,
    /// Among all the lines of the text, from 0.
    number: u32,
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
        for (number, line) in (0..).zip(text.lines()) {
            let first = output.tokens.len();
            cut(line, &mut output.tokens);
            let is_loose =
                !output.tokens[first..].iter().any(|token| matches!(token, Token::Cell(..)));
            if is_loose {
                output.read_again(line, first, &mut table);
            }
            output.end_line(number, first, is_loose);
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

    fn end_line(&mut self, number: u32, first: usize, is_loose: bool) {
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
                number,
                cells,
                is_loose,
                wording: hasher.map_or(0, |hasher| hasher.finish()),
            });
        } else {
            self.tokens.truncate(first);
        }
    }

    pub(crate) fn words(&self, tokens: Range<usize>) -> impl DoubleEndedIterator<Item = &'a str> {
        self.tokens[tokens].iter().filter_map(Token::word)
    }

    pub(crate) fn line_of(&self, token: usize) -> usize {
        self.lines.partition_point(|line| line.tokens.end <= token)
    }

    /// The first token at or after a line of the text.
    pub(crate) fn first_token_of(&self, number: usize) -> usize {
        let at = self.lines.partition_point(|line| (line.number as usize) < number);
        self.lines.get(at).map_or(self.tokens.len(), |line| line.tokens.start)
    }

    pub(crate) fn cells_in(&self, tokens: Range<usize>) -> usize {
        self.tokens[tokens].iter().filter(|token| matches!(token, Token::Cell(..))).count()
    }

    /// The words that introduce a token: those of its clause on its line, or else those of the line
    /// above. The flag says whether they are surely about it, as a title is not.
    pub(crate) fn heading(&self, token: usize) -> (Vec<&'a str>, bool) {
        let line = self.line_of(token);
        let start = self.lines.get(line).map_or(token, |line| line.tokens.start);
        let own = self.last_clause(start..token);
        match line.checked_sub(1).map(|above| &self.lines[above]) {
            Some(above) if own.is_empty() && above.cells <= 2 => {
                let is_a_title = self.tokens[above.tokens.clone()]
                    .iter()
                    .all(|token| !matches!(token, Token::Colon | Token::Number(_)));
                (self.last_clause(above.tokens.clone()), !is_a_title)
            }
            _ => (own, true),
        }
    }

    fn last_clause(&self, tokens: Range<usize>) -> Vec<&'a str> {
        let mut words = Vec::new();
        for token in self.tokens[tokens].iter().rev().take(20) {
            match token {
                Token::Word(word) => words.insert(0, *word),
                Token::Colon if !words.is_empty() => break,
                _ => {}
            }
        }
        words
    }

    /// Every cell that it mentions, in order.
    pub(crate) fn cells(&self) -> impl DoubleEndedIterator<Item = Spot> {
        self.tokens
            .iter()
            .filter_map(|token| if let Token::Cell(spot, _) = token { Some(*spot) } else { None })
    }
}
