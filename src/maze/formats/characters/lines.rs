//! Divides a file into the rows of the maze, and what stands above and below them.

use crate::maze::GridKeys;
use crate::maze::formats::{numbered, whole};
use crate::text::{Excerpt, Fallible, Problem, safe};

/// The letters that the usual legends have.
pub(super) const KNOWN_LETTERS: &str = "SEGTFABPXOsegtfxo";

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum LineKind {
    Blank,
    /// Numbers that are no row of digits.
    Numbers,
    Prose,
    Row,
}

#[derive(Clone, Copy)]
pub(super) struct TextLine<'a> {
    pub(super) number: usize,
    pub(super) text: &'a str,
    pub(super) kind: LineKind,
}

pub(super) struct Parts<'a> {
    pub(super) above: Vec<TextLine<'a>>,
    pub(super) rows: Vec<TextLine<'a>>,
    pub(super) below: Vec<TextLine<'a>>,
}

impl TextLine<'_> {
    pub(super) fn excerpt(&self) -> Excerpt {
        whole(self.number, self.text)
    }

    pub(super) fn width(&self) -> usize {
        self.text.trim_end().chars().count()
    }

    /// The runs of digits.
    pub(super) fn numbers(&self) -> impl Iterator<Item = &str> {
        self.text.split(|glyph: char| !glyph.is_ascii_digit()).filter(|digits| !digits.is_empty())
    }

    /// If it is a sheet's row that writes its open cells, how that sheet writes an empty row.
    fn empty_row(&self) -> Option<String> {
        let is_full = self.kind != LineKind::Prose
            && self.text.contains(['.', '0'])
            && !self.text.contains(",,")
            && !self.text.contains(";;");
        let separators: String = self.text.matches([',', ';']).collect();
        (is_full && !separators.is_empty()).then_some(separators)
    }

    /// Whether it is written as a row of digits like the other.
    fn is_like(&self, other: &Self) -> bool {
        other.kind == LineKind::Numbers
            && self.numbers().map(str::len).eq(other.numbers().map(str::len))
    }
}

pub(super) fn is_known_letter(letter: char, keys: &GridKeys) -> bool {
    KNOWN_LETTERS.contains(letter) || keys.has_meaning(letter)
}

/// Prose has a word of three letters, and letters that mean nothing in a maze.
fn kind_of(text: &str, keys: &GridKeys) -> LineKind {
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
    let opens_with_a_digit =
        text.trim_start_matches('(').starts_with(|glyph: char| glyph.is_ascii_digit());
    // Excel reads its separator from a first line such as `sep=;`.
    if text.is_empty() || text.starts_with("sep=") {
        LineKind::Blank
    } else if is_numbers && opens_with_a_digit && !text.ends_with('x') {
        LineKind::Numbers
    } else if has_unknown
        && has_a_word()
        && 3 * count(char::is_alphabetic) >= count(|glyph| glyph != ' ')
    {
        LineKind::Prose
    } else {
        LineKind::Row
    }
}

/// Every line, with its kind. A line of digits is a row if it is shaped as the rows are.
pub(super) fn classify<'a>(text: &'a str, keys: &GridKeys) -> Vec<TextLine<'a>> {
    let mut lines: Vec<TextLine<'a>> = numbered(text)
        .map(|(number, text)| TextLine { number, text, kind: kind_of(text, keys) })
        .collect();
    if let Some(empty) = lines.iter().take(200).filter_map(TextLine::empty_row).max() {
        for line in lines.iter_mut().filter(|line| line.text == empty) {
            line.kind = LineKind::Blank;
        }
    }
    let filled: Vec<TextLine<'a>> = lines
        .iter()
        .copied()
        .filter(|line| matches!(line.kind, LineKind::Row | LineKind::Numbers))
        .collect();
    let Some(model) = typical_row(&filled) else { return lines };
    let has_digits =
        filled.iter().any(|line| line.kind == LineKind::Row && line.numbers().next().is_some());
    let mut header_left = keys.fields().len();
    for line in
        lines.iter_mut().filter(|line| line.kind != LineKind::Prose && line.kind != LineKind::Blank)
    {
        let count = line.numbers().count();
        let is_shaped = line.is_like(model) || has_digits && line.width() == model.width();
        if line.kind == LineKind::Numbers && count <= header_left {
            header_left -= count;
        } else if line.kind == LineKind::Row || is_shaped {
            line.kind = LineKind::Row;
            header_left = 0;
        }
    }
    lines
}

/// The widest drawn line, or else the widest line of digits that has another like it below it.
fn typical_row<'a, 'b>(filled: &'b [TextLine<'a>]) -> Option<&'b TextLine<'a>> {
    let drawn =
        filled.iter().filter(|line| line.kind == LineKind::Row).max_by_key(|line| line.width());
    let repeated = filled.windows(2).filter(|pair| pair[0].is_like(&pair[1])).map(|pair| &pair[0]);
    drawn.or_else(|| repeated.max_by_key(|line| line.width())).or(filled.last())
}

