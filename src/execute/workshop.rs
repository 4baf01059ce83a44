//! What all builds and runs share: the sandbox, the toolchains, and the checks that they work.

use std::collections::HashMap;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use super::launch::Launch;
use super::placement::Placement;
use super::protocol::Protocol;
use crate::build::Program;
use crate::build::toolchain::{Located, Toolchain};
use crate::intake::Failure;
use crate::language::Language;
use crate::language::{WarmUp, expand};
use crate::sandbox::{Afterwards, Ending, Job, Limits, Outcome, Sandbox, Scratch};
use crate::text::{digest, safe};

const BUILD_LIMITS: Limits =
    Limits { time: Duration::from_secs(60), memory: 2 << 30, output: 512 << 20, processes: 512 };

pub(crate) struct Workshop<'a> {
    pub(crate) sandbox: Sandbox,
    pub(crate) scratch: &'a Scratch,
    pub(crate) limits: Limits,
    benches: Mutex<(Located, Benches)>,
}

type Benches = HashMap<String, Result<Arc<Bench>, Failure>>;

/// One language on this machine.
pub(crate) struct Bench {
    pub(crate) language: Arc<Language>,
    pub(crate) toolchain: Toolchain,
    health: OnceLock<Result<(), Failure>>,
    warm_build: OnceLock<Option<Warmth>>,
    warm_run: OnceLock<Option<Warmth>>,
}

/// What a warm-up made, and the flags that use it.
pub(crate) struct Warmth {
    pub(crate) flags: Vec<String>,
    pub(crate) file: PathBuf,
    _folder: Scratch,
}

#[derive(Clone, Copy)]
pub(crate) enum Stage {
    Build,
    Run,
}

impl Bench {
    pub(crate) fn warmth(&self, stage: Stage) -> Option<&Warmth> {
        self.slot(stage).0.get()?.as_ref()
    }

