//! Which files of a folder are mazes.

use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use crate::games::Game;
use crate::text::files::{is_readme, relative_name, split_extension};
use crate::text::{Fallible, Problem};

const EXTENSIONS: [&str; 7] = ["txt", "tsv", "csv", "dat", "in", "maze", ""];
const WORKBOOKS: [&str; 5] = ["xlsx", "xls", "xlsm", "ods", "numbers"];

#[derive(Clone, Debug)]
pub(crate) struct MazeFile {
    /// Relative to the maze folder, with `/`.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
}

#[derive(Debug, Default)]
pub(crate) struct Listing {
    /// In order of name.
    pub(crate) mazes: Vec<MazeFile>,
    /// Each other file, with the reason where it is not plain to see.
    pub(crate) passed_over: Vec<String>,
}

pub(crate) fn absent(root: &Path, error: &std::io::Error) -> Problem {
    Problem {
        remedy: "name a maze or a folder of mazes, or start one with `mazejudge init`".to_owned(),
        ..Problem::io("read the mazes", root, error)
    }
}

pub(crate) fn empty(root: &Path, game: Option<Game>) -> Problem {
    let cause = game.map_or("there are no mazes here".to_owned(), |game| format!("there are no {game} mazes here"));
    Problem::new(cause, "mazes are files that end in .txt, .tsv, .csv, .dat, .in or .maze; `mazejudge gen` makes some")
        .in_file(root)
}

/// Lists a folder and all below it, following links. A single file is its own listing.
pub(crate) fn list(root: &Path) -> Fallible<Listing> {
    if !root.metadata().map_err(|error| absent(root, &error))?.is_dir() {
        let name = relative_name(root, root.parent().unwrap_or(root));
        return Ok(Listing { mazes: vec![MazeFile { name, path: root.to_owned() }], passed_over: Vec::new() });
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "__MACOSX")
    };
    let mut listing = Listing::default();
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => listing.add(relative_name(entry.path(), root), entry.path(), entry.file_type().is_file()),
            Err(error) => listing.add_unreachable(root, error)?,
        }
    }
    listing.mazes.sort_by(|a, b| a.name.cmp(&b.name));
    listing.passed_over.sort();
    Ok(listing)
}

impl Listing {
    fn add(&mut self, name: String, path: &Path, is_regular: bool) {
        match split_extension(&name).1.as_str() {
            _ if is_readme(&name) => {}
            extension if is_regular && EXTENSIONS.contains(&extension) => {
                self.mazes.push(MazeFile { name, path: path.to_owned() })
            }
            extension if WORKBOOKS.contains(&extension) => {
                self.passed_over.push(format!("{name} (a workbook: save it as \"Text (Tab delimited)\")"))
            }
            _ => self.passed_over.push(name),
        }
    }

    /// A link that loops or leads nowhere is passed over. A folder that cannot be read may hide mazes.
    fn add_unreachable(&mut self, root: &Path, error: walkdir::Error) -> Fallible<()> {
        let path = error.path().unwrap_or(root).to_owned();
        let name = relative_name(&path, root);
        match error.into_io_error() {
            Some(error) if !path.is_symlink() => return Err(Problem::io("read this folder", &path, &error)),
            _ => self.passed_over.push(format!("{name} (a link that loops or leads nowhere)")),
        }
        Ok(())
    }
}
