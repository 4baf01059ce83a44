//! Runs a built program on one maze, as its handout says, and has the referee judge it.

use std::time::Duration;

use bytesize::ByteSize;

use super::launch::Launch;
use super::placement::Placement;
use crate::build::Build;
use crate::execute::{AnswerFrom, Protocol, Workshop};
use crate::intake::Failure;
use crate::referee::{Judgement, Referee, Verdict};
use crate::sandbox::{self, Afterwards, Ending, Limit, Limits, Outcome};
use crate::text::safe;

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

/// One program on one maze.
struct Round<'a> {
    workshop: &'a Workshop<'a>,
    build: &'a Build,
    protocol: &'a Protocol,
    maze: &'a [u8],
    referee: &'a Referee,
    placement: Placement,
}

impl Played {
    /// And another way of running it might get one.
    fn has_no_answer(&self) -> bool {
        !self.judgement.verdict.is_of_an_answer() && self.judgement.verdict != Verdict::OutOfMemory
    }

    /// Where it seems to have looked for the maze in vain.
    fn sought(&self, name: &str, build: &Build) -> Option<Placement> {
        let was_only_slow = self.judgement.verdict == Verdict::Timeout && !self.asked_for_more;
        if !self.has_no_answer() || was_only_slow {
            return None;
        }
        let sought_in = |complaint: &str| Placement::sought_in(complaint, name);
        sought_in(&self.errors).or_else(|| sought_in(&self.output)).or_else(|| build.named_folder.clone())
    }
}

impl Workshop<'_> {
    pub(crate) fn play(
        &self,
        build: &Build,
        protocol: &Protocol,
        maze: &[u8],
        referee: &Referee,
    ) -> Result<Played, Failure> {
        let placement =
            if build.runs_from_a_copy { Placement::beside(&build.report.entry) } else { Placement::default() };
        let played = Round { workshop: self, build, protocol, maze, referee, placement }.play()?;
        if !played.judgement.verdict.is_of_an_answer() {
            self.check_disk(&played.errors)?;
            self.check_health(&build.bench)?;
        }
        Ok(played)
    }
}

impl Round<'_> {
    /// If the program looks for the maze in another place, a person would put it there and start again.
    fn play(mut self) -> Result<Played, Failure> {
        let (first, name) = (self.start(Afterwards::PressEnter)?, &self.protocol.maze_name);
        let Some(placement) = first.sought(name, self.build).filter(|placement| *placement != self.placement) else {
            return self.persist(first);
        };
        self.placement = placement;
        let mut played = self.persist(self.start(Afterwards::PressEnter)?)?;
        let path = safe::shortened(&self.placement.of(name), 80);
        let note = format!("the program seems to look for {name} at {path}, so the maze was put there too");
        played.judgement.notes.extend((played.judgement.message != first.judgement.message).then_some(note));
        Ok(played)
    }

    /// A program that reads on after its last line is first given Enter, as at a closing prompt.
    /// If that leaves it without an answer it gets what a person would try next: the end of the
    /// input, and then Ctrl-C at its next prompt.
    fn persist(&self, first: Played) -> Result<Played, Failure> {
        let other_ways = match first.judgement.verdict {
            _ if !first.asked_for_more || !first.has_no_answer() => &[][..],
            Verdict::Timeout | Verdict::OutputLimit => &[Afterwards::Dismiss],
            _ => &[Afterwards::EndInput, Afterwards::Dismiss],
        };
        for afterwards in other_ways {
            let again = self.start(*afterwards)?;
            if !again.has_no_answer() {
                return Ok(again);
            }
        }
        Ok(first)
    }

    fn start(&self, afterwards: Afterwards) -> Result<Played, Failure> {
        let mut launch = Launch::new(self.workshop, self.build, self.protocol, &self.placement)?;
        launch.provide(self.maze)?;
        let outcome = launch.start(afterwards)?;
        let (file, note) = if self.protocol.answer == AnswerFrom::File { launch.output_file() } else { (None, None) };
        let errors = launch.shown(&outcome.stderr);
        let mut judgement = self.judge(&outcome, &errors, file.as_deref());
        judgement.notes.extend(note);
        Ok(Played {
            judgement,
            time: outcome.time,
            peak_memory: outcome.peak_memory,
            output: launch.shown(&outcome.stdout),
            answer: file.map(|file| launch.shown(&file)).unwrap_or_default(),
            is_near_miss: outcome.is_near_miss,
            asked_for_more: outcome.asked_for_more,
            errors,
        })
    }

    /// The precedence of verdicts: a limit that was hit, then the answer. A program that fails by
    /// itself keeps a solved answer, and has `crashed` with anything less.
    fn judge(&self, outcome: &Outcome, errors: &str, file: Option<&[u8]>) -> Judgement {
        let (referee, limits) = (self.referee, self.workshop.limits);
        let (told, answer) = (tell(outcome.ending, limits), || judge_answer(self.protocol, outcome, file, referee));
        let mut judgement = match outcome.ending {
            Ending::Exceeded(limit) => return referee.fail(verdict_of(limit), told),
            Ending::Exited(0) => return answer(),
            Ending::Exited(_) | Ending::Signalled(_) | Ending::Dismissed => answer(),
        };
        let is_out_of_memory = self.build.bench.language.out_of_memory.iter().any(|sign| errors.contains(sign));
        if is_out_of_memory && !judgement.verdict.is_solved() {
            return referee.fail(Verdict::OutOfMemory, tell(Ending::Exceeded(Limit::Memory), limits));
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
pub(crate) fn tell(ending: Ending, limits: Limits) -> String {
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

/// A failing end with less than a solved answer. What the answer would have got becomes a note.
fn crashed(answer: Judgement, told: String, errors: &str) -> Judgement {
    let message =
        telling_line(errors).map_or(told.clone(), |line| format!("{told}: {}", safe::shortened(line.trim(), 200)));
    let note =
        answer.verdict.is_of_an_answer().then(|| format!("its answer was {}: {}", answer.verdict, answer.message));
    Judgement { verdict: Verdict::Crashed, length: None, message, notes: note.into_iter().collect(), ..answer }
}
