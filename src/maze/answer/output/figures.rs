//! The numbers of an output, each with what the words beside it say.

use std::ops::Range;

use super::lines::Output;
use super::tokens::{Stated, Token};
use super::words::{Cue, heads_a_trace, is_expanded, is_in, is_of_the_search, is_shortest, label};

#[derive(Clone, Copy)]
pub(crate) struct Figure {
    pub(crate) value: Stated,
    pub(crate) cue: Cue,
    pub(crate) label: u64,
    pub(crate) token: usize,
    pub(crate) line: usize,
    /// It is said to count the places that the search went through.
    pub(crate) counts_nodes: bool,
    pub(crate) is_called_expanded: bool,
}

impl Output<'_> {
    pub(crate) fn figures(&self, tokens: Range<usize>) -> Vec<Figure> {
        let mut found = Vec::new();
        let mut wording = Wording::default();
        for line in self.line_of(tokens.start)..self.lines.len() {
            let own = self.lines[line].tokens.clone();
            if own.start >= tokens.end {
                break;
            }
            // "Length:" may have its number on the next line, unless that numbers a step.
            let cells = self.lines[line].cells;
            let may_go_on = own.len() <= 2 && cells == 0 || cells > 2;
            if !may_go_on || !matches!(self.tokens[own.start], Token::Number(_)) {
                wording = Wording::default();
            }
            for token in own.start.max(tokens.start)..own.end.min(tokens.end) {
                let figure = wording.take(&self.tokens[token..own.end]);
                found.extend(figure.map(|figure| Figure { token, line, ..figure }));
            }
        }
        found
    }
}

/// The words that have been read since the last number or the start of the clause.
#[derive(Default)]
struct Wording<'a> {
    words: Vec<&'a str>,
    /// How many there were before a parenthesis. What a closed one holds is an aside.
    outside: Option<usize>,
    /// The next word is the unit of the last number.
    has_unit: bool,
    /// The last token announces a value, as a colon does.
    announces: bool,
}

impl<'a> Wording<'a> {
    /// Reads the first token of the rest of a line.
    fn take(&mut self, rest: &[Token<'a>]) -> Option<Figure> {
        let is_announced = self.announces;
        self.announces = matches!(rest[0], Token::Colon | Token::Word("is"));
        match rest[0] {
            Token::Word(_) if std::mem::take(&mut self.has_unit) => {}
            Token::Word(word) if self.words.len() < 40 => self.words.push(word),
            Token::Break => self.words.truncate(self.outside.unwrap_or(0)),
            Token::Open => self.outside = Some(self.words.len()),
            Token::Close => self.words.truncate(self.outside.take().unwrap_or(0)),
            Token::Number(value) => return self.number(value, &rest[1..], is_announced),
            _ => {}
        }
        None
    }

    fn number(&mut self, value: Stated, after: &[Token<'a>], is_announced: bool) -> Option<Figure> {
        let follows_a_measure = self.words.last().is_some_and(|word| Cue::of(word) > Cue::None);
        let following = following(after, is_announced, follows_a_measure);
        let unit = following.first().copied().unwrap_or_default();
        // In "length of path 1: 7" and "step 3: (0, 4)" it only numbers something.
        if matches!(after, [Token::Colon, ..] | [Token::Word("is"), Token::Number(_), ..])
            && !(follows_a_measure || is_announced)
        {
            return None;
        }
        let of_unit = cue_of_unit(unit);
        self.has_unit = of_unit.is_some();
        let mut words = self.words.split_off(0);
        if of_unit == Some(Cue::Aside) && !is_announced {
            // In "length with 1 wait: 7" the words go on to the next number.
            self.words.clone_from(&words);
        } else if words.is_empty() {
            words.extend(following.iter().skip(usize::from(self.has_unit)));
        }
        let nearest = || words.iter().rev().take(4).chain(&following);
        let is_done = |word: &&str| is_of_the_search(word) && !word.ends_with("ing");
        let cue = cue_of(&words, of_unit, is_announced);
        let is_timed = of_unit.is_some() && !is_in("cells nodes states", unit) && !is_done(&unit);
        let stems: Vec<&str> = nearest().map(|word| word.trim_end_matches('s')).collect();
        let leads_on = matches!(after, [Token::Cell(..) | Token::Break, _, ..]) && words.is_empty();
        Some(Figure {
            value,
            cue,
            label: label((stems, leads_on)),
            token: 0,
            line: 0,
            counts_nodes: cue <= Cue::None && !is_timed && nearest().any(is_done),
            is_called_expanded: nearest().any(|word| is_expanded(word)),
        })
    }
}

/// The words after a number that are its own. In "Moves: 6 Waits: 1" and "Length: 6 Path: (0, 0)"
/// they belong to what comes next.
fn following<'a>(after: &[Token<'a>], is_announced: bool, follows_a_measure: bool) -> Vec<&'a str> {
    let mut words: Vec<&str> = after.iter().map_while(Token::word).take(4).collect();
    match after[words.len()..] {
        [Token::Colon, Token::Number(_), ..] if is_announced => words.clear(),
        [Token::Colon, ..] if is_announced && follows_a_measure => words.clear(),
        [Token::Colon | Token::Number(_), ..] => words.truncate(1),
        _ => {}
    }
    words
}

/// `None` if the word after a number is no unit that we know.
fn cue_of_unit(unit: &str) -> Option<Cue> {
    if is_in("ms ns us µs s kb mb bytes path", unit) {
        Some(Cue::Aside)
    } else if is_in("cells squares nodes positions", unit) {
        Some(Cue::None)
    } else if is_in("step move", unit) {
        Some(Cue::of(&format!("{unit}s")))
    } else {
        Some(Cue::of(unit)).filter(|cue| *cue != Cue::None)
    }
}

/// Words that contradict each other, as in "search steps" and "path size", say nothing.
fn cue_of(words: &[&str], of_unit: Option<Cue>, is_announced: bool) -> Cue {
    let is_aside = words.iter().rev().take(4).any(|word| Cue::of(word) == Cue::Aside);
    let is_of_the_path = || {
        words.iter().rev().take(3).any(|word| is_in("path route", word))
            && !words.iter().any(|word| heads_a_trace(word))
    };
    let mut measure = words.iter().map(|word| Cue::of(word)).fold(Cue::None, Cue::max);
    let is_called_shortest = || {
        words.iter().any(|word| is_shortest(word))
            && !words.iter().any(|word| is_of_the_search(word))
    };
    if measure == Cue::None && is_announced && is_called_shortest() {
        measure = Cue::Steps;
    }
    match of_unit {
        Some(Cue::Aside) => Cue::Aside,
        Some(Cue::None) if is_aside || words.iter().any(|word| is_of_the_search(word)) => {
            Cue::Aside
        }
        Some(unit) if is_aside => unit.min(Cue::None),
        Some(unit) => unit,
        None if is_aside && measure == Cue::None && !is_of_the_path() => Cue::Aside,
        None if is_aside => Cue::None,
        None => measure,
    }
}
