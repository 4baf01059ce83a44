//! When a program is started again on the same maze. All such rules are here.
//!
//! 1. If it has no answer and seems to look for the maze in another place, the maze is put there.
//! 2. If it reads on after its last line, it is first given Enter, as at a closing prompt. If that
//!    leaves it without an answer it gets the end of the input, and then is stopped at its prompt.

use super::run::{judge_answer, judge_run};
use crate::build::{Build, Placement};
use crate::execute::{Dialogue, Execution, Executor, launch};
use crate::intake::Failure;
use crate::referee::{Judgement, Referee, Verdict};
use crate::sandbox::Afterwards;
use crate::text::safe;

/// A built program, and how it is told its maze.
pub(crate) struct Runner<'a> {
    pub(crate) executor: &'a Executor<'a>,
    pub(crate) build: &'a Build,
    pub(crate) dialogue: &'a Dialogue,
}

pub(crate) struct JudgedRun {
    pub(crate) execution: Execution,
    pub(crate) judgement: Judgement,
}

impl JudgedRun {
    /// Whether it has no answer, and another way of running it might get one.
    fn has_no_answer(&self) -> bool {
        !self.judgement.verdict.is_of_an_answer() && self.judgement.verdict != Verdict::OutOfMemory
    }
}

impl Runner<'_> {
    pub(crate) fn run(&self, maze: &[u8], referee: &Referee) -> Result<JudgedRun, Failure> {
        let (build, name) = (self.build, &self.dialogue.maze_name);
        let usual = if build.runs_from_a_copy { Placement::beside(&build.report.entry) } else { Placement::default() };
        let mut run = self.start(&usual, Afterwards::PressEnter, maze, referee)?;
        let (sought, first_message) =
            (self.sought(&run).filter(|sought| *sought != usual), run.judgement.message.clone());
        if let Some(placement) = &sought {
            run = self.start(placement, Afterwards::PressEnter, maze, referee)?;
        }
        run =
            self.end_input(run, |afterwards| self.start(sought.as_ref().unwrap_or(&usual), afterwards, maze, referee))?;
        if let Some(placement) = sought.filter(|_| run.judgement.message != first_message) {
            let path = safe::shortened(&placement.of(name), 80);
            run.judgement
                .notes
                .push(format!("the program seems to look for {name} at {path}, so the maze was put there too"));
        }
        if !run.judgement.verdict.is_of_an_answer() {
            self.executor.check_machine(&build.runtime, &run.execution.errors)?;
        }
        Ok(run)
    }

    /// Where the program seems to have looked for the maze in vain.
    fn sought(&self, run: &JudgedRun) -> Option<Placement> {
        let Execution { outcome, errors, output, .. } = &run.execution;
        if !run.has_no_answer() || run.judgement.verdict == Verdict::Timeout && !outcome.asked_for_more {
            return None;
        }
        let sought_in = |complaint: &str| Placement::sought_in(complaint, &self.dialogue.maze_name);
        sought_in(errors).or_else(|| sought_in(output)).or_else(|| self.build.named_folder.clone())
    }

    fn end_input(
        &self,
        first: JudgedRun,
        start: impl Fn(Afterwards) -> Result<JudgedRun, Failure>,
    ) -> Result<JudgedRun, Failure> {
        let other_ways = match first.judgement.verdict {
            _ if !first.execution.outcome.asked_for_more || !first.has_no_answer() => &[][..],
            Verdict::Timeout | Verdict::OutputLimit => &[Afterwards::Dismiss],
            _ => &[Afterwards::EndInput, Afterwards::Dismiss],
        };
        for afterwards in other_ways {
            let again = start(*afterwards)?;
            if !again.has_no_answer() {
                return Ok(again);
            }
        }
        Ok(first)
    }

    fn start(
        &self,
        placement: &Placement,
        afterwards: Afterwards,
        maze: &[u8],
        referee: &Referee,
    ) -> Result<JudgedRun, Failure> {
        let host = &self.executor.host;
        let execution = launch(host, self.build, self.dialogue, placement, afterwards, maze)?;
        let answer = || judge_answer(self.dialogue, &execution, referee);
        let mut judgement = judge_run(&execution, answer, &self.build.runtime.language, host.limits, referee);
        judgement.notes.extend(execution.note.clone());
        Ok(JudgedRun { execution, judgement })
    }
}
