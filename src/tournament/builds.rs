//! Builds each program once, and only if some run of it is not in the cache.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use serde::{Deserialize, Serialize};

use super::cache;
use super::cache::Cache;
use crate::build::{Build, BuildReport, Program};
use crate::execute::Executor;
use crate::intake::Failure;
use crate::judge::Runner;

#[derive(Serialize, Deserialize)]
struct Stored {
    report: BuildReport,
    blob: Option<String>,
}

/// A program that is built, or restored from the cache, when it is first needed.
pub(super) struct CachedBuild {
    pub(super) program: Arc<Program>,
    /// The digest of the submitted program, even if this one starts from another entry point.
    origin: String,
    built: OnceLock<Result<Arc<Build>, Failure>>,
    /// The same program, started from its other entry points.
    others: Mutex<HashMap<String, Arc<Self>>>,
}

impl CachedBuild {
    pub(super) fn new(program: Arc<Program>) -> Self {
        Self {
            origin: program.digest.clone(),
            program,
            built: OnceLock::new(),
            others: Mutex::default(),
        }
    }

    pub(super) fn with_runner<T>(
        &self,
        executor: &Executor<'_>,
        cache: &Cache,
        work: impl FnOnce(&Runner<'_>) -> T,
    ) -> T {
        work(&Runner {
            executor,
            program: &self.program,
            builds: &|main| self.get(main, executor, cache),
        })
    }

    pub(super) fn key(&self, executor: &Executor<'_>) -> Result<String, Failure> {
        self.key_with(executor, None, &["build"])
    }

    /// The key of something that depends on all that the build does, on a maze's digest, and on
    /// `more`.
    pub(super) fn key_with(
        &self,
        executor: &Executor<'_>,
        maze: Option<&str>,
        more: &[&str],
    ) -> Result<String, Failure> {
        let runtime = executor.runtime(&self.program.language)?;
        let sandbox = executor.host.sandbox.describe();
        let inputs: Vec<&str> = [self.origin.as_str()].into_iter().chain(maze).collect();
        Ok(cache::key(
            &inputs,
            &[&[&*self.program.digest, &runtime.toolchain.identity, &sandbox], more].concat(),
        ))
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
            let new = || {
                Self {
                    origin: self.origin.clone(),
                    ..Self::new(self.program.with_main(main).into())
                }
                .into()
            };
            let other = others.entry(main.to_owned()).or_insert_with(new);
            return other.get(None, executor, cache);
        }
        let anew = || self.keep(executor.build(&self.program)?, executor, cache);
        let make = || self.restore(executor, cache).map_or_else(anew, Ok).map(Arc::new);
        let build = self.built.get_or_init(make).clone()?;
        build.report.failure.clone().map_or(Ok(build), |cause| Err(Failure::Theirs(cause)))
    }

    fn restore(&self, executor: &Executor<'_>, cache: &Cache) -> Option<Build> {
        let Stored { report, blob } = cache.get(&self.key(executor).ok()?)?;
        let packed = if report.failure.is_some() { Vec::new() } else { cache.get_blob(&blob?)? };
        executor.unpack(&self.program, report, &packed).ok()
    }

    fn keep(&self, build: Build, executor: &Executor<'_>, cache: &Cache) -> Result<Build, Failure> {
        let is_worth_packing = cache.is_on() && build.report.failure.is_none();
        let blob = is_worth_packing.then(|| cache.put_blob(&build.pack().ok()?)).flatten();
        // A failure that this machine may have caused is tried again, so that installing what it
        // lacks takes effect.
        if build.report.failure.is_none() || build.report.doubt.is_none() {
            cache.put(
                &self.key(executor)?,
                &Stored { report: build.report.clone(), blob },
                build.report.failure.is_some(),
            );
        }
        Ok(build)
    }
}

/// Builds the Java programs that the cache lacks in one process. Any that fails there is built
/// when it is needed.
pub(super) fn build_together(builds: &[&CachedBuild], executor: &Executor<'_>, cache: &Cache) {
    let Some(first) = builds.first() else { return };
    let programs = Vec::from_iter(builds.iter().map(|build| &*build.program));
    for (cached, build) in builds
        .iter()
        .zip(executor.build_together(&first.program.language, &programs).unwrap_or_default())
    {
        if let Some(build) = build.filter(|build| build.report.failure.is_none()) {
            cached.built.get_or_init(|| cached.keep(build, executor, cache).map(Arc::new));
        }
    }
}
