//! Decides which grades wait for a person. A lost mark needs proof.
//!
//! An entrant with a legal path on some maze has shown that we run it and read it properly, so its
//! other failures stand unless something speaks against them. One without is held unless we can
//! show that the fault is its own.

use super::diagnosis::is_of_the_printing;
use crate::maze::answer::clues::Ambiguity;
use crate::maze::answer::no_path;
use crate::maze::{AnswerFrom, Habit, Verdict};
use crate::record::{Attempt, EntrantResults, Fix, Hold, Kind, MazeEntry};
use crate::text::listed;

const READ_IT: &str = "read its output; if its answer is right in a form of its own, set its grade";

/// With `is_strict`, a habit that was refused is no reason to hold a grade.
pub(super) fn hold(results: &EntrantResults<'_>, is_strict: bool) -> Option<Hold> {
    let details = &results.entrant.details;
    if !results.entrant.kind.is_submission() || details.is_starter || details.is_empty {
        return None;
    }
    let evidence = Evidence { results, short: results.shortfalls(), is_strict };
    evidence
        .doubt()
        .or_else(|| evidence.text_in_the_file())
        .or_else(|| evidence.ambiguous())
        .or_else(|| evidence.several_counts())
        .or_else(|| evidence.lone_habit())
        .or_else(|| evidence.unread())
        .or_else(|| evidence.misread())
        .or_else(|| evidence.nothing_right())
        .or_else(|| evidence.no_length())
}

struct Evidence<'a> {
    results: &'a EntrantResults<'a>,
    /// Where it loses marks.
    short: Vec<(&'a MazeEntry, &'a Attempt)>,
    is_strict: bool,
}

fn has_a_path(attempt: &Attempt) -> bool {
    attempt.path.is_some() && !attempt.says_no_path
}

fn states_the_optimum(attempt: &Attempt) -> bool {
    let lengths = attempt.stated_length.zip(attempt.optimum);
    lengths.is_some_and(|(stated, optimum)| optimum.is_about(stated))
}

/// Whether an illegal path is surely the entrant's answer. Stray numbers neither join the ends
/// nor set out from the start, and a list of visited places is longer than a shortest path.
fn is_clearly_read(maze: &MazeEntry, attempt: &Attempt) -> bool {
    let (Verdict::Illegal, Some(path)) = (attempt.verdict, &attempt.path) else { return false };
    let clues = &attempt.clues;
    let holds_only_the_answer = maze.game.preset().handout.answer == AnswerFrom::File;
    let steps = path.stops().len().saturating_sub(1) as f64;
    let counts_them = attempt.stated_length.is_some_and(|stated| stated.value() == steps);
    let sets_out = path.focus >= 2 || path.focus == 1 && (holds_only_the_answer || counts_them);
    let is_a_path = clues.joins_the_ends
        || sets_out && (holds_only_the_answer || counts_them || !path.is_on_arrival);
    let is_short = maze.best().is_none_or(|best| steps <= best.value() + 1.0);
    is_a_path
        && is_short
        && !clues.has_text
        && !clues.is_one_of_several
        && !clues.may_have_own_letters
        && clues.readings.is_empty()
}

