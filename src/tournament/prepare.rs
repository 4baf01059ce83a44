//! All that is done with the programs before any maze is judged.

use std::sync::Arc;

use super::Settings;
use super::builds::{CachedBuild, build_together};
use super::events::EventSink;
use super::participant::{Participant, Solver};
use super::programs::{ProgramEntry, Programs};
use crate::execute::{Executor, FEWEST_SHARED};
use crate::maze::Game;
use crate::sandbox::Exposure;

/// For one compiler process, which has the limits of a single build.
const MOST_TOGETHER: usize = 100;

/// Builds the programs that have work to do, finds out how each must be run, and makes their
/// shared runs.
pub(super) fn prepare(
    roster: &[Participant],
    programs: &Programs<'_>,
    settings: &Settings,
    events: &EventSink<'_>,
) {
    let Programs { executor, cache, .. } = programs;
    let mut entries = Vec::<(&ProgramEntry, Game)>::new();
    let mut together = Vec::<&CachedBuild>::new();
    let mut needs_harness = false;
    for Participant { entrant, solver, .. } in roster {
        let Solver::Program(entry) = solver else { continue };
        let Ok(key) = entry.build.key(executor) else { continue };
        let is_built = cache.has(&key);
        let runs = programs.uncached(entry, entrant.game).len();
        together.extend((!is_built && entry.shares_jvms()).then_some(&*entry.build));
        needs_harness |= entry.shares_jvms() && runs >= FEWEST_SHARED;
        entries.extend((runs > 0 || !is_built).then_some((&**entry, entrant.game)));
    }
    warn_of_exposure(&entries, executor, settings, events);
    if together.len() + usize::from(needs_harness) > 1 {
        let batches: Vec<_> = together.chunks(MOST_TOGETHER).collect();
        events.in_stage("compiling Java", &batches, |batch| build_together(batch, executor, cache));
    }
    events.in_stage("building", &entries, |(entry, _)| _ = entry.build.get(None, executor, cache));
    events.in_stage("trying", &entries, |(entry, game)| programs.try_out(entry, *game));
}

fn warn_of_exposure(
    entries: &[(&ProgramEntry, Game)],
    executor: &Executor<'_>,
    settings: &Settings,
    events: &EventSink<'_>,
) {
    let mut runtimes: Vec<_> = entries
        .iter()
        .filter_map(|(entry, _)| executor.runtime(&entry.build.program.language).ok())
        .collect();
    runtimes.dedup_by(|a, b| Arc::ptr_eq(a, b));
    for path in
        settings.submissions.keys().flatten().chain([&settings.mazes, &std::env::temp_dir()])
    {
        let exposure = runtimes
            .iter()
            .find_map(|runtime| executor.host.sandbox.exposure(path, &runtime.toolchain.readable));
        if let Some(Exposure { cause, remedy }) = exposure {
            events.warn(format!("programs can read {}, because {cause}; {remedy}", path.display()));
        }
    }
}
