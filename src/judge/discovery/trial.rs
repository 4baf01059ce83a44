//! One try of a method on a sample maze.

use crate::error::Error;
use crate::execute::{Execution, Method, launch};
use crate::intake::Failure;
use crate::judge::Runner;
use crate::maze::{Referee, Sample, Style};
use crate::sandbox::{Ending, Limit};

/// How far a program got. Of two trials the greater is the better, field by field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Progress {
    /// Its path is legal, in whatever style it is written.
    pub(super) is_solved: bool,
    /// It opened the maze and gave an answer, right or wrong.
    pub(super) has_answered: bool,
    pub(super) has_opened: bool,
    /// It gave an answer, whether or not it opened the maze.
    pub(super) has_spoken: bool,

    /// After its answer it ended without an error, or was stopped at a prompt.
    pub(super) has_ended_well: bool,
}

#[derive(Clone)]
pub(super) struct Trial {
    pub(super) method: Method,
    pub(super) run: Execution,
    pub(super) progress: Progress,
}

impl Trial {
    /// A program that polls its input is not seen to ask, but only to wait.
    pub(super) fn is_asking(&self) -> bool {
        self.run.asked_for_more || self.run.ending == Ending::Exceeded(Limit::WallClock)
    }
}

/// Tries methods on one sample, up to a bound.
pub(super) struct Trials<'a> {
    pub(super) runner: &'a Runner<'a>,
    maze: &'a str,
    referee: Referee,
    starts_left: usize,
    /// The tries so far. A walk through a menu repeats its first steps.
    tried: Vec<Trial>,
    /// No trial was a near miss or showed a lack of this machine, so what was found may be cached.
    pub(super) is_sound: bool,
    /// A trial that failed for a reason of ours. The way that it tried may be the right one.
    pub(super) trouble: Option<Failure>,
}

impl<'a> Trials<'a> {
    const MOST_STARTS: usize = 24;

    pub(super) fn new(runner: &'a Runner<'a>, sample: &'a Sample) -> Result<Self, Failure> {
        let referee = sample.maze().map_err(Error).and_then(Referee::new);
        let referee = referee.map_err(|error| Failure::Ours(error.to_string()))?;
        Ok(Self {
            runner,
            maze: &sample.text,
            referee,
            starts_left: Self::MOST_STARTS,
            tried: Vec::new(),
            is_sound: true,
            trouble: None,
        })
    }

    pub(super) fn start(&mut self, method: Method) -> Result<Trial, Failure> {
        let build = (self.runner.builds)(method.main.as_deref())?;
        let run = launch(&self.runner.executor.host, &build, &method, self.maze.as_bytes(), true)?;
        let judge = self.runner.judge(&method, &self.referee);
        let judged = judge.judge(&run.as_if_it_ended_well(), &Style::default());
        let has_answer = judged.verdict.is_of_an_answer() || judged.answer.stated.is_some();
        let has_opened = run.read_the_maze.unwrap_or(has_answer);
        let progress = Progress {
            is_solved: has_opened && !judged.answer.clues.readings.is_empty(),
            has_answered: has_opened && has_answer,
            has_opened,
            has_spoken: has_answer,
            has_ended_well: has_answer
                && matches!(run.ending, Ending::Exited(0) | Ending::Dismissed),
        };
        if let Some(disturbance) = run.disturbance
            && !progress.is_solved
        {
            return Err(Failure::Ours(disturbance.message()));
        }
        self.is_sound &= self.runner.lack_shown_by(&run).is_none() && !run.is_near_miss;
        Ok(Trial { method, run, progress })
    }

    /// A guess that does not build has simply failed.
    pub(super) fn guess(&mut self, method: Method) -> Option<Trial> {
        if let Some(known) = self.tried.iter().find(|trial| trial.method == method) {
            return Some(known.clone());
        }
        self.starts_left = self.starts_left.checked_sub(1)?;
        match self.start(method) {
            Ok(trial) => self.tried.push(trial),
            Err(Failure::Theirs(_)) => return None,
            Err(ours) => {
                self.trouble = Some(ours);
                self.starts_left = 0;
                return None;
            }
        }
        self.tried.last().cloned()
    }

    /// Allows as many starts as at first, for another choice.
    pub(super) fn renew(&mut self) {
        if self.trouble.is_none() {
            self.starts_left = Self::MOST_STARTS;
        }
    }
}
