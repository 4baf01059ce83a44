//! From the content of a file to a maze. A format is a module that is listed in [`FORMATS`].

pub(crate) mod characters;
pub(crate) mod edge_list;
pub(crate) mod list;
pub(crate) mod moving_ai;
pub(crate) mod scan;
pub(crate) mod table;
#[cfg(test)]
mod tests;
pub(crate) mod thin;

use std::io::{self, Cursor, Read, Seek};
use std::ops::Range;

use crate::error::Error;
use crate::maze::{Maze, Place, RuleOptions, Spot};
use crate::text::{Excerpt, Fallible, Problem, Problems};
use characters::CharacterFormat;
use edge_list::EdgeFormat;
use list::ListFormat;
use moving_ai::ScenarioFormat;
use table::TableFormat;
use thin::ThinFormat;

/// Where several could read a file, the first does.
const FORMATS: [&dyn Format; 6] =
    [&TableFormat, &ListFormat, &ScenarioFormat, &EdgeFormat, &ThinFormat, &CharacterFormat];

pub(crate) trait Format {
    /// Describes its files to somebody whose file is no maze.
    fn description(&self) -> Option<&'static str> {
        None
    }

    /// Reads a file however it was saved, or says all that is wrong with it.
    fn read(&self, text: &str, options: &RuleOptions) -> Result<Document, Problems>;

    /// Whether a file is its own, whatever the other formats would make of it.
    fn goes_first(&self, _text: &str, _: &RuleOptions) -> bool {
        false
    }

    /// How to make a file its own, which another format has failed to read.
    fn hint(&self, _text: &str) -> Option<&'static str> {
        None
    }

    /// Whether a line looks like one of its own. The format with most of them reads a file first.
    fn is_own_line(&self, _: &str) -> bool {
        false
    }

    /// Whether a file which that format could not read, or which `is_claimed` by none, is its own.
    fn insists(&self, _text: &str, _: &RuleOptions, _is_claimed: bool) -> bool {
        false
    }

    /// Reads a clean file of so many bytes quickly, and gives `None` for any other.
    fn read_fast(&self, _: &mut dyn Read, _size: u64, _: &RuleOptions) -> io::Result<Option<Maze>> {
        Ok(None)
    }

    /// Refuses a file that is past the limits, without holding it in memory.
    fn check_size(&self, _: &mut dyn Read, _size: u64) -> io::Result<Fallible<()>> {
        Ok(Ok(()))
    }
}

/// A maze, with what only the tolerant readers know about its file.
pub(crate) struct Document {
    pub(crate) maze: Maze,
    /// The clean file, if it is not the maze's text: a cell's parts keep their order there.
    spelled: Option<Vec<u8>>,
    /// The lines that were passed over as a title.
    pub(crate) titles: Vec<Excerpt>,
    /// The line of the file for each row.
    lines: Vec<usize>,
    find_column: FindColumn,
    /// The text that line numbers refer to.
    text: String,
}

/// Gives the bytes of a line that hold a column.
type FindColumn = Box<dyn Fn(&str, usize) -> Option<Range<usize>>>;

impl Document {
    fn of(maze: Maze) -> Self {
        let find_column = Box::new(|line: &str, _| Some(0..line.len()));
        Self {
            maze,
            spelled: None,
            titles: Vec::new(),
            lines: Vec::new(),
            find_column,
            text: String::new(),
        }
    }

    pub(crate) fn canonical(&self) -> Vec<u8> {
        self.spelled.clone().unwrap_or_else(|| self.maze.layout().to_text().into_bytes())
    }

    /// Where a cell or a block stands in the file.
    pub(crate) fn locate(&self, place: Place) -> Option<Excerpt> {
        self.locate_in(&self.text, place)
    }

    fn locate_in(&self, text: &str, place: Place) -> Option<Excerpt> {
        let Spot { row, column } = self.maze.spot(place);
        let number = *self.lines.get(row as usize)?;
        let line = text.lines().nth(number - 1)?;
        Some(Excerpt::new(number, line, (self.find_column)(line, column as usize)?))
    }
}

impl Maze {
    /// Reads a maze from the content of its file. The content says which game it is.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        Self::of_bytes(text.as_ref(), &RuleOptions::default()).map_err(Error)
    }

    pub(crate) fn of_bytes(bytes: &[u8], options: &RuleOptions) -> Result<Self, Problems> {
        match read_fast(&mut Cursor::new(bytes), bytes.len() as u64, options) {
            Ok(Some(maze)) => Ok(maze),
            _ => Ok(document(bytes, options)?.maze),
        }
    }
}

