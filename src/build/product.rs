//! A program that has been built.

use std::collections::BTreeSet;
use std::fs;
use std::io::{self, ErrorKind};
use std::path::Path;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use super::program::is_named_in;
use super::source::LARGEST_SOURCE;
use super::{LanguageRuntime, Program};
use crate::intake::Failure;
use crate::language::Doubt;
use crate::sandbox::Scratch;
use crate::text::files::{base_name, relative_name, split_extension};
use crate::text::safe;

/// Hidden names never come out of intake, so this cannot clash with a student's folder.
pub(crate) const PRODUCTS: &str = ".build";

pub(crate) const BINARY: &str = ".build/program";

/// What a build came to.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct BuildReport {
    /// Why it is `build-failed`.
    pub(crate) failure: Option<String>,
    pub(crate) output: String,
    /// The main file or class.
    pub(crate) entry: String,
    /// What `{main}` stands for in the command that runs it.
    pub(crate) main: Vec<String>,
    /// The modules that a Python program always imports.
    pub(crate) imports: Vec<String>,
    pub(crate) repairs: Vec<String>,
    /// A failure has one unless it is proven to be the student's. A success has one, for if it
    /// falls short, when it is not of our first choice or is a script that calls nothing.
    pub(crate) doubt: Option<Doubt>,
    /// The entry point that was built because our first choice does not build.
    pub(crate) taken_instead: Option<String>,
    /// Where else the program could start, the likeliest first. [`Program::with_main`] takes each.
    pub(crate) other_entries: Vec<String>,
}

pub(crate) struct Build {
    pub(crate) report: BuildReport,
    pub(crate) runtime: Arc<LanguageRuntime>,
    pub(crate) folder: Scratch,
    pub(crate) command: Vec<String>,
    /// Files to put beside the maze: the name in the build folder, and the name there.
    pub(crate) data: Vec<(String, String)>,
    pub(crate) libraries: Vec<String>,
    pub(crate) needs_terminal: bool,
    pub(crate) can_share: bool,
    /// It looks for files beside its own, so it runs from a copy that has the maze there.
    pub(crate) runs_from_a_copy: bool,
}

impl Build {
    pub(super) fn new(
        program: &Program,
        runtime: Arc<LanguageRuntime>,
        folder: Scratch,
        report: BuildReport,
    ) -> Self {
        let mut data = named_data(program);
        let shows = |signs: &[String]| {
            program.sources.iter().any(|source| signs.iter().any(|sign| source.text.contains(sign)))
        };
        // A confined program can open a pipe again by its name, and not a terminal.
        let has_terminal =
            program.language.terminal && !shows(&["/dev/stdin", "/dev/stdout"].map(str::to_owned));
        let runs_from_a_copy =
            program.command.is_none() && shows(&program.language.finds_own_folder);
        if runs_from_a_copy {
            data.extend(own_files(folder.path()).map(|name| (name.clone(), name)));
        }
        Self {
            command: program.command.clone().unwrap_or(program.language.run.clone()),
            needs_terminal: has_terminal || shows(&program.language.needs_terminal),
            runs_from_a_copy,
            can_share: program.can_share(),
            libraries: program.libraries(),
            data: data.into_iter().collect(),
            report,
            runtime,
            folder,
        }
    }

    /// Brings back what [`Self::pack`] kept.
    pub(crate) fn unpack(
        program: &Program,
        runtime: Arc<LanguageRuntime>,
        folder: Scratch,
        report: BuildReport,
        packed: &[u8],
    ) -> io::Result<Self> {
        tar::Archive::new(packed).unpack(folder.path())?;
        Ok(Self::new(program, runtime, folder, report))
    }

    /// The build folder as a tar archive.
    pub(crate) fn pack(&self) -> io::Result<Vec<u8>> {
        let mut archive = tar::Builder::new(Vec::new());
        archive.follow_symlinks(false);
        archive.append_dir_all(".", self.folder.path())?;
        archive.into_inner()
    }
}

/// Each data file that a source names, to be put both where it was and at the top, and each
/// provided one.
fn named_data(program: &Program) -> BTreeSet<(String, String)> {
    let is_read_by_it =
        |name: &&String| split_extension(name).1 != "jar" && is_named_in(&program.sources, name);
    let places = |name: &String| {
        [name.as_str(), base_name(name)].map(|place| (name.clone(), place.to_owned()))
    };
    let provided = program.data.keys().filter(|name| program.is_provided(name));
    let named = program.data.keys().filter(is_read_by_it).take(20).flat_map(places);
    named.chain(provided.map(|name| (name.clone(), name.clone()))).collect()
}

/// The plain files below a folder, by their names inside it.
pub(crate) fn files_in(root: &Path) -> impl Iterator<Item = String> {
    let entries = WalkDir::new(root).sort_by_file_name().into_iter().flatten();
    entries
        .filter(|entry| entry.file_type().is_file())
        .map(move |file| relative_name(file.path(), root))
}

/// The submission's files in a build folder, as far as they are small enough to copy for each run.
fn own_files(root: &Path) -> impl Iterator<Item = String> {
    let is_small =
        move |name: &str| root.join(name).metadata().is_ok_and(|file| file.len() <= LARGEST_SOURCE);
    files_in(root).filter(move |name| !name.starts_with(PRODUCTS) && is_small(name))
}

/// Writes one file of the submission. A name that no disk takes is the student's doing.
pub(crate) fn place(root: &Path, name: &str, content: &mut dyn io::Read) -> Result<(), Failure> {
    let path = root.join(name);
    let written = fs::create_dir_all(path.parent().unwrap_or(root))
        .and_then(|()| io::copy(content, &mut fs::File::create(&path)?));
    written.map(drop).map_err(|error| match error.kind() {
        ErrorKind::InvalidFilename
        | ErrorKind::NotADirectory
        | ErrorKind::IsADirectory
        | ErrorKind::AlreadyExists => Failure::Theirs(format!(
            "{} cannot be a file's name: {error}",
            safe::shortened(name, 80)
        )),
        _ => error.into(),
    })
}
