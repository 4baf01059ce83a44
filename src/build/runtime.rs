//! One language on this machine: its toolchain, and what was prepared to make it start faster.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, OnceLock};
use std::time::Duration;

use regex::Regex;

use super::{Host, Program, Toolchain};
use crate::intake::Failure;
use crate::language::{Language, LibraryPaths, WarmUp, expand};
use crate::sandbox::{Afterwards, Disturbance, Ending, Job, Limits, Scratch};
use crate::text::decode_lossy;

/// The home of a build's tools, inside its folder. It is no part of what is built.
pub(super) const TEMPORARY: &str = ".temporary";

pub(super) const BUILD_LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory: 2 << 30, output: 512 << 20, processes: 512 };

pub(crate) struct LanguageRuntime {
    pub(crate) language: Arc<Language>,
    pub(crate) toolchain: Toolchain,
    pub(crate) libraries: LibraryPaths,
    /// Holds the copy of the course's libraries.
    pub(crate) library_folder: Scratch,
    /// Whether a program that is known to be right works.
    pub(crate) health: OnceLock<Result<(), Failure>>,
    version: OnceLock<Option<String>>,
    warm_build: OnceLock<Option<WarmStart>>,
    warm_run: OnceLock<Option<WarmStart>>,
}

/// How a tool ended, and all that it printed.
#[derive(Clone)]
pub(super) struct Said {
    pub(super) ending: Ending,
    pub(super) output: String,
}

impl Said {
    pub(super) fn is_success(&self) -> bool {
        self.ending == Ending::Exited(0)
    }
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
    pub(crate) fn new(
        language: Arc<Language>,
        toolchain: Toolchain,
        library_folder: Scratch,
    ) -> io::Result<Self> {
        Ok(Self {
            libraries: language.libraries.copy_to(library_folder.path())?,
            library_folder,
            language,
            toolchain,
            health: OnceLock::new(),
            version: OnceLock::new(),
            warm_build: OnceLock::new(),
            warm_run: OnceLock::new(),
        })
    }

    /// Does the language's warm-up, once. If it fails, everything still works, only more slowly.
    pub(crate) fn warm_up(&self, host: &Host<'_>, stage: Stage) {
        let (slot, recipe) = self.slot(stage);
        slot.get_or_init(|| self.follow(host, recipe?));
    }

    fn follow(&self, host: &Host<'_>, recipe: &WarmUp) -> Option<WarmStart> {
        let folder = host.scratch.child().ok()?;
        let sample = Program::sample(&self.language).sources.pop()?;
        std::fs::write(folder.path().join(sample.name), sample.text).ok()?;
        for step in &recipe.steps {
            if !self.run_tool(host, expand(step, &host.sizes()), folder.path()).ok()?.is_success() {
                return None;
            }
        }
        let file = Some(folder.path().join(&recipe.makes)).filter(|file| file.exists())?;
        let flags = expand(&recipe.flags, &[("made", vec![file.display().to_string()])]);
        Some(WarmStart { flags, file, _folder: folder })
    }

    /// The compiler's version, such as `17.0.15`.
    pub(super) fn version(&self, host: &Host<'_>) -> Option<&str> {
        static NUMBER: LazyLock<Regex> = pattern!(r"[0-9]+(\.[0-9]+)*");
        let ask = || {
            let command =
                Some(self.language.version.clone()).filter(|command| !command.is_empty())?;
            let said = self
                .run_tool(host, command, host.scratch.child().ok()?.path())
                .ok()
                .filter(Said::is_success)?;
            Some(NUMBER.find(&said.output)?.as_str().to_owned())
        };
        self.version.get_or_init(ask).as_deref()
    }

    /// Runs a compiler, confined like the programs that it builds.
    pub(super) fn run_tool(
        &self,
        host: &Host<'_>,
        command: Vec<String>,
        folder: &Path,
    ) -> io::Result<Said> {
        self.run_with(&self.toolchain, &[], host, command, folder)
    }

