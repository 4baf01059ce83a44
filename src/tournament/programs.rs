//! Runs the entrants' programs, through the cache.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::builds::CachedBuild;
use super::cache::Cache;
use super::card::Card;
use super::luck::SeedClock;
use super::machine::Turn;
use super::open_maze::OpenMaze;
use super::sharing::Sharing;
use crate::build::{BuildReport, Program};
use crate::execute::{Dialogue, Execution, Executor, Method};
use crate::index::{Call, MazeIndex, MazeInfo};
use crate::intake::Failure;
use crate::judge::{Choices, Discovery, Runner, discover, referee_for, solves};
use crate::language::syntax::Syntax;
use crate::maze::{Game, Habit, Habits, Maze, Referee, Rules};
use crate::record::{Attempt, Hold};
use crate::sandbox::Ending;
use crate::text::Fallible;

/// A longer answer is kept in a file of its own.
const LONGEST_INLINE: usize = 8 << 10;

/// A program, and how it is run once that has been found out.
pub(super) struct ProgramEntry {
    pub(super) build: Arc<CachedBuild>,
    pub(super) dialogue: Dialogue,
    discovery: OnceLock<Result<Discovery, Failure>>,
    clock: SeedClock,
    pub(super) sharing: Sharing,
}

impl ProgramEntry {
    pub(super) fn new(program: Arc<Program>, dialogue: Dialogue, is_fresh: bool) -> Box<Self> {
        Box::new(Self {
            sharing: Sharing::new(program.can_share() && !is_fresh),
            build: CachedBuild::new(program).into(),
            dialogue,
            discovery: OnceLock::new(),
            clock: SeedClock::default(),
        })
    }

    pub(super) fn shares_jvms(&self) -> bool {
        self.sharing.is_on() && self.build.program.language.syntax == Some(Syntax::Java)
    }

    pub(super) fn habits(&self) -> Habits {
        self.discovery.get().into_iter().flatten().flat_map(Discovery::habits).collect()
    }
}

/// A run as the cache keeps it. It is judged anew each time, because the entrant's style may have
/// changed.
#[derive(Serialize, Deserialize)]
struct StoredRun {
    run: Execution,
    text: Option<String>,
    blob: Option<String>,
}

#[derive(Clone, Copy)]
pub(super) struct Programs<'a> {
    pub(super) executor: &'a Executor<'a>,
    /// For the mazes whose groups set other limits.
    pub(super) others: &'a [Fallible<Executor<'a>>],
    pub(super) cache: &'a Cache,
    pub(super) index: &'a MazeIndex,
    pub(super) is_strict: bool,
    /// Which run of each program on each maze this is, from 0.
    pub(super) repetition: u8,
}

