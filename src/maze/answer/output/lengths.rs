//! Finds the numbers near a path, and what the words beside each say that it is.

use std::cmp::Reverse;
use std::collections::HashSet;
use std::ops::Range;

use super::choice::Chosen;
use super::lines::{Line, Output};
use super::paths::WrittenPath;
use super::tokens::{Stated, Token};
use super::words::{
    COST, EXCLUDING, INCLUDING, LENGTH, MOVES, NOT_THE_PATH, OTHER_UNITS, PARTS, SHORTEST,
    SINGULAR, TRACE, has_any, is_in, is_measure,
};

/// How many lines before and after a path can state its length.
const REACH: usize = 200;

/// What a number is said to count. A later one goes before an earlier one as the stated length.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Measure {
    /// Its words do not say.
    Unknown,
    Moves,
    Cost,
    Length,
}

pub(crate) struct Statement {
    pub(crate) value: Stated,
    pub(crate) measure: Measure,
    /// The words beside it, by which it is known from maze to maze.
    pub(crate) label: String,
    /// It stands on the side of another path, to which it more likely belongs.
    pub(crate) is_doubtful: bool,
    token: usize,
    line: usize,
}

/// The numbers that may be the chosen path's length, likeliest first. With no path, the last goes
/// first.
pub(crate) fn statements(output: &Output<'_>, chosen: Option<&Chosen>) -> Vec<Statement> {
    let Some(Chosen { path, surroundings, first_path, among, .. }) =
        chosen.filter(|chosen| !chosen.only_names_ends)
    else {
        let mut all =
            in_lines(output, output.lines.len().saturating_sub(REACH)..output.lines.len());
        all.sort_by_key(|statement| Reverse((statement.measure, statement.token)));
        return all;
    };
    let mut found = in_lines(
        output,
        path.first.line.saturating_sub(REACH)..output.lines.len().min(path.last.line + REACH),
    );
    keep_those_of_the_whole(&mut found, path, surroundings);
    // Among several paths, the first shows whether a length comes before its path or after it.
    let lengths_lead = *among > 1 && leads(output, *first_path);
    for statement in &mut found {
        let is_on_its_line = (path.first.line..=path.last.line).contains(&statement.line);
        let is_before = statement.token < path.first.token;
        let has_neighbour = if is_before {
            surroundings.start > 0 && !lengths_lead
        } else {
            surroundings.end < output.tokens.len() && lengths_lead
        };
        statement.is_doubtful = has_neighbour && !is_on_its_line;
    }
    let distance =
        |line: usize| path.first.line.saturating_sub(line) + line.saturating_sub(path.last.line);
    found.sort_by_key(|statement| {
        (statement.is_doubtful, Reverse(statement.measure), distance(statement.line))
    });
    found
}

/// Whether a length is stated just before the path that begins at this token.
fn leads(output: &Output<'_>, path: usize) -> bool {
    let line = output.lines.partition_point(|line| line.tokens.end <= path);
    let near = in_lines(output, line.saturating_sub(2)..line + 1);
    near.iter().any(|statement| statement.token < path && statement.measure != Measure::Unknown)
}

fn in_lines(output: &Output<'_>, lines: Range<usize>) -> Vec<Statement> {
    let mut found = Vec::new();
    let mut label = Wording::default();
    for line in lines {
        let Line { tokens, cells, .. } = &output.lines[line];
        // "Length:" may have its number on the next line, unless that numbers a step.
        let is_announced = matches!(output.tokens[tokens.clone()], [Token::Number(_), ..])
            && (tokens.len() <= 2 && *cells == 0 || *cells > 2);
        if !is_announced {
            label = Wording::default();
        }
        for token in tokens.clone() {
            if let Some((value, measure, words)) =
                label.take(output.tokens[token], &output.tokens[token + 1..tokens.end])
            {
                found.push(Statement {
                    value,
                    measure,
                    label: words,
                    is_doubtful: false,
                    token,
                    line,
                });
            }
        }
    }
    found
}