pub(super) fn divide<'a>(text: &'a str, keys: &GridKeys) -> Fallible<Parts<'a>> {
    let mut above = classify(text, keys);
    let no_rows = || Problem::new("there are no rows of cells here", super::DESCRIPTION);
    let first = above.iter().position(|line| line.kind == LineKind::Row).ok_or_else(no_rows)?;
    let mut rows = above.split_off(first);
    let end = rows
        .iter()
        .position(|line| matches!(line.kind, LineKind::Prose | LineKind::Numbers))
        .unwrap_or(rows.len());
    if let Some([before, text, after]) = rows.get(end - 1..end + 2)
        && before.kind == LineKind::Row
        && after.kind == LineKind::Row
        && before.width() == after.width()
    {
        let cause = "this line stands between two rows of the maze, and is not written as they are";
        return Err(Problem::new(
            cause,
            "correct it; if its letters are cells, name them in `walls`, `open`, `costs` or \
             `teleports`",
        )
        .at(text.excerpt()));
    }
    let last = rows[..end].iter().rposition(|line| line.kind == LineKind::Row).unwrap_or(0);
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
    /// Refuses a line next to the rows that may be one of them, with a remark beside it or with
    /// cells missing. To pass over it would move or cut the maze.
    pub(super) fn refuse_lost_rows(
        &self,
        keys: &GridKeys,
        is_header: impl Fn(&TextLine) -> bool,
    ) -> Fallible<()> {
        let is_filled = |line: &&TextLine| line.kind != LineKind::Blank && !is_header(line);
        for line in [self.above.iter().rfind(is_filled), self.below.iter().find(is_filled)]
            .into_iter()
            .flatten()
        {
            let is_of_a_remark =
                |glyph: char| glyph.is_alphabetic() && !is_known_letter(glyph, keys);
            let is_lost = match line.kind {
                LineKind::Prose => {
                    without_words(line.text, is_of_a_remark).any(|rest| self.is_a_row(rest, keys))
                        || self.has_a_word_for_a_cell(line.text)
                }
                _ => {
                    self.rows.last().is_some_and(|last| last.number + 1 == line.number)
                        && line.text.chars().all(|glyph| self.has(glyph))
                }
            };
            if is_lost {
                let cause = format!(
                    "`{}` looks like a row of the maze, but is not written as the others are",
                    safe::shortened(line.text.trim(), 40)
                );
                let remedy = "make it a whole row with nothing beside it, or delete the line";
                return Err(Problem::new(cause, remedy).at(line.excerpt()));
            }
        }
        Ok(())
    }

    fn has(&self, glyph: char) -> bool {
        self.rows.iter().take(200).any(|row| row.text.contains(glyph))
    }

    /// As a spreadsheet's row has where one cell says `NaN`.
    fn has_a_word_for_a_cell(&self, text: &str) -> bool {
        let fields = |text: &str| text.split([',', ';', '\t']).count();
        let is_a_cell = |field: &&str| field.trim().parse().is_ok_and(|glyph| self.has(glyph));
        let cells = text.split([',', ';', '\t']).filter(is_a_cell).count();
        fields(text) == fields(self.rows[0].text) && 2 * cells > fields(text)
    }

    /// Whether a text has as many cells in a run as some row has.
    fn is_a_row(&self, text: &str, keys: &GridKeys) -> bool {
        let is_a_cell = |glyph: char| self.has(glyph) || is_known_letter(glyph, keys);
        let count = |text: &str| text.chars().filter(|glyph| !" \t,;".contains(*glyph)).count();
        let fewest = self.rows.iter().map(|row| count(row.text)).min().unwrap_or(0).max(2);
        text.split(|glyph| !is_a_cell(glyph)).any(|run| count(run) >= fewest)
    }

    /// Whether the first and the last row are walls, but for a gap or two.
    pub(super) fn is_framed(&self) -> bool {
        let is_solid = |line: &TextLine<'_>| {
            let text = line.text.trim();
            let first = line.text.trim_start().chars().next();
            let others =
                text.chars().filter(|glyph| Some(*glyph) != first && *glyph != '-').count();
            text.chars().count() >= 3 && text.chars().last() == first && others <= 2
        };
        self.rows.len() >= 3
            && [self.rows.first(), self.rows.last()].into_iter().flatten().all(is_solid)
    }

    /// Takes up to `count` blank lines beside the rows as rows, those above first.
    pub(super) fn widen(&mut self, count: usize, is_a_row: impl Fn(&TextLine<'_>) -> bool) {
        let is_wanted = |line: &&TextLine<'_>| line.kind == LineKind::Blank && is_a_row(line);
        let above = self.above.iter().rev().take_while(is_wanted).take(count).count();
        let below = self.below.iter().take_while(is_wanted).take(count - above).count();
        self.rows.splice(0..0, self.above.drain(self.above.len() - above..));
        self.rows.extend(self.below.drain(..below));
    }
}

/// What stands before a line's first word, and after its last. A word has a letter that is no cell.
fn without_words(
    text: &str,
    is_foreign: impl Fn(char) -> bool + Copy,
) -> impl Iterator<Item = &str> {
    let before =
        text.split(is_foreign).next().map(|text| text.trim_end_matches(char::is_lowercase));
    let after =
        text.rsplit(is_foreign).next().map(|text| text.trim_start_matches(char::is_alphabetic));
    before.into_iter().chain(after)
}
