//! Who takes part.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use rayon::prelude::*;

use super::events::EventSink;
use super::participant::{Entry, Participant, Solver, usual_dialogue};
use super::programs::ProgramEntry;
use super::whose::Reader;
use super::{Event, Settings, Whose, names, sources};
use crate::build::Program;
use crate::index::MazeIndex;
use crate::intake;
use crate::intake::{Download, Finder, Store, Submission};
use crate::judge::MazeNames;
use crate::maze::Features;
use crate::maze::Game;
use crate::maze::strategy::built_in::is_for_tours;
use crate::record::{Details, Entrant, Kind, SourceFile};
use crate::rubric::Rubric;
use crate::sandbox::Scratch;
use crate::text::{Fallible, Problem, did_you_mean};

struct Roster<'a> {
    settings: &'a Settings,
    index: &'a MazeIndex,
    events: &'a EventSink<'a>,
    finder: Finder<'a>,
    rubric: Rubric,
}

pub(super) struct Gathered {
    /// In order of game and name.
    pub(super) roster: Vec<Participant>,
    /// One for each game that has one.
    pub(super) solutions: Vec<Participant>,
    pub(super) downloads: Vec<Download>,
    pub(super) starter: Vec<SourceFile>,
}

pub(super) fn gather(
    settings: &Settings,
    index: &MazeIndex,
    out: &Path,
    scratch: &Scratch,
    events: &EventSink<'_>,
) -> Fallible<Gathered> {
    events.emit(Event::Stage("reading submissions", 0));
    let config = &settings.config;
    let store = Store::new(scratch);
    let starter = config
        .starter()
        .map(|path| intake::read_one(&path, &store, &settings.languages))
        .transpose()?;
    let rubric =
        Rubric::new(config.rubric.function_lines, starter.as_ref().map(|starter| &starter.bundle));
    let finder =
        Finder { store: &store, platform: config.platform, reserved: reserved(settings, out) };
    let roster = Roster { settings, index, events, finder, rubric };
    let mut downloads = Vec::new();
    let mut all: Vec<Participant> =
        index.games().into_iter().flat_map(|game| roster.strategies(game)).collect();
    for (paths, games) in &settings.submissions {
        let games: Vec<Game> =
            index.games().into_iter().filter(|game| games.contains(game)).collect();
        if !games.is_empty() {
            all.extend(roster.submissions(paths, &games, &mut downloads)?);
        }
    }
    if all.is_empty() && settings.whose == Whose::Classes && !settings.is_a_trial {
        events
            .warn("there are no entrants; name some with --submissions or --strategies".to_owned());
    }
    all.sort_by(|a, b| (a.entrant.game, &a.entrant.name).cmp(&(b.entrant.game, &b.entrant.name)));
    roster.check_names(&all);
    let starter = starter
        .map(|starter| sources::of_starter(&starter.bundle, &settings.languages))
        .unwrap_or_default();
    Ok(Gathered { roster: all, solutions: roster.solutions()?, downloads, starter })
}

/// The course's own files, which are no entrants even if they lie among the submissions.
fn reserved(settings: &Settings, out: &Path) -> Vec<(PathBuf, &'static str)> {
    let mut own = settings.config.inputs();
    own.retain(|(_, what)| !["the submissions", "the mazes"].contains(what));
    own.extend([(out.to_owned(), "the output folder"), (settings.mazes.clone(), "the mazes")]);
    own.into_iter().filter_map(|(path, what)| Some((path.canonicalize().ok()?, what))).collect()
}

