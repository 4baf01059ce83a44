//! Where a maze comes from: a file of its own, or one of the many in a set.
//!
//! The mazes of a set are numbered from 1, and named as if its file were a folder:
//! `rooms.scen/012`.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::error::Error;
use crate::maze::formats::{self, moving_ai};
use crate::maze::{Document, Maze, RuleOptions, Scenario, SharedMap};
use crate::text::files::{self, MAX_FILE_BYTES, relative_name};
use crate::text::{self, Fallible, Problem, Problems, counted};

#[derive(Clone)]
pub(crate) struct MazeFile {
    /// Relative to the maze folder, with `/`.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    member: Option<Member>,
}

/// One line of a set.
#[derive(Clone)]
struct Member {
    scenario: Fallible<Scenario>,
    /// The other files that the set was read from.
    maps: Arc<[PathBuf]>,
}

/// A file's bytes and what they say, or all that is wrong with them.
type Contents = Result<(Vec<u8>, Document), Problems>;

impl Maze {
    /// Reads a maze file. `rooms.scen/12` is the twelfth scenario of a Moving AI file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        MazeFile::named(path.as_ref())
            .and_then(|file| file.load(&RuleOptions::default()))
            .map_err(Error)
    }
}

/// Whether a file of this name holds a set of mazes.
pub(crate) fn is_set(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("scen"))
}

impl MazeFile {
    /// Nothing is read yet.
    pub(crate) fn new(name: String, path: &Path) -> Self {
        Self { name, path: path.to_owned(), member: None }
    }

    /// The one maze that a path names.
    pub(crate) fn named(path: &Path) -> Result<Self, Problems> {
        let set = path.parent().filter(|parent| is_set(parent) && parent.is_file());
        let file = set.unwrap_or(path);
        let name = relative_name(file, file.parent().unwrap_or(Path::new("")));
        let mut all = Self::new(name, file).mazes()?;
        let number = path.file_name().and_then(|name| name.to_str()?.parse::<usize>().ok());
        match (set, number) {
            (None, _) if all.len() == 1 => Ok(all.remove(0)),
            (Some(_), Some(number)) if (1..=all.len()).contains(&number) => {
                Ok(all.swap_remove(number - 1))
            }
            _ => {
                let cause = format!("this file holds {}", counted(all.len(), "maze"));
                let remedy = format!("name one by its number, as in {}", file.join("1").display());
                Err(Problem::new(cause, remedy).in_file(file).into())
            }
        }
    }

    /// Itself, or each maze of the set that it is.
    pub(super) fn mazes(&self) -> Fallible<Vec<Self>> {
        if self.member.is_some() || !is_set(&self.path) {
            return Ok(vec![self.clone()]);
        }
        let locate = |problem: Problem| {
            if problem.file.is_some() { problem } else { problem.in_file(&self.path) }
        };
        let mut maps = Vec::new();
        let scenarios = moving_ai::scenarios(&read_text(&self.path)?, |name, count| {
            let file = find_map(&self.path, name)?;
            maps.push(file.clone());
            SharedMap::read(&read_text(&file)?, count).map_err(|problem| problem.in_file(&file))
        });
        let scenarios = scenarios.map_err(locate)?;
        let maps: Arc<[PathBuf]> = maps.into();
        let digits = scenarios.len().to_string().len();
        let member = |(number, scenario): (usize, Fallible<Scenario>)| Self {
            name: format!("{}/{number:0digits$}", self.name),
            path: self.path.join(format!("{number:0digits$}")),
            member: Some(Member { scenario: scenario.map_err(locate), maps: Arc::clone(&maps) }),
        };
        Ok((1..).zip(scenarios).map(member).collect())
    }

    fn scenario(&self) -> Fallible<Option<&Scenario>> {
        self.member
            .as_ref()
            .map(|member| member.scenario.as_ref().map_err(Problem::clone))
            .transpose()
    }

