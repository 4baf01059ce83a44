//! Reads every maze once before anything is judged, and keeps only a summary of each.

use std::fs::File;
use std::path::Path;

use rayon::prelude::*;

use super::{Event, Groups, Herald, OutFolder, Settings};
use crate::analysis::catalogue::Presence;
use crate::maze::folder::{self, MazeFile};
use crate::maze::{Features, Game, Maze, Reading, Rules, read};
use crate::record::{LeftOut, Marking, MazeEntry};
use crate::text::{Problem, Problems, counted, digest, listed};

pub(crate) struct Summary {
    pub(crate) file: MazeFile,
    configured_name: Option<String>,
    reading: Reading,
    pub(super) marking: Marking,
    pub(crate) game: Game,
    rules: Option<Rules>,
    pub(crate) features: Features,
    size: Vec<usize>,
    /// Covers the file's content and how it is read.
    pub(super) digest: String,
}

pub(crate) struct Survey {
    /// In order of name.
    pub(crate) mazes: Vec<Summary>,
    pub(super) left_out: Vec<LeftOut>,
    pub(crate) problems: Problems,
    pub(crate) passed_over: Vec<String>,
}

fn file_digest(path: &Path, reading: Reading) -> Result<String, Problem> {
    let content =
        File::open(path).and_then(|file| blake3::Hasher::new().update_reader(file).map(|hasher| hasher.finalize()));
    Ok(digest([
        content.map_err(|error| Problem::io("read this maze", path, &error))?.as_bytes(),
        format!("{reading:?}").as_bytes(),
    ]))
}

impl Summary {
    fn of(file: MazeFile, groups: &Groups) -> Result<Self, (String, Problems)> {
        let configured_name = groups.configured_name(&file.path).filter(|name| *name != file.name);
        let names = [&file.name, configured_name.as_deref().unwrap_or(&file.name)];
        let (reading, marking) = (groups.reading(&names), groups.marking(&names));
        let read = || Ok((read::from_file(&file.path, reading)?, file_digest(&file.path, reading)?));
        let (maze, digest) = read().map_err(|problems| (file.name.clone(), problems))?;
        let size = maze.grid().map_or(vec![maze.size()], |grid| vec![grid.rows(), grid.columns()]);
        Ok(Self {
            file,
            configured_name,
            reading,
            marking,
            game: maze.game(),
            rules: maze.rules(),
            features: maze.features(),
            size,
            digest,
        })
    }

    pub(crate) fn places(&self) -> usize {
        self.size.iter().product()
    }

    pub(crate) fn load(&self) -> Result<Maze, Problems> {
        let maze = read::from_file(&self.file.path, self.reading)?;
        if file_digest(&self.file.path, self.reading)? != self.digest {
            return Err(Problem::new("the file changed during the run", "run again").in_file(&self.file.path).into());
        }
        Ok(maze)
    }

    /// The clean copy that programs are given.
    pub(super) fn canonical(&self) -> Result<Vec<u8>, Problems> {
        read::canonical(crate::text::files::read(&self.file.path)?, self.reading)
    }

    pub(super) fn entry(&self) -> MazeEntry {
        MazeEntry {
            name: self.file.name.as_str().into(),
            game: self.game,
            rules: self.rules,
            optimum: None,
            strict: self.game == Game::Hare && self.reading.rules != Rules::Auto,
            two_way: self.game == Game::Prison && self.reading.two_way,
            size: self.size.clone(),
            configured_name: self.configured_name.clone(),
            marking: self.marking,
            error: None,
            scenes: Default::default(),
        }
    }
}

impl Survey {
    /// `is_wanted` picks among the files, and `game` among the mazes.
    pub(crate) fn of(
        root: &Path,
        groups: &Groups,
        game: Option<Game>,
        is_wanted: impl Fn(&MazeFile) -> bool,
    ) -> Result<Self, Problems> {
        let mut listing = folder::list(root)?;
        listing.mazes.retain(is_wanted);
        let summaries: Vec<_> = listing.mazes.into_par_iter().map(|file| Summary::of(file, groups)).collect();
        let broken = || summaries.iter().filter_map(|summary| summary.as_ref().err());
        let left_out =
            broken().map(|(name, problems)| LeftOut { name: name.clone(), message: problems.to_string() }).collect();
        let problems = broken().flat_map(|(_, problems)| problems.iter().cloned()).collect();
        let mazes = summaries.into_iter().flatten().filter(|maze| game.is_none_or(|game| maze.game == game)).collect();
        Ok(Self { mazes, left_out, problems, passed_over: listing.passed_over })
    }

    pub(super) fn for_run(settings: &Settings, out: &OutFolder, herald: &Herald<'_>) -> Result<Self, Problems> {
        herald.tell(Event::Stage("reading mazes", 0));
        let inside_out = out.inside(&settings.mazes);
        let is_ours = |name: &str| inside_out.as_ref().is_some_and(|folder| name.starts_with(folder));
        let mut survey = Self::of(&settings.mazes, &settings.groups, settings.game, |file| !is_ours(&file.name))?;
        survey.passed_over.retain(|name| !is_ours(name));
        survey.warnings(settings).into_iter().for_each(|warning| herald.warn(warning));
        if !settings.keep_going && !survey.problems.is_empty() {
            let cause = format!(
                "nobody was graded, because of {}: {}",
                counted(survey.left_out.len(), "broken maze"),
                listed(survey.left_out.iter().map(|maze| &maze.name), 10)
            );
            let summary = Problem::new(cause, "fix or move what is broken, or pass --keep-going to grade on the rest");
            return Err(survey.problems.iter().cloned().chain([summary]).collect());
        }
        survey.problems.iter().for_each(|problem| herald.warn(format!("left out {problem}")));
        survey.require_mazes(&settings.mazes, settings.game)?;
        Ok(survey)
    }

    pub(crate) fn require_mazes(&self, root: &Path, game: Option<Game>) -> Result<(), Problem> {
        self.mazes.first().map(drop).ok_or_else(|| folder::empty(root, game))
    }

    fn warnings(&self, settings: &Settings) -> Vec<String> {
        let names = self
            .mazes
            .iter()
            .flat_map(|maze| maze.configured_name.as_deref().into_iter().chain([maze.file.name.as_str()]));
        let is_whole_set =
            settings.game.is_none() && settings.mazes.canonicalize().ok() == settings.groups.configured_folder;
        let unused = if is_whole_set { settings.groups.unused(&names.collect::<Vec<_>>()) } else { Vec::new() };
        let passed_over = (!self.passed_over.is_empty())
            .then(|| format!("passed over what is not a maze file: {}", listed(&self.passed_over, 50)));
        passed_over
            .into_iter()
            .chain(unused.into_iter().map(|pattern| {
                format!("the [[group]] \"{pattern}\" matches no maze; patterns are relative to the maze folder")
            }))
            .collect()
    }

    pub(crate) fn games(&self) -> Vec<Game> {
        Game::BOTH.into_iter().filter(|game| self.mazes.iter().any(|maze| maze.game == *game)).collect()
    }

    pub(crate) fn presence(&self) -> Presence {
        self.mazes
            .iter()
            .fold(Presence::default(), |presence, maze| presence.with(maze.game, maze.rules, maze.features))
    }

    /// Indices of `mazes`.
    pub(crate) fn smallest_first(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.mazes.len()).collect();
        order.sort_by_key(|index| self.mazes[*index].places());
        order
    }
}
