//! Reads every maze of a folder once, before anything is judged, and keeps a few facts about each.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::Path;

use rayon::prelude::*;

use crate::config::Groups;
use crate::games::{Features, Game, RuleOptions, Rules};
use crate::maze::folder::MazeFile;
use crate::maze::{Maze, folder, read};
use crate::record::{LeftOut, MazeEntry};
use crate::text::{Problem, Problems, digest};

pub(crate) struct MazeInfo {
    pub(crate) file: MazeFile,
    /// What is stored about it, as far as that is known before it is solved.
    pub(crate) entry: MazeEntry,
    options: RuleOptions,
    pub(crate) features: Features,
    /// Covers the file's content and how it is read.
    pub(crate) digest: String,
}

pub(crate) struct MazeIndex {
    /// In order of name.
    pub(crate) mazes: Vec<MazeInfo>,
    pub(crate) left_out: Vec<LeftOut>,
    pub(crate) problems: Problems,
    pub(crate) passed_over: Vec<String>,
    /// What a `[[group]]` may match: the names of all maze files, those of other games too.
    pub(crate) names: Vec<String>,
}

fn file_digest(path: &Path) -> Result<String, Problem> {
    let content =
        File::open(path).and_then(|file| blake3::Hasher::new().update_reader(file).map(|hasher| hasher.finalize()));
    Ok(content.map_err(|error| Problem::io("read this maze", path, &error))?.to_hex()[..32].to_owned())
}

impl MazeInfo {
    fn of(file: MazeFile, groups: &Groups) -> Result<Self, (String, Problems)> {
        let configured_name = groups.configured_name(&file.path).filter(|name| *name != file.name);
        let names = [&file.name, configured_name.as_deref().unwrap_or(&file.name)];
        let (options, marking) = (groups.options(&names), groups.marking(&names));
        let read = || Ok((read::from_file(&file.path, options)?, file_digest(&file.path)?));
        let (maze, content) = read().map_err(|problems| (file.name.clone(), problems))?;
        let (layout, applied) = (maze.layout(), maze.layout().options());
        let digest = digest([&content, &format!("{options:?}")]);
        let entry = MazeEntry {
            digest: content,
            name: file.name.as_str().into(),
            game: maze.game(),
            rules: layout.rules(),
            optimum: None,
            strict: applied.rules != Rules::Auto,
            two_way: applied.two_way,
            size: layout.dimensions(),
            configured_name,
            marking,
            error: None,
            scenes: BTreeMap::new(),
        };
        Ok(Self { file, entry, options, features: layout.features(), digest })
    }

    pub(crate) fn load(&self) -> Result<Maze, Problems> {
        let maze = read::from_file(&self.file.path, self.options)?;
        if file_digest(&self.file.path)? != self.entry.digest {
            return Err(Problem::new("the file changed during the run", "run again").in_file(&self.file.path).into());
        }
        Ok(maze)
    }

    /// The clean copy that programs are given.
    pub(crate) fn canonical(&self) -> Result<Vec<u8>, Problems> {
        read::canonical(crate::text::files::read(&self.file.path)?, self.options)
    }
}

impl MazeIndex {
    /// `is_wanted` picks among the files, and `game` among the mazes.
    pub(crate) fn of(
        root: &Path,
        groups: &Groups,
        game: Option<Game>,
        is_wanted: impl Fn(&MazeFile) -> bool,
    ) -> Result<Self, Problems> {
        let mut listing = folder::list(root)?;
        listing.mazes.retain(is_wanted);
        let names = listing.mazes.iter().map(|file| file.name.clone()).collect();
        let summaries: Vec<_> = listing.mazes.into_par_iter().map(|file| MazeInfo::of(file, groups)).collect();
        let broken = || summaries.iter().filter_map(|summary| summary.as_ref().err());
        let left_out =
            broken().map(|(name, problems)| LeftOut { name: name.clone(), message: problems.to_string() }).collect();
        let problems = broken().flat_map(|(_, problems)| problems.iter().cloned()).collect();
        let mazes =
            summaries.into_iter().flatten().filter(|maze| game.is_none_or(|game| maze.entry.game == game)).collect();
        Ok(Self { mazes, left_out, problems, passed_over: listing.passed_over, names })
    }

    /// For a command that needs at least one maze, and can do nothing with a broken one.
    pub(crate) fn complete(root: &Path, groups: &Groups, game: Option<Game>) -> Result<Self, Problems> {
        let index = Self::of(root, groups, game, |_| true)?;
        index.problems.clone().into_result()?;
        index.require_mazes(root, game)?;
        Ok(index)
    }

    pub(crate) fn require_mazes(&self, root: &Path, game: Option<Game>) -> Result<(), Problem> {
        self.mazes.first().map(drop).ok_or_else(|| folder::empty(root, game))
    }

    /// See [`Groups::unmatched`].
    pub(crate) fn unmatched(&self, groups: &Groups, that_hide: bool) -> Vec<String> {
        groups.unmatched(&self.names.iter().map(String::as_str).collect::<Vec<_>>(), that_hide)
    }

    pub(crate) fn games(&self) -> Vec<Game> {
        Game::ALL.iter().copied().filter(|game| self.mazes.iter().any(|maze| maze.entry.game == *game)).collect()
    }

    pub(crate) fn smallest_first(&self) -> Vec<&MazeInfo> {
        let mut order: Vec<&MazeInfo> = self.mazes.iter().collect();
        order.sort_by_key(|maze| maze.entry.places());
        order
    }
}
