//! Builds programs and runs them, and makes sure that a failure is not this machine's.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

use super::{Dialogue, Method, launch};
use crate::build::{
    Build, BuildReport, Host, LanguageRuntime, Located, Program, Toolchain, build_any, compile,
    compile_together, describe_ending,
};
use crate::intake::Failure;
use crate::language::Language;
use crate::sandbox::{Afterwards, Ending, Limits, Sandbox, Scratch};
use crate::text::{Fallible, Problem, safe};

pub(crate) struct Executor<'a> {
    pub(crate) host: Host<'a>,
    runtimes: Mutex<(Located, Runtimes)>,
    /// What runs a Java program on many mazes, once that has been needed. `None` if it does not
    /// build.
    harness: OnceLock<Option<Build>>,
}

type Runtimes = HashMap<String, Result<Arc<LanguageRuntime>, Failure>>;

impl<'a> Executor<'a> {
    /// The error says why programs cannot be confined here.
    pub(crate) fn new(
        confine: bool,
        scratch: &'a Scratch,
        limits: Limits,
        located: Located,
    ) -> Fallible<Self> {
        let remedy = "programs are not run unless you pass --no-sandbox, which lets them do \
            whatever you can";
        let sandbox = if confine { Sandbox::confined(scratch) } else { Ok(Sandbox::unconfined()) };
        let host = Host {
            sandbox: sandbox.map_err(|cause| Problem::new(cause, remedy))?,
            scratch,
            limits,
        };
        Ok(Self { host, runtimes: Mutex::new((located, HashMap::new())), harness: OnceLock::new() })
    }

    pub(crate) fn located(&self) -> Located {
        self.runtimes.lock().unwrap_or_else(PoisonError::into_inner).0.clone()
    }

    pub(crate) fn runtime(
        &self,
        language: &Arc<Language>,
    ) -> Result<Arc<LanguageRuntime>, Failure> {
        let (located, runtimes) =
            &mut *self.runtimes.lock().unwrap_or_else(PoisonError::into_inner);
        let find = || {
            let toolchain = Toolchain::find(language, located, &self.host.sandbox)?;
            let folder = self.host.scratch.child()?;
            Ok(Arc::new(LanguageRuntime::new(Arc::clone(language), toolchain, folder)?))
        };
        let Language { name, run, readable, libraries, .. } = &**language;
        let key = format!("{name} {run:?} {readable:?} {libraries:?}");
        runtimes.entry(key).or_insert_with(find).clone()
    }

    /// A program that does not compile is a build with a `failure`. An error is ours.
    pub(crate) fn build(&self, program: &Program) -> Result<Build, Failure> {
        build_any(program, |program| {
            let build = compile(&self.host, self.runtime(&program.language)?, program)?;
            if build.report.failure.is_some() {
                self.check_machine(&build.runtime, &build.report.output)?;
            }
            Ok(build)
        })
    }

    /// Brings back a build from its report and what [`Build::pack`] kept.
    pub(crate) fn unpack(
        &self,
        program: &Program,
        report: BuildReport,
        packed: &[u8],
    ) -> Result<Build, Failure> {
        let program = program.as_built(&report);
        let runtime = self.runtime(&program.language)?;
        Ok(Build::unpack(&program, runtime, self.host.scratch.child()?, report, packed)?)
    }

    /// Builds Java programs in one go, and the harness with them. What is `None` has yet to be
    /// built.
    pub(crate) fn build_together(
        &self,
        language: &Arc<Language>,
        programs: &[&Program],
    ) -> Result<Vec<Option<Build>>, Failure> {
        let harness = Program::harness(language);
        let mut builds = compile_together(
            &self.host,
            &self.runtime(language)?,
            &[&[&harness], programs].concat(),
        )?;
        if let Some(harness) = builds.remove(0) {
            self.harness.get_or_init(|| Some(harness));
        }
        Ok(builds)
    }

    pub(super) fn harness(&self, language: &Arc<Language>) -> Option<&Build> {
        let built = self.harness.get_or_init(|| self.build(&Program::harness(language)).ok());
        built.as_ref().filter(|build| build.report.failure.is_none())
    }

    /// Before a student is blamed for a failure, the disk must have room and a program that is
    /// known to be right must work. `printed` is what the failing program said.
    pub(crate) fn check_machine(
        &self,
        runtime: &Arc<LanguageRuntime>,
        printed: &str,
    ) -> Result<(), Failure> {
        self.host.check_disk(printed)?;
        if runtime.language.sample.is_empty() {
            Ok(())
        } else {
            runtime.health.get_or_init(|| self.run_sample(runtime)).clone()
        }
    }

    fn run_sample(&self, runtime: &Arc<LanguageRuntime>) -> Result<(), Failure> {
        let Language { name, install, .. } = &*runtime.language;
        let build = compile(&self.host, Arc::clone(runtime), &Program::sample(&runtime.language))?;
        let method =
            Method { afterwards: Afterwards::EndInput, ..Method::standard(Dialogue::silent()) };
        let cause = match &build.report.failure {
            Some(failure) => format!("{failure} {}", build.report.output),
            None => {
                let run = launch(&self.host, &build, &method, b"", false)?;
                if run.ending == Ending::Exited(0) {
                    return Ok(());
                } else if let Some(disturbance) = run.disturbance {
                    return Err(Failure::Ours(disturbance.message()));
                }
                let ending = describe_ending(run.ending, self.host.limits);
                format!("{ending} {}{}", run.errors, run.output)
            }
        };
        let cause = safe::shortened(cause.trim(), 300);
        Err(Failure::Ours(format!(
            "{name} does not work here, even for a program that is known to be right \
             ({cause}); check [limits], or {install}"
        )))
    }
}
