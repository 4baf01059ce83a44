//! A count of blocks, and then each id with its four doors, however it was saved.

mod fast;

use std::fmt::Write;
use std::io::{self, Read};

use super::{bytes_of, numbered, whole, words};
use crate::maze::{
    Document, Format, MAX_BLOCKS, Maze, NOWHERE, Network, Place, RuleOptions, Slots,
};
use crate::text::{Excerpt, Problem, Problems, counted, safe};

const LAYOUT: &str =
    "after the count, each block has its id and exactly four doors, with -1 for an unused one";

/// A word of the file, and where it stands.
#[derive(Clone, Copy)]
struct Word<'a> {
    text: &'a str,
    line: &'a str,
    line_number: usize,
}

impl Word<'_> {
    fn problem(self, cause: String, remedy: &str) -> Problem {
        let bytes = bytes_of(self.text, self.line);
        Problem::new(cause, remedy).at(Excerpt::new(self.line_number, self.line, bytes))
    }

    fn shown(self) -> String {
        safe::shortened(self.text, 24)
    }

    /// A number too long for 64 bits is out of every range, so it saturates.
    fn number(self) -> Result<i64, Problem> {
        if !is_number(self.text) {
            return Err(self.problem(
                format!("`{}` is not a whole number", self.shown()),
                "a prison file holds only whole numbers",
            ));
        }
        Ok(self.text.parse().unwrap_or(i64::MAX))
    }
}

fn is_number(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// A title opens with a word. Dropping a damaged count cannot pass unnoticed: the next number is
/// block 0's id, and no prison has 0 blocks.
fn is_title(line: &str) -> bool {
    !words(line).next().is_some_and(is_number)
        && line.chars().filter(|c| c.is_alphabetic()).count() >= 3
}

/// The canonical file.
pub(crate) fn text(blocks: &[Slots]) -> String {
    let mut text = format!("{}\n", blocks.len());
    for (id, doors) in blocks.iter().enumerate() {
        let [a, b, c, d] = doors.map(u32::cast_signed);
        let _ = write!(text, "{id}\n{a}\n{b}\n{c}\n{d}\n");
    }
    text
}

pub(super) struct ListFormat;

impl Format for ListFormat {
    fn description(&self) -> Option<&'static str> {
        Some("a prison is a list of numbers")
    }

    fn is_own_line(&self, line: &str) -> bool {
        words(line).next().is_some() && words(line).take(64).all(is_number)
    }

    fn read_fast(
        &self,
        source: &mut dyn Read,
        size: u64,
        options: &RuleOptions,
    ) -> io::Result<Option<Maze>> {
        fast::read(source, size, options)
    }

    fn read(&self, text: &str, options: &RuleOptions) -> Result<Document, Problems> {
        let mut lines = numbered(text).filter(|(_, line)| words(line).next().is_some()).peekable();
        let titles = std::iter::from_fn(|| lines.next_if(|(_, line)| is_title(line)));
        let titles: Vec<Excerpt> =
            titles.take(100).map(|(number, line)| whole(number, line)).collect();
        let mut numbers = lines.flat_map(|(line_number, line)| {
            words(line).map(move |text| Word { text, line, line_number })
        });
        let first =
            numbers.next().ok_or_else(|| Problem::new("the file holds no numbers", LAYOUT))?;
        let mut reader = TolerantList {
            count: count(first)?,
            last: first,
            blocks: Vec::new(),
            lines: Vec::new(),
            problems: Problems::default(),
        };
        if let Err(fatal) = reader.read_blocks(&mut numbers) {
            reader.problems.push(fatal);
        }
        reader.problems.into_result()?;
        let maze = Network::new(reader.blocks, options).maze();
        Ok(Document { titles, lines: reader.lines, ..Document::of(maze) })
    }
}

fn count(first: Word<'_>) -> Result<usize, Problem> {
    match usize::try_from(first.number()?) {
        Ok(count @ 1..=MAX_BLOCKS) => Ok(count),
        Ok(1..) => Err(first.problem(
            format!("a count of {} blocks is past the limit of {MAX_BLOCKS}", first.shown()),
            "correct the count",
        )),
        _ => Err(first.problem(
            format!("the count of blocks is {}", first.shown()),
            "the file opens with the number of blocks, which is at least 1",
        )),
    }
}

struct TolerantList<'a> {
    count: usize,
    last: Word<'a>,
    blocks: Vec<Slots>,
    lines: Vec<usize>,
    problems: Problems,
}

impl<'a> TolerantList<'a> {
    /// Stops at an error after which the numbers cannot be told apart any more.
    fn read_blocks(&mut self, numbers: &mut impl Iterator<Item = Word<'a>>) -> Result<(), Problem> {
        while self.blocks.len() < self.count && !self.problems.is_full() {
            let id = self.next(numbers)?;
            self.check_id(id)?;
            let mut doors = [NOWHERE; 4];
            for door in &mut doors {
                let word = self.next(numbers)?;
                match self.door(word) {
                    Ok(to) => *door = to,
                    Err(problem) => self.problems.push(problem),
                }
            }
            self.lines.push(id.line_number);
            self.blocks.push(doors);
        }
        let too_many =
            || format!("the count says {}, but more numbers follow", counted(self.count, "block"));
        numbers.next().map_or(Ok(()), |extra| {
            Err(extra.problem(too_many(), "correct the count, or remove what follows"))
        })
    }

    fn next(&mut self, numbers: &mut impl Iterator<Item = Word<'a>>) -> Result<Word<'a>, Problem> {
        let too_few = || {
            format!(
                "too few numbers: the count says {}, but the file ends after {}",
                counted(self.count, "block"),
                self.blocks.len()
            )
        };
        self.last = numbers.next().ok_or_else(|| self.last.problem(too_few(), LAYOUT))?;
        Ok(self.last)
    }

    fn check_id(&mut self, id: Word<'_>) -> Result<(), Problem> {
        let expected = self.blocks.len();
        match id.number() {
            Ok(found) if found != expected as i64 => Err(id.problem(
                format!("id out of order: expected block {expected}, found {}", id.shown()),
                LAYOUT,
            )),
            Ok(_) => Ok(()),
            Err(problem) => {
                self.problems.push(problem);
                Ok(())
            }
        }
    }

    fn door(&self, word: Word<'_>) -> Result<Place, Problem> {
        match word.number()? {
            -1 => Ok(NOWHERE),
            door if (0..self.count as i64).contains(&door) => Ok(door as Place),
            _ => {
                let cause = format!(
                    "block {} has a door to {}, which is out of range",
                    self.blocks.len(),
                    word.shown()
                );
                Err(word.problem(
                    cause,
                    &format!("a door is an id from 0 to {}, or -1 if it is unused", self.count - 1),
                ))
            }
        }
    }
}
