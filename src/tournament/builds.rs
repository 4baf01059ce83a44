//! Builds each program once, and only if some run of it is not in the cache.

use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Serialize};

use super::cache::{self, Cache};
use crate::build::{Build, BuildReport, Program};
use crate::execute::{Stage, Workshop};
use crate::intake::Failure;
use crate::language::Language;

/// A warm-up takes a second or two, which this much work repays.
const BUILDS_WORTH_WARMING: usize = 8;
const RUNS_WORTH_WARMING: usize = 100;

#[derive(Serialize, Deserialize)]
struct Stored {
    report: BuildReport,
    blob: Option<String>,
}

/// One program on its way to being run.
pub(super) struct Builder<'a> {
    pub(super) workshop: &'a Workshop<'a>,
    pub(super) program: &'a Program,
    cache: &'a Cache,
    pub(super) key: String,
    built: OnceLock<Result<Build, Failure>>,
}

impl<'a> Builder<'a> {
    pub(super) fn new(workshop: &'a Workshop<'a>, program: &'a Program, cache: &'a Cache) -> Result<Self, Failure> {
        Ok(Self {
            workshop,
            program,
            cache,
            key: cache::key(&["build", &workshop.build_key(program)?]),
            built: OnceLock::new(),
        })
    }

    /// Of this run's build, or else of the cached one.
    pub(super) fn report(&self) -> Option<BuildReport> {
        match self.built.get() {
            Some(built) => built.as_ref().ok().map(|build| build.report.clone()),
            None => self.cache.get::<Stored>(&self.key).map(|stored| stored.report),
        }
    }

    pub(super) fn is_cached(&self) -> bool {
        self.cache.has(&self.key)
    }

    /// A program that does not compile is [`Failure::Theirs`].
    pub(super) fn build(&self) -> Result<&Build, Failure> {
        let build = self
            .built
            .get_or_init(|| self.restore().map_or_else(|| self.build_afresh(), Ok))
            .as_ref()
            .map_err(Failure::clone)?;
        build.report.failure.clone().map_or(Ok(build), |cause| Err(Failure::Theirs(cause)))
    }

    fn restore(&self) -> Option<Build> {
        let Stored { report, blob } = self.cache.get(&self.key)?;
        let packed = if report.failure.is_some() { Vec::new() } else { self.cache.get_blob(&blob?)? };
        self.workshop.restore(self.program, report, &packed).ok()
    }

    fn build_afresh(&self) -> Result<Build, Failure> {
        let build = self.workshop.build(self.program)?;
        let is_worth_packing = self.cache.is_on() && build.report.failure.is_none();
        let blob = is_worth_packing.then(|| self.cache.put_blob(&build.pack().ok()?)).flatten();
        self.cache.put(&self.key, &Stored { report: build.report.clone(), blob });
        Ok(build)
    }
}

pub(super) enum Chore<'a> {
    WarmUp(&'a Builder<'a>, Stage),
    /// With `true`, it first waits for its language's warm-up.
    Build(&'a Builder<'a>, bool),
}

impl Chore<'_> {
    pub(super) fn carry_out(&self) {
        match *self {
            Self::WarmUp(builder, stage) => builder.workshop.warm_up(&builder.program.language, stage),
            Self::Build(builder, is_warm) => {
                is_warm.then(|| Self::WarmUp(builder, Stage::Build).carry_out());
                let _ = builder.build();
            }
        }
    }
}

/// The work to do before any run, longest first. Each builder comes with its number of uncached runs.
pub(super) fn chores<'a>(mut needed: Vec<(&'a Builder<'a>, usize)>) -> Vec<Chore<'a>> {
    let language = |builder: &Builder<'_>| -> *const Language { Arc::as_ptr(&builder.program.language) };
    needed.sort_by_key(|(builder, _)| {
        (
            std::cmp::Reverse(builder.program.language.build_cost),
            &builder.program.language.name,
            std::cmp::Reverse(builder.program.size()),
        )
    });
    let (mut warm_ups, mut builds) = (Vec::new(), Vec::new());
    for alike in needed.chunk_by(|a, b| language(a.0) == language(b.0)) {
        let is_warm = alike.iter().filter(|(builder, _)| !builder.is_cached()).count() >= BUILDS_WORTH_WARMING;
        warm_ups.extend(is_warm.then_some(Chore::WarmUp(alike[0].0, Stage::Build)));
        warm_ups.extend(
            (alike.iter().map(|(_, runs)| runs).sum::<usize>() >= RUNS_WORTH_WARMING)
                .then_some(Chore::WarmUp(alike[0].0, Stage::Run)),
        );
        builds.extend(alike.iter().map(|(builder, _)| Chore::Build(builder, is_warm)));
    }
    warm_ups.into_iter().chain(builds).collect()
}
