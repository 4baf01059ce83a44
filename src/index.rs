//! Reads every maze of a folder once, before anything is judged, and keeps a few facts about each.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::OnceLock;

use rayon::prelude::*;

use crate::config::Groups;
use crate::execute::Dialogue;
use crate::maze::{Features, Game, Maze, RuleOptions, Sample, Series};
use crate::maze_files::{MazeFile, folder};
use crate::record::{LeftOut, MazeEntry};
use crate::sandbox::Limits;
use crate::text::{Problem, Problems, digest};

/// Any program that works at all is quick on so many places.
const SMALL: usize = 500;

/// How programs are run on a maze.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Call {
    pub(crate) dialogue: Dialogue,
    pub(crate) limits: Limits,
}

pub(crate) struct MazeInfo {
    pub(crate) file: MazeFile,
    /// What is stored about it, as far as that is known before it is solved.
    pub(crate) entry: MazeEntry,
    options: RuleOptions,
    pub(crate) features: Features,
    /// Covers the file's content and how it is read.
    pub(crate) digest: String,
    /// `None` for a maze that was made.
    pub(crate) call: Option<Call>,
    /// Set if it has no file.
    made: Option<Maze>,
}

pub(crate) struct MazeIndex {
    /// In order of name.
    pub(crate) mazes: Vec<MazeInfo>,
    pub(crate) left_out: Vec<LeftOut>,
    pub(crate) problems: Problems,
    pub(crate) passed_over: Vec<String>,
    /// What a `[[group]]` may match: the names of all maze files, those of other games too.
    pub(crate) names: Vec<String>,
    samples: [OnceLock<Sample>; Game::ALL.len()],
    calls: [OnceLock<Option<Call>>; Game::ALL.len()],
}

impl MazeInfo {
    fn of(file: MazeFile, groups: &Groups) -> Result<Self, (String, Problems)> {
        let configured_name = groups.configured_name(&file.path).filter(|name| *name != file.name);
        let names = [&file.name, configured_name.as_deref().unwrap_or(&file.name)];
        let options = groups.options(&names);
        let marking = groups.marking(&names);
        let read = || Ok((file.load(&options)?, file.digest()?));
        let (maze, content) = read().map_err(|problems| (file.name.clone(), problems))?;
        let digest = digest([&content, &format!("{options:?}")]);
        let keys = groups.keys(maze.game(), &names);
        let dialogue = keys.dialogue(Dialogue::of_handout(maze.game()));
        let call = Some(Call { dialogue, limits: keys.limits() });
        let entry = MazeEntry {
            digest: content,
            part: groups.part().and_then(|part| part.name.as_deref()).map(Into::into),
            configured_name,
            marking,
            ..MazeEntry::of(&maze, &file.name)
        };
        let features = maze.layout().features();
        Ok(Self { file, entry, options, features, digest, call, made: None })
    }

    fn made(maze: Maze, name: String) -> Self {
        let options = maze.options().clone();
        let content = digest([maze.layout().to_text()]);
        Self {
            digest: digest([&content, &format!("{options:?}")]),
            entry: MazeEntry { digest: content, ..MazeEntry::of(&maze, &name) },
            file: MazeFile::new(name.clone(), Path::new(&name)),
            features: maze.layout().features(),
            options,
            call: None,
            made: Some(maze),
        }
    }

    pub(crate) fn load(&self) -> Result<Maze, Problems> {
        if let Some(maze) = &self.made {
            return Ok(maze.clone());
        }
        let maze = self.file.load(&self.options)?;
        if self.file.digest()? != self.entry.digest {
            return Err(Problem::new("the file changed during the run", "run again")
                .in_file(&self.file.path)
                .into());
        }
        Ok(maze)
    }

    /// The clean copy that programs are given.
    pub(crate) fn canonical(&self) -> Result<Vec<u8>, Problems> {
        match &self.made {
            Some(maze) => Ok(maze.layout().to_text().into_bytes()),
            None => self.file.canonical(&self.options),
        }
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
        listing.mazes.retain(|file| is_wanted(file) && groups.plays(file, root.is_file()));
        let names = listing.mazes.iter().map(|file| file.name.clone()).collect();
        let summaries: Vec<_> =
            listing.mazes.into_par_iter().map(|file| MazeInfo::of(file, groups)).collect();
        let broken = || summaries.iter().filter_map(|summary| summary.as_ref().err());
        let left_out = broken()
            .map(|(name, problems)| LeftOut { name: name.clone(), message: problems.to_string() })
            .collect();
        let problems = broken().flat_map(|(_, problems)| problems.iter().cloned()).collect();
        let mazes = summaries
            .into_iter()
            .flatten()
            .filter(|maze| game.is_none_or(|game| maze.entry.game == game))
            .collect();
        Ok(Self {
            mazes,
            left_out,
            problems,
            passed_over: listing.passed_over,
            names,
            samples: Default::default(),
            calls: Default::default(),
        })
    }

