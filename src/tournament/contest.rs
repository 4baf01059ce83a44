//! Every entrant on every maze of its game.

use std::sync::{Arc, OnceLock, PoisonError, RwLock};
use std::time::Instant;

use rayon::prelude::*;

use super::builds::{self, Builder};
use super::cache::{self, Cache};
use super::roster::{Contender, Player, Roster};
use super::survey::{Summary, Survey};
use super::{Event, Herald, Settings, schedule};
use crate::execute::{Protocol, Workshop};
use crate::intake::Failure;
use crate::intake::answers::Candidates;
use crate::maze::Game;
use crate::random::Random;
use crate::record::scene::Album;
use crate::record::{Attempt, Entrant, MazeEntry};
use crate::referee::{Judgement, Referee, Verdict};
use crate::sandbox::interruption;
use crate::strategy::{self, Effort, Strategy};

/// A shorter search is quicker than the cache.
const STEPS_WORTH_CACHING: u64 = 5_000;

/// A contender, ready to play.
enum Runner<'a> {
    Strategy(&'a dyn Strategy, bool),
    Program(Box<Builder<'a>>, &'a Protocol),
    /// By index into the survey.
    Answers(Vec<Candidates<'a>>),
    Failed(Failure),
}

/// A maze in flight.
struct Arena<'a> {
    summary: &'a Summary,
    name: Arc<str>,
    referee: Result<Referee, String>,
    canonical: OnceLock<Result<Vec<u8>, Failure>>,
}

/// What is kept of a maze once it has left memory.
#[derive(Default)]
struct Keepsake {
    optimum: OnceLock<Result<Option<u64>, String>>,
    album: Album,
}

pub(super) struct Contest<'a> {
    settings: &'a Settings,
    survey: &'a Survey,
    cache: &'a Cache,
    herald: &'a Herald<'a>,
    runners: Vec<(&'a Contender, Runner<'a>)>,
    /// Every task holds this for reading, so whoever holds it for writing has the machine alone.
    floor: RwLock<()>,
}

