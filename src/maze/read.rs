//! From a file to a [`Maze`]: the tuned readers first, the tolerant ones for all that they decline.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek};
use std::path::Path;

use super::hare::{self, MAX_CELLS};
use super::prison::{self, Prison};
use super::{Features, Game, Maze, Place, Reading, Rules, Spot};
use crate::text::files::{self, MAX_FILE_BYTES};
use crate::text::{self, Excerpt, Fallible, Problem, Problems};

/// A maze, with what only the tolerant readers know about its file.
pub(crate) struct Document {
    pub(crate) maze: Maze,
    /// The clean file. A cell's parts keep the order in which they were written.
    pub(crate) canonical: Vec<u8>,
    /// The lines that were passed over as a title.
    pub(crate) titles: Vec<Excerpt>,
    /// The line of each row or block.
    pub(super) lines: Vec<usize>,
    /// The text that they count in, and for a grid how its rows were cut.
    pub(super) text: String,
    pub(super) shape: Option<hare::tolerant::Shape>,
}

impl Document {
    /// Where a cell or a block stands in the file.
    pub(crate) fn locate(&self, place: Place) -> Option<Excerpt> {
        let Spot { row, column } = self.maze.spot(place);
        let number = *self.lines.get(row as usize)?;
        let line = self.text.lines().nth(number - 1)?;
        let span = self.shape.as_ref().map_or(Some(0..line.len()), |shape| shape.field(line, column as usize))?;
        Some(Excerpt::new(number, line, span))
    }
}

/// A maze file's content. The inner error refuses one that is past the limits.
pub(crate) fn bytes(path: &Path) -> Fallible<Fallible<Vec<u8>>> {
    let unreadable = |error: io::Error| Problem::io("read this maze", path, &error);
    let mut file = File::open(path).map_err(unreadable)?;
    let size = file.metadata().map_err(unreadable)?.len();
    match check_size(&mut file, size).map_err(unreadable)? {
        Ok(()) => files::read_all(file, size, path).map(Ok),
        Err(refusal) => Ok(Err(refusal)),
    }
}

pub(crate) fn from_file(path: &Path, reading: Reading) -> Result<Maze, Problems> {
    let unreadable = |error: io::Error| Problem::io("read this maze", path, &error);
    let mut file = File::open(path).map_err(unreadable)?;
    let metadata = file.metadata().map_err(unreadable)?;
    if !metadata.is_file() {
        return from_bytes(&files::read_all(file, 0, path)?, reading).map_err(|problems| problems.in_file(path));
    }
    check_size(&mut file, metadata.len()).map_err(unreadable)?.map_err(|problem| problem.in_file(path))?;
    match tuned(&mut file, metadata.len(), reading).map_err(unreadable)? {
        Some(maze) => Ok(maze),
        None => Ok(document(&files::read(path)?, reading).map_err(|problems| problems.in_file(path))?.maze),
    }
}

pub(crate) fn from_bytes(bytes: &[u8], reading: Reading) -> Result<Maze, Problems> {
    match tuned(&mut Cursor::new(bytes), bytes.len() as u64, reading) {
        Ok(Some(maze)) => Ok(maze),
        _ => Ok(document(bytes, reading)?.maze),
    }
}

/// The clean form of a maze file: plain tabs and line feeds, upper case, and nothing else.
pub(crate) fn canonical(bytes: Vec<u8>, reading: Reading) -> Result<Vec<u8>, Problems> {
    let is_plain = bytes.is_ascii() && bytes.ends_with(b"\n") && !bytes.starts_with(b"\n") && !bytes.contains(&b'\r');
    let is_clean = is_plain
        && memchr::memmem::find(&bytes, b"\n\n").is_none()
        && matches!(tuned(&mut Cursor::new(&bytes), bytes.len() as u64, reading), Ok(Some(_)));
    if is_clean { Ok(bytes) } else { Ok(document(&bytes, reading)?.canonical) }
}

/// Refuses an oversized file before any memory is spent on it.
fn check_size(file: &mut File, size: u64) -> io::Result<Fallible<()>> {
    if size > MAX_FILE_BYTES {
        return Ok(Err(files::too_large()));
    } else if size <= 2 * MAX_CELLS as u64 {
        return Ok(Ok(()));
    }
    // Each cell ends in a letter or a digit and is followed by a tab or a line end.
    let (mut buffer, mut cells, mut letters) = (vec![0; 1 << 16], 0, 0);
    while let filled @ 1.. = file.read(&mut buffer)? {
        let chunk = &buffer[..filled];
        let ends = chunk.iter().zip(&chunk[1..]).map(|(a, b)| u32::from((*a >= b'0') & (*b <= b'\r') & (*b >= b'\t')));
        cells += ends.sum::<u32>() as usize + 1;
        letters += usize::from(chunk.iter().take(64).any(u8::is_ascii_alphabetic));
    }
    file.rewind()?;
    let is_grid = letters > 1;
    Ok(if is_grid && cells > MAX_CELLS + (size >> 16) as usize + 1 { Err(too_many_cells()) } else { Ok(()) })
}

pub(super) fn too_many_cells() -> Problem {
    Problem::new(format!("the maze is past the limit of {MAX_CELLS} cells"), "use a smaller maze")
}

/// The maze, if the file is clean and right.
pub(crate) fn tuned(source: &mut (impl Read + Seek), size: u64, reading: Reading) -> io::Result<Option<Maze>> {
    let mut head = [0; 4];
    let known = source.read(&mut head)?;
    let mark = if head.starts_with(b"\xEF\xBB\xBF") { 3 } else { 0 };
    source.seek(io::SeekFrom::Start(mark as u64))?;
    if known > mark && head[mark].is_ascii_digit() {
        return Ok(prison::fast::read(source, size)?.map(|doors| Prison::new(doors, reading.two_way).into()));
    }
    let fits_rules =
        |grid: &hare::Grid| reading.rules != Rules::Classic || !grid.features().has_any(Features::FOUR_WAY_PARTS);
    Ok(hare::fast::read(source, size)?.filter(fits_rules).map(|grid| grid.under(reading.rules).into()))
}

pub(crate) fn document(bytes: &[u8], reading: Reading) -> Result<Document, Problems> {
    let text = plain_text(bytes)?;
    let document = match game_of(&text)? {
        Game::Hare => hare::tolerant::read(&text, reading.rules),
        Game::Prison => prison::tolerant::read(&text, reading.two_way),
    };
    Ok(Document { text, ..document? })
}

/// The text that line numbers and excerpts refer to.
fn plain_text(bytes: &[u8]) -> Fallible<String> {
    let decoded = text::decode(bytes)?;
    // Pasting the handout's table gives a backslash and a t where each tab should be.
    Ok(text::tidy(&decoded).replace("\\t", "\t"))
}

fn game_of(text: &str) -> Fallible<Game> {
    let lines = || (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).take(200);
    let rows = lines().filter(|(_, line)| hare::tolerant::is_mostly_cells(line)).count();
    let numbers = lines().filter(|(_, line)| prison::tolerant::is_numbers(line)).count();
    let forms = "a hare maze is a table of cells such as S, N, W2 and T; a prison is a list of numbers";
    match lines().next() {
        None => Err(Problem::new("the file is empty", forms)),
        Some((number, line)) if rows + numbers == 0 => {
            Err(Problem::new("this is not a maze", forms).at(Excerpt::new(number, line, 0..line.len())))
        }
        Some(_) => Ok(if numbers > rows { Game::Prison } else { Game::Hare }),
    }
}
