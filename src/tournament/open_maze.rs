//! A maze while it is in memory, and what is kept of it afterwards.

use std::sync::OnceLock;

use crate::error::Error;
use crate::index::MazeInfo;
use crate::intake::Failure;
use crate::judge::scenes::Scenes;
use crate::maze::Referee;
use crate::record::MazeEntry;

/// A maze while it is in memory.
pub(super) struct OpenMaze<'a> {
    pub(super) info: &'a MazeInfo,
    pub(super) referee: Result<Referee, String>,
    canonical: OnceLock<Result<Vec<u8>, Failure>>,
}

/// What is kept of a maze once it has left memory.
#[derive(Default)]
pub(super) struct MazeResult {
    entry: OnceLock<MazeEntry>,
    pub(super) scenes: Scenes,
}

impl<'a> OpenMaze<'a> {
    pub(super) fn new(info: &'a MazeInfo, kept: &MazeResult) -> Self {
        let referee =
            info.load().map_err(Error).and_then(Referee::new).map_err(|error| error.to_string());
        kept.entry.get_or_init(|| match &referee {
            Ok(referee) => info.entry.clone().solved(&referee.proven),
            Err(error) => MazeEntry { error: Some(error.clone()), ..info.entry.clone() },
        });
        Self { info, referee, canonical: OnceLock::new() }
    }

    pub(super) fn canonical(&self) -> Result<&[u8], Failure> {
        let make = || self.info.canonical().map_err(|problems| Failure::Ours(problems.to_string()));
        self.canonical.get_or_init(make).as_deref().map_err(Failure::clone)
    }
}

impl MazeResult {
    /// Whether the maze has yet to be opened for the first time.
    pub(super) fn is_new(&self) -> bool {
        self.entry.get().is_none()
    }

    pub(super) fn into_entry(self, info: &MazeInfo) -> MazeEntry {
        let entry = self.entry.into_inner().unwrap_or_else(|| info.entry.clone());
        MazeEntry { scenes: self.scenes.into_map(), ..entry }
    }
}
