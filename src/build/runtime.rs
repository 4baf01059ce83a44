//! One language on this machine: its toolchain, and what was prepared to make it start faster.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use super::{Host, Program, Toolchain};
use crate::intake::Failure;
use crate::language::{Language, WarmUp, expand};
use crate::sandbox::{Afterwards, Ending, Job, Limits, Outcome, Scratch};

pub(super) const BUILD_LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory: 2 << 30, output: 512 << 20, processes: 512 };

pub(crate) struct LanguageRuntime {
    pub(crate) language: Arc<Language>,
    pub(crate) toolchain: Toolchain,
    /// Whether a program that is known to be right works.
    pub(crate) health: OnceLock<Result<(), Failure>>,
    warm_build: OnceLock<Option<WarmStart>>,
    warm_run: OnceLock<Option<WarmStart>>,
}

/// What a warm-up made, and the flags that use it.
struct WarmStart {
    flags: Vec<String>,
    file: PathBuf,
    _folder: Scratch,
}

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Build,
    Run,
}

impl LanguageRuntime {
    pub(crate) fn new(language: Arc<Language>, toolchain: Toolchain) -> Self {
        let (health, warm_build, warm_run) = Default::default();
        Self { language, toolchain, health, warm_build, warm_run }
    }

    /// Does the language's warm-up, once. If it fails, everything still works, only more slowly.
    pub(crate) fn warm_up(&self, host: &Host<'_>, stage: Stage) {
        let (slot, recipe) = self.slot(stage);
        slot.get_or_init(|| self.follow(host, recipe?));
    }

    fn follow(&self, host: &Host<'_>, recipe: &WarmUp) -> Option<WarmStart> {
        let (folder, sample) = (host.scratch.child().ok()?, Program::sample(&self.language).sources.pop()?);
        std::fs::write(folder.path().join(sample.name), sample.text).ok()?;
        for step in &recipe.steps {
            if self.run_tool(host, expand(step, &host.sizes()), folder.path()).ok()?.ending != Ending::Exited(0) {
                return None;
            }
        }
        let file = Some(folder.path().join(&recipe.makes)).filter(|file| file.is_file())?;
        let flags = expand(&recipe.flags, &[("made", vec![file.display().to_string()])]);
        Some(WarmStart { flags, file, _folder: folder })
    }

    /// Runs a compiler, confined like the programs that it builds.
    pub(super) fn run_tool(&self, host: &Host<'_>, command: Vec<String>, folder: &Path) -> io::Result<Outcome> {
        host.sandbox.run(&Job {
            command: &self.toolchain.resolve(command),
            environment: &self.environment(folder),
            folder,
            given_bytes: 0,
            readable: &self.readable(Stage::Build),
            limits: BUILD_LIMITS,
            stack: 64 << 20,
            input: &[],
            afterwards: Afterwards::EndInput,
            terminal: false,
        })
    }

    pub(crate) fn readable(&self, stage: Stage) -> Vec<PathBuf> {
        let archive = self.slot(stage).0.get().into_iter().flatten().map(|warm| &warm.file);
        self.toolchain.readable.iter().chain(archive).cloned().collect()
    }

    /// What `{warm}` stands for.
    pub(crate) fn warm_flags(&self, stage: Stage) -> Vec<String> {
        self.slot(stage).0.get().into_iter().flatten().flat_map(|warm| warm.flags.clone()).collect()
    }

    fn slot(&self, stage: Stage) -> (&OnceLock<Option<WarmStart>>, Option<&WarmUp>) {
        match stage {
            Stage::Build => (&self.warm_build, self.language.warm_build.as_ref()),
            Stage::Run => (&self.warm_run, self.language.warm_run.as_ref()),
        }
    }

    /// Nothing of the instructor's environment is passed on.
    pub(crate) fn environment(&self, home: &Path) -> Vec<(String, String)> {
        let home = home.to_string_lossy();
        let pairs = [
            ("PATH", &*self.toolchain.search_path()),
            ("HOME", &home),
            ("TMPDIR", &home),
            ("LANG", "C.UTF-8"),
            ("TERM", "dumb"),
        ];
        pairs.map(|(name, value)| (name.to_owned(), value.to_owned())).into()
    }
}
