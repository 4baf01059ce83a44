//! Every entrant on every maze of its game.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, OnceLock, PoisonError, RwLock};
use std::time::Instant;

use super::builds::{CachedBuild, Needed, build_tasks};
use super::cache::Cache;
use super::events::EventSink;
use super::roster::{Participant, Solver};
use super::{Event, Settings, cache, schedule};
use crate::error::Error;
use crate::execute::{Dialogue, Executor};
use crate::games::Game;
use crate::index::{MazeIndex, MazeInfo};
use crate::intake::Failure;
use crate::judge::scenes::Scenes;
use crate::judge::{Runner, attempt};
use crate::random::Random;
use crate::record::{Attempt, Entrant, MazeEntry, Record};
use crate::referee::{Referee, Verdict};
use crate::sandbox::interruption;
use crate::strategy;
use crate::strategy::{Effort, Strategy, is_built_in};
use crate::text::Fallible;

/// A shorter search is quicker than the cache.
const STEPS_WORTH_CACHING: u64 = 5_000;

/// A maze while it is in memory.
struct OpenMaze<'a> {
    info: &'a MazeInfo,
    referee: Result<Referee, String>,
    canonical: OnceLock<Result<Vec<u8>, Failure>>,
}

/// What is kept of a maze once it has left memory.
#[derive(Default)]
struct MazeResult {
    optimum: OnceLock<Result<Option<u64>, String>>,
    scenes: Scenes,
}

pub(super) struct Contest<'a> {
    settings: &'a Settings,
    index: &'a MazeIndex,
    /// Programs in the slowest languages come first.
    roster: Vec<Participant>,
    executor: Result<&'a Executor<'a>, Failure>,
    cache: &'a Cache,
    events: &'a EventSink<'a>,
    /// Every task holds this for reading, so whoever holds it for writing has the machine alone.
    machine: RwLock<()>,
}

impl<'a> Contest<'a> {
    pub(super) fn new(
        settings: &'a Settings,
        index: &'a MazeIndex,
        mut roster: Vec<Participant>,
        executor: &'a Fallible<Executor<'a>>,
        cache: &'a Cache,
        events: &'a EventSink<'a>,
    ) -> Self {
        roster.sort_by_key(|participant| match &participant.solver {
            Solver::Program(build, _) => Reverse(Some(build.program.language.build_cost)),
            _ => Reverse(None),
        });
        let executor = executor.as_ref().map_err(|problem| Failure::Ours(problem.to_string()));
        Self { settings, index, roster, executor, cache, events, machine: RwLock::new(()) }
    }

    /// A record with the entrants, the mazes and the results. `None` if we were interrupted.
    pub(super) fn play(self) -> Option<Record> {
        if let Ok(executor) = self.executor {
            self.build_programs(executor);
        }
        let order: Vec<&MazeInfo> = self.index.smallest_first().into_iter().rev().collect();
        let in_game = |game: &Game| (*game, self.roster.iter().filter(|one| one.entrant.game == *game).collect());
        let by_game: HashMap<Game, Vec<&Participant>> = Game::ALL.iter().map(in_game).collect();
        let tasks: Vec<usize> = order.iter().map(|maze| by_game[&maze.entry.game].len()).collect();
        let kept: Vec<MazeResult> = order.iter().map(|_| MazeResult::default()).collect();
        self.events.emit(Event::Stage("judging", tasks.iter().sum()));
        let open = |batch: usize| OpenMaze::new(order[batch], &kept[batch]);
        let results = schedule::in_batches(&tasks, open, |maze, batch, task| {
            self.judge(by_game[&maze.info.entry.game][task], maze, &kept[batch].scenes)
        });
        let mut mazes: Vec<MazeEntry> = order.iter().zip(kept).map(|(info, kept)| kept.into_entry(info)).collect();
        mazes.sort_by(|a, b| a.name.cmp(&b.name));
        let entrants = self.roster.iter().map(|participant| self.entrant(participant)).collect();
        interruption().is_none().then(|| Record { entrants, mazes, results, ..Record::default() })
    }

    /// The entrant, with what its build had to say.
    fn entrant(&self, participant: &Participant) -> Entrant {
        let mut entrant = participant.entrant.clone();
        if let (Solver::Program(build, _), Ok(executor)) = (&participant.solver, &self.executor)
            && let Some(report) = build.report(executor, self.cache)
        {
            entrant.details.entry = Some(report.entry).filter(|entry| !entry.is_empty());
            entrant.details.build_output = report.output;
            entrant.details.repairs.extend(report.repairs);
        }
        entrant
    }

    fn build_programs(&self, executor: &Executor<'_>) {
        let mut needed = Vec::new();
        for Participant { entrant, solver, .. } in &self.roster {
            let Solver::Program(build, dialogue) = solver else { continue };
            let Ok(key) = build.key(executor) else { continue };
            let mazes = self.index.mazes.iter().filter(|maze| maze.entry.game == entrant.game);
            let uncached_runs = mazes.filter(|maze| !self.cache.has(&self.run_key(&key, dialogue, maze))).count();
            if uncached_runs > 0 || !self.cache.has(&key) {
                needed.push(Needed { build, is_cached: self.cache.has(&key), uncached_runs });
            }
        }
        self.warn_of_exposure(executor, &needed);
        let tasks = build_tasks(needed);
        self.events.emit(Event::Stage("building", tasks.len()));
        schedule::in_order(&tasks, |task| {
            task.carry_out(executor, self.cache);
            self.events.emit(Event::TaskDone);
        });
    }

