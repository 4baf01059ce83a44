//! Builds each program once, and only if some run of it is not in the cache.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

use super::cache;
use super::cache::Cache;
use crate::build::{Build, BuildReport, Program, Stage};
use crate::execute::Executor;
use crate::index::MazeIndex;
use crate::intake::Failure;
use crate::judge::Runner;
use crate::record::Entrant;

/// A warm-up takes a second or two, which this much work repays.
const BUILDS_WORTH_WARMING: usize = 8;
const RUNS_WORTH_WARMING: usize = 100;

#[derive(Serialize, Deserialize)]
struct Stored {
    report: BuildReport,
    blob: Option<String>,
}

/// A program that is built, or restored from the cache, when it is first needed.
pub(super) struct CachedBuild {
    pub(super) program: Arc<Program>,
    built: OnceLock<Result<Arc<Build>, Failure>>,
    /// The same program, started from its other entry points.
    others: Mutex<HashMap<String, Arc<Self>>>,
}

impl CachedBuild {
    pub(super) fn new(program: Arc<Program>) -> Self {
        Self { program, built: OnceLock::new(), others: Mutex::default() }
    }

    pub(super) fn with_runner<T>(
        &self,
        executor: &Executor<'_>,
        cache: &Cache,
        work: impl FnOnce(&Runner<'_>) -> T,
    ) -> T {
        work(&Runner { executor, program: &self.program, builds: &|main| self.get(main, executor, cache) })
    }

    /// Covers all that the build depends on.
    pub(super) fn key(&self, executor: &Executor<'_>) -> Result<String, Failure> {
        let runtime = executor.runtime(&self.program.language)?;
        Ok(cache::key(&["build", &self.program.digest, &runtime.toolchain.identity, &executor.host.sandbox.describe()]))
    }

    /// The report of this run's build, or else of the cached one.
    pub(super) fn report(&self, executor: &Executor<'_>, cache: &Cache) -> Option<BuildReport> {
        match self.built.get() {
            Some(built) => built.as_ref().ok().map(|build| build.report.clone()),
            None => cache.get::<Stored>(&self.key(executor).ok()?).map(|stored| stored.report),
        }
    }

    /// A program that does not compile is [`Failure::Theirs`].
    pub(super) fn get(
        &self,
        main: Option<&str>,
        executor: &Executor<'_>,
        cache: &Cache,
    ) -> Result<Arc<Build>, Failure> {
        if let Some(main) = main {
            let mut others = self.others.lock().unwrap_or_else(PoisonError::into_inner);
            let other =
                others.entry(main.to_owned()).or_insert_with(|| Self::new(self.program.with_main(main).into()).into());
            return other.get(None, executor, cache);
        }
        let make = || self.restore(executor, cache).map_or_else(|| self.build(executor, cache), Ok).map(Arc::new);
        let build = self.built.get_or_init(make).clone()?;
        build.report.failure.clone().map_or(Ok(build), |cause| Err(Failure::Theirs(cause)))
    }

    fn restore(&self, executor: &Executor<'_>, cache: &Cache) -> Option<Build> {
        let Stored { report, blob } = cache.get(&self.key(executor).ok()?)?;
        let packed = if report.failure.is_some() { Vec::new() } else { cache.get_blob(&blob?)? };
        let (runtime, folder) = (executor.runtime(&self.program.language).ok()?, executor.host.scratch.child().ok()?);
        Build::unpack(&self.program, runtime, folder, report, &packed).ok()
    }

    fn build(&self, executor: &Executor<'_>, cache: &Cache) -> Result<Build, Failure> {
        let build = executor.build(&self.program)?;
        let is_worth_packing = cache.is_on() && build.report.failure.is_none();
        let blob = is_worth_packing.then(|| cache.put_blob(&build.pack().ok()?)).flatten();
        // A failure that this machine may have caused is tried again, so that installing what it lacks takes effect.
        if build.report.doubt.is_none() {
            cache.put(
                &self.key(executor)?,
                &Stored { report: build.report.clone(), blob },
                build.report.failure.is_some(),
            );
        }
        Ok(build)
    }
}

/// A warm-up, a build, or a build that waits for its language's warm-up.
pub(super) struct BuildTask<'a> {
    of: &'a CachedBuild,
    warm_up: Option<Stage>,
    builds: bool,
}

impl BuildTask<'_> {
    pub(super) fn carry_out(&self, executor: &Executor<'_>, cache: &Cache) {
        if let (Some(stage), Ok(runtime)) = (self.warm_up, executor.runtime(&self.of.program.language)) {
            runtime.warm_up(&executor.host, stage);
        }
        if self.builds {
            let _ = self.of.get(None, executor, cache);
        }
    }
}

/// A program that must be built or restored.
pub(super) struct Needed<'a> {
    pub(super) build: &'a CachedBuild,
    pub(super) is_cached: bool,
    /// It has runs to do, and its class's runs have a warm-up.
    pub(super) runs_warm: bool,
}

/// The work to do before any run, longest first.
pub(super) fn build_tasks(mut needed: Vec<Needed<'_>>) -> Vec<BuildTask<'_>> {
    needed.sort_by_key(|Needed { build: CachedBuild { program, .. }, .. }| {
        (Reverse(program.language.build_cost), &program.language.name, Reverse(program.size()))
    });
    let (mut warm_ups, mut builds) = (Vec::new(), Vec::new());
    for alike in needed.chunk_by(|a, b| Arc::ptr_eq(&a.build.program.language, &b.build.program.language)) {
        let for_builds =
            (alike.iter().filter(|one| !one.is_cached).count() >= BUILDS_WORTH_WARMING).then_some(Stage::Build);
        let for_runs = alike.iter().any(|one| one.runs_warm).then_some(Stage::Run);
        for warm_up in [for_builds, for_runs].into_iter().filter(Option::is_some) {
            warm_ups.push(BuildTask { of: alike[0].build, warm_up, builds: false });
        }
        builds.extend(alike.iter().map(|one| BuildTask { of: one.build, warm_up: for_builds, builds: true }));
    }
    warm_ups.into_iter().chain(builds).collect()
}

/// The languages whose runs get a warm-up. That changes their times, so it goes by the whole class
/// and not by what is left to do: a late submission, or one in a shard, is timed as the others are.
pub(super) fn worth_warming<'a>(class: impl Iterator<Item = &'a Entrant>, index: &MazeIndex) -> Vec<String> {
    let mut runs: HashMap<&String, usize> = HashMap::new();
    for entrant in class {
        if let Some(language) = &entrant.details.language {
            *runs.entry(language).or_default() +=
                index.mazes.iter().filter(|maze| maze.entry.game == entrant.game).count();
        }
    }
    runs.into_iter().filter(|(_, runs)| *runs >= RUNS_WORTH_WARMING).map(|(language, _)| language.clone()).collect()
}