    pub(crate) fn load(&self, options: &RuleOptions) -> Result<Maze, Problems> {
        if let Some(scenario) = self.scenario()? {
            return Ok(scenario.maze(options));
        }
        // A set that is listed whole is a broken one, and opening it says why.
        self.mazes()?;
        let in_file = |problems: Problems| problems.in_file(&self.path);
        let (mut file, size) = self.open()?.map_err(|refusal| in_file(refusal.into()))?;
        let Some(size) = size else {
            return Maze::of_bytes(&files::read_all(file, 0, &self.path)?, options)
                .map_err(in_file);
        };
        match formats::read_fast(&mut file, size, options)
            .map_err(|error| self.unreadable(error))?
        {
            Some(maze) => Ok(maze),
            None => {
                Ok(formats::document(&files::read(&self.path)?, options).map_err(in_file)?.maze)
            }
        }
    }

    /// The file with its size, which a pipe does not have. The inner error refuses one that is past
    /// the limits.
    fn open(&self) -> Fallible<Fallible<(File, Option<u64>)>> {
        let open = || {
            let mut file = File::open(&self.path)?;
            let metadata = file.metadata()?;
            let size = metadata.is_file().then_some(metadata.len());
            let checked = match size {
                Some(size) if size > MAX_FILE_BYTES => Err(files::too_large()),
                Some(size) => formats::check_size(&mut file, size)?,
                None => Ok(()),
            };
            Ok(checked.map(|()| (file, size)))
        };
        open().map_err(|error| self.unreadable(error))
    }

    fn unreadable(&self, error: io::Error) -> Problem {
        Problem::io("read this maze", &self.path, &error)
    }

    /// The file with all that the tolerant readers know of it. `None` for a set or one of its
    /// mazes.
    pub(crate) fn document(&self, options: &RuleOptions) -> Fallible<Option<Contents>> {
        if self.member.is_some() || is_set(&self.path) {
            return Ok(None);
        }
        let contents = match self.open()? {
            Ok((file, size)) => {
                let bytes = files::read_all(file, size.unwrap_or(0), &self.path)?;
                formats::document(&bytes, options).map(|document| (bytes, document))
            }
            Err(refusal) => Err(refusal.into()),
        };
        Ok(Some(contents.map_err(|errors| errors.in_file(&self.path))))
    }

    /// Of the content.
    pub(crate) fn digest(&self) -> Fallible<String> {
        if let Some(scenario) = self.scenario()? {
            return Ok(scenario.digest());
        }
        let mut hasher = blake3::Hasher::new();
        let hashed = File::open(&self.path).and_then(|file| hasher.update_reader(file));
        Ok(hashed.map_err(|error| self.unreadable(error))?.finalize().to_hex()[..32].to_owned())
    }

    /// The clean copy that programs are given.
    pub(crate) fn canonical(&self, options: &RuleOptions) -> Result<Vec<u8>, Problems> {
        match self.scenario()? {
            Some(scenario) => Ok(scenario.maze(options).layout().to_text().into_bytes()),
            None => formats::canonical(files::read(&self.path)?, options),
        }
    }

    /// The files that a copy of the maze folder needs for it, each with its name there.
    pub(crate) fn sources(&self) -> Vec<(String, PathBuf)> {
        let (Some(member), Some((name, _)), Some(path)) =
            (&self.member, self.name.rsplit_once('/'), self.path.parent())
        else {
            return vec![(self.name.clone(), self.path.clone())];
        };
        let mut sources = vec![(name.to_owned(), path.to_owned())];
        for map in &*member.maps {
            let name = Path::new(name).with_file_name(map.file_name().unwrap_or_default());
            sources.push((name.to_string_lossy().into_owned(), map.clone()));
        }
        sources
    }
}

fn read_text(path: &Path) -> Fallible<String> {
    let bytes = files::read(path)?;
    Ok(text::tidy(&text::decode(&bytes).map_err(|problem| problem.in_file(path))?).into_owned())
}

/// Beside the scenarios: under the name that they give, or under their own without `.scen`.
fn find_map(scenarios: &Path, name: &str) -> Fallible<PathBuf> {
    let places = [
        scenarios.with_file_name(name),
        scenarios.with_extension(""),
        scenarios.with_extension("map"),
    ];
    let absent = || {
        Problem::new(
            format!("the map {name} is not beside this file"),
            "put it into the same folder",
        )
    };
    places.into_iter().find(|place| place.is_file()).ok_or_else(absent)
}
