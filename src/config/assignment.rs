//! What a course hands out and asks for: the keys `provided`, `submit`, `main` and `libraries`.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};

use super::{Config, Keys};
use crate::build::{Overrides, Submit, Supplies};
use crate::intake::is_junk;
use crate::language::Libraries;
use crate::maze::Game;
use crate::text::files::{self, relative_name, split_extension};
use crate::text::{Fallible, Problem};

/// The keys as they are written. Equal ones make the same program of a submission.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Assignment {
    pub(super) provided: Option<PathBuf>,
    pub(super) submit: Option<Vec<String>>,
    pub(super) main: Option<String>,
    pub(super) libraries: Option<Vec<PathBuf>>,
}

/// Each assignment's files are read once.
pub(super) type Loaded = Mutex<HashMap<Assignment, Arc<Supplies>>>;

const PROVIDED: &str = "the provided files";
const LIBRARIES: &str = "the libraries";

impl Assignment {
    fn of(Keys { provided, submit, main, libraries, .. }: Keys) -> Self {
        Self { provided, submit, main, libraries }
    }

    /// These keys, and those of `other` that are not set here.
    pub(crate) fn over(self, other: Self) -> Self {
        Self {
            provided: self.provided.or(other.provided),
            submit: self.submit.or(other.submit),
            main: self.main.or(other.main),
            libraries: self.libraries.or(other.libraries),
        }
    }
}

impl Config {
    pub(crate) fn assignment(&self, game: Game) -> Assignment {
        Assignment::of(self.keys(game))
    }

    /// Every assignment that is set for the game: that of each part, or else its own.
    pub(crate) fn assignments(&self, game: Game) -> Vec<Assignment> {
        self.keys_by_part(game).into_iter().map(Assignment::of).collect()
    }

    /// What they name, each with what it is.
    pub(super) fn assignment_inputs(&self) -> Vec<(PathBuf, &'static str)> {
        let mut inputs = Vec::new();
        for one in Game::ALL.iter().flat_map(|game| self.assignments(*game)) {
            inputs.extend(one.provided.map(|path| (self.resolve(&path), PROVIDED)));
            let libraries = one.libraries.iter().flatten();
            inputs.extend(libraries.map(|path| (self.resolve(path), LIBRARIES)));
        }
        inputs
    }

    /// Reads the files of the game's assignments, so that a fault is found before anything runs.
    pub(crate) fn supplies_of(&self, game: Game) -> Fallible<Vec<Arc<Supplies>>> {
        self.assignments(game).into_iter().map(|one| self.supplies(one)).collect()
    }

    /// How a program is found in this entrant's files. Its own `main` or `command` goes first.
    pub(crate) fn overrides(&self, assignment: &Assignment, own: &Keys) -> Fallible<Overrides> {
        let mut assignment = assignment.clone();
        if own.command.is_some() {
            assignment = Assignment { submit: None, main: None, ..assignment };
        } else if assignment != Assignment::default() {
            assignment =
                Assignment { main: own.main.clone(), ..Assignment::default() }.over(assignment);
        }
        Ok(Overrides {
            language: own.language.clone(),
            main: own.main.clone().or(assignment.main.clone()),
            command: own.command.clone(),
            supplies: self.supplies(assignment)?,
        })
    }

    fn supplies(&self, assignment: Assignment) -> Fallible<Arc<Supplies>> {
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(known) = loaded.get(&assignment) {
            return Ok(Arc::clone(known));
        }
        let supplies = Arc::new(self.read_supplies(&assignment)?);
        loaded.insert(assignment, Arc::clone(&supplies));
        Ok(supplies)
    }