    /// The same, with a toolchain that may have more tools than the language's own, and with more
    /// variables.
    pub(super) fn run_with(
        &self,
        tools: &Toolchain,
        variables: &[(String, String)],
        host: &Host<'_>,
        command: Vec<String>,
        folder: &Path,
    ) -> io::Result<Said> {
        // A Makefile may have put a file there, which only harms its own build.
        let _ = std::fs::create_dir(folder.join(TEMPORARY));
        let mut environment = [&self.build_environment(tools, folder), variables].concat();
        self.libraries.extend(&mut environment);
        run_undisturbed(
            host,
            &Job {
                command: &tools.resolve(command),
                environment: &environment,
                folder,
                given_bytes: 0,
                readable: &[self.readable(Stage::Build), tools.readable.clone()].concat(),
                limits: BUILD_LIMITS,
                stack: 64 << 20,
                input: &[],
                afterwards: Afterwards::EndInput,
                terminal: false,
            },
        )
    }

    /// `{cache}` is what the warm-up made, which a build can read and not change, or else a folder
    /// of its own.
    fn build_environment(&self, tools: &Toolchain, folder: &Path) -> Vec<(String, String)> {
        let home = folder.join(TEMPORARY);
        let cache = self
            .warm_build
            .get()
            .and_then(Option::as_ref)
            .map_or(home.join("cache"), |warm| warm.file.clone());
        let mut environment = basic_environment(tools, &home);
        for (name, value) in &self.language.build_environment {
            environment.push((name.clone(), value.replace("{cache}", &cache.to_string_lossy())));
        }
        environment
    }

    pub(crate) fn readable(&self, stage: Stage) -> Vec<PathBuf> {
        let archive = self.slot(stage).0.get().into_iter().flatten().map(|warm| &warm.file);
        let libraries = self.library_folder.path().to_owned();
        self.toolchain.readable.iter().chain(archive).cloned().chain([libraries]).collect()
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

    pub(crate) fn environment(&self, home: &Path) -> Vec<(String, String)> {
        basic_environment(&self.toolchain, home)
    }
}

/// A compiler that is killed from outside has said nothing about the program, so it is started
/// again.
fn run_undisturbed(host: &Host<'_>, job: &Job<'_>) -> io::Result<Said> {
    static PART_KILLED: LazyLock<Regex> = pattern!(
        r"(?mx)^\S+:\ (fatal\ error:\ (Killed|Terminated)\ signal\ terminated
        | internal\ compiler\ error:\ Killed | fatal\ error:\ ld\ terminated\ with\ signal\ (9|15))"
    );
    let mut last = Disturbance::Signal;
    for _ in 0..Disturbance::TRIES {
        let (outcome, printed) = host.sandbox.run(job)?;
        let printed = [printed.stdout, printed.stderr]
            .map(|bytes| decode_lossy(&bytes[..bytes.len().min(1 << 20)]).into_owned());
        let output = printed.concat().replace(&format!("{}/", job.folder.display()), "");
        let has_lost_a_part =
            || outcome.ending != Ending::Exited(0) && PART_KILLED.is_match(&output);
        match outcome.disturbance.or(has_lost_a_part().then_some(Disturbance::Signal)) {
            Some(disturbance) => last = disturbance,
            None => return Ok(Said { ending: outcome.ending, output }),
        }
    }
    Err(io::Error::other(format!("while building, {}", last.message())))
}

/// Of the instructor's environment, only what leads to the tools is passed on.
fn basic_environment(tools: &Toolchain, home: &Path) -> Vec<(String, String)> {
    let home = home.to_string_lossy();
    let pairs = [("HOME", &*home), ("TMPDIR", &home), ("LANG", "C.UTF-8"), ("TERM", "dumb")];
    let mut environment = tools.variables();
    environment.extend(pairs.map(|(name, value)| (name.to_owned(), value.to_owned())));
    environment
}