    fn slot(&self, stage: Stage) -> (&OnceLock<Option<Warmth>>, Option<&WarmUp>) {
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

impl<'a> Workshop<'a> {
    pub(crate) fn new(sandbox: Sandbox, scratch: &'a Scratch, limits: Limits, located: Located) -> Self {
        Self { sandbox, scratch, limits, benches: Mutex::new((located, HashMap::new())) }
    }

    pub(crate) fn located(&self) -> Located {
        self.benches.lock().unwrap_or_else(PoisonError::into_inner).0.clone()
    }

    pub(crate) fn bench(&self, language: &Arc<Language>) -> Result<Arc<Bench>, Failure> {
        let (located, benches) = &mut *self.benches.lock().unwrap_or_else(PoisonError::into_inner);
        let find = || {
            let toolchain = Toolchain::find(language, located)?;
            let (health, warm_build, warm_run) = Default::default();
            Ok(Arc::new(Bench { language: Arc::clone(language), toolchain, health, warm_build, warm_run }))
        };
        benches
            .entry(format!("{} {:?} {:?}", language.name, language.run, language.readable))
            .or_insert_with(find)
            .clone()
    }

    /// Covers all that a build depends on.
    pub(crate) fn build_key(&self, program: &Program) -> Result<String, Failure> {
        Ok(digest([&program.digest, &self.bench(&program.language)?.toolchain.identity, &self.sandbox.describe()]))
    }

    /// Whether a program in this language could read `path`.
    pub(crate) fn exposes(&self, language: &Arc<Language>, path: &Path) -> bool {
        self.bench(language).is_ok_and(|bench| self.sandbox.exposes(path, &bench.toolchain.readable))
    }

    /// Builds and runs the language's sample, and says which programs did it.
    pub(crate) fn examine(&self, language: &Arc<Language>) -> Result<String, Failure> {
        let bench = self.bench(language)?;
        self.check_health(&bench).map(|()| bench.toolchain.describe())
    }

    /// Before a failure is laid at a student's door, a program that is known to be right must work.
    pub(crate) fn check_health(&self, bench: &Arc<Bench>) -> Result<(), Failure> {
        let language = &bench.language;
        let broken = |cause: &str| {
            let cause = safe::shortened(cause.trim(), 300);
            Failure::Ours(format!(
                "{} does not work here, even for a program that is known to be right ({cause}); check [limits], or {}",
                language.name, language.install
            ))
        };
        let check = || {
            let build = self.compile(&Program::sample(language), bench)?;
            if let Some(failure) = &build.report.failure {
                return Err(broken(&format!("{failure} {}", build.report.output)));
            }
            let outcome =
                Launch::new(self, &build, &Protocol::silent(), &Placement::default())?.start(Afterwards::EndInput)?;
            let printed = String::from_utf8_lossy(&[outcome.stderr, outcome.stdout].concat()).into_owned();
            if outcome.ending == Ending::Exited(0) {
                Ok(())
            } else {
                Err(broken(&format!("{} {printed}", super::play::tell(outcome.ending, self.limits))))
            }
        };
        if language.sample.is_empty() { Ok(()) } else { bench.health.get_or_init(check).clone() }
    }

    /// A full disk makes compilers and programs fail in ways that look like their own fault.
    pub(crate) fn check_disk(&self, printed: &str) -> Result<(), Failure> {
        let free = rustix::fs::statvfs(self.scratch.path())
            .map_or(u64::MAX, |disk| disk.f_bavail.saturating_mul(disk.f_frsize));
        let complains = printed.contains("No space left on device");
        if free < 1 << 16 || complains && free < 1 << 28 {
            return Err(Failure::Ours(
                "the disk that holds the temporary folder is full; free some space, or set TMPDIR, and run again"
                    .to_owned(),
            ));
        }
        Ok(())
    }

    /// Does the language's warm-up, once. If it fails, everything still works, only more slowly.
    pub(crate) fn warm_up(&self, language: &Arc<Language>, stage: Stage) {
        if let Ok(bench) = self.bench(language) {
            let (slot, recipe) = bench.slot(stage);
            slot.get_or_init(|| self.follow(recipe?, &bench));
        }
    }

    fn follow(&self, recipe: &WarmUp, bench: &Bench) -> Option<Warmth> {
        let folder = self.scratch.child().ok()?;
        let sample = Program::sample(&bench.language).sources.pop()?;
        std::fs::write(folder.path().join(sample.name), sample.text).ok()?;
        for step in &recipe.steps {
            let outcome = self.run_tool(bench, expand(step, &self.sizes()), folder.path(), None).ok()?;
            (outcome.ending == Ending::Exited(0)).then_some(())?;
        }
        let file = Some(folder.path().join(&recipe.makes)).filter(|file| file.is_file())?;
        Some(Warmth {
            flags: expand(&recipe.flags, &[("made", vec![file.display().to_string()])]),
            file,
            _folder: folder,
        })
    }

    /// Half the memory may be stack: enough for honest recursion, and endless recursion still crashes.
    pub(crate) fn stack(&self) -> u64 {
        (self.limits.memory / 2).clamp(8 << 20, 128 << 20)
    }

    pub(crate) fn sizes(&self) -> Vec<(&'static str, Vec<String>)> {
        let mebibytes = |bytes: u64| vec![(bytes >> 20).max(1).to_string()];
        vec![("memory_mib", mebibytes(self.limits.memory)), ("stack_mib", mebibytes(self.stack()))]
    }

    /// Runs a compiler, confined like the programs that it builds.
    pub(crate) fn run_tool(
        &self,
        bench: &Bench,
        command: Vec<String>,
        folder: &Path,
        warmth: Option<&Warmth>,
    ) -> io::Result<Outcome> {
        let readable: Vec<PathBuf> =
            bench.toolchain.readable.iter().cloned().chain(warmth.map(|warmth| warmth.file.clone())).collect();
        self.sandbox.run(&Job {
            command: &bench.toolchain.resolve(command),
            environment: &bench.environment(folder),
            folder,
            given_bytes: 0,
            readable: &readable,
            limits: BUILD_LIMITS,
            stack: 64 << 20,
            input: &[],
            afterwards: Afterwards::EndInput,
            terminal: false,
        })
    }

    pub(crate) fn build_limits(&self) -> Limits {
        BUILD_LIMITS
    }
}
