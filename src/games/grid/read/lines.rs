//! Divides a file into the rows of the maze, and what stands above and below them.

use crate::games::common::GridKeys;
use crate::text::{Excerpt, Fallible, Problem};

/// The letters that the usual legends have.
pub(super) const KNOWN_LETTERS: &str = "SEGTFABPXOsegtfxo";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    Blank,
    /// Numbers that are no row of digits.
    Numbers,
    Prose,
    Row,
}

#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
    pub(super) kind: Kind,
}

pub(super) struct Parts<'a> {
    pub(super) above: Vec<Line<'a>>,
    pub(super) rows: Vec<Line<'a>>,
    pub(super) below: Vec<Line<'a>>,
}

impl Line<'_> {
    pub(super) fn excerpt(&self) -> Excerpt {
        Excerpt::new(self.number, self.text, 0..self.text.len())
    }

    pub(super) fn width(&self) -> usize {
        self.text.trim_end().chars().count()
    }

    /// The runs of digits.
    pub(super) fn numbers(&self) -> impl Iterator<Item = &str> {
        self.text.split(|glyph: char| !glyph.is_ascii_digit()).filter(|digits| !digits.is_empty())
    }

    /// Whether it is written as a row of digits like the other.
    fn is_like(&self, other: &Self) -> bool {
        other.kind == Kind::Numbers
            && self.numbers().map(str::len).eq(other.numbers().map(str::len))
    }
}

pub(super) fn is_known_letter(letter: char, keys: &GridKeys) -> bool {
    KNOWN_LETTERS.contains(letter)
        || keys.sets().iter().any(|(_, set)| set.contains(letter))
        || keys.cost_of(letter).is_some()
}

/// Prose has a word of three letters, and letters that mean nothing in a maze.
fn kind_of(text: &str, keys: &GridKeys) -> Kind {
    let text = text.trim();
    let is_numbers = text.replace(" x ", " ").split(['x', '×']).count() <= 2
        && text.chars().all(|glyph| glyph.is_ascii_digit() || " \t,;x×()".contains(glyph));
    let mut unknown =
        text.chars().filter(|glyph| glyph.is_alphabetic() && !is_known_letter(*glyph, keys));
    let has_unknown = unknown.next().is_some_and(|first| unknown.any(|other| other != first));
    let has_a_word = || {
        text.split(|glyph: char| !glyph.is_alphabetic()).any(|word| word.chars().nth(2).is_some())
    };
    let count = |is_it: fn(char) -> bool| text.chars().filter(|glyph| is_it(*glyph)).count();
    match () {
        () if text.is_empty() => Kind::Blank,
        () if is_numbers
            && text.trim_start_matches('(').starts_with(|glyph: char| glyph.is_ascii_digit())
            && !text.ends_with('x') =>
        {
            Kind::Numbers
        }
        () if has_unknown
            && has_a_word()
            && 3 * count(char::is_alphabetic) >= count(|glyph| glyph != ' ') =>
        {
            Kind::Prose
        }
        () => Kind::Row,
    }
}

/// Every line, with its kind. A line of digits is a row if it is shaped as the rows are.
pub(super) fn classify<'a>(text: &'a str, keys: &GridKeys) -> Vec<Line<'a>> {
    let mut lines: Vec<Line<'a>> = (1..)
        .zip(text.lines())
        .map(|(number, text)| Line { number, text, kind: kind_of(text, keys) })
        .collect();
    let filled: Vec<Line<'a>> = lines
        .iter()
        .copied()
        .filter(|line| matches!(line.kind, Kind::Row | Kind::Numbers))
        .collect();
    let drawn = filled.iter().filter(|line| line.kind == Kind::Row).max_by_key(|line| line.width());
    let by_digits = || {
        filled
            .windows(2)
            .filter(|pair| pair[0].is_like(&pair[1]))
            .max_by_key(|pair| pair[0].width())
            .map(|pair| &pair[0])
    };
    let Some(model) = drawn.or_else(by_digits).or(filled.last()) else { return lines };
    let has_digits =
        filled.iter().any(|line| line.kind == Kind::Row && line.numbers().next().is_some());
    let mut header_left = keys.fields().len();
    for line in lines.iter_mut().filter(|line| line.kind != Kind::Prose && line.kind != Kind::Blank)
    {
        let (count, is_shaped) = (
            line.numbers().count(),
            line.is_like(model) || has_digits && line.width() == model.width(),
        );
        if line.kind == Kind::Numbers && count <= header_left {
            header_left -= count;
        } else if line.kind == Kind::Row || is_shaped {
            (line.kind, header_left) = (Kind::Row, 0);
        }
    }
    lines
}

pub(super) fn divide<'a>(text: &'a str, keys: &GridKeys) -> Fallible<Parts<'a>> {
    let mut above = classify(text, keys);
    let no_rows = || {
        Problem::new(
            "there are no rows of cells here",
            "a grid is rows of characters such as #, ., S and E",
        )
    };
    let first = above.iter().position(|line| line.kind == Kind::Row).ok_or_else(no_rows)?;
    let mut rows = above.split_off(first);
    let end = rows
        .iter()
        .position(|line| matches!(line.kind, Kind::Prose | Kind::Numbers))
        .unwrap_or(rows.len());
    if let Some([before, text, after]) = rows.get(end - 1..end + 2)
        && before.kind == Kind::Row
        && after.kind == Kind::Row
        && before.width() == after.width()
    {
        let cause = "this line stands between two rows of the maze, and is not written as they are";
        return Err(Problem::new(
            cause,
            "correct it; if its letters are cells, name them in `walls`, `open`, `costs` or `teleports`",
        )
        .at(text.excerpt()));
    }
    let last = rows[..end].iter().rposition(|line| line.kind == Kind::Row).unwrap_or(0);
    let below = rows.split_off(last + 1);
    // Some programs double every line end.
    if rows.len() >= 5
        && rows.iter().enumerate().all(|(index, line)| line.text.is_empty() == (index % 2 == 1))
    {
        rows.retain(|line| !line.text.is_empty());
    }
    Ok(Parts { above, rows, below })
}

impl Parts<'_> {
    /// Whether the first and the last row are walls, but for a gap or two.
    pub(super) fn is_framed(&self) -> bool {
        let is_solid = |line: &Line<'_>| {
            let (text, first) = (line.text.trim(), line.text.trim_start().chars().next());
            let others =
                text.chars().filter(|glyph| Some(*glyph) != first && *glyph != '-').count();
            text.chars().count() >= 3 && text.chars().last() == first && others <= 2
        };
        self.rows.len() >= 3
            && [self.rows.first(), self.rows.last()].into_iter().flatten().all(is_solid)
    }

    /// Takes up to `count` blank lines beside the rows as rows, those above first.
    pub(super) fn widen(&mut self, count: usize, is_a_row: impl Fn(&Line<'_>) -> bool) {
        let is_wanted = |line: &&Line<'_>| line.kind == Kind::Blank && is_a_row(line);
        let above = self.above.iter().rev().take_while(is_wanted).take(count).count();
        let below = self.below.iter().take_while(is_wanted).take(count - above).count();
        self.rows.splice(0..0, self.above.drain(self.above.len() - above..));
        self.rows.extend(self.below.drain(..below));
    }
}