/// The clean form of a maze file, which programs are given.
pub(crate) fn canonical(bytes: Vec<u8>, options: &RuleOptions) -> Result<Vec<u8>, Problems> {
    let is_clean = bytes.is_ascii()
        && bytes.ends_with(b"\n")
        && !bytes.starts_with(b"\n")
        && !bytes.contains(&b'\r')
        && memchr::memmem::find(&bytes, b"\n\n").is_none()
        && matches!(read_fast(&mut Cursor::new(&bytes), bytes.len() as u64, options), Ok(Some(_)));
    if is_clean { Ok(bytes) } else { Ok(document(&bytes, options)?.canonical()) }
}

/// The maze, if the file is clean and right.
pub(crate) fn read_fast(
    source: &mut (impl Read + Seek),
    size: u64,
    options: &RuleOptions,
) -> io::Result<Option<Maze>> {
    for format in FORMATS {
        source.rewind()?;
        if let Some(maze) = format.read_fast(source, size, options)? {
            return Ok(Some(maze.asking(options.asked)));
        }
    }
    Ok(None)
}

/// Refuses an oversized file before any memory is spent on it.
pub(crate) fn check_size(source: &mut (impl Read + Seek), size: u64) -> io::Result<Fallible<()>> {
    for format in FORMATS {
        let checked = format.check_size(source, size)?;
        source.rewind()?;
        if checked.is_err() {
            return Ok(checked);
        }
    }
    Ok(Ok(()))
}

pub(crate) fn document(bytes: &[u8], options: &RuleOptions) -> Result<Document, Problems> {
    let mut text = crate::text::tidy(&crate::text::decode(bytes)?).into_owned();
    // Pasting the handout's table gives a backslash and a t where each tab should be.
    if text.contains('\\') {
        text = text.replace("\\t", "\t");
    }
    let document = of_text(&text, options)?;
    Ok(Document { text, maze: document.maze.asking(options.asked), ..document })
}

pub(crate) fn of_text(text: &str, options: &RuleOptions) -> Result<Document, Problems> {
    if let Some(format) = FORMATS.iter().find(|format| format.goes_first(text, options)) {
        return format.read(text, options);
    }
    by_likeness(text, options).map_err(|problems| {
        let Some(hint) = FORMATS.iter().find_map(|format| format.hint(text)) else {
            return problems;
        };
        let hinted = |problem: &Problem| Problem {
            remedy: format!("{}; {hint}", problem.remedy),
            ..problem.clone()
        };
        problems.iter().take(1).map(hinted).collect()
    })
}

fn by_likeness(text: &str, options: &RuleOptions) -> Result<Document, Problems> {
    let opening: Vec<_> =
        numbered(text).filter(|(_, line)| !line.trim().is_empty()).take(200).collect();
    let claimed =
        |format: &&dyn Format| opening.iter().filter(|(_, line)| format.is_own_line(line)).count();
    let likeliest = FORMATS.into_iter().rev().max_by_key(claimed).filter(|best| claimed(best) > 0);
    let problems = match likeliest.map(|format| format.read(text, options)) {
        Some(Ok(document)) => return Ok(document),
        Some(Err(problems)) => Some(problems),
        None => None,
    };
    match FORMATS.iter().find(|format| format.insists(text, options, likeliest.is_some())) {
        Some(format) => format.read(text, options),
        None => Err(problems.unwrap_or_else(|| no_maze(opening.first()).into())),
    }
}

fn no_maze(first_line: Option<&(usize, &str)>) -> Problem {
    let formats: Vec<&str> = FORMATS.iter().filter_map(|format| format.description()).collect();
    match first_line {
        Some(&(number, line)) => {
            Problem::new("this is not a maze", formats.join("; ")).at(whole(number, line))
        }
        None => Problem::new("the file is empty", formats.join("; ")),
    }
}

/// The lines, counted from 1.
fn numbered(text: &str) -> impl Iterator<Item = (usize, &str)> {
    (1..).zip(text.lines())
}

fn whole(number: usize, line: &str) -> Excerpt {
    Excerpt::new(number, line, 0..line.len())
}

/// Where a piece of a line stands in it.
fn bytes_of(piece: &str, line: &str) -> Range<usize> {
    let first = piece.as_ptr() as usize - line.as_ptr() as usize;
    first..first + piece.len()
}

/// What stands between the separators that spreadsheets write.
fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty())
}