impl Roster<'_> {
    fn entry(&self) -> Entry<'_> {
        Entry { settings: self.settings, rubric: &self.rubric, roster: None, index: self.index }
    }

    fn solutions(&self) -> Fallible<Vec<Participant>> {
        let Settings { config, languages, .. } = self.settings;
        let mut all = Vec::new();
        for game in self.index.games() {
            let Some(path) = config.solution(game)? else { continue };
            config.supplies_of(game)?;
            let mut work = intake::read_one(&path, self.finder.store, languages)?;
            "the solution".clone_into(&mut work.name);
            let mazes = self.index.mazes.iter().map(|maze| &maze.entry);
            let mazes = MazeNames::new(mazes.filter(|maze| maze.game == game));
            all.push(self.entry().enter(&work, game, &mazes));
        }
        Ok(all)
    }

    fn strategies(&self, game: Game) -> Vec<Participant> {
        let Settings { config, strategies, languages, .. } = self.settings;
        let is_named = |name| config.strategies.iter().flatten().any(|own| own.trim() == name);
        let has_tours =
            self.index.mazes.iter().any(|maze| {
                maze.entry.game == game && maze.features.contains(Features::ALL_TARGETS)
            });
        let mut solvers: Vec<_> = strategies
            .iter()
            .filter(|strategy| {
                is_named(strategy.name()) || has_tours || !is_for_tours(strategy.name())
            })
            .map(|strategy| (strategy.name(), Solver::Strategy(Arc::clone(strategy))))
            .collect();
        for (name, external) in config.external.iter().filter(|(_, external)| external.is_for(game))
        {
            let command = external.command.as_deref().unwrap_or_default();
            let readable = external.readable.as_deref().unwrap_or_default();
            let solver = match Program::external(command, readable, config.base(), languages) {
                Ok(program) => Solver::Program(ProgramEntry::new(
                    program.into(),
                    external.dialogue(usual_dialogue(self.settings, self.index, game)),
                    true,
                )),
                Err(failure) => Solver::Failed(failure),
            };
            solvers.push((name, solver));
        }
        let entrant = |name: &str| Entrant {
            name: name.into(),
            game,
            kind: Kind::Strategy,
            details: Details::default(),
        };
        solvers
            .into_iter()
            .map(|(name, solver)| Participant::new(entrant(name), solver, None))
            .collect()
    }

    fn submissions(
        &self,
        paths: &[PathBuf],
        games: &[Game],
        downloads: &mut Vec<Download>,
    ) -> Fallible<Vec<Participant>> {
        let languages = &self.settings.languages;
        let mazes = self.index.mazes.iter().map(|maze| &maze.entry);
        let mazes = MazeNames::new(mazes.filter(|maze| games.contains(&maze.game)));
        let mut supplies = Vec::new();
        for game in games {
            supplies.extend(self.settings.config.supplies_of(*game)?);
        }
        let reader = Reader { finder: &self.finder, languages, mazes: &mazes, supplies };
        let mut intake = reader.read(paths, self.settings.whose)?;
        downloads.append(&mut intake.downloads);
        for warning in intake.warnings {
            self.events.warn(warning);
        }
        let mut submissions = intake.submissions;
        let strategies = self.settings.strategies.iter().map(|strategy| strategy.name().to_owned());
        let taken = strategies.chain(self.settings.config.external.keys().cloned()).collect();
        names::tell_apart(&mut submissions, &taken, self.events);
        let roster = self.settings.config.roster()?;
        let entry = Entry { roster: roster.as_ref(), ..self.entry() };
        let enter = |submission: Submission| {
            Vec::from_iter(games.iter().map(|game| entry.enter(&submission, *game, &mazes)))
        };
        let all: Vec<Participant> = submissions.into_par_iter().flat_map_iter(enter).collect();
        if games.len() > 1
            && all.iter().any(|participant| matches!(participant.solver, Solver::Program(..)))
        {
            let cause = "these submissions hold programs, a program plays one game, and there are \
                         mazes of several games";
            return Err(Problem::new(cause, Game::choose_one(games)).in_file(&paths[0]));
        }
        Ok(all)
    }

    /// A misspelled name in config.toml would silently do nothing.
    fn check_names(&self, all: &[Participant]) {
        let submissions = || {
            all.iter()
                .map(|participant| &participant.entrant)
                .filter(|entrant| entrant.kind.is_submission())
        };
        for name in self.settings.config.entrants.keys() {
            let is_idle = self.settings.only.is_empty()
                && self.settings.whose == Whose::Classes
                && !submissions().any(|entrant| entrant.is_called(name));
            if is_idle && submissions().next().is_some() {
                let names = submissions().map(|entrant| &*entrant.name);
                let remedy =
                    did_you_mean(name, names, "write a name or an id that the report shows");
                let cause = format!("[entrants.\"{name}\"] in the config matches no entrant");
                self.events.warn(format!("{cause}; {remedy}"));
            }
        }
    }
}
