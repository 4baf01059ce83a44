//! Which files of a folder are mazes.

use std::collections::HashSet;
use std::path::Path;

use rayon::prelude::*;
use walkdir::WalkDir;

use super::{MazeFile, is_set};
use crate::maze::Game;
use crate::text::files::{base_name, is_readme, relative_name, split_extension};
use crate::text::{Fallible, Problem, Problems};

const EXTENSIONS: [&str; 10] = ["txt", "tsv", "csv", "dat", "in", "maze", "lay", "gr", "edges", ""];
const WORKBOOKS: [&str; 5] = ["xlsx", "xls", "xlsm", "ods", "numbers"];

#[derive(Default)]
pub(crate) struct Listing {
    /// In order of name.
    pub(crate) mazes: Vec<MazeFile>,
    /// Each other file, with the reason where it is not plain to see.
    pub(crate) passed_over: Vec<String>,
}

pub(crate) fn check_exists(root: &Path) -> Fallible<()> {
    let absent = |error| Problem {
        remedy: "name a maze or a folder of mazes, or start one with `mazejudge init`".to_owned(),
        ..Problem::io("read the mazes", root, &error)
    };
    root.parent()
        .filter(|parent| is_set(parent) && parent.is_file())
        .unwrap_or(root)
        .metadata()
        .map(drop)
        .map_err(absent)
}

pub(crate) fn empty(root: &Path, game: Option<Game>) -> Problem {
    let cause = game.map_or("there are no mazes here".to_owned(), |game| {
        format!("there are no {game} mazes here")
    });
    Problem::new(
        cause,
        "mazes are files that end in .txt, .tsv, .csv, .dat, .in, .maze, .lay, .gr, .edges or \
         .scen; `mazejudge gen` makes some",
    )
    .in_file(root)
}

/// Lists a folder and all below it, following links. A single file is its own listing.
pub(crate) fn list(root: &Path) -> Fallible<Listing> {
    if !root.is_dir() {
        check_exists(root)?;
        return Ok(Listing { mazes: mazes_in_file(root)?, passed_over: Vec::new() });
    }
    let is_shown = |entry: &walkdir::DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !(name.starts_with('.') || name == "__MACOSX")
    };
    let mut listing = Listing::default();
    for entry in WalkDir::new(root).follow_links(true).into_iter().filter_entry(is_shown) {
        match entry {
            Ok(entry) if entry.file_type().is_dir() => {}
            Ok(entry) => listing.add(
                relative_name(entry.path(), root),
                entry.path(),
                entry.file_type().is_file(),
            ),
            Err(error) => listing.add_unreachable(root, error)?,
        }
    }
    listing.open_sets();
    listing.mazes.sort_by(|a, b| a.name.cmp(&b.name));
    listing.passed_over.sort();
    Ok(listing)
}

/// Published mazes come with one.
fn is_licence(name: &str) -> bool {
    ["license", "licence", "copying"]
        .contains(&base_name(split_extension(name).0).to_lowercase().as_str())
}

fn mazes_in_file(path: &Path) -> Fallible<Vec<MazeFile>> {
    if !path.exists() {
        let first = |problems: Problems| {
            problems.iter().next().cloned().unwrap_or_else(|| empty(path, None))
        };
        return MazeFile::named(path).map(|maze| vec![maze]).map_err(first);
    }
    let file = MazeFile::new(relative_name(path, path.parent().unwrap_or(path)), path);
    Ok(file.mazes().unwrap_or_else(|_| vec![file]))
}

impl Listing {
    /// Lists each set's mazes in its place. A broken set stays, to be reported when it is read.
    fn open_sets(&mut self) {
        let opened: Vec<Vec<MazeFile>> = self
            .mazes
            .par_iter()
            .map(|file| file.mazes().unwrap_or_else(|_| vec![file.clone()]))
            .collect();
        let used: HashSet<String> = opened
            .iter()
            .flat_map(|mazes| mazes.first())
            .flat_map(MazeFile::sources)
            .map(|(name, _)| name)
            .collect();
        self.mazes = opened.concat();
        self.passed_over.retain(|name| !used.contains(name));
        for name in self.passed_over.iter_mut().filter(|name| split_extension(name).1 == "map") {
            *name += " (no .scen file here can use it)";
        }
    }

    fn add(&mut self, name: String, path: &Path, is_regular: bool) {
        match split_extension(&name).1.as_str() {
            _ if is_readme(&name) || is_licence(&name) => {}
            extension if is_regular && (EXTENSIONS.contains(&extension) || is_set(path)) => {
                self.mazes.push(MazeFile::new(name, path))
            }
            extension if WORKBOOKS.contains(&extension) => self
                .passed_over
                .push(format!("{name} (a workbook: save it as \"Text (Tab delimited)\")")),
            _ => self.passed_over.push(name),
        }
    }

    /// A link that loops or leads nowhere is passed over. A folder that cannot be read may hide
    /// mazes.
    fn add_unreachable(&mut self, root: &Path, error: walkdir::Error) -> Fallible<()> {
        let path = error.path().unwrap_or(root).to_owned();
        let name = relative_name(&path, root);
        match error.into_io_error() {
            Some(error) if !path.is_symlink() => {
                return Err(Problem::io("read this folder", &path, &error));
            }
            _ => self.passed_over.push(format!("{name} (a link that loops or leads nowhere)")),
        }
        Ok(())
    }
}