    /// For mazes that are only in memory. They are named by their numbers, and keep their order.
    pub(crate) fn made(mazes: Vec<Maze>, sample: Sample) -> Self {
        let digits = mazes.len().to_string().len();
        let named = (1..).zip(mazes).map(|(number, maze)| (maze, format!("{number:0digits$}.txt")));
        let mazes: Vec<MazeInfo> =
            named.map(|(maze, name)| MazeInfo::made(maze.asking(sample.asked), name)).collect();
        let index = Self {
            names: mazes.iter().map(|maze| maze.file.name.clone()).collect(),
            mazes,
            left_out: Vec::new(),
            problems: Problems::default(),
            passed_over: Vec::new(),
            samples: Default::default(),
            calls: Default::default(),
        };
        index.samples[sample.game as usize].get_or_init(|| sample);
        index
    }

    /// For a command that needs at least one maze, and can do nothing with a broken one.
    pub(crate) fn complete(
        root: &Path,
        groups: &Groups,
        game: Option<Game>,
    ) -> Result<Self, Problems> {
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
        Game::ALL
            .iter()
            .copied()
            .filter(|game| self.mazes.iter().any(|maze| maze.entry.game == *game))
            .collect()
    }

    /// A maze that stands for the course's, in a game whose files differ from course to course: a
    /// small, visible one with a path, among those that are read in the most common way.
    pub(crate) fn typical(&self, game: Game) -> Option<(&MazeInfo, Maze)> {
        let mut own = self.smallest_first();
        own.retain(|maze| maze.entry.game == game && game.preset().handout.is_course_specific);
        let mut counts: BTreeMap<_, usize> = BTreeMap::new();
        for maze in &own {
            *counts.entry(&maze.entry.reading).or_default() += 1;
        }
        // A square one does not show whether a header gives the rows or the columns first.
        let is_square = |maze: &MazeInfo| maze.entry.size.first() == maze.entry.size.last();
        // Mazes that are made like one with several targets may also have one.
        let several = Features::SEVERAL_TARGETS | Features::ALL_TARGETS;
        own.sort_by_key(|maze| {
            (
                !maze.features.intersects(several),
                Reverse(counts[&maze.entry.reading]),
                maze.entry.marking.hidden,
                maze.entry.places() > SMALL,
                maze.entry.places() <= SMALL && is_square(maze),
            )
        });
        let loaded = || own.iter().take(20).filter_map(|info| Some((*info, info.load().ok()?)));
        loaded().find(|(_, maze)| maze.has_path()).or_else(|| loaded().next())
    }

    /// It is never a hidden maze, since students see what is learned on it.
    pub(crate) fn sample(&self, game: Game) -> &Sample {
        let choose = || {
            let (info, maze) = self.typical(game)?;
            if !info.entry.marking.hidden {
                return Some(Sample::of(&maze));
            }
            Some(Sample::of(&Series::like(&maze).plain((3, 4))?))
        };
        self.samples[game as usize].get_or_init(|| {
            let mut sample = choose().unwrap_or_else(|| Sample::of_handout(game));
            if let Some(maze) = self.mazes.iter().find(|maze| maze.entry.game == game) {
                sample.asked = maze.options.asked;
            }
            sample
        })
    }

    /// That of the maze which programs are tried out on.
    pub(crate) fn usual_call(&self, game: Game) -> Option<&Call> {
        let choose = || {
            let own = self.mazes.iter().filter(|maze| maze.entry.game == game);
            let plainest =
                own.clone().min_by_key(|maze| (maze.entry.is_extra(), maze.entry.places()))?;
            if own.clone().all(|maze| maze.call == plainest.call) {
                return plainest.call.clone();
            }
            self.typical(game).map_or(plainest, |(typical, _)| typical).call.clone()
        };
        self.calls[game as usize].get_or_init(choose).as_ref()
    }

    /// The kinds of maze that the course has in a game, those for extra credit last.
    pub(crate) fn series(&self, game: Game) -> Vec<Series> {
        let own = || self.mazes.iter().filter(|maze| maze.entry.game == game);
        let mut plain =
            self.typical(game).map_or(Series::of(game), |(_, maze)| Series::like(&maze));
        plain.one_way = own().any(|maze| maze.features.contains(Features::ONE_WAY_DOORS));
        let mut all = Vec::new();
        for is_extra in [false, true] {
            if let Some(maze) = own().find(|maze| maze.entry.has_extra_rules() == is_extra) {
                all.push(Series { rules: maze.entry.asked_rules(), ..plain.clone() });
            }
        }
        all
    }

    pub(crate) fn smallest_first(&self) -> Vec<&MazeInfo> {
        let mut order: Vec<&MazeInfo> = self.mazes.iter().collect();
        order.sort_by_key(|maze| maze.entry.places());
        order
    }
}
