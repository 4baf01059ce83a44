//! Decides which grades wait for a person: those where the evidence says that the fault may be ours
//! or this machine's. A syntax error, a crash of the program's own or a wrong path holds nothing.

use std::sync::Arc;

use super::diagnosis::is_of_the_printing;
use crate::games::{Habit, Rules};
use crate::record::{Attempt, EntrantResults, Hold, MazeEntry};
use crate::referee::Verdict;
use crate::text::{listed, safe};

type Case<'a> = (&'a MazeEntry, &'a Attempt);

/// With `is_strict`, a habit that was refused is no reason to hold a grade.
pub(super) fn hold(results: &EntrantResults<'_>, is_strict: bool) -> Option<Hold> {
    let mut failed: Vec<Case<'_>> = results
        .attempts
        .iter()
        .copied()
        .filter(|(maze, attempt)| {
            maze.counts(results.setup.count_unsolvable) && !attempt.verdict.is_solved()
        })
        .collect();
    failed.sort_by_key(|(maze, _)| {
        (maze.marking.hidden, maze.rules == Some(Rules::FourWay), maze.places())
    });
    let evidence = Evidence { results, failed };
    evidence
        .doubt()
        .or_else(|| evidence.text_in_the_file())
        .or_else(|| evidence.lone_habit().filter(|_| !is_strict))
        .or_else(|| evidence.length_without_a_path())
        .or_else(|| evidence.unreadable())
        .or_else(|| evidence.misread().filter(|_| !is_strict))
}

struct Evidence<'a> {
    results: &'a EntrantResults<'a>,
    /// The mazes that count and were not solved, the visible and plain ones first.
    failed: Vec<Case<'a>>,
}

fn has_a_path(attempt: &Attempt) -> bool {
    attempt.path.is_some() && !attempt.says_no_path
}

/// Whether its path is read well enough to be one, and is not some stray numbers.
fn is_surely_a_path(attempt: &Attempt) -> bool {
    let goes_some_way = has_a_path(attempt)
        && !attempt.clues.has_text
        && attempt.path.as_ref().is_some_and(|path| path.focus >= 1);
    goes_some_way || attempt.clues.joins_the_ends || !attempt.clues.readings.is_empty()
}

fn states_the_optimum(attempt: &Attempt) -> bool {
    attempt
        .stated_length
        .zip(attempt.optimum)
        .is_some_and(|(stated, optimum)| optimum.is_about(stated))
}

