//! Runs one entrant's program.

use std::sync::Arc;

use super::attempt;
use super::run::RunJudge;
use crate::build::{Build, Program};
use crate::execute::{Execution, Executor, Method, launch, share};
use crate::intake::Failure;
use crate::language::Doubt;
use crate::maze::{Referee, Style};
use crate::record::Attempt;
use crate::sandbox::Ending;

/// Gives the build that starts from this entry point, or from the usual one.
pub(crate) type Builds<'a> = &'a (dyn Fn(Option<&str>) -> Result<Arc<Build>, Failure> + Sync);

pub(crate) struct Runner<'a> {
    pub(crate) executor: &'a Executor<'a>,
    pub(crate) program: &'a Program,
    pub(crate) builds: Builds<'a>,
}

impl Runner<'_> {
    /// Starts the program once. Its failure counts only if the machine is sound.
    pub(crate) fn run(&self, method: &Method, maze: &[u8]) -> Result<Execution, Failure> {
        let build = (self.builds)(method.main.as_deref())?;
        let run = launch(&self.executor.host, &build, method, maze, false)?;
        if run.ending != Ending::Exited(0) || run.text.as_ref().is_none_or(Vec::is_empty) {
            self.executor.check_machine(&build.runtime, &run.errors)?;
        }
        Ok(run)
    }

    /// Runs the program on these mazes in few processes. One that gets `None` needs [`Self::run`].
    pub(crate) fn share(&self, method: &Method, mazes: &[Vec<u8>]) -> Vec<Option<Execution>> {
        match (self.builds)(method.main.as_deref()) {
            Ok(build) => share(self.executor, &build, method, mazes),
            Err(_) => vec![None; mazes.len()],
        }
    }

    pub(crate) fn judge<'a>(&'a self, method: &'a Method, referee: &'a Referee) -> RunJudge<'a> {
        RunJudge {
            language: &self.program.language,
            dialogue: &method.dialogue,
            limits: self.executor.host.limits,
            referee,
        }
    }

    /// The attempt that a run comes to, with any sign that its failure is not the student's.
    pub(crate) fn attempt(
        &self,
        run: &Execution,
        method: &Method,
        style: &Style,
        referee: &Referee,
    ) -> Attempt {
        let mut judgement = self.judge(method, referee).judge(run, style);
        judgement.answer.notes.extend(method.notes.iter().cloned());
        let doubt = if judgement.verdict.is_of_an_answer() { None } else { self.doubt_about(run) };

        Attempt {
            time_us: run.time.as_micros() as u64,
            peak_memory: run.peak_memory,
            shared_jvm: run.is_shared,
            output: run.output.clone(),
            errors: run.errors.clone(),
            answer: run.answer.clone(),
            doubt: doubt.map(|doubt| Arc::new(doubt.into())),
            ..attempt::of_judgement(judgement, referee)
        }
    }

    /// What this machine lacks. Such a run is never cached, so that installing it takes effect.
    pub(crate) fn lack_shown_by(&self, run: &Execution) -> Option<Doubt> {
        self.program
            .language
            .doubt_in(&run.errors)
            .or_else(|| self.program.language.doubt_in(&run.output))
    }

    fn doubt_about(&self, run: &Execution) -> Option<Doubt> {
        const REFUSALS: [&str; 7] = [
            "Read-only file system",
            "Operation not permitted",
            "Permission denied",
            "AccessDeniedException",
            "EACCES",
            "EPERM",
            "operation not permitted",
        ];
        let is_refusal = |line: &&str| {
            self.executor.host.sandbox.is_confined()
                && REFUSALS.iter().any(|sign| line.contains(sign))
        };
        let remedy = "read what it does there; if that is harmless, run it by itself with \
                      --no-sandbox and set its grade";
        let refusal = run.errors.lines().chain(run.output.lines()).find(is_refusal);
        let refused = refusal
            .map(|line| Doubt::new("the confinement refused a call that it made", line, remedy));
        self.lack_shown_by(run).or(refused)
    }
}
