//! Plays a run heat by heat: first the solution in each, and then everybody else.

use std::collections::HashSet;

use super::bench::Bench;
use super::cache::{Cache, Reuse};
use super::events::EventSink;
use super::participant::Participant;
use super::solution::{self, Counts};
use super::{OutFolder, Settings, Whose, contest, interrupted, parts};
use crate::analysis::add_holds;
use crate::execute::Executor;
use crate::grading;
use crate::index::MazeIndex;
use crate::record::{Kind, Record};
use crate::sandbox::Scratch;
use crate::text::{Fallible, Problem, Problems};

/// One part, or all of the games that have none.
pub(super) struct Heat<'a> {
    pub(super) settings: &'a Settings,
    pub(super) index: &'a MazeIndex,
    pub(super) solutions: Vec<Participant>,
    /// The nodes by which a program's count is measured.
    counts: Counts,
}

impl<'a> Heat<'a> {
    pub(super) fn new(settings: &'a Settings, index: &'a MazeIndex) -> Self {
        Self { settings, index, solutions: Vec::new(), counts: Counts::new() }
    }

    /// Adds the counts and what the results show. `blank` has the run's setup and points.
    fn conclude(&self, played: Record, blank: &Record) -> Record {
        let mut record =
            Record { setup: blank.setup.clone(), scheme: blank.scheme.clone(), ..played };
        for maze in &mut record.mazes {
            maze.expanded = self.counts.get(&maze.name).copied();
        }
        add_holds(&mut record, self.settings.is_strict);
        record
    }
}

/// What all heats share.
pub(super) struct Grounds<'a> {
    settings: &'a Settings,
    events: &'a EventSink<'a>,
    cache: Cache,
    /// One for each of the limits that are set.
    executors: Vec<Fallible<Executor<'a>>>,
}