/// The words that have been read since the last number or the start of the clause.
#[derive(Default)]
struct Wording<'a> {
    words: Vec<&'a str>,
    /// The words before each parenthesis that is open. What a closed one holds is an aside.
    open: Vec<Vec<&'a str>>,
    /// The next word is the unit of the last number.
    has_unit: bool,
}

impl<'a> Wording<'a> {
    /// Reads one token. `after` is the rest of its line.
    fn take(&mut self, token: Token<'a>, after: &[Token<'a>]) -> Option<(Stated, Measure, String)> {
        match token {
            Token::Word(_) if std::mem::take(&mut self.has_unit) => {}
            Token::Word(word) if self.words.len() < 40 => self.words.push(word),
            Token::Break => self.words.clear(),
            Token::Open if self.open.len() < 8 => self.open.push(self.words.clone()),
            Token::Close => self.words = self.open.pop().unwrap_or_default(),
            Token::Number(value) => {
                return self.number(after).map(|(measure, words)| (value, measure, words));
            }
            _ => {}
        }
        None
    }

    fn number(&mut self, after: &[Token<'a>]) -> Option<(Measure, String)> {
        let unit = match after {
            // In "Moves: 6 Waits: 1" the word after a number belongs to the next.
            [Token::Word(_), Token::Colon, Token::Number(_), ..]
                if !self.words.is_empty() && !has_any(self.words.iter().copied(), INCLUDING) =>
            {
                ""
            }
            [Token::Word(time), Token::Word(unit), ..] if is_in("time total", time) => unit,
            [Token::Word(unit), ..] => unit,
            _ => "",
        };
        self.has_unit = is_in(OTHER_UNITS, unit) || is_measure(unit);
        // In "length of path 1: 7" and "length including 1 wait: 7" the words go on to the next
        // number.
        if is_in(OTHER_UNITS, unit)
            || matches!(after, [Token::Colon | Token::Word("is"), Token::Number(_), ..])
        {
            return None;
        }
        let mut words = std::mem::take(&mut self.words);
        if let [Token::Word("is"), Token::Word("the"), ..] = after {
            words.extend(
                after.iter().map_while(|token| {
                    if let Token::Word(word) = token { Some(*word) } else { None }
                }),
            );
        }
        Some((measure(&words, unit)?, format!("{} # {unit}", words.join(" ")).to_lowercase()))
    }
}

/// `None` if the words show that the number is no length.
fn measure(words: &[&str], unit: &str) -> Option<Measure> {
    let has = |list: &str| has_any(words.iter().copied(), list);
    // A long sentence may mention the grid on its way to the length, so only the nearest words can
    // rule it out.
    let near = &words[words.len().saturating_sub(4)..];
    let is_a_part = has(PARTS) && !has(INCLUDING) && !has(EXCLUDING) && !has(SHORTEST);
    if is_a_part || has_any(near.iter().copied(), NOT_THE_PATH) || has(TRACE) {
        return None;
    }
    let is_counted =
        |singular: &str| is_in(singular, unit) || has(singular) && has("count total number");
    Some(if has(EXCLUDING) || is_in(MOVES, unit) || is_counted("move hop jump") {
        Measure::Moves
    } else if has(LENGTH) {
        Measure::Length
    } else if has(COST) || is_in(COST, unit) || is_counted(SINGULAR) {
        Measure::Cost
    } else if has(MOVES) {
        Measure::Moves
    } else {
        Measure::Unknown
    })
}

/// What is said of each step, such as its cost, is not said of the whole path.
fn keep_those_of_the_whole(
    found: &mut Vec<Statement>,
    path: &WrittenPath,
    surroundings: &Range<usize>,
) {
    let is_inside =
        |statement: &Statement| (path.first.token..path.last.token).contains(&statement.token);
    let of_steps: HashSet<String> = found
        .iter()
        .filter(|statement| is_inside(statement))
        .map(|statement| statement.label.clone())
        .collect();
    found.retain(|statement| {
        surroundings.contains(&statement.token) && !of_steps.contains(&statement.label)
    });
}