    fn read_supplies(&self, assignment: &Assignment) -> Fallible<Supplies> {
        let mut provided = BTreeMap::new();
        let mut libraries = BTreeMap::new();
        if let Some(folder) = &assignment.provided {
            for (name, path) in self.handed_out("provided", folder)? {
                if ["jar", "a", "so"].contains(&&*split_extension(&name).1) {
                    libraries.insert(format!("provided/{name}"), path);
                } else {
                    provided.insert(name, files::read(&path)?);
                }
            }
        }
        for (number, library) in assignment.libraries.iter().flatten().enumerate() {
            let real = self.resolve(library).canonicalize().unwrap_or_default();
            let folder = if real.is_dir() { real.file_name() } else { None };
            let folder = folder.unwrap_or_default();
            for (name, path) in self.handed_out("libraries", library)? {
                let place = Path::new(&number.to_string()).join(folder).join(name);
                libraries.insert(relative_name(&place, Path::new("")), path);
            }
        }
        let libraries = Libraries::new(libraries)
            .map_err(|error| Problem::io("read its libraries", self.base(), &error))?;
        let submit = self.submit(assignment)?;
        let supplies = Supplies::new(provided, submit, assignment.main.clone(), libraries);
        let parts = self.part.iter().flat_map(|part| part.submit.clone().unwrap_or_default());
        Ok(supplies.among_parts(parts.collect()))
    }

    fn submit(&self, assignment: &Assignment) -> Fallible<Option<Submit>> {
        let remedy = r#"write names or patterns, as in ["Solver.java", "*.h"]"#;
        let refusal = |cause: &str| self.fault_at("submit", format!("`submit`: {cause}"), remedy);
        match assignment.submit.as_deref() {
            Some([]) => Err(refusal("it names nothing")),
            Some(all) => Submit::new(all).map(Some).map_err(|error| refusal(&error.to_string())),
            None => Ok(None),
        }
    }

    /// The files of a path that `provided` or `libraries` names, by their names inside it.
    pub(crate) fn handed_out(&self, key: &str, written: &Path) -> Fallible<Vec<(String, PathBuf)>> {
        let path = self.resolve(written);
        let refusal = |fault: &str, remedy: &str| {
            self.fault_at(key, format!("`{key}` names {}, which {fault}", path.display()), remedy)
        };
        let Ok(real) = path.canonicalize() else {
            return Err(refusal("is not there", "write its path, from the config's folder"));
        };
        let holds_the_config = self
            .path
            .iter()
            .flat_map(|path| path.canonicalize())
            .any(|config| config.starts_with(&real));
        if holds_the_config || self.private().contains(&real) {
            return Err(refusal("holds what students may not see", "give it a folder of its own"));
        }
        let mut files = self.public_files(&path);
        // A class file that was left there could be the instructor's answer.
        let is_hidden = |part: &str| part.starts_with('.') && part != ".libs";
        files.retain(|(name, _)| match key {
            "provided" => !is_junk(name),
            _ => !name.split('/').any(is_hidden),
        });
        if files.is_empty() {
            return Err(refusal("holds no files", "put them there, or remove the key"));
        }
        Ok(files)
    }

    /// The real paths of all that the config names and that is not meant for students.
    fn private(&self) -> Vec<PathBuf> {
        let mut inputs = self.inputs();
        inputs.retain(|(_, what)| ![PROVIDED, LIBRARIES, "the starter"].contains(what));
        let paths = inputs.into_iter().map(|(path, _)| path).chain([self.out(None)]);
        paths.flat_map(|path| path.canonicalize()).collect()
    }

    /// The files of a folder by their names inside it, or a file by its own. What is private stays
    /// out, even if it lies there.
    pub(crate) fn public_files(&self, path: &Path) -> Vec<(String, PathBuf)> {
        let mut private = self.private();
        let real = path.canonicalize().unwrap_or_default();
        private.retain(|other| !real.starts_with(other));
        let is_public = |entry: &walkdir::DirEntry| {
            let real = entry.path().canonicalize();
            real.is_ok_and(|real| !private.iter().any(|other| real.starts_with(other)))
        };
        let root = if path.is_dir() { path } else { path.parent().unwrap_or(path) };
        let walk = walkdir::WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
        let files = walk.filter_entry(is_public).flatten().filter(|entry| entry.path().is_file());
        files.map(|file| (relative_name(file.path(), root), file.into_path())).collect()
    }

    fn fault_at(&self, key: &str, cause: String, remedy: &str) -> Problem {
        let problem = super::errors::at_key(Problem::new(cause, remedy), key, &self.text);
        problem.in_file(self.path.as_deref().unwrap_or(Path::new(Self::FILE)))
    }
}