impl<'a> Grounds<'a> {
    pub(super) fn new(
        settings: &'a Settings,
        heats: &[Heat<'_>],
        out: &OutFolder,
        scratch: &'a Scratch,
        events: &'a EventSink<'a>,
    ) -> Self {
        let reuse = if !settings.only.is_empty() {
            Reuse::Nothing
        } else if settings.retry_failed {
            Reuse::Successes
        } else {
            Reuse::All
        };
        let cache = Cache::open(settings.use_cache.then(|| out.cache_folder()), reuse);
        let calls = heats.iter().flat_map(|heat| &heat.index.mazes).flat_map(|maze| &maze.call);
        let usual = heats.iter().map(|heat| heat.settings.config.limits());
        let mut seen = Vec::new();
        let mut executors = Vec::new();
        for limits in usual.chain(calls.map(|call| call.limits)) {
            if !seen.contains(&limits) {
                seen.push(limits);
                executors.push(Executor::new(settings.confine, scratch, limits, cache.located()));
            }
        }
        Self { settings, events, cache, executors }
    }

    /// Fills in the record's entrants, mazes and results. There is a roster for each heat.
    pub(super) fn play(
        &self,
        mut heats: Vec<Heat<'_>>,
        rosters: Vec<Vec<Participant>>,
        mut record: Record,
    ) -> Result<Record, Problems> {
        if rosters.iter().flatten().any(|one| one.entrant.kind == Kind::Program) {
            self.refuse_to_expose(&heats)?;
        }
        let everybody = rosters.iter().flatten().chain(heats.iter().flat_map(|it| &it.solutions));
        let mut inputs = Vec::from_iter(everybody.filter_map(Participant::program_digest));
        let mut played = self.try_solutions(&mut heats, &record)?;
        if !self.settings.is_a_trial {
            played = self.judge_all(&heats, rosters, &record)?;
        }
        for part in played {
            record.add_part(part);
        }
        inputs.extend(heats.iter().flat_map(|it| &it.index.mazes).map(|maze| maze.digest.clone()));
        self.close(&inputs);
        Ok(record)
    }

    /// A program that can read a hidden maze can print it where its author will see it.
    fn refuse_to_expose(&self, heats: &[Heat<'_>]) -> Fallible<()> {
        let Some(Ok(executor)) = self.executors.first() else { return Ok(()) };
        let mazes = heats.iter().flat_map(|heat| &heat.index.mazes);
        for maze in mazes.filter(|maze| maze.entry.marking.hidden) {
            let sandbox = &executor.host.sandbox;
            if sandbox.exposure(&maze.file.path, &[]).is_some()
                && let Some(open) = sandbox.exposure(&self.settings.mazes, &[])
            {
                let cause = format!("programs could read the hidden mazes, because {}", open.cause);
                return Err(Problem::new(cause, open.remedy).in_file(&self.settings.mazes));
            }
        }
        Ok(())
    }

    fn judge(
        &self,
        settings: &Settings,
        index: &MazeIndex,
        roster: Vec<Participant>,
    ) -> Fallible<Record> {
        let bench = Bench::new(settings, index, &self.executors, &self.cache, self.events);
        contest::play(bench, roster).ok_or_else(interrupted)
    }

    /// Gives each heat its counts. `check` wants nothing else of the solution, and may be used to
    /// find out why that fails.
    fn try_solutions(
        &self,
        heats: &mut [Heat<'_>],
        blank: &Record,
    ) -> Result<Vec<Record>, Problems> {
        let is_binding = self.settings.whose == Whose::Classes;
        let mut all = Vec::from_iter(heats.iter_mut().map(|it| std::mem::take(&mut it.solutions)));
        parts::share_builds(&mut all);
        let mut records = Vec::new();
        let mut faults = Problems::default();
        for (heat, solutions) in heats.iter_mut().zip(all) {
            let config = &heat.settings.config;
            let limits_nodes = config.chosen().is_some_and(|part| part.expanded_at_most.is_some());
            let mut played = Record::default();
            if !solutions.is_empty() && (is_binding || limits_nodes) {
                let settings = Settings { hunt: None, ..heat.settings.clone() };
                played = self.judge(&settings, heat.index, solutions)?;
            }
            heat.counts = solution::counts(config, heat.index, &played);
            if is_binding && !played.entrants.is_empty() {
                records.push(self.review(heat, heat.conclude(played, blank), &mut faults));
            }
        }
        faults.into_result().map(|()| records)
    }

    fn review(&self, heat: &Heat<'_>, mut solved: Record, faults: &mut Problems) -> Record {
        grading::finish(&mut solved);
        for results in solved.by_entrant() {
            match solution::fault(&results, &heat.settings.config) {
                Some(fault) => faults.push(fault),
                None => solution::warn(&results, heat.index, self.events),
            }
        }
        solved
    }

    fn judge_all(
        &self,
        heats: &[Heat<'_>],
        rosters: Vec<Vec<Participant>>,
        blank: &Record,
    ) -> Fallible<Vec<Record>> {
        let mut played = Vec::new();
        let mut running = HashSet::new();
        for (heat, roster) in heats.iter().zip(rosters) {
            let record = self.judge(heat.settings, heat.index, roster)?;
            for results in record.by_entrant().iter().filter(|one| one.has_a_legal_path()) {
                running.insert((results.entrant.game, results.entrant.name.clone()));
            }
            played.push(record);
        }
        for entrant in played.iter_mut().flat_map(|record| &mut record.entrants) {
            entrant.details.is_known_to_run =
                running.contains(&(entrant.game, entrant.name.clone()));
        }
        Ok(heats.iter().zip(played).map(|(heat, record)| heat.conclude(record, blank)).collect())
    }

    /// `inputs` are the digests of the programs and the mazes.
    fn close(&self, inputs: &[String]) {
        let located = self.executors.iter().flatten().map(Executor::located).next();
        if let Some(trouble) = self.cache.close(located) {
            self.events.warn(trouble);
        }
        // A run of part of the course knows nothing of the rest.
        if self.settings.only.is_empty() && self.settings.shard.is_none() {
            self.cache.prune(inputs.iter().map(String::as_str));
        }
    }
}
