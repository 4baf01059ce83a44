//! Judges entrants on the mazes of their game. Every verdict on a submission is made here.

use std::sync::Arc;

use super::cache::Cache;
use super::card::Card;
use super::events::EventSink;
use super::machine::{Machine, Turn};
use super::open_maze::{MazeResult, OpenMaze};
use super::participant::Solver;
use super::programs::Programs;
use super::searches::Searches;
use super::{Event, Settings, schedule, stall};
use crate::execute::Executor;
use crate::index::{MazeIndex, MazeInfo};
use crate::intake::Failure;
use crate::judge::{attempt, revise_style};
use crate::maze::{Referee, Style};
use crate::record::{Attempt, MazeEntry};
use crate::text::Fallible;

/// The stage that opens every maze, whether or not anybody is judged on it.
const JUDGING: &str = "judging";

pub(super) struct Bench<'a> {
    pub(super) settings: &'a Settings,
    pub(super) index: &'a MazeIndex,
    pub(super) events: &'a EventSink<'a>,
    /// The error says why no program can be run here.
    pub(super) programs: Result<Programs<'a>, Failure>,
    searches: Searches<'a>,
    machine: Machine,
    /// Largest first, each with what is kept of it.
    mazes: Vec<(&'a MazeInfo, MazeResult)>,
}

/// One entrant's part in one pass over the mazes.
pub(super) struct Task<'a> {
    card: &'a Card<'a>,
    wants: Box<dyn Fn(&MazeInfo) -> bool + Sync + 'a>,
    /// Which run on each maze this is, from 0.
    repetition: u8,
    /// For a program that is not run any more, what it gets on each maze.
    stalled: Option<Attempt>,
}

impl<'a> Task<'a> {
    pub(super) fn new(
        card: &'a Card<'a>,
        repetition: u8,
        wants: impl Fn(&MazeInfo) -> bool + Sync + 'a,
    ) -> Self {
        Self { card, wants: Box::new(wants), repetition, stalled: None }
    }

    fn is_on(&self, maze: &MazeInfo) -> bool {
        self.card.participant.entrant.game == maze.entry.game && (self.wants)(maze)
    }
}

