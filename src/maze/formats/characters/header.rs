//! The numbers above a maze, or below it.

use super::lines::{LineKind, Parts, TextLine};
use crate::maze::{Field, GridKeys};
use crate::text::{Excerpt, Fallible, Problem, counted, listed};

const NAME_THEM: &str = "name them in `header` under [grid], as in header = [\"rows\", \
                         \"columns\"]; if they give the ends, set `ends` to \"header\"";

#[derive(Default)]
pub(super) struct Header {
    pub(super) fields: Vec<Field>,
    /// Each number, and its line.
    values: Vec<(usize, Excerpt)>,
}

fn numbers<'a>(
    lines: impl Iterator<Item = &'a TextLine<'a>>,
    kinds: &[LineKind],
) -> Vec<(usize, Excerpt)> {
    let of_line = |line: &'a TextLine<'a>| {
        line.numbers().take(64).map(|digits| (digits.parse().unwrap_or(usize::MAX), line.excerpt()))
    };
    lines.filter(|line| kinds.contains(&line.kind)).flat_map(of_line).take(64).collect()
}

impl Header {
    /// `width` is that of the longest row, and `may_be_wider` says that spaces may have been lost
    /// after it.
    pub(super) fn read(
        parts: &Parts<'_>,
        keys: &GridKeys,
        width: usize,
        may_be_wider: bool,
    ) -> Fallible<Self> {
        let bare = numbers(parts.above.iter(), &[LineKind::Numbers]);
        let Some(fields) = keys.header.clone() else {
            return Self::of_size(bare, parts.rows.len(), width, may_be_wider);
        };
        let worded = numbers(parts.above.iter(), &[LineKind::Numbers, LineKind::Prose]);
        let all = numbers(parts.above.iter().chain(&parts.below), &[LineKind::Numbers]);
        let cause = format!(
            "`header` names {}, but this file has {} above its rows",
            counted(fields.len(), "number"),
            bare.len()
        );
        let line = bare.first().map_or(parts.rows[0].excerpt(), |(_, line)| line.clone());
        let values = [bare, worded, all].into_iter().find(|values| values.len() == fields.len());
        let remedy = "make them agree; a [[group]] can give some mazes a `header` of their own";
        Ok(Self { fields, values: values.ok_or_else(|| Problem::new(cause, remedy).at(line))? })
    }

    /// Without config, a header can only be the size.
    fn of_size(
        values: Vec<(usize, Excerpt)>,
        rows: usize,
        width: usize,
        may_be_wider: bool,
    ) -> Fallible<Self> {
        let is_width = |columns: usize| columns == width || may_be_wider && columns > width;
        let fields = match values[..] {
            [] => vec![],
            [(size, _)] if size == rows && size == width => vec![Field::Size],
            [(size, _)] if size == rows => vec![Field::Rows],
            [(size, _)] if size == width => vec![Field::Columns],
            [(a, _), (b, _)] if a == rows && b == rows && is_width(b) => vec![Field::Size; 2],
            [(a, _), (b, _)] if a == rows && is_width(b) => vec![Field::Rows, Field::Columns],
            [(a, _), (b, _)] if b == rows && is_width(a) => vec![Field::Columns, Field::Rows],
            _ => {
                let numbers = listed(values.iter().map(|(value, _)| value.to_string()), 8);
                let cause = format!(
                    "the numbers above the maze ({numbers}) are not just its size, which is {} \
                     and {}",
                    counted(rows, "row"),
                    counted(width, "column")
                );
                return Err(Problem::new(cause, format!("correct them, or {NAME_THEM}"))
                    .at(values[0].1.clone()));
            }
        };
        Ok(Self { fields, values })
    }

    pub(super) fn get(&self, field: Field) -> Option<&(usize, Excerpt)> {
        self.fields.iter().position(|own| *own == field).map(|index| &self.values[index])
    }

    pub(super) fn has_line(&self, line: &TextLine<'_>) -> bool {
        self.values.iter().any(|(_, excerpt)| excerpt.line == line.number)
    }

    /// Makes the rows as many as the header says, where blank lines or text leave room for doubt.
    /// Returns the columns.
    pub(super) fn fit(
        &self,
        parts: &mut Parts<'_>,
        width: usize,
        has_spaces: bool,
    ) -> Fallible<usize> {
        if let Some(&(rows, _)) = self.get(Field::Rows) {
            let has_ended = |line: &TextLine<'_>| {
                line.kind == LineKind::Blank || line.width() != parts.rows[0].width() && !has_spaces
            };
            if rows > 0 && parts.rows.get(rows).is_some_and(has_ended) {
                parts.below.splice(0..0, parts.rows.drain(rows..));
            } else if has_spaces {
                parts.widen(rows.saturating_sub(parts.rows.len()), |_| true);
            }
        }
        let is_stretched = |columns: &usize| has_spaces && *columns > width && !parts.is_framed();
        let columns = self.get(Field::Columns).or(self.get(Field::Size).filter(|(size, _)| {
            *size == parts.rows.len()
                && self.fields.iter().all(|field| *field == Field::Size)
                && self.values.iter().all(|(other, _)| other == size)
        }));
        let columns = columns.map(|(columns, _)| *columns).filter(is_stretched).unwrap_or(width);
        self.check(parts.rows.len(), columns).map(|()| columns)
    }

    fn check(&self, rows: usize, columns: usize) -> Fallible<()> {
        for (field, (value, line)) in self.fields.iter().zip(&self.values) {
            let is_right = match field {
                Field::Rows => *value == rows,
                Field::Columns => *value == columns,
                Field::Size => *value == rows || *value == columns,
                _ => true,
            };
            if !is_right {
                let cause = format!(
                    "the header gives {value} for `{field}`, but the maze has {} and {}",
                    counted(rows, "row"),
                    counted(columns, "column")
                );
                return Err(Problem::new(cause, "correct the file, or the order of `header`")
                    .at(line.clone()));
            }
        }
        Ok(())
    }

    /// Numbers below an unmarked maze may be its ends.
    pub(super) fn refuse_unread(&self, parts: &Parts<'_>) -> Fallible<()> {
        match parts.below.iter().find(|line| line.kind == LineKind::Numbers && !self.has_line(line))
        {
            Some(line) => Err(Problem::new(
                "the maze marks no ends, and these numbers may give them",
                format!("set `ends`, or {NAME_THEM}"),
            )
            .at(line.excerpt())),
            None => Ok(()),
        }
    }

    /// The lines above and below the rows that another maze would need, with a NUL for each number
    /// that it would change.
    pub(super) fn surroundings(&self, parts: &Parts<'_>) -> [String; 2] {
        let mut fields = self.fields.iter();
        let needed =
            parts.below.iter().rposition(|line| self.has_line(line)).map_or(0, |last| last + 1);
        [&parts.above[..], &parts.below[..needed]].map(|lines| {
            let mut surroundings = String::new();
            for line in lines {
                let mut rest = line.text.trim_end();
                let own: Vec<&str> =
                    if self.has_line(line) { line.numbers().collect() } else { Vec::new() };
                for digits in own {
                    let (before, after) = rest.split_once(digits).unwrap_or((rest, ""));
                    surroundings.extend([
                        before,
                        if fields.next() == Some(&Field::Skip) { digits } else { "\0" },
                    ]);
                    rest = after;
                }
                surroundings.extend([rest, "\n"]);
            }
            surroundings
        })
    }
}
