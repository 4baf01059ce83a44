//! Runs a built program on one maze, as its handout says, and has the referee judge it.

use std::time::Duration;

use bytesize::ByteSize;
use serde::Deserialize;

use super::language::expand;
use super::launch::Launch;
use super::{Build, Failure, Workshop};
use crate::maze::Game;
use crate::referee::{Judgement, PrisonAnswers, Referee, Verdict};
use crate::sandbox::{self, Afterwards, Ending, Limit, Limits, Outcome};
use crate::text::safe;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AnswerFrom {
    Stdout,
    File,
}

/// How a program is told its maze, and where it answers. `{maze}` and `{output}` stand for the names.
#[derive(Clone, Debug)]
pub(crate) struct Protocol {
    pub(crate) input: Vec<String>,
    pub(crate) args: Vec<String>,
    pub(crate) answer: AnswerFrom,
    pub(crate) maze_name: String,
    pub(crate) output_name: String,
    pub(crate) forms: PrisonAnswers,
}

impl Protocol {
    pub(crate) fn of_handout(game: Game) -> Self {
        let (input, answer) = match game {
            Game::Hare => (vec!["{maze}".to_owned()], AnswerFrom::Stdout),
            Game::Prison => (vec!["{maze}".to_owned(), "{output}".to_owned()], AnswerFrom::File),
        };
        Self {
            input,
            args: Vec::new(),
            answer,
            maze_name: "maze.txt".to_owned(),
            output_name: "answer.txt".to_owned(),
            forms: PrisonAnswers::default(),
        }
    }

    fn fill(&self, template: &[String]) -> Vec<String> {
        expand(template, &[("maze", vec![self.maze_name.clone()]), ("output", vec![self.output_name.clone()])])
    }
}

pub(crate) struct Played {
    pub(crate) judgement: Judgement,
    pub(crate) time: Duration,
    pub(crate) peak_memory: Option<u64>,
    pub(crate) output: String,
    pub(crate) errors: String,
    /// The output file, where the answer is one.
    pub(crate) answer: String,
    /// It ran out of time in a way that a busy machine could explain.
    pub(crate) is_near_miss: bool,
    asked_for_more: bool,
}

impl Workshop<'_> {
    /// A program that reads on after its last line is first given Enter, as at a closing prompt.
    /// If that leaves it without an answer it gets what a person would try next: the end of the
    /// input, and then Ctrl-C at its next prompt.
    pub(crate) fn play(
        &self,
        build: &Build,
        protocol: &Protocol,
        maze: &[u8],
        referee: &Referee,
    ) -> Result<Played, Failure> {
        let first = self.play_once(build, protocol, maze, referee, Afterwards::PressEnter)?;
        let has_no_answer = |played: &Played| {
            !played.judgement.verdict.is_of_an_answer() && played.judgement.verdict != Verdict::OutOfMemory
        };
        if first.asked_for_more && has_no_answer(&first) {
            let was_stopped = matches!(first.judgement.verdict, Verdict::Timeout | Verdict::OutputLimit);
            let other_ways =
                if was_stopped { &[Afterwards::Dismiss][..] } else { &[Afterwards::EndInput, Afterwards::Dismiss] };
            for afterwards in other_ways {
                let again = self.play_once(build, protocol, maze, referee, *afterwards)?;
                if !has_no_answer(&again) {
                    return Ok(again);
                }
            }
        }
        if !first.judgement.verdict.is_of_an_answer() {
            self.check_disk(&first.errors)?;
            self.check_health(&build.bench)?;
        }
        Ok(first)
    }

    fn play_once(
        &self,
        build: &Build,
        protocol: &Protocol,
        maze: &[u8],
        referee: &Referee,
        afterwards: Afterwards,
    ) -> Result<Played, Failure> {
        let (args, input) = (protocol.fill(&protocol.args), protocol.fill(&protocol.input));
        let mut launch = Launch::new(self, build)?;
        launch.provide(&protocol.maze_name, maze, &protocol.output_name)?;
        let outcome = launch.start(&args, &input, afterwards)?;
        let file = (protocol.answer == AnswerFrom::File).then(|| launch.left_file(&protocol.output_name)).flatten();
        let show = |bytes: &[u8]| shown(bytes, build);
        let errors = show(&outcome.stderr);
        Ok(Played {
            judgement: self.judge(build, &outcome, &errors, referee, || {
                judge_answer(protocol, &outcome, file.as_deref(), referee)
            }),
            time: outcome.time,
            peak_memory: outcome.peak_memory,
            output: show(&outcome.stdout),
            answer: file.as_deref().map(show).unwrap_or_default(),
            is_near_miss: outcome.is_near_miss,
            asked_for_more: outcome.asked_for_more,
            errors,
        })
    }

    /// The precedence of verdicts: a limit that was hit, then the answer. A program that fails by
    /// itself keeps a solved answer, and has `crashed` with anything less.
    fn judge(
        &self,
        build: &Build,
        outcome: &Outcome,
        errors: &str,
        referee: &Referee,
        answer: impl FnOnce() -> Judgement,
    ) -> Judgement {
        let told = tell(outcome.ending, self.limits);
        let mut judgement = match outcome.ending {
            Ending::Exceeded(limit) => return referee.fail(verdict_of(limit), told),
            Ending::Exited(0) => return answer(),
            Ending::Exited(_) | Ending::Signalled(_) | Ending::Dismissed => answer(),
        };
        let is_out_of_memory = build.bench.language.out_of_memory.iter().any(|sign| errors.contains(sign));
        if is_out_of_memory && !judgement.verdict.is_solved() {
            return referee.fail(Verdict::OutOfMemory, tell(Ending::Exceeded(Limit::Memory), self.limits));
        } else if judgement.verdict.is_solved()
            || judgement.verdict == Verdict::JudgeError
            || outcome.ending == Ending::Dismissed
        {
            judgement.notes.push(format!("after its answer the program {told}"));
            return judgement;
        }
        crashed(judgement, told, errors)
    }
}

