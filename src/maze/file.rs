//! Where a maze comes from: a file of its own, or one of the many in a set.
//!
//! The mazes of a set are numbered from 1, and named as if its file were a folder: `rooms.scen/012`.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::read::Document;
use super::{Maze, read};
use crate::error::Error;
use crate::games::{Game, MazeSet, RuleOptions};
use crate::text::files::{self, relative_name};
use crate::text::{Fallible, Problem, Problems, counted};

#[derive(Clone, Debug)]
pub(crate) struct MazeFile {
    /// Relative to the maze folder, with `/`.
    pub(crate) name: String,
    pub(crate) path: PathBuf,
    member: Option<(Game, Arc<dyn MazeSet>, usize)>,
}

/// A file's bytes and what they say, or all that is wrong with them.
type Contents = Result<(Vec<u8>, Document), Problems>;

impl Maze {
    /// Reads a maze file. `rooms.scen/12` is the twelfth scenario of a Moving AI file.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        MazeFile::named(path.as_ref())
            .and_then(|file| file.load(RuleOptions::default()))
            .map_err(Error)
    }
}

fn game_of_set(path: &Path) -> Option<Game> {
    let is_its = |game: &Game| {
        game.definition()
            .readers
            .sets
            .as_ref()
            .zip(path.extension())
            .is_some_and(|(sets, extension)| extension.eq_ignore_ascii_case(sets.extension))
    };
    Game::ALL.iter().copied().find(is_its)
}

/// Whether a file of this name holds a set of mazes.
pub(crate) fn is_set(path: &Path) -> bool {
    game_of_set(path).is_some()
}

impl MazeFile {
    /// Nothing is read yet.
    pub(super) fn new(name: String, path: &Path) -> Self {
        Self { name, path: path.to_owned(), member: None }
    }

    /// The one maze that a path names.
    pub(crate) fn named(path: &Path) -> Result<Self, Problems> {
        let plain = |path: &Path| {
            Self::new(relative_name(path, path.parent().unwrap_or(Path::new(""))), path)
        };
        let set = path.parent().filter(|parent| is_set(parent) && parent.is_file());
        let mut all = plain(set.unwrap_or(path)).mazes()?;
        let number = path.file_name().and_then(|name| name.to_str()?.parse::<usize>().ok());
        match (set, number) {
            (None, _) if all.len() == 1 => Ok(all.remove(0)),
            (Some(_), Some(number)) if (1..=all.len()).contains(&number) => {
                Ok(all.swap_remove(number - 1))
            }
            _ => {
                let file = set.unwrap_or(path);
                let remedy = format!("name one by its number, as in {}", file.join("1").display());
                Err(Problem::new(format!("this file holds {}", counted(all.len(), "maze")), remedy)
                    .in_file(file)
                    .into())
            }
        }
    }

    /// Itself, or each maze of the set that it is.
    pub(super) fn mazes(&self) -> Result<Vec<Self>, Problems> {
        let game = game_of_set(&self.path).filter(|_| self.member.is_none());
        let Some((game, reader)) =
            game.and_then(|game| Some((game, game.definition().readers.sets.as_ref()?)))
        else {
            return Ok(vec![self.clone()]);
        };
        let set = (reader.open)(&self.path)?;
        let digits = set.count().to_string().len();
        let member = |index: usize| {
            let number = format!("{:0digits$}", index + 1);
            Self {
                name: format!("{}/{number}", self.name),
                path: self.path.join(number),
                member: Some((game, Arc::clone(&set), index)),
            }
        };
        Ok((0..set.count()).map(member).collect())
    }

    pub(crate) fn load(&self, options: RuleOptions) -> Result<Maze, Problems> {
        match &self.member {
            Some((game, set, index)) => Ok(Maze::new(*game, set.maze(*index, options))),
            // A set that is listed whole is a broken one, and opening it says why.
            None => self.mazes().and_then(|_| read::from_file(&self.path, options)),
        }
    }

    /// The file with all that the tolerant readers know of it. `None` for a set or one of its mazes.
    pub(crate) fn document(&self, options: RuleOptions) -> Fallible<Option<Contents>> {
        if self.member.is_some() || is_set(&self.path) {
            return Ok(None);
        }
        let parse =
            |bytes: Vec<u8>| read::document(&bytes, options).map(|document| (bytes, document));
        Ok(Some(
            read::bytes(&self.path)?
                .map_err(Problems::from)
                .and_then(parse)
                .map_err(|errors| errors.in_file(&self.path)),
        ))
    }

    /// Of the content.
    pub(crate) fn digest(&self) -> Fallible<String> {
        if let Some((_, set, index)) = &self.member {
            return Ok(set.digest(*index));
        }
        let content = File::open(&self.path).and_then(|file| {
            blake3::Hasher::new().update_reader(file).map(|hasher| hasher.finalize())
        });
        Ok(content.map_err(|error| Problem::io("read this maze", &self.path, &error))?.to_hex()
            [..32]
            .to_owned())
    }

    /// The clean copy that programs are given.
    pub(crate) fn canonical(&self, options: RuleOptions) -> Result<Vec<u8>, Problems> {
        match &self.member {
            Some((_, set, index)) => Ok(set.maze(*index, options).to_text().into_bytes()),
            None => read::canonical(files::read(&self.path)?, options),
        }
    }

    /// The files that a copy of the maze folder needs for it, each with its name there.
    pub(crate) fn sources(&self) -> Vec<(String, PathBuf)> {
        let (Some((_, set, _)), Some((name, _)), Some(path)) =
            (&self.member, self.name.rsplit_once('/'), self.path.parent())
        else {
            return vec![(self.name.clone(), self.path.clone())];
        };
        let beside = |file: PathBuf| {
            let name = Path::new(name).with_file_name(file.file_name().unwrap_or_default());
            (name.to_string_lossy().into_owned(), file)
        };
        [(name.to_owned(), path.to_owned())]
            .into_iter()
            .chain(set.companions().into_iter().map(beside))
            .collect()
    }
}