impl Programs<'_> {
    pub(super) fn with_runner<T>(
        &self,
        entry: &ProgramEntry,
        work: impl FnOnce(&Runner<'_>) -> T,
    ) -> T {
        entry.build.with_runner(self.executor, self.cache, work)
    }

    /// The same, under the limits of this call.
    pub(super) fn under(&self, call: Option<&Call>) -> Self {
        let fits = |one: &&Executor<'_>| call.is_some_and(|call| call.limits == one.host.limits);
        Self { executor: self.others.iter().flatten().find(fits).unwrap_or(self.executor), ..*self }
    }

    /// The way that was found, with what the maze's groups set and the entrant's table does not.
    fn method_on(&self, entry: &ProgramEntry, way: &Discovery, maze: &MazeInfo) -> Method {
        let mut method = way.method(maze.entry.has_extra_rules()).clone();
        let usual = self.index.usual_call(maze.entry.game);
        let Some((own, usual)) = maze.call.as_ref().zip(usual) else { return method };
        macro_rules! lay {
            ($($key:ident),*) => {$(
                let usual_key = &usual.dialogue.$key;
                if own.dialogue.$key != *usual_key && entry.dialogue.$key == *usual_key {
                    method.dialogue.$key.clone_from(&own.dialogue.$key);
                }
            )*};
        }
        lay!(input, args, answer, maze_name, output_name);
        if own.dialogue.input != usual.dialogue.input {
            method.afterwards = Method::standard(method.dialogue.clone()).afterwards;
        }
        method
    }

    fn has_extra_rules(&self, game: Game) -> bool {
        self.index.mazes.iter().any(|maze| maze.entry.game == game && maze.entry.has_extra_rules())
    }

    fn discovery_key(&self, entry: &ProgramEntry, game: Game) -> Result<String, Failure> {
        let inputs = format!(
            "{:?} {:?} {:?} {} {}",
            self.index.sample(game),
            entry.dialogue,
            self.under(self.index.usual_call(game)).executor.host.limits,
            self.has_extra_rules(game),
            self.is_strict
        );
        entry.build.key_with(self.executor, None, &[&inputs])
    }

    fn run_key(
        &self,
        entry: &ProgramEntry,
        method: &Method,
        maze: &MazeInfo,
    ) -> Result<String, Failure> {
        let way = format!(
            "{method:?} {:?} {} {}",
            self.under(maze.call.as_ref()).executor.host.limits,
            self.may_share(entry),
            self.repetition
        );
        entry.build.key_with(self.executor, Some(&maze.digest), &[&way])
    }

    /// A repetition is there to check the first run, so it is always a fresh process.
    fn may_share(&self, entry: &ProgramEntry) -> bool {
        entry.sharing.is_on() && self.repetition == 0
    }

    /// The mazes of its game that it has yet to be run on.
    pub(super) fn uncached(&self, entry: &ProgramEntry, game: Game) -> Vec<&MazeInfo> {
        let known =
            self.discovery_key(entry, game).ok().and_then(|key| self.cache.get::<Discovery>(&key));
        let is_cached = |maze: &MazeInfo| {
            known.as_ref().is_some_and(|known| {
                self.run_key(entry, &self.method_on(entry, known, maze), maze)
                    .is_ok_and(|key| self.cache.has(&key))
            })
        };
        self.index.mazes.iter().filter(|maze| maze.entry.game == game && !is_cached(maze)).collect()
    }

    /// Finds out how the program must be run, and makes the runs that can share a process.
    pub(super) fn try_out(&self, entry: &ProgramEntry, game: Game) {
        if let Ok(discovery) = self.discovery(entry, game)
            && entry.sharing.is_on()
        {
            let usual = self.index.usual_call(game);
            let mut mazes = self.uncached(entry, game);
            mazes.retain(|maze| maze.call.as_ref() == usual);
            self.under(usual)
                .with_runner(entry, |runner| entry.sharing.run_ahead(runner, discovery, mazes));
        }
    }

    /// Finds out how the program must be run, the first time that it is asked.
    pub(super) fn discovery<'e>(
        &self,
        entry: &'e ProgramEntry,
        game: Game,
    ) -> Result<&'e Discovery, Failure> {
        let find = || {
            let key = self.discovery_key(entry, game)?;
            if let Some(known) = self.cache.get(&key) {
                return Ok(known);
            }
            let mut found = self.discover(entry, game, self.is_strict)?;
            // Where a part chooses from a menu, another option would be another part's search.
            let is_a_part = self.index.mazes.iter().any(|maze| maze.entry.part.is_some());
            let chooses = entry.dialogue.input.iter().any(|line| !line.contains('{'));
            if is_a_part && chooses && found.habits().contains(&Habit::Menu) {
                found = self.discover(entry, game, true)?;
            }
            if found.is_sound {
                self.cache.put(&key, &found, !found.has_answered);
            }
            Ok(found)
        };
        entry.discovery.get_or_init(find).as_ref().map_err(Failure::clone)
    }

    fn discover(
        &self,
        entry: &ProgramEntry,
        game: Game,
        is_strict: bool,
    ) -> Result<Discovery, Failure> {
        let sample = self.index.sample(game);
        self.under(self.index.usual_call(game)).with_runner(entry, |runner| {
            discover(runner, sample, entry.dialogue.clone(), self.has_extra_rules(game), is_strict)
        })
    }

    /// The way in which a card's program is run.
    pub(super) fn way<'c>(&self, card: &'c Card<'_>) -> Result<&'c Discovery, Failure> {
        match &card.way {
            Some(way) => Ok(way),
            None => self.discovery(program_of(card)?, card.participant.entrant.game),
        }
    }

    /// The other ways in which it could have been run.
    pub(super) fn choices(&self, card: &Card<'_>) -> Result<Choices, Failure> {
        let entry = program_of(card)?;
        let game = card.participant.entrant.game;
        let key = self.discovery_key(entry, game)? + "+choices";
        if let Some(known) = self.cache.get(&key) {
            return Ok(known);
        }
        let first = self.way(card)?;
        let sample = self.index.sample(game);
        let found = self.under(self.index.usual_call(game)).with_runner(entry, |runner| {
            Choices::besides(first, runner, sample, &entry.dialogue, self.is_strict)
        })?;
        if found.is_sound {
            self.cache.put(&key, &found, true);
        }
        Ok(found)
    }

    /// Whether its extra credit is seen to be switched on.
    pub(super) fn solves_the_harder_sample(&self, card: &Card<'_>) -> bool {
        let sample = self.index.sample(card.participant.entrant.game).extra();
        let (Some(sample), Ok(entry), Ok(way)) = (sample, program_of(card), self.way(card)) else {
            return false;
        };
        let method = way.method(true);
        self.with_runner(entry, |runner| solves(runner, &sample, method)).unwrap_or(false)
    }

    pub(super) fn report(&self, entry: &ProgramEntry) -> Option<BuildReport> {
        entry.build.report(self.executor, self.cache)
    }

    pub(super) fn doubt_about_the_build(&self, entry: &ProgramEntry) -> Option<Arc<Hold>> {
        Some(Arc::new(self.report(entry)?.doubt?.into()))
    }

    pub(super) fn attempt(
        &self,
        entry: &ProgramEntry,
        card: &Card<'_>,
        maze: &OpenMaze<'_>,
        referee: &Referee,
        turn: &mut Turn<'_>,
    ) -> Result<Attempt, Failure> {
        let way = self.way(card)?;
        let method = &self.method_on(entry, way, maze.info);
        let key = self.run_key(entry, method, maze.info)?;
        self.under(maze.info.call.as_ref()).with_runner(entry, |runner| {
            let stored = self.restore(&key);
            let is_new = stored.is_none();
            let was_run_ahead = is_new && self.may_share(entry) && card.way.is_none();
            let ahead = if was_run_ahead { entry.sharing.take(maze.info) } else { None };
            let run = match stored.or(ahead) {
                Some(run) => run,
                None => {
                    entry.clock.wait_for_another_second(self.repetition, &entry.build.program);
                    run_fairly(runner, method, maze.canonical()?, turn)?
                }
            };
            let attempt = runner.attempt(&run, method, &card.style, referee);
            let may_be_mended = attempt.doubt.is_some() && runner.lack_shown_by(&run).is_some();
            if is_new && run.disturbance.is_none() && !may_be_mended {
                self.store(&key, run, &attempt);
            }
            Ok(Attempt { doubt: attempt.doubt.clone().or(way.doubt.clone()), ..attempt })
        })
    }

    /// Runs a card's program on a maze that was made for it.
    pub(super) fn probe(&self, card: &Card<'_>, maze: &Maze) -> Result<Attempt, Failure> {
        let entry = program_of(card)?;
        let own = self.under(self.index.usual_call(maze.game()));
        let method = self.way(card)?.method(maze.layout().rules().is_some_and(Rules::is_extra));
        let text = maze.layout().to_text();
        let way = format!("{method:?} {:?}", own.executor.host.limits);
        let key = entry.build.key_with(self.executor, None, &["probe", &way, &text])?;
        let referee = referee_for(maze.clone())?;
        own.with_runner(entry, |runner| {
            if let Some(run) = self.restore(&key) {
                return Ok(runner.attempt(&run, method, &card.style, &referee));
            }
            let run = runner.run(method, text.as_bytes())?;
            let attempt = runner.attempt(&run, method, &card.style, &referee);
            if run.disturbance.is_none() && attempt.doubt.is_none() {
                self.store(&key, run, &attempt);
            }
            Ok(attempt)
        })
    }

    fn restore(&self, key: &str) -> Option<Execution> {
        let StoredRun { run, text, blob } = self.cache.get(key)?;
        let text = match blob {
            Some(blob) => Some(self.cache.get_blob(&blob)?),
            None => text.map(String::into_bytes),
        };
        Some(Execution { text, ..run })
    }

    fn store(&self, key: &str, mut run: Execution, attempt: &Attempt) {
        // What a stopped program wrote is of no use if it is no answer in any style, and it may
        // be a flood.
        let is_of_use = !matches!(run.ending, Ending::Exceeded(_))
            || attempt.verdict.is_solved()
            || !attempt.clues.readings.is_empty();
        let mut stored = StoredRun { text: None, blob: None, run: Execution::default() };
        if let Some(bytes) = run.text.take()
            && is_of_use
        {
            match str::from_utf8(&bytes) {
                Ok(text) if text.len() <= LONGEST_INLINE => stored.text = Some(text.to_owned()),
                _ => {
                    let Some(blob) = self.cache.put_blob(&bytes) else { return };
                    stored.blob = Some(blob);
                }
            }
        }
        self.cache.put(key, &StoredRun { run, ..stored }, !attempt.verdict.is_solved());
    }
}

fn program_of<'a>(card: &Card<'a>) -> Result<&'a ProgramEntry, Failure> {
    card.program().ok_or_else(|| Failure::Theirs("there is no program here".to_owned()))
}

/// Other programs slow a processor down, so a near miss gets a second run without them.
fn run_fairly(
    runner: &Runner<'_>,
    method: &Method,
    maze: &[u8],
    turn: &mut Turn<'_>,
) -> Result<Execution, Failure> {
    let run = runner.run(method, maze)?;
    if !run.is_near_miss {
        return Ok(run);
    }
    let note =
        "it was just over the time limit, so it was run again with nothing beside it".to_owned();
    Ok(Execution { note: Some(note), ..turn.alone(|| runner.run(method, maze))? })
}