    fn warn_of_exposure(&self, executor: &Executor<'_>, needed: &[Needed<'_>]) {
        let mut runtimes: Vec<_> =
            needed.iter().filter_map(|one| executor.runtime(&one.build.program.language).ok()).collect();
        runtimes.dedup_by(|a, b| Arc::ptr_eq(a, b));
        for path in self.settings.submissions.keys().chain([&self.settings.mazes, &std::env::temp_dir()]) {
            if runtimes.iter().any(|runtime| executor.host.sandbox.exposes(path, &runtime.toolchain.readable)) {
                let cause = "it lies inside the system's or a toolchain's folders";
                self.events.warn(format!("programs can read {}, because {cause}; move it elsewhere", path.display()));
            }
        }
    }

    fn run_key(&self, build_key: &str, dialogue: &Dialogue, maze: &MazeInfo) -> String {
        cache::key(&[build_key, &maze.digest, &format!("{dialogue:?} {:?}", self.settings.config.limits.limits())])
    }

    /// Makes an attempt, names it, and keeps the part of the maze that shows it.
    fn judge(
        &self,
        Participant { entrant, solver, .. }: &Participant,
        maze: &OpenMaze<'_>,
        scenes: &Scenes,
    ) -> Attempt {
        let attempt = match &maze.referee {
            Ok(referee) => self
                .attempt(solver, maze, referee)
                .unwrap_or_else(|failure| attempt::of_failure(&failure, referee.proven.length)),
            Err(cause) => attempt::of_failure(&Failure::Ours(cause.clone()), None),
        };
        let scene = maze.referee.as_ref().map(|referee| scenes.add(&attempt, referee)).unwrap_or_default();
        self.events.emit(Event::TaskDone);
        Attempt { entrant: Arc::clone(&entrant.name), maze: Arc::clone(&maze.info.entry.name), scene, ..attempt }
    }

    fn attempt(&self, solver: &Solver, maze: &OpenMaze<'_>, referee: &Referee) -> Result<Attempt, Failure> {
        match solver {
            Solver::Strategy(strategy) => Ok(self.search(&**strategy, maze.info, referee)),
            Solver::Program(build, dialogue) => self.run_program(build, dialogue, maze, referee),
            Solver::Answers(files) => Ok(attempt::of_files(&files[&maze.info.entry.name], referee)),
            Solver::Failed(failure) => Err(failure.clone()),
        }
    }

    /// A strategy that was entered through the library may change from run to run, so it is not cached.
    fn search(&self, strategy: &dyn Strategy, info: &MazeInfo, referee: &Referee) -> Attempt {
        let (config, purpose) = (&self.settings.config, format!("{} {}", strategy.name(), info.entry.name));
        let key = cache::key(&[&purpose, &info.digest, &format!("{} {:?}", config.seed(), config.step_budget)]);
        if is_built_in(strategy.name())
            && let Some(attempt) = self.cache.get(&key)
        {
            return attempt;
        }
        let _sharing = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let mut effort = Effort::new(referee.maze(), config.step_budget, Random::new(config.seed(), &purpose));
        let started = Instant::now();
        let found = strategy::attempt(strategy, referee.maze(), &mut effort);
        let (time_us, steps) = (started.elapsed().as_micros() as u64, effort.steps());
        let attempt = Attempt {
            time_us,
            steps: Some(steps),
            ..attempt::of_judgement(referee.judge_search(found, steps), referee)
        };
        if is_built_in(strategy.name()) && steps >= STEPS_WORTH_CACHING {
            self.remember(&key, &attempt);
        }
        attempt
    }

    fn run_program(
        &self,
        build: &CachedBuild,
        dialogue: &Dialogue,
        maze: &OpenMaze<'_>,
        referee: &Referee,
    ) -> Result<Attempt, Failure> {
        let executor = self.executor.clone()?;
        let key = self.run_key(&build.key(executor)?, dialogue, maze.info);
        if let Some(attempt) = self.cache.get(&key) {
            return Ok(attempt);
        }
        let (runner, text) =
            (Runner { executor, build: build.get(executor, self.cache)?, dialogue }, maze.canonical()?);
        let sharing = self.machine.read().unwrap_or_else(PoisonError::into_inner);
        let mut run = runner.run(text, referee)?;
        drop(sharing);
        if run.execution.outcome.is_near_miss {
            let _alone = self.machine.write().unwrap_or_else(PoisonError::into_inner);
            run = runner.run(text, referee)?;
            let note = "it was just over the time limit, so it was run again with nothing beside it";
            run.judgement.notes.push(note.to_owned());
        }
        let attempt = attempt::of_run(run, referee);
        self.remember(&key, &attempt);
        Ok(attempt)
    }

    fn remember(&self, key: &str, attempt: &Attempt) {
        if attempt.verdict != Verdict::JudgeError {
            self.cache.put(key, attempt);
        }
    }
}

impl<'a> OpenMaze<'a> {
    fn new(info: &'a MazeInfo, kept: &MazeResult) -> Self {
        let referee = info.load().map_err(Error).and_then(Referee::new).map_err(|error| error.to_string());
        kept.optimum.get_or_init(|| referee.as_ref().map(|referee| referee.proven.length).map_err(String::clone));
        Self { info, referee, canonical: OnceLock::new() }
    }

    fn canonical(&self) -> Result<&[u8], Failure> {
        let make = || self.info.canonical().map_err(|problems| Failure::Ours(problems.to_string()));
        self.canonical.get_or_init(make).as_deref().map_err(Failure::clone)
    }
}

impl MazeResult {
    fn into_entry(self, info: &MazeInfo) -> MazeEntry {
        let (optimum, scenes) = (self.optimum.into_inner().unwrap_or(Ok(None)), self.scenes.into_map());
        MazeEntry { optimum: optimum.clone().unwrap_or_default(), error: optimum.err(), scenes, ..info.entry.clone() }
    }
}
