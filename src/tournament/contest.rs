//! Every entrant on every maze of its game.

use std::cmp::Reverse;
use std::sync::{Arc, Mutex, PoisonError};

use super::cache::Cache;
use super::events::EventSink;
use super::hunts::Hunts;
use super::machine::{Machine, Turn};
use super::open_maze::{MazeResult, OpenMaze};
use super::participant::{Participant, Solver};
use super::prepare::prepare;
use super::programs::{ProgramEntry, Programs};
use super::searches::Searches;
use super::{Event, Settings, luck, schedule, stall};
use crate::build::BuildReport;
use crate::execute::Executor;
use crate::games::{Habit, Style};
use crate::index::{MazeIndex, MazeInfo};
use crate::intake::Failure;
use crate::judge::scenes::Scenes;
use crate::judge::{attempt, learn_style};
use crate::record::{Attempt, Entrant, MazeEntry, Record, Spread};
use crate::referee::Referee;
use crate::sandbox::interruption;
use crate::text::Fallible;

pub(super) struct Contest<'a> {
    settings: &'a Settings,
    index: &'a MazeIndex,
    /// Programs in the slowest languages come first.
    roster: Vec<Participant>,
    executor: Result<&'a Executor<'a>, Failure>,
    cache: &'a Cache,
    events: &'a EventSink<'a>,
    machine: Machine,
    searches: Searches<'a>,
    /// Largest first, each with what is kept of it.
    mazes: Vec<(&'a MazeInfo, MazeResult)>,
}

/// The stage that opens every maze, whether or not anybody is judged on it.
const JUDGING: &str = "judging";

/// One pass over the mazes.
#[derive(Clone, Copy)]
struct Pass<'a> {
    stage: &'static str,
    /// Whether an entrant, by its place in the roster, is judged on a maze of its game.
    wants: &'a (dyn Fn(usize, &MazeInfo) -> bool + Sync),
    styles: &'a [Style],
    repetition: u8,
    /// For an entrant that is not run any more, what it gets on each maze.
    stalls: &'a [Option<Attempt>],
}

impl<'a> Pass<'a> {
    fn new(
        stage: &'static str,
        wants: &'a (dyn Fn(usize, &MazeInfo) -> bool + Sync),
        styles: &'a [Style],
    ) -> Self {
        Self { stage, wants, styles, repetition: 0, stalls: &[] }
    }
}

