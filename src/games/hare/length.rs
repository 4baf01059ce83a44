//! Finds the numbers that go with the word "length".

use super::lexer::{Stated, Token};

/// A line, and a byte of the whole text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Position {
    pub(super) line: usize,
    pub(super) byte: usize,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Mention {
    pub(super) value: Stated,
    pub(super) at: Position,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum State {
    #[default]
    Idle,
    /// "Length" was read. `spaced` is set once another word has followed it.
    Seeking { spaced: bool },
    /// Its line ended without a number, so one that opens the next line counts.
    NextLine,
    /// In "length of path 2: 7" the first number is only a guess.
    Guessed,
    /// The colon after such a guess was read.
    Correcting,
}

/// Is fed every token of an output, in order.
#[derive(Default)]
pub(super) struct Finder {
    state: State,
    /// The line's last number, for "7 is the length".
    earlier: Option<Mention>,
    pub(super) found: Vec<Mention>,
}

impl Finder {
    pub(super) fn take(&mut self, token: Token<'_>, at: Position) {
        self.state = match (self.state, token) {
            (_, Token::Word(word)) if is_length(word) => State::Seeking { spaced: false },
            (_, Token::Number(value)) => self.take_number(Mention { value, at }),
            (State::Seeking { .. }, Token::Word(word)) => {
                State::Seeking { spaced: !matches!(word, "is" | "of" | "was") }
            }
            (State::Seeking { .. }, Token::Colon) => State::Seeking { spaced: false },
            (State::Seeking { .. }, Token::Cell(_)) => State::Seeking { spaced: true },
            (State::Guessed, Token::Colon | Token::Word("is")) => State::Correcting,
            _ => State::Idle,
        };
    }

    fn take_number(&mut self, mention: Mention) -> State {
        match self.state {
            State::Idle | State::Guessed => self.earlier = Some(mention),
            State::Correcting => {
                self.found.pop();
                self.found.push(mention);
            }
            State::Seeking { .. } | State::NextLine => self.found.push(mention),
        }
        if self.state == (State::Seeking { spaced: true }) { State::Guessed } else { State::Idle }
    }

    /// `asks_on` says that the line ends in a colon, so its number is still to come.
    pub(super) fn end_line(&mut self, asks_on: bool) {
        self.state = match (self.state, self.earlier.take().filter(|_| !asks_on)) {
            (State::Seeking { .. }, Some(earlier)) => {
                self.found.push(earlier);
                State::Idle
            }
            (State::Seeking { .. } | State::NextLine, _) => State::NextLine,
            _ => State::Idle,
        };
    }

    /// Called before a line that holds cells: its numbers are not the length that was announced.
    pub(super) fn forget_announcement(&mut self) {
        self.state = State::Idle;
    }

    pub(super) fn awaits_next_line(&self) -> bool {
        self.state == State::NextLine
    }
}

fn is_length(word: &str) -> bool {
    word.as_bytes().windows(6).any(|part| part.eq_ignore_ascii_case(b"length") || part.eq_ignore_ascii_case(b"lenght"))
}
