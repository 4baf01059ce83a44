//! Who takes part, and where each one's answers come from.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;

use rayon::prelude::*;

use super::events::EventSink;
use super::programs::ProgramEntry;
use super::{Event, Settings, names};
use crate::build::Program;
use crate::config::EntrantKeys;
use crate::games::Game;
use crate::index::MazeIndex;
use crate::intake;
use crate::intake::answers::AnswerFiles;
use crate::intake::{Bundle, Failure, Store, Submission, UNKNOWN_ARCHIVE};
use crate::judge::MazeNames;
use crate::language::Doubt;
use crate::record::{Details, Entrant, Kind};
use crate::rubric::Rubric;
use crate::sandbox::Scratch;
use crate::strategy::Strategy;
use crate::text::{Fallible, Problem, digest, listed, nearest};

/// An entrant, with what it takes to get its answers.
pub(super) struct Participant {
    pub(super) entrant: Entrant,
    pub(super) solver: Solver,
    /// Changes when what it hands in does.
    pub(super) digest: String,
    /// Set if it handed in something that we could not judge.
    pub(super) doubt: Option<Arc<Doubt>>,
}

pub(super) enum Solver {
    Strategy(Arc<dyn Strategy>),
    Program(Box<ProgramEntry>),
    /// By the name of the maze.
    Answers(HashMap<Arc<str>, AnswerFiles>),
    Failed(Failure),
}

struct Roster<'a> {
    settings: &'a Settings,
    index: &'a MazeIndex,
    events: &'a EventSink<'a>,
    store: Store<'a>,
    rubric: Rubric,
}

/// In order of game and name.
pub(super) fn gather(
    settings: &Settings,
    index: &MazeIndex,
    scratch: &Scratch,
    events: &EventSink<'_>,
) -> Fallible<Vec<Participant>> {
    events.emit(Event::Stage("reading submissions", 0));
    let (config, store) = (&settings.config, Store::new(scratch));
    let starter = config.starter().map(|path| intake::read_one(&path, &store, &settings.languages)).transpose()?;
    let rubric = Rubric::new(config.rubric.function_lines, starter.as_ref().map(|starter| &starter.bundle));
    let roster = Roster { settings, index, events, store, rubric };
    let mut all: Vec<Participant> = index.games().into_iter().flat_map(|game| roster.strategies(game)).collect();
    for (path, games) in &settings.submissions {
        let games: Vec<Game> = index.games().into_iter().filter(|game| games.contains(game)).collect();
        if !games.is_empty() {
            all.extend(roster.submissions(path, &games)?);
        }
    }
    if all.is_empty() {
        events.warn("there are no entrants; name some with --submissions or --strategies".to_owned());
    }
    all.sort_by(|a, b| (a.entrant.game, &a.entrant.name).cmp(&(b.entrant.game, &b.entrant.name)));
    roster.check_names(&all);
    Ok(all)
}

impl Participant {
    fn new(entrant: Entrant, solver: Solver, files: Option<&Bundle>) -> Self {
        let content = match &solver {
            Solver::Strategy(_) => String::new(),
            Solver::Program(entry) => {
                let program = &entry.build.program;
                format!("{} {:?}", program.likeness().map_or("", |_| &program.digest), entry.dialogue)
            }
            Solver::Answers(_) => digest(files.iter().flat_map(|bundle| bundle.files.keys())),
            Solver::Failed(_) => "failed".to_owned(),
        };
        let digest = digest([content, format!("{} {:?}", entrant.details.late, entrant.details.other_findings)]);
        Self { entrant, solver, digest, doubt: None }
    }
}

