//! A table of cells such as `S`, `N` and `R1,D2`, however it was saved.

mod fast;
mod fields;

use std::io::{self, Read};
use std::ops::Range;

use super::{numbered, whole};
use crate::maze::model::builder::too_many_cells;
use crate::maze::{
    Cell, Document, Features, Format, MAX_CELLS, Maze, RuleOptions, Rules, TableBuilder,
};
use crate::text::{Excerpt, Fallible, Problem, Problems, counted};
use fields::Separator;
pub(super) use fields::is_mostly_cells;

type Fields = Vec<Range<usize>>;

/// How the rows are cut.
#[derive(Default)]
struct Ruling {
    separator: Separator,
    /// Empty columns to the left of the table.
    margin: usize,
    /// Runs of tabs line the columns up, so an empty field is no cell.
    padded: bool,
    width: usize,
}

#[derive(Default)]
struct TolerantTable {
    format: Ruling,
    rules: Rules,
    builder: TableBuilder,
    canonical: Vec<u8>,
    spelling: Vec<u8>,
    row_lines: Vec<usize>,
    problems: Problems,
}

pub(super) struct TableFormat;

impl Format for TableFormat {
    fn description(&self) -> Option<&'static str> {
        Some("a hare maze is a table of cells such as S, N, W2 and T")
    }

    fn read(&self, text: &str, options: &RuleOptions) -> Result<Document, Problems> {
        let format = Ruling::of(text)?;
        let titles = format.titles(text);
        let last_row = numbered(text)
            .filter(|(_, line)| !is_blank(line))
            .last()
            .map_or(0, |(number, _)| number);
        let first_row = titles.last().map_or(0, |title| title.line);
        let mut reader = TolerantTable { format, rules: options.rules, ..TolerantTable::default() };
        for (number, line) in numbered(text).take(last_row).skip(first_row) {
            if reader.problems.is_full() {
                break;
            }
            reader.read_line(number, line);
        }
        reader.finish(titles)
    }

    fn is_own_line(&self, line: &str) -> bool {
        is_mostly_cells(line)
    }

    fn read_fast(
        &self,
        source: &mut dyn Read,
        size: u64,
        options: &RuleOptions,
    ) -> io::Result<Option<Maze>> {
        fast::read(source, size, options)
    }

    fn check_size(&self, source: &mut dyn Read, size: u64) -> io::Result<Fallible<()>> {
        fast::check_size(source, size)
    }
}

fn is_blank(line: &str) -> bool {
    line.bytes().all(|byte| b" \t,;\"".contains(&byte))
}

impl Ruling {
    fn of(text: &str) -> Result<Self, Problems> {
        if text.len() > 2 * MAX_CELLS
            && text.split_ascii_whitespace().filter(|word| !word.ends_with(',')).count()
                > MAX_CELLS + 1000
        {
            return Err(too_many_cells().into());
        }
        let separator = Separator::of(text);
        let rows = || text.lines().filter(|line| is_mostly_cells(line));
        let mut format = Self { separator, margin: 0, padded: false, width: 0 };
        let leading_gap =
            |line| separator.split(line).iter().take_while(|field| field.is_empty()).count();
        format.margin = rows().map(leading_gap).min().unwrap_or(0);
        format.padded = separator == Separator::Tab && format.is_padded(rows());
        format.width = format.usual_width(rows());
        Ok(format)
    }

    /// A spreadsheet gives every row as many tabs, so there a gap is a forgotten cell. Where the
    /// number of tabs varies and the number of cells does not, somebody lined the columns up.
    fn is_padded<'a>(&self, rows: impl Iterator<Item = &'a str>) -> bool {
        let cells =
            |line| self.separator.split(line).iter().filter(|field| !field.is_empty()).count();
        let mut counts = rows.map(|line| (line.matches('\t').count(), cells(line)));
        let Some((tabs, cells)) = counts.next() else { return false };
        let (tabs_vary, cells_vary) = counts
            .fold((false, false), |vary, row| (vary.0 || row.0 != tabs, vary.1 || row.1 != cells));
        tabs_vary && !cells_vary
    }

    /// The commonest width among the first rows, so that the odd row is the one reported.
    fn usual_width<'a>(&self, rows: impl Iterator<Item = &'a str>) -> usize {
        let widths: Vec<usize> = rows.take(64).map(|line| self.cut(line).len()).collect();
        let frequency = |width: &&usize| widths.iter().filter(|other| other == width).count();
        widths.iter().rev().max_by_key(frequency).copied().unwrap_or(0)
    }

    fn cut(&self, line: &str) -> Fields {
        let mut fields = self.separator.split(line);
        let margin = fields.iter().take(self.margin).take_while(|field| field.is_empty()).count();
        fields.drain(..margin);
        if self.padded {
            fields.retain(|field| !field.is_empty());
        }
        fields
    }

    fn titles(&self, text: &str) -> Vec<Excerpt> {
        let is_title = |line: &str| {
            // Above a table with tabs, a line without any is one field, unless it spells cells.
            let is_one_field = self.separator == Separator::Tab
                && !line.trim().contains('\t')
                && !fields::has_cell(line);
            fields::is_title(line, if is_one_field { 1 } else { self.cut(line).len() }, self.width)
        };
        let lines = numbered(text).filter(|(_, line)| !is_blank(line)).take(100);
        let titles = lines.take_while(|(_, line)| is_title(line));
        titles.map(|(number, line)| whole(number, line)).collect()
    }
}

