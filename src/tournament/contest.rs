//! Every entrant on every maze of its game.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::Arc;
use std::time::Instant;

use super::builds::{Needed, build_tasks};
use super::cache::Cache;
use super::events::EventSink;
use super::machine::{Machine, Turn};
use super::open_maze::{MazeResult, OpenMaze};
use super::participant::{Participant, Solver};
use super::programs::{ProgramEntry, Programs};
use super::{Event, Settings, cache, schedule};
use crate::build::BuildReport;
use crate::execute::Executor;
use crate::games::{Game, Habit, Style};
use crate::index::{MazeIndex, MazeInfo};
use crate::intake::Failure;
use crate::judge::scenes::Scenes;
use crate::judge::{attempt, learn_style};
use crate::random::Random;
use crate::record::{Attempt, Entrant, MazeEntry, Record};
use crate::referee::{Referee, Verdict};
use crate::sandbox::interruption;
use crate::strategy;
use crate::strategy::{Effort, Strategy, is_built_in};
use crate::text::Fallible;

/// A shorter search is quicker than the cache.
const STEPS_WORTH_CACHING: u64 = 5_000;

pub(super) struct Lineup {
    pub(super) roster: Vec<Participant>,
    /// The languages whose runs get a warm-up.
    pub(super) warm: Vec<String>,
}

pub(super) struct Contest<'a> {
    settings: &'a Settings,
    index: &'a MazeIndex,
    /// Programs in the slowest languages come first.
    roster: Vec<Participant>,
    executor: Result<&'a Executor<'a>, Failure>,
    cache: &'a Cache,
    events: &'a EventSink<'a>,
    warm: Vec<String>,
    machine: Machine,
}

impl<'a> Contest<'a> {
    pub(super) fn new(
        settings: &'a Settings,
        index: &'a MazeIndex,
        Lineup { mut roster, warm }: Lineup,
        executor: &'a Fallible<Executor<'a>>,
        cache: &'a Cache,
        events: &'a EventSink<'a>,
    ) -> Self {
        roster.sort_by_key(|participant| match &participant.solver {
            Solver::Program(entry) => Reverse(Some(entry.build.program.language.build_cost)),
            _ => Reverse(None),
        });
        let executor = executor.as_ref().map_err(|problem| Failure::Ours(problem.to_string()));
        Self { settings, index, roster, executor, cache, events, warm, machine: Machine::default() }
    }

    /// A record with the entrants, the mazes and the results. `None` if we were interrupted.
    pub(super) fn play(self) -> Option<Record> {
        self.prepare_programs();
        let order: Vec<&MazeInfo> = self.index.smallest_first().into_iter().rev().collect();
        let kept: Vec<MazeResult> = order.iter().map(|_| MazeResult::default()).collect();
        let plain = vec![Style::default(); self.roster.len()];
        let mut attempts = self.judge_all("judging", (0..self.roster.len()).collect(), &plain, &order, &kept);
        // Each entrant's style is learned from all of its answers, and then they are all read in that style.
        let learn = |own: &Vec<Attempt>| {
            learn_style(&own.iter().map(|attempt| &attempt.clues).collect::<Vec<_>>(), self.settings.is_strict)
        };
        let styles: Vec<Style> = attempts.iter().map(learn).collect();
        let again: Vec<usize> = (0..styles.len()).filter(|at| styles[*at] != plain[*at]).collect();
        for (own, reread) in attempts.iter_mut().zip(self.judge_all("rereading", again, &styles, &order, &kept)) {
            if !reread.is_empty() {
                *own = reread;
            }
        }
        let mut mazes: Vec<MazeEntry> = order.iter().zip(kept).map(|(info, kept)| kept.into_entry(info)).collect();
        mazes.sort_by(|a, b| a.name.cmp(&b.name));
        let entrants = (0..styles.len()).map(|at| self.entrant(&self.roster[at], &styles[at], &attempts[at])).collect();
        let results = attempts.into_iter().flatten().collect();
        interruption().is_none().then(|| Record { entrants, mazes, results, ..Record::default() })
    }

    /// Judges some of the roster on every maze of their games. Returns the attempts of each of the roster.
    fn judge_all(
        &self,
        stage: &'static str,
        some: Vec<usize>,
        styles: &[Style],
        order: &[&MazeInfo],
        kept: &[MazeResult],
    ) -> Vec<Vec<Attempt>> {
        let in_game =
            |game: &Game| (*game, some.iter().copied().filter(|at| self.roster[*at].entrant.game == *game).collect());
        let by_game: HashMap<Game, Vec<usize>> = Game::ALL.iter().map(in_game).collect();
        let is_needed = |batch: &usize| kept[*batch].is_new() || !by_game[&order[*batch].entry.game].is_empty();
        let batches: Vec<usize> = (0..order.len()).filter(is_needed).collect();
        let tasks: Vec<usize> = batches.iter().map(|batch| by_game[&order[*batch].entry.game].len()).collect();
        self.events.emit(Event::Stage(stage, tasks.iter().sum()));
        let open = |at: usize| {
            let _turn = self.machine.turn();
            OpenMaze::new(order[batches[at]], &kept[batches[at]])
        };
        let done = schedule::in_batches(&tasks, open, |maze, at, task| {
            let who = by_game[&maze.info.entry.game][task];
            (who, self.judge(&self.roster[who], &styles[who], maze, &kept[batches[at]].scenes))
        });
        let mut attempts = vec![Vec::new(); self.roster.len()];
        for (who, attempt) in done {
            attempts[who].push(attempt);
        }
        attempts
    }

