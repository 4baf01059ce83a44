//! From a file to a [`Maze`]. Each game's fast reader is tried first, and then a tolerant one.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;
use std::sync::Arc;

use super::Maze;
use crate::error::Error;
use crate::games::{Game, ParsedMaze, RuleOptions};
use crate::graph::{Place, Spot};
use crate::text;
use crate::text::files::MAX_FILE_BYTES;
use crate::text::{Excerpt, Fallible, Problem, Problems, files};

/// A maze, with what only the tolerant readers know about its file.
pub(crate) struct Document {
    pub(crate) maze: Maze,
    pub(crate) parsed: ParsedMaze,
    /// The text that line numbers and excerpts refer to.
    text: String,
}

impl Maze {
    /// Reads a maze from the content of its file. The content says which game it is.
    pub fn parse(text: impl AsRef<[u8]>) -> Result<Self, Error> {
        from_bytes(text.as_ref(), RuleOptions::default()).map_err(Error)
    }
}

impl Document {
    /// Where a cell or a block stands in the file.
    pub(crate) fn locate(&self, place: Place) -> Option<Excerpt> {
        let Spot { row, column } = self.maze.layout().spot(place);
        let number = *self.parsed.lines.get(row as usize)?;
        let line = self.text.lines().nth(number - 1)?;
        Some(Excerpt::new(number, line, (self.parsed.find_column)(line, column as usize)?))
    }
}

/// A maze file's content. The inner error refuses one that is past the limits.
pub(super) fn bytes(path: &Path) -> Fallible<Fallible<Vec<u8>>> {
    let unreadable = |error: io::Error| Problem::io("read this maze", path, &error);
    let mut file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    match check_size(&mut file, size).map_err(unreadable)? {
        Ok(()) => files::read_all(file, size, path).map(Ok),
        Err(refusal) => Ok(Err(refusal)),
    }
}

pub(super) fn from_file(path: &Path, options: RuleOptions) -> Result<Maze, Problems> {
    let unreadable = |error: io::Error| Problem::io("read this maze", path, &error);
    let mut file = File::open(path).map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return from_bytes(&files::read_all(file, 0, path)?, options)
            .map_err(|problems| problems.in_file(path));
    }
    check_size(&mut file, metadata.len())
        .map_err(unreadable)?
        .map_err(|problem| problem.in_file(path))?;
    match fast(&mut file, metadata.len(), options).map_err(unreadable)? {
        Some(maze) => Ok(maze),
        None => Ok(document(&files::read(path)?, options)
            .map_err(|problems| problems.in_file(path))?
            .maze),
    }
}

pub(crate) fn from_bytes(bytes: &[u8], options: RuleOptions) -> Result<Maze, Problems> {
    match fast(&mut Cursor::new(bytes), bytes.len() as u64, options) {
        Ok(Some(maze)) => Ok(maze),
        _ => Ok(document(bytes, options)?.maze),
    }
}

/// The clean form of a maze file: plain tabs and line feeds, upper case, and nothing else.
pub(super) fn canonical(bytes: Vec<u8>, options: RuleOptions) -> Result<Vec<u8>, Problems> {
    let is_plain = bytes.is_ascii()
        && bytes.ends_with(b"\n")
        && !bytes.starts_with(b"\n")
        && !bytes.contains(&b'\r');
    let is_clean = is_plain
        && memchr::memmem::find(&bytes, b"\n\n").is_none()
        && matches!(fast(&mut Cursor::new(&bytes), bytes.len() as u64, options), Ok(Some(_)));
    if is_clean { Ok(bytes) } else { Ok(document(&bytes, options)?.parsed.canonical) }
}

/// The maze, if the file is clean and right.
pub(crate) fn fast(
    source: &mut (impl Read + Seek),
    size: u64,
    options: RuleOptions,
) -> io::Result<Option<Maze>> {
    for &game in Game::ALL {
        source.rewind()?;
        if let Some(layout) = (game.definition().readers.fast)(source, size, options)? {
            return Ok(Some(Maze::new(game, layout)));
        }
    }
    Ok(None)
}

/// Refuses an oversized file before any memory is spent on it.
fn check_size(file: &mut File, size: u64) -> io::Result<Fallible<()>> {
    let mut checked = if size > MAX_FILE_BYTES { Err(files::too_large()) } else { Ok(()) };
    for game in Game::ALL {
        if checked.is_ok() && size > 0 {
            checked = (game.definition().readers.check_size)(file, size)?;
            file.rewind()?;
        }
    }
    Ok(checked)
}

pub(crate) fn document(bytes: &[u8], options: RuleOptions) -> Result<Document, Problems> {
    // Pasting the handout's table gives a backslash and a t where each tab should be.
    let text = text::tidy(&text::decode(bytes)?).replace("\\t", "\t");
    let parse = |game: Game| {
        (game.definition().readers.tolerant)(&text, options).map(|parsed| (game, parsed))
    };
    let claimed = game_of(&text);
    let insists = |game: &&Game| {
        game.definition()
            .readers
            .insists
            .is_some_and(|insists| insists(&text, options, claimed.is_ok()))
    };
    let (game, parsed) = match claimed.clone().map_err(Problems::from).and_then(parse) {
        Err(problems) => parse(*Game::ALL.iter().find(insists).ok_or(problems)?)?,
        Ok(read) => read,
    };
    Ok(Document { maze: Maze::new(game, Arc::clone(&parsed.layout)), parsed, text })
}

/// The game that claims most of the first lines.
fn game_of(text: &str) -> Fallible<Game> {
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).take(200);
    let claimed = |game: &&Game| {
        lines().filter(|(_, line)| (game.definition().readers.is_own_line)(line)).count()
    };
    let formats = Game::ALL
        .iter()
        .map(|game| game.definition().readers.format)
        .collect::<Vec<_>>()
        .join("; ");
    let (number, line) =
        lines().next().ok_or_else(|| Problem::new("the file is empty", &formats))?;
    let best = Game::ALL.iter().rev().max_by_key(claimed).filter(|game| claimed(game) > 0);
    best.copied().ok_or_else(|| {
        Problem::new("this is not a maze", formats).at(Excerpt::new(number, line, 0..line.len()))
    })
}