impl<'a> Bench<'a> {
    /// There is an executor for each of the limits that are set, and so at least one.
    pub(super) fn new(
        settings: &'a Settings,
        index: &'a MazeIndex,
        executors: &'a [Fallible<Executor<'a>>],
        cache: &'a Cache,
        events: &'a EventSink<'a>,
    ) -> Self {
        let is_strict = settings.is_strict;
        let limits = settings.config.limits();
        let usual =
            executors.iter().find(|one| one.as_ref().is_ok_and(|it| it.host.limits == limits));
        let programs = match usual.unwrap_or(&executors[0]) {
            Ok(executor) => {
                Ok(Programs { executor, others: executors, cache, index, is_strict, repetition: 0 })
            }
            Err(problem) => Err(Failure::Ours(problem.to_string())),
        };
        let searches = Searches::new(&settings.config, cache, index);
        let largest_first = index.smallest_first().into_iter().rev();
        let mazes = largest_first.map(|info| (info, MazeResult::default())).collect();
        Self { settings, index, events, programs, searches, machine: Machine::default(), mazes }
    }

    /// In order of name.
    pub(super) fn into_mazes(self) -> Vec<MazeEntry> {
        let mut mazes: Vec<_> =
            self.mazes.into_iter().map(|(info, kept)| kept.into_entry(info)).collect();
        mazes.sort_by(|a, b| a.name.cmp(&b.name));
        mazes
    }

    /// Fills in the cards. Each entrant's style is learned from all of its answers, and then they
    /// are all read in that style.
    pub(super) fn judge<'c, 'p: 'c>(&self, cards: impl IntoIterator<Item = &'c mut Card<'p>>) {
        let mut cards: Vec<&mut Card<'_>> = cards.into_iter().collect();
        for card in &mut cards {
            card.style = Style::default();
        }
        let all = self.smallest_first(&cards);
        for (card, attempts) in cards.iter_mut().zip(all) {
            card.attempts = attempts;
        }
        loop {
            cards.retain_mut(|card| {
                let clues: Vec<_> = card.attempts.iter().map(|attempt| &*attempt.clues).collect();
                revise_style(&mut card.style, &clues, self.settings.is_strict)
            });
            if cards.is_empty() {
                return;
            }
            let tasks = cards.iter().map(|card| Task::new(card, 0, |_| true)).collect();
            let reread = self.pass("rereading", tasks);
            for (card, attempts) in cards.iter_mut().zip(reread) {
                card.attempts = attempts;
            }
        }
    }

    /// The smallest mazes show which programs stall, and so are not worth running on the others.
    fn smallest_first(&self, cards: &[&mut Card<'_>]) -> Vec<Vec<Attempt>> {
        let smallest = stall::smallest(self.index);
        let is_first = &|card: &Card<'_>, maze: &MazeInfo| {
            let may_stall = card.program().is_some() && !self.settings.is_exhaustive;
            may_stall && smallest.contains(&*maze.entry.name)
        };
        let starting =
            cards.iter().map(|card| Task::new(card, 0, move |maze| is_first(card, maze)));
        let mut attempts = self.pass("starting", starting.collect());
        let mut tasks = Vec::new();
        for (card, first) in cards.iter().zip(&attempts) {
            let stalled = stall::verdict_for_the_rest(first, self.settings.is_strict);
            tasks.push(Task { stalled, ..Task::new(card, 0, move |maze| !is_first(card, maze)) });
        }
        for (own, rest) in attempts.iter_mut().zip(self.pass(JUDGING, tasks)) {
            own.extend(rest);
        }
        attempts
    }

    /// For each task, its attempts. Each maze is opened once for all of them.
    pub(super) fn pass(&self, stage: &'static str, tasks: Vec<Task<'_>>) -> Vec<Vec<Attempt>> {
        let mut batches = Vec::new();
        for (info, kept) in &self.mazes {
            let wanted: Vec<usize> = (0..tasks.len()).filter(|at| tasks[*at].is_on(info)).collect();
            if !wanted.is_empty() || stage == JUDGING && kept.is_new() {
                batches.push((*info, kept, wanted));
            }
        }
        let sizes: Vec<usize> = batches.iter().map(|(.., wanted)| wanted.len()).collect();
        self.events.emit(Event::Stage(stage, sizes.iter().sum()));
        let open = |batch: usize| {
            let _turn = self.machine.turn();
            OpenMaze::new(batches[batch].0, batches[batch].1)
        };
        let done = schedule::in_batches(&sizes, open, |maze, batch, number| {
            let (_, kept, wanted) = &batches[batch];
            (wanted[number], self.named_attempt(&tasks[wanted[number]], maze, kept))
        });
        let room = |task: &Task<'_>| batches.iter().filter(|(info, ..)| task.is_on(info)).count();
        let mut attempts = Vec::from_iter(tasks.iter().map(|task| Vec::with_capacity(room(task))));
        for (task, attempt) in done {
            attempts[task].push(attempt);
        }
        attempts
    }

    /// Makes an attempt, names it, and keeps the part of the maze that shows it.
    fn named_attempt(&self, task: &Task<'_>, maze: &OpenMaze<'_>, kept: &MazeResult) -> Attempt {
        let participant = task.card.participant;
        let mut turn = self.machine.turn();
        let mut attempt = match &maze.referee {
            Ok(referee) => {
                let attempt = self.attempt(task, maze, referee, &mut turn);
                Attempt { scene: kept.scenes.add(&attempt, referee), ..attempt }
            }
            Err(cause) => attempt::of_failure(&Failure::Ours(cause.clone()), None),
        };
        self.events.emit(Event::TaskDone);
        attempt.entrant = Arc::clone(&participant.entrant.name);
        attempt.maze = Arc::clone(&maze.info.entry.name);
        attempt.doubt = participant.doubt_about(&attempt);
        attempt
    }

    fn attempt(
        &self,
        task: &Task<'_>,
        maze: &OpenMaze<'_>,
        referee: &Referee,
        turn: &mut Turn<'_>,
    ) -> Attempt {
        let Task { card, repetition, .. } = *task;
        let optimum = referee.proven.length();
        if let Some(stalled) = &task.stalled {
            return Attempt { optimum, ..stalled.clone() };
        }
        match (&card.participant.solver, &self.programs) {
            (Solver::Strategy(strategy), _) => {
                self.searches.attempt(&**strategy, maze.info, referee, repetition)
            }
            (Solver::Answers(files), _) => {
                attempt::of_files(&files[&maze.info.entry.name], &card.style, referee)
            }
            (Solver::Failed(failure), _) | (Solver::Program(_), Err(failure)) => {
                attempt::of_failure(failure, optimum)
            }
            (Solver::Program(entry), Ok(programs)) => Programs { repetition, ..*programs }
                .attempt(entry, card, maze, referee, turn)
                .unwrap_or_else(|failure| Attempt {
                    doubt: programs.doubt_about_the_build(entry),
                    ..attempt::of_failure(&failure, optimum)
                }),
        }
    }
}
