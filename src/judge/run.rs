//! The verdict on one run of a program, from how it ended and what it wrote.

use crate::build::describe_ending;
use crate::execute::{Dialogue, Execution};
use crate::language::Language;
use crate::maze::{AnswerFrom, Clues, Judgement, Referee, Style, Verdict};
use crate::sandbox::{Ending, Limit, Limits};
use crate::text::safe;

/// The verdict on a run that has been made, whether just now or by an earlier tournament.
pub(crate) struct RunJudge<'a> {
    pub(crate) language: &'a Language,
    pub(crate) dialogue: &'a Dialogue,
    pub(crate) limits: Limits,
    pub(crate) referee: &'a Referee,
}

impl RunJudge<'_> {
    /// A solved answer counts however the program ends after it, if it was written within the
    /// limits.
    /// With anything less, a limit or a crash is the verdict.
    pub(crate) fn judge(&self, run: &Execution, style: &Style) -> Judgement {
        let told = describe_ending(run.ending, self.limits);
        let is_too_late = matches!(run.ending, Ending::Exceeded(_)) && !run.was_stopped;
        let mut judged = if is_too_late { Judgement::default() } else { self.answer(run, style) };
        // A program that is stopped while it lists paths has not yet given its answer.
        let is_unfinished =
            run.was_stopped && judged.answer.clues.is_one_of_several && !run.asked_for_more;
        let is_out_of_memory =
            self.language.out_of_memory.iter().any(|sign| run.errors.contains(sign));
        let mut judgement = match run.ending {
            Ending::Exited(0) => judged,
            _ if judged.verdict.is_solved() && !is_unfinished
                || run.ending == Ending::Dismissed =>
            {
                judged.answer.notes.push(format!("after its answer the program {told}"));
                judged
            }
            Ending::Exceeded(limit) => {
                let mut failed = self.referee.fail(verdict_of(limit), told);
                failed.answer.clues =
                    Clues { ambiguity: None, is_cut: false, ..judged.answer.clues };
                failed
            }
            _ if judged.verdict == Verdict::JudgeError => judged,
            _ if is_out_of_memory => self.referee.fail(
                Verdict::OutOfMemory,
                describe_ending(Ending::Exceeded(Limit::Memory), self.limits),
            ),
            _ => crashed(judged, told, &run.errors),
        };
        if let Some(disturbance) = run.disturbance
            && !judgement.verdict.is_solved()
        {
            return self.referee.fail(Verdict::JudgeError, disturbance.message());
        }
        judgement.answer.notes.extend(run.note.clone());
        judgement
    }

    fn answer(&self, run: &Execution, style: &Style) -> Judgement {
        match (&run.text, self.dialogue.answer) {
            (Some(text), from) if from == AnswerFrom::File || !text.trim_ascii().is_empty() => {
                self.referee.judge_in_style(text, style)
            }
            (_, AnswerFrom::Stdout) => {
                self.referee.fail(Verdict::Missing, "the program printed nothing")
            }
            (_, AnswerFrom::File) => {
                let message = format!(
                    "the program did not write the output file that it was given, {}",
                    self.dialogue.output_name
                );
                self.referee.fail(Verdict::Missing, message)
            }
        }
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

/// The line of an error report that names the fault: Java's first, Python's last.
fn telling_line(errors: &str) -> Option<&str> {
    let mut lines = errors.lines().filter(|line| line.starts_with(|c: char| !c.is_whitespace()));
    let first =
        lines.clone().find(|line| line.starts_with("Exception in") || line.contains("panicked at"));
    first.or_else(|| lines.next_back())
}

/// A failing end with less than a solved answer. What the answer would have got becomes a note.
fn crashed(mut judged: Judgement, told: String, errors: &str) -> Judgement {
    let message = telling_line(errors)
        .map_or(told.clone(), |line| format!("{told}: {}", safe::shortened(line.trim(), 200)));
    let note = judged
        .verdict
        .is_of_an_answer()
        .then(|| format!("its answer was {}: {}", judged.verdict, judged.message));
    judged.answer.notes = Vec::from_iter(note);
    Judgement { verdict: Verdict::Crashed, length: None, message, ..judged }
}