impl Evidence<'_> {
    fn all(&self) -> impl Iterator<Item = &Attempt> {
        self.results.attempts.iter().map(|(_, attempt)| *attempt)
    }

    /// The hold, on the first maze that shows the sign, with what the entrant wrote there.
    fn hold_if(&self, shows: impl Fn(&MazeEntry, &Attempt) -> bool, hold: Hold) -> Option<Hold> {
        let (maze, attempt) = self.short.iter().find(|(maze, attempt)| shows(maze, attempt))?;
        let evidence =
            if hold.evidence.is_empty() { attempt.last_words() } else { hold.evidence.clone() };
        Some(hold.shown_on(&maze.name, evidence))
    }

    /// What the submission, its build or a run showed about this machine or a choice of ours.
    fn doubt(&self) -> Option<Hold> {
        let doubt = self.short.iter().find_map(|(_, attempt)| attempt.doubt.as_deref())?;
        self.hold_if(|_, attempt| attempt.doubt.is_some(), doubt.clone())
    }

    fn text_in_the_file(&self) -> Option<Hold> {
        let entrant = self.results.entrant;
        if entrant.details.habits.contains(&Habit::TextInOutput) {
            return None;
        }
        let hold = Hold::new(
            "its output file holds text, and the handout asks for numbers only",
            "decide whether text is allowed; points.habits.text-in-output sets a deduction for it",
        );
        let allow = format!("{}.numbers_only = false", entrant.game);
        let fix = Fix::for_all("To allow text from everybody, and then run again", allow);
        let is_refused = |_: &MazeEntry, attempt: &Attempt| {
            attempt.clues.has_text && attempt.path.is_none() && !attempt.says_no_path
        };
        self.hold_if(is_refused, hold.about("numbers_only").with_fix(fix))
    }

    /// An answer has two readings that earn different marks, and its other answers did not decide.
    fn ambiguous(&self) -> Option<Hold> {
        let policy = self.results.policy;
        let mut counted = self.results.counted();
        counted.sort_by_key(|(maze, ..)| (maze.marking.hidden, maze.places()));
        for (maze, attempt, _) in counted {
            let Some(Ambiguity { cause, other, readings }) = attempt.clues.ambiguity.as_deref()
            else {
                continue;
            };
            let worth = |verdict| {
                let part = maze.part.as_deref();
                (
                    policy.credit(maze.game, part, verdict),
                    policy.costs_marks(maze.game, part, verdict),
                )
            };
            if maze.marking.weight > 0.0 && worth(*other) != worth(attempt.verdict) {
                let advice = "read its output; accept the verdicts if the first reading is what it \
                              means, and otherwise set its grade";
                let [first, second] = readings;
                let evidence = format!(
                    "{}\nFirst reading: {first}\nSecond reading: {second}",
                    attempt.last_words()
                );
                let hold = Hold::new(format!("its answer is ambiguous: {cause}"), advice);
                return Some(hold.shown_on(&maze.name, evidence));
            }
        }
        let cause = "it prints so much that its answer was not read whole";
        self.hold_if(|_, attempt| attempt.clues.is_cut, Hold::new(cause, READ_IT))
    }

    /// Marks or ranks rest on its count of nodes, and we chose that among several.
    fn several_counts(&self) -> Option<Hold> {
        let matters = |maze: &MazeEntry| {
            let part = self.results.policy.part(maze.part.as_deref());
            part.is_some_and(|part| part.expanded_at_most.is_some() || part.rank_by.is_some())
        };
        let mut unclear = self.results.attempts.clone();
        unclear.retain(|(maze, one)| {
            one.clues.has_several_counts && one.verdict.is_solved() && matters(maze)
        });
        let (maze, attempt) = unclear.iter().min_by_key(|(maze, _)| maze.marking.hidden)?;
        let advice = "read its output; accept the verdicts if the last count is the one that is \
                      asked for, and otherwise set its grade";
        let hold = Hold::new("it states several counts of nodes", advice);
        Some(hold.shown_on(&maze.name, attempt.last_words()))
    }

    /// The course asks for a length, and most of its paths have none that we can read.
    fn no_length(&self) -> Option<Hold> {
        let mut solved = self.results.counted();
        solved.retain(|(_, attempt, verdict)| verdict.is_solved() && has_a_path(attempt));
        let lacking: Vec<_> = solved.iter().filter(|(_, one, _)| one.clues.lacks_length).collect();
        if lacking.len() * 2 <= solved.len() {
            return None;
        }
        let (maze, attempt, _) =
            lacking.iter().min_by_key(|(maze, ..)| (maze.marking.hidden, maze.places()))?;
        let hold = Hold::new(
            "the assignment asks for the length, and none can be read beside its paths",
            "read its output, and decide what a path without its length earns",
        );
        let allow = format!("{}.require_length = false", maze.game);
        let fix = Fix::for_all("If a path alone is enough, and then run again", allow);
        Some(hold.with_fix(fix).shown_on(&maze.name, attempt.last_words()))
    }

    /// A habit would explain its only path, and one answer cannot tell a habit from a slip.
    fn lone_habit(&self) -> Option<Hold> {
        let paths: Vec<&Attempt> = self.all().filter(|attempt| has_a_path(attempt)).collect();
        let ([only], false) = (&paths[..], self.is_strict) else { return None };
        let habits = listed(only.clues.explaining_habits()?.iter().map(Habit::to_string), 9);
        let hold = Hold::new(
            format!("the habit {habits} would explain its answer, but it shows on only one maze"),
            "add a second maze and run again, so that the habit can show twice",
        );
        self.hold_if(|_, attempt| has_a_path(attempt), hold)
    }

    /// An output that we cannot read may be right: it states the right length, or the maze has no
    /// path and the entrant may have its own words for that.
    fn unread(&self) -> Option<Hold> {
        let knows_the_length = |_: &MazeEntry, attempt: &Attempt| {
            attempt.verdict == Verdict::Unreadable && states_the_optimum(attempt)
        };
        let may_say_no_path = |maze: &MazeEntry, attempt: &Attempt| {
            let is_silent = attempt.verdict == Verdict::Missing && self.results.has_a_legal_path();
            let says_so =
                attempt.verdict == Verdict::Crashed && no_path::is_said_in(&attempt.errors);
            (attempt.verdict == Verdict::Unreadable || is_silent || says_so)
                && maze.best().is_none()
        };
        // What looks like directions in the output of one that answers in cells is other talk.
        let has_cells = self.all().any(|one| one.clues.is_in_cells && one.length.is_some());
        let is_in_another_form =
            |_: &MazeEntry, one: &Attempt| one.clues.is_in_another_form && !has_cells;
        let cause = "it states the right length, but no path can be read";
        let form = "it answers in another form than cells, which we may have misread";
        self.hold_if(knows_the_length, Hold::new(cause, READ_IT))
            .or_else(|| self.hold_if(is_in_another_form, Hold::new(form, READ_IT)))
            .or_else(|| self.hold_if(may_say_no_path, unproven(Verdict::Unreadable)))
    }

    /// It knows the shortest lengths and we find hardly a path of it legal.
    fn misread(&self) -> Option<Hold> {
        let mut illegal = self.short.clone();
        illegal.retain(|(maze, attempt)| attempt.verdict == Verdict::Illegal && !maze.is_extra());
        let mut stating = illegal.iter().filter(|(_, attempt)| attempt.stated_length.is_some());
        let knows_the_lengths =
            stating.clone().count() > 0 && stating.all(|(_, attempt)| states_the_optimum(attempt));
        let legal = self.all().filter(|attempt| attempt.length.is_some()).count();
        if self.is_strict
            || !knows_the_lengths
            || legal * 2 >= illegal.len()
            || self.has_a_mistake()
        {
            return None;
        }
        let cause = "it states the right lengths, but its paths are illegal as they are read";
        self.hold_if(|_, attempt| attempt.verdict == Verdict::Illegal, Hold::new(cause, READ_IT))
    }

    /// Whether a known misreading of the rules explains its paths.
    fn has_a_mistake(&self) -> bool {
        self.results.entrant.details.mistakes.iter().any(|name| !is_of_the_printing(name))
    }

    fn nothing_right(&self) -> Option<Hold> {
        if self.results.has_a_legal_path() || self.is_proven() {
            return None;
        }
        let count = |verdict| self.short.iter().filter(|(_, one)| one.verdict == verdict).count();
        let verdicts = self.short.iter().map(|(_, attempt)| attempt.verdict);
        let usual = verdicts.max_by_key(|verdict| (count(*verdict), *verdict))?;
        // Another part shows that it is started rightly, but not that this one is read rightly.
        let is_run_rightly = self.results.entrant.details.is_known_to_run;
        if is_run_rightly
            && (usual == Verdict::GaveUp || (Verdict::Timeout..=Verdict::Crashed).contains(&usual))
        {
            return None;
        }
        let hold = match (usual, self.results.entrant.kind) {
            (Verdict::Missing, Kind::Answers) => Hold::new(
                "it holds no program that we know, and no file that is named after a maze",
                "look at its files; rename or unpack the work and run again, or set its grade",
            ),
            _ => unproven(usual),
        };
        self.hold_if(|_, attempt| attempt.verdict == usual, hold)
    }

    /// Whether the fault is shown to be the entrant's. A build fails without a doubt only for a
    /// syntax error.
    fn is_proven(&self) -> bool {
        let is_proof = |(maze, attempt): &(&MazeEntry, &Attempt)| {
            let has_a_refused_habit = self.is_strict && !attempt.clues.readings.is_empty();
            let breaks_a_rule = attempt.verdict == Verdict::Illegal
                && !attempt.clues.may_have_own_letters
                && self.has_a_mistake();
            let has_one_wrong_number =
                attempt.verdict == Verdict::WrongLength && attempt.clues.numbers.len() == 1;
            attempt.verdict == Verdict::BuildFailed
                || has_one_wrong_number
                || has_a_refused_habit
                || breaks_a_rule
                || is_clearly_read(maze, attempt)
        };
        let is_only_answers = !self.results.is_admitted() && self.all().any(has_a_path);
        is_only_answers || self.results.attempts.iter().any(is_proof)
    }
}

/// For an entrant that gets nothing right, mostly with this verdict.
fn unproven(verdict: Verdict) -> Hold {
    const RUN_IT: &str = "run it by hand; if it lacks something here, mend that and run again \
                          with --retry-failed";
    match verdict {
        Verdict::Crashed => Hold::new("it crashes before it solves any maze", RUN_IT),
        Verdict::Timeout | Verdict::OutOfMemory | Verdict::OutputLimit => {
            Hold::new("it hits a limit before it solves any maze", RUN_IT)
        }
        Verdict::Missing => Hold::new("it gives no answer where we look for one", RUN_IT),
        Verdict::GaveUp => Hold::new("it finds no path in any maze", RUN_IT),
        Verdict::Illegal => Hold::new("no answer can be read that keeps the rules", READ_IT),
        _ => Hold::new("no answer can be read in what it wrote", READ_IT),
    }
}