    /// The entrant, with its habits and what its build had to say.
    fn entrant(&self, participant: &Participant, style: &Style, attempts: &[Attempt]) -> Entrant {
        let mut entrant = participant.entrant.clone();
        entrant.details.habits.clone_from(&style.habits);
        if attempts.iter().any(|attempt| attempt.clues.has_text && attempt.path.is_some()) {
            entrant.details.habits.insert(Habit::TextInOutput);
        }
        if let Solver::Program(entry) = &participant.solver
            && let Some(report) = self.build_report(entry)
        {
            entrant.details.habits.extend(entry.habits());
            entrant.details.entry = Some(report.entry).filter(|entry| !entry.is_empty());
            entrant.details.build_output = report.output;
            entrant.details.repairs.extend(report.repairs);
        }
        entrant
    }

    fn build_report(&self, entry: &ProgramEntry) -> Option<BuildReport> {
        entry.build.report(self.executor.clone().ok()?, self.cache)
    }

    fn programs(&self) -> Result<Programs<'_>, Failure> {
        let (executor, is_strict) = (self.executor.clone()?, self.settings.is_strict);
        Ok(Programs { executor, cache: self.cache, index: self.index, is_strict, warm: &self.warm })
    }

    /// Builds the programs, and finds out how each must be run.
    fn prepare_programs(&self) {
        let Ok(programs @ Programs { executor, .. }) = self.programs() else { return };
        let (mut entries, mut needed) = (Vec::new(), Vec::new());
        for Participant { entrant, solver, .. } in &self.roster {
            let Solver::Program(entry) = solver else { continue };
            let Ok(key) = entry.build.key(executor) else { continue };
            let (is_cached, uncached_runs) = (self.cache.has(&key), programs.uncached_runs(entry, entrant.game));
            if uncached_runs > 0 || !is_cached {
                needed.push(Needed {
                    build: &entry.build,
                    is_cached,
                    runs_warm: uncached_runs > 0 && programs.is_warm(entry),
                });
                entries.push((entry, entrant.game));
            }
        }
        self.warn_of_exposure(executor, &needed);
        self.in_stage("building", &build_tasks(needed), |task| task.carry_out(executor, self.cache));
        self.in_stage("trying", &entries, |(entry, game)| _ = programs.discovery(entry, *game));
    }

    fn in_stage<T: Sync>(&self, name: &'static str, tasks: &[T], work: impl Fn(&T) + Sync) {
        self.events.emit(Event::Stage(name, tasks.len()));
        schedule::in_order(tasks, |task| {
            work(task);
            self.events.emit(Event::TaskDone);
        });
    }

    fn warn_of_exposure(&self, executor: &Executor<'_>, needed: &[Needed<'_>]) {
        let mut runtimes: Vec<_> =
            needed.iter().filter_map(|one| executor.runtime(&one.build.program.language).ok()).collect();
        runtimes.dedup_by(|a, b| Arc::ptr_eq(a, b));
        for path in self.settings.submissions.keys().flatten().chain([&self.settings.mazes, &std::env::temp_dir()]) {
            let exposure =
                runtimes.iter().find_map(|runtime| executor.host.sandbox.exposure(path, &runtime.toolchain.readable));
            if let Some(reason) = exposure {
                self.events.warn(format!("programs can read {}, because {reason}", path.display()));
            }
        }
    }

    /// Makes an attempt, names it, and keeps the part of the maze that shows it.
    fn judge(&self, participant: &Participant, style: &Style, maze: &OpenMaze<'_>, scenes: &Scenes) -> Attempt {
        let mut turn = self.machine.turn();
        let attempt = match &maze.referee {
            Ok(referee) => self.attempt(&participant.solver, style, maze, referee, &mut turn),
            Err(cause) => attempt::of_failure(&Failure::Ours(cause.clone()), None),
        };
        let scene = maze.referee.as_ref().map(|referee| scenes.add(&attempt, referee)).unwrap_or_default();
        self.events.emit(Event::TaskDone);
        let (entrant, doubt) =
            (Arc::clone(&participant.entrant.name), participant.doubt_about(attempt.verdict).or(attempt.doubt.clone()));
        Attempt { entrant, maze: Arc::clone(&maze.info.entry.name), scene, doubt, ..attempt }
    }

    fn attempt(
        &self,
        solver: &Solver,
        style: &Style,
        maze: &OpenMaze<'_>,
        referee: &Referee,
        turn: &mut Turn<'_>,
    ) -> Attempt {
        let failed = |failure: &Failure| attempt::of_failure(failure, referee.proven.length());
        match solver {
            Solver::Strategy(strategy) => self.search(&**strategy, maze.info, referee),
            Solver::Answers(files) => attempt::of_files(&files[&maze.info.entry.name], style, referee),
            Solver::Failed(failure) => failed(failure),
            Solver::Program(entry) => self
                .programs()
                .and_then(|programs| programs.attempt(entry, maze, style, referee, turn))
                .unwrap_or_else(|failure| Attempt {
                    doubt: self.build_report(entry).and_then(|report| report.doubt).map(Arc::new),
                    ..failed(&failure)
                }),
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

        let mut effort = Effort::new(referee.maze(), config.step_budget, Random::new(config.seed(), &purpose));
        let started = Instant::now();
        let found = strategy::attempt(strategy, referee.maze(), &mut effort);
        let (time_us, steps) = (started.elapsed().as_micros() as u64, effort.steps());
        let attempt = Attempt {
            time_us,
            steps: Some(steps),
            ..attempt::of_judgement(referee.judge_search(found, steps), referee)
        };
        if is_built_in(strategy.name()) && steps >= STEPS_WORTH_CACHING && attempt.verdict != Verdict::JudgeError {
            self.cache.put(&key, &attempt, false);
        }
        attempt
    }
}
