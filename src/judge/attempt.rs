//! Turns each kind of answer into the [`Attempt`] that is stored. None has its names yet.

use bytesize::ByteSize;

use crate::execute::excerpt;
use crate::intake::Failure;
use crate::intake::answers::AnswerFiles;
use crate::maze::draw::replay;
use crate::maze::{Claim, Judgement, Length, Maze, Referee, RuleOptions, Style, Verdict};
use crate::record::Attempt;

const LARGEST_ANSWER: u64 = 1 << 30;

pub(crate) fn of_judgement(judgement: Judgement, referee: &Referee) -> Attempt {
    let path = replay::trace(&judgement, referee);
    let Judgement { verdict, length, optimum, message, mut answer } = judgement;
    // A whole class's are in memory at once, and most of these lists hold one item.
    answer.clues.readings.shrink_to_fit();
    answer.clues.slots.shrink_to_fit();
    answer.clues.numbers.shrink_to_fit();
    Attempt {
        verdict,
        length,
        optimum,
        message,
        path,
        says_no_path: matches!(answer.claim, Claim::NoPath(_)),
        is_widened: answer.is_widened(),
        expanded: answer.expanded,
        stated_length: answer.stated,
        notes: answer.notes,
        clues: Box::new(answer.clues),
        ..Attempt::default()
    }
}

/// `optimum` is that of the maze, if it is known.
pub(crate) fn of_failure(failure: &Failure, optimum: Option<Length>) -> Attempt {
    let verdict = if matches!(failure, Failure::Theirs(_)) {
        Verdict::BuildFailed
    } else {
        Verdict::JudgeError
    };
    Attempt { verdict, optimum, message: failure.message().to_owned(), ..Attempt::default() }
}

/// An answer file is kept for the report only if it is not right.
pub(crate) fn of_files(files: &AnswerFiles, style: &Style, referee: &Referee) -> Attempt {
    let (judgement, bytes) = match files.read(LARGEST_ANSWER, |bytes| is_maze_copy(bytes, referee))
    {
        Err(error) => return of_failure(&error.into(), referee.proven.length()),
        Ok(None) => (
            referee.fail(Verdict::Missing, "there is no answer file for this maze, and no program"),
            Vec::new(),
        ),
        Ok(Some((_, Some(bytes)))) => (referee.judge_in_style(&bytes, style), bytes),
        Ok(Some((name, None))) => {
            let message =
                format!("{name} is larger than the limit of {}", ByteSize(LARGEST_ANSWER));
            (referee.fail(Verdict::OutputLimit, message), Vec::new())
        }
    };
    let answer =
        if judgement.verdict == Verdict::Optimal { String::new() } else { excerpt(&bytes) };
    let mut attempt = Attempt { answer, ..of_judgement(judgement, referee) };
    // The handouts ask a program for the length, and say nothing of a file.
    attempt.clues.lacks_length &= referee.maze().asked().require_length.is_some();
    attempt
}

/// Any maze file counts, since a student's copy may be an older one. Most answers are told from a
/// maze at a glance, because no maze has brackets. One in a legend of its own may be a drawn
/// answer.
fn is_maze_copy(bytes: &[u8], referee: &Referee) -> bool {
    let is_a_copy = |maze: Maze| {
        maze.layout().reading().is_none()
            || referee.maze().layout().reading().is_some()
                && !referee.judge(bytes).verdict.is_of_an_answer()
    };
    let options =
        RuleOptions { keys: referee.maze().options().keys.given(), ..RuleOptions::default() };
    !bytes.iter().take(4096).any(|byte| b"([".contains(byte))
        && Maze::of_bytes(bytes, &options).is_ok_and(is_a_copy)
}