impl TolerantTable {
    fn read_line(&mut self, number: usize, line: &str) {
        if is_blank(line) {
            return self.check_gap(number, line);
        }
        let fields = self.format.cut(line);
        self.row_lines.push(number);
        if self.builder.len() + fields.len() > MAX_CELLS {
            return self.problems.push(too_many_cells());
        }
        for field in fields.iter() {
            if let Err(problem) = self.read_cell(&line[field.clone()]) {
                self.problems.push(problem.at(Excerpt::new(number, line, field.clone())));
                if self.problems.is_full() {
                    return;
                }
            }
        }
        self.canonical.pop();
        self.canonical.push(b'\n');
        self.check_width(number, line, &fields);
    }

    fn read_cell(&mut self, field: &str) -> Result<(), Problem> {
        fields::spell(field, &mut self.spelling);
        let cell = Cell::parse(&self.spelling)?;
        if self.rules == Rules::Classic && cell.features().intersects(Features::BACK_PARTS) {
            let cause =
                format!("`{cell}` leads or blocks left or up, which the classic rules do not have");
            return Err(Problem::new(
                cause,
                "use --rules four-way, or rules = \"four-way\" in config.toml",
            ));
        }
        self.builder.push(cell)?;
        self.canonical.extend(&self.spelling);
        self.canonical.push(b'\t');
        Ok(())
    }

    /// A whole row of empty cells inside the table may be a spacer or a row that was wiped.
    fn check_gap(&mut self, number: usize, line: &str) {
        let separators = line.bytes().filter(|byte| b"\t,;".contains(byte)).count();
        if !self.row_lines.is_empty()
            && self.format.width > 2
            && separators + 1 >= self.format.width
        {
            let problem = Problem::new(
                "a row of empty cells stands inside the table",
                "delete the row, or fill it with N",
            );
            self.problems.push(problem.at(whole(number, line)));
        }
    }

    fn check_width(&mut self, number: usize, line: &str, fields: &Fields) {
        let width = self.format.width;
        if fields.len() == width {
            return;
        }
        let (span, remedy) = match fields.get(width) {
            Some(extra) if self.format.separator == Separator::Comma => (
                extra.start..line.len(),
                "in a comma file, put quotes around a cell of several parts, as in \"R1,D2\"",
            ),
            Some(extra) => (
                extra.start..line.len(),
                "remove the extra cells, or join a cell's parts with commas",
            ),
            None => (
                fields.last().cloned().unwrap_or(0..0),
                "add the missing cells; N is a cell with nothing special",
            ),
        };
        let cause =
            format!("this row has {} where the table has {width}", counted(fields.len(), "cell"));
        self.problems.push(Problem::new(cause, remedy).at(Excerpt::new(number, line, span)));
    }

    fn finish(mut self, titles: Vec<Excerpt>) -> Result<Document, Problems> {
        if !self.problems.is_full() {
            for end in self.builder.missing_ends() {
                self.problems.push(Problem::new(
                    format!("the maze has no {end}"),
                    "a maze has exactly one: add it",
                ));
            }
        }
        self.problems.into_result()?;
        let table = self.builder.finish(self.format.width).ok_or_else(too_many_cells)?;
        Ok(Document {
            spelled: Some(self.canonical),
            titles,
            lines: self.row_lines,
            find_column: Box::new(move |line, column| self.format.cut(line).get(column).cloned()),
            ..Document::of(table.maze(self.rules))
        })
    }
}
