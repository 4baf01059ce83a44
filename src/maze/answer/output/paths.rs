//! Joins the cells of an output into paths.
//!
//! Words may stand between the cells of a path. So a path is ended not by a word, but by reaching
//! its last cell, or by its first cell coming again under a new heading or on a new line of cells.
//! Where the output gives no sign of a new path, the cells stay one path, and its faults stay in
//! it.

use super::lines::{Line, Output};
use super::tokens::Token;
use super::words::is_wait;
use crate::maze::{Spot, Stop};

/// The cells that a path is expected to begin and end with, as the program writes them.
#[derive(Clone, Copy)]
pub(crate) struct Expected {
    /// `None` if the program leaves it out.
    pub(crate) first: Option<Spot>,
    pub(crate) last: Spot,
}

/// A cell of a path, with all the times in a row that the output mentions it.
#[derive(Clone, Copy)]
pub(crate) struct WrittenStop {
    /// Its `times` leave out the remarks.
    pub(crate) stop: Stop,
    /// The mentions that may only be talk about it, as in "Took the ladder at (0, 2)".
    pub(crate) remarks: u32,
    /// It is mentioned once more to tell of its whole wait, as in "Wait 2 at (3, 2)".
    pub(crate) tells_of_wait: bool,
}

/// Where a cell stands in the output.
#[derive(Clone, Copy)]
pub(crate) struct At {
    pub(crate) token: usize,
    pub(crate) line: usize,
}

pub(crate) struct WrittenPath {
    pub(crate) stops: Vec<WrittenStop>,
    pub(crate) first: At,
    pub(crate) last: At,
    /// Words stand between some of its cells.
    pub(crate) has_words: bool,
}

/// A cell, with what lies between it and the cell before.
struct Mention<'a> {
    output: &'a Output<'a>,
    spot: Spot,
    times: u32,
    at: At,
    before: At,
}

pub(crate) fn split(output: &Output<'_>, ends: Expected) -> Vec<WrittenPath> {
    let mut paths = Vec::<WrittenPath>::new();
    let is_by_moves = has_a_move_on_each_line(output);
    for (line, tokens) in output.lines.iter().map(|line| line.tokens.clone()).enumerate() {
        for token in tokens {
            let Token::Cell(spot, times) = output.tokens[token] else { continue };
            let at = At { token, line };
            let mention = Mention {
                output,
                spot,
                times,
                at,
                before: paths.last().map_or(at, |path| path.last),
            };
            match paths.last_mut() {
                Some(path) if is_by_moves && mention.opens_a_move() && path.end() == spot => {
                    path.repeat(&mention, times - 1)
                }
                Some(path)
                    if is_by_moves && mention.closes_a_move()
                        || !mention.begins_a_path(path, ends) =>
                {
                    path.add(&mention)
                }
                _ => paths.push(WrittenPath {
                    stops: vec![mention.stop()],
                    first: at,
                    last: at,
                    has_words: false,
                }),
            }
        }
    }
    paths
}

/// Whether lines of two cells mostly begin where the line before ended, as in `(0,0)->(0,1)` and
/// `(0,1)->(0,2)`.
fn has_a_move_on_each_line(output: &Output<'_>) -> bool {
    let mut previous = None;
    let mut balance = 0;
    for line in output.lines.iter().filter(|line| line.cells > 0) {
        let mut cells = output.tokens[line.tokens.clone()]
            .iter()
            .filter_map(|token| if let Token::Cell(spot, _) = token { Some(*spot) } else { None });
        let first = cells.next();
        if line.cells == 2 && previous.is_some() {
            balance += if first == previous { 2 } else { -1 };
        }
        previous = cells.next_back().or(first);
    }
    balance > 0
}

impl WrittenPath {
    pub(crate) fn begin(&self) -> Spot {
        self.stops[0].stop.spot
    }

    pub(crate) fn end(&self) -> Spot {
        self.stops[self.stops.len() - 1].stop.spot
    }

    fn add(&mut self, mention: &Mention<'_>) {
        self.has_words |= mention.words_before().next().is_some();
        let looks_back = || {
            self.stops.iter().nth_back(1).is_some_and(|earlier| earlier.stop.spot == mention.spot)
        };
        if mention.spot == self.end() {
            let is_counted = mention.is_listed_alike() || mention.wait_words().is_some();
            self.repeat(mention, mention.times - u32::from(!is_counted));
        } else if !(mention.follows_from() && looks_back()) {
            self.stops.push(mention.stop());
        }
        self.last = mention.at;
    }

    /// Mentions the last cell again. Only `counted` of those times are steps.
    fn repeat(&mut self, mention: &Mention<'_>, counted: u32) {
        self.last = mention.at;
        if let Some(last) = self.stops.last_mut() {
            last.stop.times = last.stop.times.saturating_add(counted);
            last.remarks = last.remarks.saturating_add(mention.times - counted);
            last.tells_of_wait |= mention
                .wait_words()
                .is_some_and(|has_number| has_number || !mention.is_on_the_same_line());
        }
    }
}

impl<'a> Mention<'a> {
    fn stop(&self) -> WrittenStop {
        WrittenStop {
            stop: Stop { spot: self.spot, times: self.times },
            remarks: 0,
            tells_of_wait: false,
        }
    }

    fn lines(&self) -> [&'a Line; 2] {
        [self.before.line, self.at.line].map(|line| &self.output.lines[line])
    }

    fn is_on_the_same_line(&self) -> bool {
        self.at.line == self.before.line
    }