/// For each of the roster, its attempts.
type Attempts = Vec<Vec<Attempt>>;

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
            Solver::Program(entry) => {
                Reverse(Some((entry.build.program.language.build_cost, entry.build.program.size())))
            }
            _ => Reverse(None),
        });
        let executor = executor.as_ref().map_err(|problem| Failure::Ours(problem.to_string()));
        let mazes = index
            .smallest_first()
            .into_iter()
            .rev()
            .map(|info| (info, MazeResult::default()))
            .collect();
        let searches = Searches::new(&settings.config, cache, index);
        Self {
            settings,
            index,
            roster,
            executor,
            cache,
            events,
            machine: Machine::default(),
            searches,
            mazes,
        }
    }

    /// A record with the entrants, the mazes and the results. `None` if we were interrupted.
    pub(super) fn play(self) -> Option<Record> {
        if let Ok(programs) = self.programs() {
            prepare(&self.roster, &programs, self.settings, self.events);
        }
        let (mut attempts, mut styles) = self.judge_in_style(&|_| true);
        let mut varies = self.find_who_varies(&attempts, &styles);
        if self.judge_afresh(&varies, &mut attempts, &mut styles) {
            varies = self.find_who_varies(&attempts, &styles);
        }
        let spreads = self.repeat(&mut attempts, &styles, &varies);
        let mut entrants = Vec::new();
        for (at, spread) in spreads.into_iter().enumerate() {
            let mut entrant = self.entrant(&self.roster[at], &styles[at], &attempts[at]);
            let was_luck = attempts[at]
                .iter()
                .any(|attempt| attempt.lengths.first() != attempt.lengths.last());
            (entrant.details.varies, entrant.details.spread) = (varies[at] || was_luck, spread);
            entrants.push(entrant);
        }
        self.hunt(&mut entrants, &styles);
        let mut mazes: Vec<MazeEntry> =
            self.mazes.into_iter().map(|(info, kept)| kept.into_entry(info)).collect();
        mazes.sort_by(|a, b| a.name.cmp(&b.name));
        let results = attempts.into_iter().flatten().collect();
        interruption().is_none().then(|| Record { entrants, mazes, results, ..Record::default() })
    }

    /// Each entrant's style is learned from all of its answers, and then they are all read in that style.
    fn judge_in_style(&self, is_judged: &(dyn Fn(usize) -> bool + Sync)) -> (Attempts, Vec<Style>) {
        let plain = vec![Style::default(); self.roster.len()];
        let mut attempts = self.judge_smallest_first(is_judged, &plain);
        let learn = |own: &Vec<Attempt>| {
            learn_style(
                &own.iter().map(|attempt| &attempt.clues).collect::<Vec<_>>(),
                self.settings.is_strict,
            )
        };
        let styles: Vec<Style> = attempts.iter().map(learn).collect();
        let rereads =
            self.judge_all(Pass::new("rereading", &|who, _| styles[who] != plain[who], &styles));
        for (own, reread) in attempts.iter_mut().zip(rereads) {
            if !reread.is_empty() {
                *own = reread;
            }
        }
        (attempts, styles)
    }

    /// The smallest mazes show which programs stall, and so are not worth running on the others.
    fn judge_smallest_first(
        &self,
        is_judged: &(dyn Fn(usize) -> bool + Sync),
        styles: &[Style],
    ) -> Attempts {
        let (smallest, Settings { is_exhaustive, is_strict, .. }) =
            (stall::smallest(self.index), self.settings);
        let may_stall =
            |who: usize| matches!(self.roster[who].solver, Solver::Program(_)) && !is_exhaustive;
        let is_first =
            |who, maze: &MazeInfo| may_stall(who) && smallest.contains(&*maze.entry.name);
        let mut attempts = self.judge_all(Pass::new(
            "starting",
            &|who, maze| is_judged(who) && is_first(who, maze),
            styles,
        ));
        let stalls: Vec<_> =
            attempts.iter().map(|first| stall::verdict_for_the_rest(first, *is_strict)).collect();
        let is_left = |who, maze: &MazeInfo| is_judged(who) && !is_first(who, maze);
        for (own, rest) in attempts
            .iter_mut()
            .zip(self.judge_all(Pass { stalls: &stalls, ..Pass::new(JUDGING, &is_left, styles) }))
        {
            own.extend(rest);
        }
        attempts
    }

    /// A program whose answer in a fresh process differs from that in a shared JVM is judged by fresh processes alone.
    /// Says whether there was one.
    fn judge_afresh(&self, varies: &[bool], attempts: &mut Attempts, styles: &mut [Style]) -> bool {
        let turn_off = |(participant, varies): (&Participant, &bool)| matches!(&participant.solver, Solver::Program(entry) if *varies && entry.sharing.turn_off());
        let is_again: Vec<bool> = self.roster.iter().zip(varies).map(turn_off).collect();
        if is_again.contains(&true) {
            let (fresh, fresh_styles) = self.judge_in_style(&|who| is_again[who]);
            for (who, again) in
                fresh.into_iter().zip(fresh_styles).enumerate().filter(|(who, _)| is_again[*who])
            {
                (attempts[who], styles[who]) = again;
            }
        }
        is_again.contains(&true)
    }

    /// Runs a few mazes of some programs again.
    fn find_who_varies(&self, attempts: &Attempts, styles: &[Style]) -> Vec<bool> {
        let (mut varies, is_thorough) =
            (vec![false; self.roster.len()], self.settings.config.repeat > Some(1));
        for repetition in 1..=luck::PROBES {
            let to_probe = |who: usize| match &self.roster[who].solver {
                Solver::Program(entry) if !varies[who] => {
                    luck::to_probe(&entry.build.program, &attempts[who], repetition, is_thorough)
                }
                _ => Vec::new(),
            };
            let firsts: Vec<Vec<&Attempt>> = (0..varies.len()).map(to_probe).collect();
            let wants = |who: usize, maze: &MazeInfo| {
                firsts[who].iter().any(|first| first.maze == maze.entry.name)
            };
            for (who, seconds) in self
                .judge_all(Pass { repetition, ..Pass::new("repeating", &wants, styles) })
                .iter()
                .enumerate()
            {
                varies[who] |= seconds.iter().any(|second| {
                    firsts[who]
                        .iter()
                        .any(|first| first.maze == second.maze && luck::differ(first, second))
                });
            }
        }
        varies
    }

    /// With `--repeat`, replaces the attempts that luck has a part in with the median of several.
    fn repeat(
        &self,
        attempts: &mut Attempts,
        styles: &[Style],
        varies: &[bool],
    ) -> Vec<Option<Spread>> {
        let is_lucky: Vec<bool> = attempts
            .iter()
            .zip(varies)
            .map(|(own, varies)| *varies || own.iter().any(|attempt| attempt.is_random))
            .collect();
        let pass = |repetition| {
            self.judge_all(Pass {
                repetition,
                ..Pass::new("repeating", &|who, _| is_lucky[who], styles)
            })
        };
        let mut passes: Vec<Attempts> =
            (1..self.settings.config.repeat.unwrap_or(1)).map(pass).collect();
        let mut spreads = vec![None; attempts.len()];
        for who in (0..attempts.len())
            .filter(|who| is_lucky[*who] && self.settings.config.repeat > Some(1))
        {
            let mut runs = vec![std::mem::take(&mut attempts[who])];
            runs.extend(passes.iter_mut().map(|pass| std::mem::take(&mut pass[who])));
            spreads[who] = Some(luck::spread(&runs));
            let mut all = runs.concat();
            all.sort_by(|a, b| a.maze.cmp(&b.maze));
            attempts[who] = all
                .chunk_by(|a, b| a.maze == b.maze)
                .filter_map(|runs| luck::median(runs.to_vec()))
                .collect();
        }
        spreads
    }

    /// With `--hunt`, gives each student's program its counterexample.
    fn hunt(&self, entrants: &mut [Entrant], styles: &[Style]) {
        let (Some(budget), Ok(programs)) = (self.settings.hunt, self.programs()) else { return };
        let (hunts, mut tasks) =
            (Hunts::new(&self.settings.config, self.index, budget), Vec::new());
        for ((entrant, participant), style) in entrants.iter_mut().zip(&self.roster).zip(styles) {
            if let Solver::Program(entry) = &participant.solver
                && entrant.kind.is_submission()
            {
                tasks.push((Mutex::new(entrant), entry, style));
            }
        }
        self.events.in_stage("hunting", &tasks, |(entrant, entry, style)| {
            let mut entrant = entrant.lock().unwrap_or_else(PoisonError::into_inner);
            match hunts.of(&programs, entry, entrant.game, style) {
                Ok(found) => entrant.details.counterexample = found.map(Box::new),
                Err(Failure::Ours(cause)) => {
                    self.events.warn(format!("{} was not hunted: {cause}", entrant.name))
                }
                Err(Failure::Theirs(_)) => {}
            }
        });
    }

    fn judge_all(&self, pass: Pass<'_>) -> Attempts {
        let mut batches: Vec<(&MazeInfo, &MazeResult, Vec<usize>)> = Vec::new();
        for (info, kept) in &self.mazes {
            let is_wanted = |who: &usize| {
                self.roster[*who].entrant.game == info.entry.game && (pass.wants)(*who, info)
            };
            batches.push((info, kept, (0..self.roster.len()).filter(is_wanted).collect()));
        }
        batches.retain(|(_, kept, entrants)| {
            pass.stage == JUDGING && kept.is_new() || !entrants.is_empty()
        });
        let tasks: Vec<usize> = batches.iter().map(|(.., entrants)| entrants.len()).collect();
        self.events.emit(Event::Stage(pass.stage, tasks.iter().sum()));
        let open = |at: usize| {
            let _turn = self.machine.turn();
            OpenMaze::new(batches[at].0, batches[at].1)
        };
        let done = schedule::in_batches(&tasks, open, |maze, at, task| {
            let (_, kept, entrants) = &batches[at];
            (entrants[task], self.judge(entrants[task], pass, maze, &kept.scenes))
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
        Ok(Programs { executor, cache: self.cache, index: self.index, is_strict, repetition: 0 })
    }

    /// Makes an attempt, names it, and keeps the part of the maze that shows it.
    fn judge(&self, who: usize, pass: Pass<'_>, maze: &OpenMaze<'_>, scenes: &Scenes) -> Attempt {
        let (participant, mut turn) = (&self.roster[who], self.machine.turn());
        let attempt = match &maze.referee {
            Ok(referee) => self.attempt(who, pass, maze, referee, &mut turn),
            Err(cause) => attempt::of_failure(&Failure::Ours(cause.clone()), None),
        };
        let scene =
            maze.referee.as_ref().map(|referee| scenes.add(&attempt, referee)).unwrap_or_default();
        self.events.emit(Event::TaskDone);
        let (entrant, doubt) = (
            Arc::clone(&participant.entrant.name),
            participant.doubt_about(attempt.verdict).or(attempt.doubt.clone()),
        );
        Attempt { entrant, maze: Arc::clone(&maze.info.entry.name), scene, doubt, ..attempt }
    }

    fn attempt(
        &self,
        who: usize,
        Pass { styles, repetition, stalls, .. }: Pass<'_>,
        maze: &OpenMaze<'_>,
        referee: &Referee,
        turn: &mut Turn<'_>,
    ) -> Attempt {
        let failed = |failure: &Failure| attempt::of_failure(failure, referee.proven.length());
        let style = &styles[who];
        if let Some(Some(stall)) = stalls.get(who) {
            return Attempt { optimum: referee.proven.length(), ..stall.clone() };
        }
        match &self.roster[who].solver {
            Solver::Strategy(strategy) => {
                self.searches.attempt(&**strategy, maze.info, referee, repetition)
            }
            Solver::Answers(files) => {
                attempt::of_files(&files[&maze.info.entry.name], style, referee)
            }
            Solver::Failed(failure) => failed(failure),
            Solver::Program(entry) => self
                .programs()
                .and_then(|programs| {
                    Programs { repetition, ..programs }.attempt(entry, maze, style, referee, turn)
                })
                .unwrap_or_else(|failure| Attempt {
                    doubt: self.build_report(entry).and_then(|report| report.doubt).map(Arc::new),
                    ..failed(&failure)
                }),
        }
    }
}