impl<'a> Contest<'a> {
    pub(super) fn new(
        settings: &'a Settings,
        survey: &'a Survey,
        roster: &'a Roster,
        workshop: &'a Result<Workshop<'a>, String>,
        cache: &'a Cache,
        herald: &'a Herald<'a>,
    ) -> Self {
        let ready = |contender: &'a Contender| match (&contender.player, workshop) {
            (Player::Strategy { strategy, is_built_in }, _) => Runner::Strategy(&**strategy, *is_built_in),
            (Player::Program { program, protocol }, Ok(workshop)) => Builder::new(workshop, program, cache)
                .map_or_else(Runner::Failed, |builder| Runner::Program(Box::new(builder), protocol)),
            (Player::Program { .. }, Err(cause)) => Runner::Failed(Failure::Ours(cause.clone())),
            (Player::Answers(..), _) => Runner::Answers(answer_files(contender, survey)),
            (Player::Failed(failure), _) => Runner::Failed(failure.clone()),
        };
        let mut runners: Vec<_> = roster.contenders.par_iter().map(|contender| (contender, ready(contender))).collect();
        runners.sort_by_key(|(_, runner)| match runner {
            Runner::Program(builder, _) => (0, std::cmp::Reverse(builder.program.language.build_cost)),
            _ => (1, std::cmp::Reverse(0)),
        });
        Self { settings, survey, cache, herald, runners, floor: RwLock::new(()) }
    }

    /// `None` if we were interrupted.
    pub(super) fn play(&self) -> Option<(Vec<MazeEntry>, Vec<Attempt>)> {
        self.build_programs();
        let order: Vec<usize> = self.survey.smallest_first().into_iter().rev().collect();
        let by_game = Game::BOTH.map(|game| {
            self.runners.iter().filter(|(contender, _)| contender.entrant.game == game).collect::<Vec<_>>()
        });
        let players = |batch: usize| &by_game[self.survey.mazes[order[batch]].game as usize];
        let tasks: Vec<usize> = (0..order.len()).map(|batch| players(batch).len()).collect();
        let keepsakes: Vec<Keepsake> = order.iter().map(|_| Keepsake::default()).collect();
        self.herald.tell(Event::Stage("judging", tasks.iter().sum()));
        let open = |batch: usize| Arena::open(&self.survey.mazes[order[batch]], &keepsakes[order[batch]]);
        let results = schedule::in_batches(&tasks, open, |arena, batch, task| {
            let (contender, runner) = players(batch)[task];
            self.file(self.attempt(runner, arena, order[batch]), contender, arena, &keepsakes[order[batch]].album)
        });
        let entries = self.survey.mazes.iter().zip(keepsakes).map(|(summary, keepsake)| keepsake.into_entry(summary));
        interruption().is_none().then(|| (entries.collect(), results))
    }

    /// Names an attempt, and keeps the part of the maze that shows it.
    fn file(&self, attempt: Attempt, contender: &Contender, arena: &Arena<'_>, album: &Album) -> Attempt {
        let scene = arena.referee.as_ref().map(|referee| album.add(&attempt, referee)).unwrap_or_default();
        self.herald.tell(Event::TaskDone);
        Attempt { entrant: Arc::clone(&contender.entrant.name), maze: Arc::clone(&arena.name), scene, ..attempt }
    }

    /// With what their builds had to say.
    pub(super) fn entrants(&self) -> Vec<Entrant> {
        let complete = |(contender, runner): &(&Contender, Runner<'_>)| {
            let mut entrant = contender.entrant.clone();
            if let Some(report) = if let Runner::Program(builder, _) = runner { builder.report() } else { None } {
                entrant.details.entry = Some(report.entry).filter(|entry| !entry.is_empty());
                entrant.details.build_output = report.output;
                entrant.details.repairs.extend(report.repairs);
            }
            entrant
        };
        self.runners.iter().map(complete).collect()
    }

    fn build_programs(&self) {
        let mut needed = Vec::new();
        for (contender, runner) in &self.runners {
            let Runner::Program(builder, protocol) = runner else { continue };
            let mazes = self.survey.mazes.iter().filter(|maze| maze.game == contender.entrant.game);
            let runs = mazes.filter(|maze| !self.cache.has(&self.run_key(builder, protocol, maze))).count();
            needed.extend((runs > 0 || !builder.is_cached()).then_some((&**builder, runs)));
        }
        self.warn_of_exposure(&needed);
        let chores = builds::chores(needed);
        self.herald.tell(Event::Stage("building", chores.len()));
        schedule::in_order(&chores, |chore| {
            chore.carry_out();
            self.herald.tell(Event::TaskDone);
        });
    }

    fn warn_of_exposure(&self, builders: &[(&Builder<'_>, usize)]) {
        let mut builders: Vec<&Builder<'_>> = builders.iter().map(|(builder, _)| *builder).collect();
        builders.dedup_by_key(|builder| Arc::as_ptr(&builder.program.language));
        let private = self
            .settings
            .submissions
            .iter()
            .map(|(path, _)| path.clone())
            .chain([self.settings.mazes.clone(), std::env::temp_dir()]);
        for path in private
            .filter(|path| builders.iter().any(|builder| builder.workshop.exposes(&builder.program.language, path)))
        {
            self.herald.warn(format!(
                "programs can read {}, because it lies inside the system's or a toolchain's folders; move it elsewhere",
                path.display()
            ));
        }
    }

    fn run_key(&self, builder: &Builder<'_>, protocol: &Protocol, maze: &Summary) -> String {
        cache::key(&[&builder.key, &maze.digest, &format!("{protocol:?} {:?}", self.settings.limits)])
    }

    fn attempt(&self, runner: &Runner<'_>, arena: &Arena<'_>, maze: usize) -> Attempt {
        let referee = match &arena.referee {
            Ok(referee) => referee,
            Err(cause) => return Attempt::of(Judgement::new(Verdict::JudgeError, None, cause.clone()), None),
        };
        let attempt = match runner {
            Runner::Strategy(strategy, is_built_in) => Ok(self.search(*strategy, *is_built_in, arena, referee)),
            Runner::Program(builder, protocol) => self.run_program(builder, protocol, arena, referee),
            Runner::Answers(files) => files[maze]
                .judge(referee, self.settings.forms)
                .map(|(judgement, answer)| Attempt { answer, ..Attempt::of(judgement, Some(referee)) }),
            Runner::Failed(failure) => Err(failure.clone()),
        };
        attempt.unwrap_or_else(|failure| Attempt::of(referee.fail(failure.verdict(), failure.message()), None))
    }

    fn search(&self, strategy: &dyn Strategy, is_built_in: bool, arena: &Arena<'_>, referee: &Referee) -> Attempt {
        let (settings, purpose) = (self.settings, format!("{} {}", strategy.name(), arena.name));
        let key =
            cache::key(&[&purpose, &arena.summary.digest, &format!("{} {:?}", settings.seed, settings.step_budget)]);
        if let Some(attempt) = is_built_in.then(|| self.cache.get(&key)).flatten() {
            return attempt;
        }
        let _sharing = self.floor.read().unwrap_or_else(PoisonError::into_inner);
        let (mut effort, started) =
            (Effort::new(referee.maze(), settings.step_budget, Random::new(settings.seed, &purpose)), Instant::now());
        let ending = strategy::attempt(strategy, referee.maze(), &mut effort);
        let time_us = started.elapsed().as_micros() as u64;
        let attempt = Attempt {
            time_us,
            steps: Some(effort.steps()),
            ..Attempt::of(referee.judge_ending(ending, effort.steps()), Some(referee))
        };
        if is_built_in && effort.steps() >= STEPS_WORTH_CACHING {
            self.remember(&key, &attempt);
        }
        attempt
    }

    fn run_program(
        &self,
        builder: &Builder<'_>,
        protocol: &Protocol,
        arena: &Arena<'_>,
        referee: &Referee,
    ) -> Result<Attempt, Failure> {
        let key = self.run_key(builder, protocol, arena.summary);
        if let Some(attempt) = self.cache.get(&key) {
            return Ok(attempt);
        }
        let (build, maze) = (builder.build()?, arena.canonical()?);
        let play = || builder.workshop.play(build, protocol, maze, referee);
        let mut played = self.floor.read().map_or_else(|_| play(), |_sharing| play())?;
        if played.is_near_miss {
            played = self.floor.write().map_or_else(|_| play(), |_alone| play())?;
            played
                .judgement
                .notes
                .push("it was just over the time limit, so it was run again with nothing beside it".to_owned());
        }
        let attempt = Attempt::of_run(played, referee);
        self.remember(&key, &attempt);
        Ok(attempt)
    }

    fn remember(&self, key: &str, attempt: &Attempt) {
        if attempt.verdict != Verdict::JudgeError {
            self.cache.put(key, attempt);
        }
    }
}

fn answer_files<'a>(contender: &'a Contender, survey: &Survey) -> Vec<Candidates<'a>> {
    let Player::Answers(bundle, mazes) = &contender.player else { return Vec::new() };
    let of_its_game: Vec<usize> =
        (0..mazes.indices.len()).filter(|at| survey.mazes[mazes.indices[*at]].game == contender.entrant.game).collect();
    let from_canvas = contender.entrant.details.student.as_ref().is_some_and(|student| student.platform.is_canvas());
    let mut by_maze: Vec<Candidates<'a>> = survey.mazes.iter().map(|_| Candidates::default()).collect();
    for (candidates, index) in
        mazes.stems.candidates(bundle, from_canvas, |at| of_its_game == [at]).into_iter().zip(&mazes.indices)
    {
        by_maze[*index] = candidates;
    }
    by_maze
}

impl<'a> Arena<'a> {
    fn open(summary: &'a Summary, keepsake: &Keepsake) -> Self {
        let referee = summary.load().map_err(|problems| problems.to_string()).and_then(Referee::new);
        keepsake
            .optimum
            .get_or_init(|| referee.as_ref().map(|referee| referee.proven().length()).map_err(String::clone));
        Self { summary, name: summary.file.name.as_str().into(), referee, canonical: OnceLock::new() }
    }

    fn canonical(&self) -> Result<&[u8], Failure> {
        let made = self
            .canonical
            .get_or_init(|| self.summary.canonical().map_err(|problems| Failure::Ours(problems.to_string())));
        made.as_deref().map_err(Failure::clone)
    }
}

impl Keepsake {
    fn into_entry(self, summary: &Summary) -> MazeEntry {
        let optimum = self.optimum.into_inner().unwrap_or(Ok(None));
        MazeEntry {
            optimum: optimum.clone().unwrap_or_default(),
            error: optimum.err(),
            scenes: self.album.take(),
            ..summary.entry()
        }
    }
}
