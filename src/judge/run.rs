//! The verdict on one run of a program, from how it ended and what it wrote.

use crate::build::describe_ending;
use crate::execute::{Dialogue, Execution};
use crate::games::AnswerFrom;
use crate::language::Language;
use crate::referee::{Judgement, Referee, Verdict};
use crate::sandbox::{Ending, Limit, Limits};
use crate::text::safe;

/// A limit that was hit goes before the answer. A program that fails by itself keeps a solved
/// answer, and has `crashed` with anything less.
pub(super) fn judge_run(
    run: &Execution,
    answer: impl Fn() -> Judgement,
    language: &Language,
    limits: Limits,
    referee: &Referee,
) -> Judgement {
    let (ending, told) = (run.outcome.ending, describe_ending(run.outcome.ending, limits));
    let mut judgement = match ending {
        Ending::Exceeded(limit) => return referee.fail(verdict_of(limit), told),
        Ending::Exited(0) => return answer(),
        Ending::Exited(_) | Ending::Signalled(_) | Ending::Dismissed => answer(),
    };
    if !judgement.verdict.is_solved() && language.out_of_memory.iter().any(|sign| run.errors.contains(sign)) {
        return referee.fail(Verdict::OutOfMemory, describe_ending(Ending::Exceeded(Limit::Memory), limits));
    } else if judgement.verdict.is_solved() || judgement.verdict == Verdict::JudgeError || ending == Ending::Dismissed {
        judgement.notes.push(format!("after its answer the program {told}"));
        return judgement;
    }
    crashed(judgement, told, &run.errors)
}

pub(super) fn judge_answer(dialogue: &Dialogue, run: &Execution, referee: &Referee) -> Judgement {
    match (dialogue.answer, &run.file) {
        (AnswerFrom::Stdout, _) if run.outcome.stdout.trim_ascii().is_empty() => {
            referee.fail(Verdict::Missing, "the program printed nothing")
        }
        (AnswerFrom::Stdout, _) => referee.judge(&run.outcome.stdout),
        (AnswerFrom::File, Some(answer)) => referee.judge(answer),
        (AnswerFrom::File, None) => {
            let name = &dialogue.output_name;
            referee
                .fail(Verdict::Missing, format!("the program did not write the output file that it was given, {name}"))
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
    let first = lines.clone().find(|line| line.starts_with("Exception in") || line.contains("panicked at"));
    first.or_else(|| lines.next_back())
}

/// A failing end with less than a solved answer. What the answer would have got becomes a note.
fn crashed(answer: Judgement, told: String, errors: &str) -> Judgement {
    let message =
        telling_line(errors).map_or(told.clone(), |line| format!("{told}: {}", safe::shortened(line.trim(), 200)));
    let note =
        answer.verdict.is_of_an_answer().then(|| format!("its answer was {}: {}", answer.verdict, answer.message));
    Judgement { verdict: Verdict::Crashed, length: None, message, notes: note.into_iter().collect(), ..answer }
}