impl Evidence<'_> {
    fn all(&self) -> impl Iterator<Item = &Attempt> {
        self.results.attempts.iter().map(|(_, attempt)| *attempt)
    }

    /// A hold for the first failed maze that shows the sign, with what the entrant wrote there.
    fn hold_if(
        &self,
        shows: impl Fn(&MazeEntry, &Attempt) -> bool,
        cause: &str,
        advice: &str,
    ) -> Option<Hold> {
        let (maze, attempt) = self.failed.iter().find(|(maze, attempt)| shows(maze, attempt))?;
        let written = [&attempt.answer, &attempt.output, &attempt.errors]
            .into_iter()
            .find(|text| !text.trim().is_empty());
        let evidence = last_lines(written.unwrap_or(&attempt.message));
        Some(Hold {
            cause: cause.to_owned(),
            maze: Arc::clone(&maze.name),
            evidence,
            advice: advice.to_owned(),
            config: String::new(),
        })
    }

    /// What the build or a run showed about this machine, or about the way in which it was run.
    fn doubt(&self) -> Option<Hold> {
        let doubt = self.failed.iter().find_map(|(_, attempt)| attempt.doubt.as_ref())?;
        let hold =
            self.hold_if(|_, attempt| attempt.doubt.is_some(), &doubt.cause, &doubt.remedy)?;
        Some(if doubt.evidence.is_empty() {
            hold
        } else {
            Hold { evidence: last_lines(&doubt.evidence), ..hold }
        })
    }

    fn text_in_the_file(&self) -> Option<Hold> {
        let cause =
            "its output file holds text, and the handout asks for numbers only (numbers_only)";
        let advice = "accept text from everybody by these lines, with a deduction if you like, and run again";
        let is_refused = |_: &MazeEntry, attempt: &Attempt| {
            attempt.clues.has_text && attempt.path.is_none() && !attempt.says_no_path
        };
        let hold = self
            .hold_if(is_refused, cause, advice)
            .filter(|_| !self.results.entrant.details.habits.contains(&Habit::TextInOutput))?;
        let game = self.results.entrant.game;
        Some(Hold {
            config: format!(
                "[{game}]\nnumbers_only = false\n\n[points.habits]\n{} = 0\n",
                Habit::TextInOutput
            ),
            ..hold
        })
    }

    /// A habit would explain its only path, and one answer is too little to tell a habit from a slip.
    fn lone_habit(&self) -> Option<Hold> {
        let [only] = self.all().filter(|attempt| has_a_path(attempt)).collect::<Vec<_>>()[..]
        else {
            return None;
        };
        let habits = listed(only.clues.explaining_habits()?.iter().map(Habit::to_string), 9);
        let cause =
            format!("the habit {habits} would explain its answer, but it shows on only one maze");
        self.hold_if(
            |_, attempt| has_a_path(attempt),
            &cause,
            "add a second maze and run again, so that the habit can show twice",
        )
    }

    fn length_without_a_path(&self) -> Option<Hold> {
        let cause = "it states the right length, but no path can be read";
        let advice = "read its output; if the path is there in a form of its own, or the length is enough for you, set its grade";
        // One right length proves little if its other mazes have paths, so it must be unreadable there and not just cut short.
        let has_paths = self.all().any(is_surely_a_path);
        let shows = |_: &MazeEntry, attempt: &Attempt| {
            states_the_optimum(attempt)
                && !has_a_path(attempt)
                && (!has_paths || attempt.verdict == Verdict::Unreadable)
        };
        self.hold_if(shows, cause, advice)
    }

    /// It wrote something, and we could read a path in none of it. Or it has its own words for "no path".
    fn unreadable(&self) -> Option<Hold> {
        let is_ever_read = self.all().any(is_surely_a_path);
        let has_written = |attempt: &Attempt| match attempt.verdict {
            Verdict::Unreadable => {
                !attempt.answer.trim().is_empty() || !attempt.output.trim().is_empty()
            }
            // Its answer may be on the screen, or in a file of its own naming.
            Verdict::Missing => {
                attempt.output.contains(|c: char| c.is_ascii_digit()) || !attempt.notes.is_empty()
            }
            // Stray numbers that were taken for a path are no evidence against it, unless that was its only maze.
            Verdict::Illegal => attempt.clues.has_text || self.failed.len() > 1,
            _ => false,
        };
        let shows = |maze: &MazeEntry, attempt: &Attempt| {
            has_written(attempt)
                && (!is_ever_read
                    || maze.optimum.is_none() && attempt.verdict == Verdict::Unreadable)
        };
        let advice = "read its output, and set its grade; or if it answers in a file, set `answer` and `output_name` for it and run again";
        self.hold_if(shows, "no answer can be read in what it wrote", advice)
    }

    /// It knows the shortest lengths and we find hardly a path of it legal, so we may be reading it wrongly.
    fn misread(&self) -> Option<Hold> {
        let basic: Vec<&Case<'_>> = self
            .failed
            .iter()
            .filter(|(maze, attempt)| has_a_path(attempt) && maze.rules != Some(Rules::FourWay))
            .collect();
        let is_always_right = basic.len() >= 2
            && basic
                .iter()
                .all(|(_, attempt)| states_the_optimum(attempt) || attempt.stated_length.is_none());
        let is_seldom_legal =
            self.all().filter(|attempt| attempt.length.is_some()).count() * 2 < basic.len();
        let cause = "it states the right lengths, but its paths are illegal as they are read";
        let advice = "read its output; if the path is right in a form of its own, set its grade";
        let is_unexplained =
            self.results.entrant.details.mistakes.iter().all(|name| is_of_the_printing(name))
                && basic.iter().any(|(_, attempt)| states_the_optimum(attempt));
        self.hold_if(|_, attempt| has_a_path(attempt), cause, advice)
            .filter(|_| is_always_right && is_seldom_legal && is_unexplained)
    }
}

/// The end of an output, where the answer or the error stands.
fn last_lines(text: &str) -> String {
    let lines: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    lines[lines.len().saturating_sub(6)..]
        .iter()
        .map(|line| safe::shortened(line, 160))
        .collect::<Vec<_>>()
        .join("\n")
}