fn judge_answer(protocol: &Protocol, outcome: &Outcome, file: Option<&[u8]>, referee: &Referee) -> Judgement {
    match (protocol.answer, file) {
        (AnswerFrom::Stdout, _) if outcome.stdout.trim_ascii().is_empty() => {
            referee.fail(Verdict::Missing, "the program printed nothing")
        }
        (AnswerFrom::Stdout, _) => referee.judge(&outcome.stdout, protocol.forms),
        (AnswerFrom::File, Some(answer)) => referee.judge(answer, protocol.forms),
        (AnswerFrom::File, None) => referee.fail(
            Verdict::Missing,
            format!("the program did not write the output file that it was given, {}", protocol.output_name),
        ),
    }
}

fn verdict_of(limit: Limit) -> Verdict {
    match limit {
        Limit::Time | Limit::WallClock => Verdict::Timeout,
        Limit::Memory => Verdict::OutOfMemory,
        Limit::Streams | Limit::Files => Verdict::OutputLimit,
        Limit::Processes => Verdict::Crashed,
    }
}

/// How a program ended. It completes "the program ...".
pub(super) fn tell(ending: Ending, limits: Limits) -> String {
    match ending {
        Ending::Exited(status) => format!("ended with status {status}"),
        Ending::Signalled(signal) => format!("was ended by {}", sandbox::signal_name(signal)),
        Ending::Dismissed => "kept asking for input, and was stopped".to_owned(),
        Ending::Exceeded(Limit::Time) => format!("used more than the limit of {:?} of CPU time", limits.time),
        Ending::Exceeded(Limit::WallClock) => {
            format!("had not ended after {:?} on the clock; it may be asleep or waiting", limits.wall())
        }
        Ending::Exceeded(Limit::Memory) => {
            format!("needed more than the limit of {} of memory", ByteSize(limits.memory))
        }
        Ending::Exceeded(Limit::Streams) => format!("printed more than the limit of {}", ByteSize(limits.output)),
        Ending::Exceeded(Limit::Files) => {
            format!("wrote more than the limit of {} in files, or too many files", ByteSize(limits.output))
        }
        Ending::Exceeded(Limit::Processes) => {
            format!("started more than the limit of {} processes and threads", limits.processes)
        }
    }
}

/// The line of an error report that names the fault: Java's first, Python's last.
fn telling_line(errors: &str) -> Option<&str> {
    let mut lines = errors.lines().filter(|line| line.starts_with(|c: char| !c.is_whitespace()));
    lines
        .clone()
        .find(|line| line.starts_with("Exception in") || line.contains("panicked at"))
        .or_else(|| lines.next_back())
}

/// Without the name of our temporary folder.
fn shown(bytes: &[u8], build: &Build) -> String {
    super::shown(bytes).replace(&format!("{}/", build.folder.path().display()), "")
}

/// A failing end with less than a solved answer. What the answer would have got becomes a note.
fn crashed(answer: Judgement, told: String, errors: &str) -> Judgement {
    let message =
        telling_line(errors).map_or(told.clone(), |line| format!("{told}: {}", safe::shortened(line.trim(), 200)));
    let note =
        answer.verdict.is_of_an_answer().then(|| format!("its answer was {}: {}", answer.verdict, answer.message));
    Judgement { verdict: Verdict::Crashed, length: None, message, notes: note.into_iter().collect(), ..answer }
}