impl Roster<'_> {
    fn strategies(&self, game: Game) -> Vec<Participant> {
        let Settings { config, strategies, languages, .. } = self.settings;
        let mut solvers: Vec<_> =
            strategies.iter().map(|strategy| (strategy.name(), Solver::Strategy(Arc::clone(strategy)))).collect();
        for (name, external) in
            config.external.iter().filter(|(_, external)| external.game.is_none_or(|only| only == game))
        {
            let readable = external.readable.as_deref().unwrap_or_default();
            let solver = match Program::external(&external.command, readable, config.base(), languages) {
                Ok(program) => {
                    Solver::Program(ProgramEntry::new(program.into(), external.dialogue(config.dialogue(game))))
                }
                Err(failure) => Solver::Failed(failure),
            };
            solvers.push((name, solver));
        }
        let entrant =
            |name: &str| Entrant { name: name.into(), game, kind: Kind::Strategy, details: Details::default() };
        solvers.into_iter().map(|(name, solver)| Participant::new(entrant(name), solver, None)).collect()
    }

    fn submissions(&self, path: &Path, games: &[Game]) -> Fallible<Vec<Participant>> {
        let (mut submissions, passed_over) = intake::read(path, &self.store, &self.settings.languages)?;
        if !passed_over.is_empty() {
            self.events.warn(format!("passed over what is nobody's submission: {}", listed(passed_over, 10)));
        }
        let strategies = self.settings.strategies.iter().map(|strategy| strategy.name().to_owned());
        let taken = strategies.chain(self.settings.config.external.keys().cloned()).collect();
        names::tell_apart(&mut submissions, &taken, self.events);
        let mazes =
            MazeNames::new(self.index.mazes.iter().map(|maze| &maze.entry).filter(|maze| games.contains(&maze.game)));
        let all: Vec<Participant> =
            submissions.into_par_iter().flat_map_iter(|submission| self.enter(submission, games, &mazes)).collect();
        if games.len() > 1 && all.iter().any(|participant| matches!(participant.solver, Solver::Program(..))) {
            let cause = "these submissions hold programs, a program plays one game, and there are mazes of both games";
            return Err(Problem::new(cause, Game::choose_one()).in_file(path));
        }
        Ok(all)
    }

    fn enter(&self, submission: Submission, games: &[Game], mazes: &MazeNames<'_>) -> Vec<Participant> {
        let (config, Submission { name, student, late, origin, bundle }) = (&self.settings.config, submission);
        let own = config.entrant(&name, student.as_ref());
        let from_canvas = student.as_ref().is_some_and(|student| student.platform.is_canvas());
        let details = Details {
            origin,
            student,
            late: own.late.unwrap_or(late),
            reviewed: own.reviewed.unwrap_or(false),
            set_grade: own.grade,
            repairs: bundle.repairs.clone(),
            ..Details::default()
        };
        let program = self.program_in(&bundle, &own, mazes).map(|program| program.map(Arc::new));
        let in_game = |&game: &Game| {
            let (kind, details, solver) = match &program {
                Ok(Some(program)) => {
                    let solver =
                        Solver::Program(ProgramEntry::new(Arc::clone(program), own.dialogue(config.dialogue(game))));
                    (Kind::Program, self.describe(program, &bundle, details.clone()), solver)
                }
                Ok(None) => (Kind::Answers, details.clone(), Solver::Answers(mazes.files_in(&bundle, from_canvas))),
                Err(failure) => (Kind::Program, details.clone(), Solver::Failed(failure.clone())),
            };
            let doubt = self.doubt_about(&solver, &bundle).map(Arc::new);
            Participant {
                doubt,
                ..Participant::new(Entrant { name: name.as_str().into(), game, kind, details }, solver, Some(&bundle))
            }
        };
        games.iter().map(in_game).collect()
    }

    /// A bad archive fails its entrant unless a program or answers came beside it.
    fn program_in(
        &self,
        bundle: &Bundle,
        own: &EntrantKeys,
        mazes: &MazeNames<'_>,
    ) -> Result<Option<Program>, Failure> {
        if let Some(ours) = bundle.failures.iter().find(|failure| matches!(failure, Failure::Ours(_))) {
            return Err(ours.clone());
        }
        let program = Program::find(bundle, &self.settings.languages, &own.overrides())?;
        match bundle.failures.first() {
            Some(failure)
                if program.is_none() && !mazes.files_in(bundle, true).values().any(AnswerFiles::has_named) =>
            {
                Err(failure.clone())
            }
            _ => Ok(program),
        }
    }

    /// A submission with neither a program nor an answer may hold work that we do not know how to open.
    fn doubt_about(&self, solver: &Solver, bundle: &Bundle) -> Option<Doubt> {
        match solver {
            Solver::Answers(files) if !files.values().any(AnswerFiles::has_named) => {
                self.settings.languages.doubt_about(bundle.files.keys().map(String::as_str))
            }
            Solver::Failed(failure) if failure.message().contains(UNKNOWN_ARCHIVE) => Some(Doubt {
                cause: "it is in a kind of archive that mazejudge cannot open".to_owned(),
                evidence: failure.message().to_owned(),
                remedy: "unpack it into a folder among the submissions, and run again".to_owned(),
            }),
            _ => None,
        }
    }

    fn describe(&self, program: &Program, bundle: &Bundle, details: Details) -> Details {
        Details {
            language: Some(program.language.name.clone()),
            likeness: program.likeness(),
            repairs: program.repairs.clone(),
            // Grading moves those that are asked for into `findings`.
            other_findings: self.rubric.review(program, bundle),
            ..details
        }
    }

    /// A misspelled name in config.toml would silently do nothing.
    fn check_names(&self, all: &[Participant]) {
        let submissions =
            || all.iter().map(|participant| &participant.entrant).filter(|entrant| entrant.kind.is_submission());
        for name in self.settings.config.entrants.keys() {
            let is_idle = !submissions().any(|entrant| entrant.is_called(name));
            if is_idle && let Some(nearest) = nearest(name, submissions().map(|entrant| &*entrant.name)) {
                self.events
                    .warn(format!("[entrants.\"{name}\"] in the config matches no entrant; the nearest is {nearest}"));
            }
        }
    }
}