    fn words_before(&self) -> impl Iterator<Item = &'a str> {
        self.output.words(self.before.token..self.at.token)
    }

    fn opens_a_move(&self) -> bool {
        !self.is_on_the_same_line() && self.lines()[1].cells == 2
    }

    /// Whether it is the second of two cells on a line that is worded as the next line is.
    fn closes_a_move(&self) -> bool {
        let own = self.lines()[1];
        let next = self.output.lines.get(self.at.line + 1);
        self.is_on_the_same_line()
            && own.cells == 2
            && next.is_some_and(|next| next.wording == own.wording)
    }

    /// As the second cell of "to (0, 1) from (0, 0)" does.
    fn follows_from(&self) -> bool {
        self.is_on_the_same_line()
            && self.words_before().last().is_some_and(|word| word.eq_ignore_ascii_case("from"))
    }

    /// Whether a line with words and no cell stands before it.
    fn follows_text(&self) -> bool {
        self.output.lines[self.before.line..self.at.line]
            .iter()
            .skip(1)
            .any(|line| line.wording != 0)
    }

    /// Whether it goes on a list: after no words, after the words that join its neighbours, or on a
    /// line with the same words.
    fn is_listed_alike(&self) -> bool {
        let [before, own] = self.lines();
        if !self.is_on_the_same_line() {
            return before.wording == own.wording;
        }
        let is_cell = |token: &usize| matches!(self.output.tokens[*token], Token::Cell(..));
        let earlier =
            (own.tokens.start..self.before.token).rfind(is_cell).unwrap_or(own.tokens.start);
        let later = (self.at.token + 1..own.tokens.end).find(is_cell).unwrap_or(self.at.token);
        let gaps = [0..0, earlier..self.before.token, self.at.token..later];
        gaps.into_iter().any(|gap| self.words_before().eq(self.output.words(gap)))
    }

    /// If the words beside it speak of waiting, whether a number goes with them.
    fn wait_words(&self) -> Option<bool> {
        let line = &self.lines()[1].tokens;
        let is_cell = |token: &&Token<'_>| matches!(token, Token::Cell(..));
        let before = self.output.tokens[line.start..self.at.token]
            .iter()
            .rev()
            .take_while(|token| !is_cell(token));
        let beside = before.chain(
            self.output.tokens[self.at.token + 1..line.end]
                .iter()
                .take_while(|token| !is_cell(token)),
        );
        let waits = beside.clone().any(|token| matches!(token, Token::Word(word) if is_wait(word)));
        waits.then(|| beside.into_iter().any(|token| matches!(token, Token::Number(_))))
    }

    fn follows_a_heading(&self) -> bool {
        let has_colon = self.is_on_the_same_line()
            && self.output.tokens[self.before.token..self.at.token].last() == Some(&Token::Colon);
        (has_colon && self.words_before().next().is_none())
            || (!self.is_listed_alike() || self.follows_text())
                && self.output.tokens[self.before.token..self.at.token].contains(&Token::Colon)
                && self.words_before().next().is_some()
                && self.wait_words().is_none()
    }

    fn begins_a_path(&self, path: &WrittenPath, ends: Expected) -> bool {
        match (Some(self.spot) == ends.first, path.end() == ends.last) {
            // Bare numbers beside a path in brackets are something else, such as the heading of a
            // picture.
            _ if self.lines()[0].is_loose != self.lines()[1].is_loose => true,
            (true, true) => {
                !self.is_on_the_same_line()
                    || !self.is_listed_alike()
                    || self.is_followed_by_a_cell()
            }
            (true, false) => self.begins_again(path),
            (false, true) => !self.goes_past_the_end(path),
            (false, false) => ends.first != Some(path.begin()) && self.follows_a_heading(),
        }
    }

    fn is_followed_by_a_cell(&self) -> bool {
        self.output.tokens[self.at.token + 1..self.lines()[1].tokens.end]
            .iter()
            .any(|token| matches!(token, Token::Cell(..)))
    }

    /// Whether the first cell begins a new path, and is not a return to it on the way.
    fn begins_again(&self, path: &WrittenPath) -> bool {
        let is_a_step_back = path.begin() == self.spot
            && path
                .end()
                .row
                .abs_diff(self.spot.row)
                .saturating_add(path.end().column.abs_diff(self.spot.column))
                == 1;
        let is_told_anew = self.follows_text()
            || self.lines()[1].cells > 1
            || !self.is_listed_alike() && !is_a_step_back;
        let follows_other_talk = path.begin() != self.spot
            && !self.is_listed_alike()
            && !path.has_words
            && path.stops.len() == 1;
        self.follows_a_heading()
            || follows_other_talk
            || !self.is_on_the_same_line() && is_told_anew
    }

    /// Whether a cell after the last one is written as the path's own cells are.
    fn goes_past_the_end(&self, path: &WrittenPath) -> bool {
        let [before, own] = self.lines();
        let first_word = |line: &Line| self.output.words(line.tokens.clone()).next();
        if self.spot == path.end() || self.follows_text() || self.follows_a_heading() {
            return self.is_listed_alike() && !self.follows_text() && !self.follows_a_heading();
        } else if self.is_on_the_same_line() {
            let is_one_clause =
                !self.output.tokens[self.before.token..self.at.token].contains(&Token::Colon);
            return self.is_listed_alike()
                || path.has_words
                    && path.stops.len() > 2
                    && is_one_clause
                    && self.words_before().count() <= 2;
        }
        let is_a_list = path.first.line < path.last.line
            && before.cells == own.cells
            && first_word(before) == first_word(own);
        is_a_list
            || self.words_before().next().is_none()
                && own.wording == 0
                && !(path.has_words && path.stops.len() == 2)
    }
}
