//! Mistakes in how an answer is counted or printed. Each has a test of its own.

use super::evidence::{Case, Testimony, may_count_places};
use crate::analysis::misread::Solved;
use crate::maze::rules::waits;
use crate::maze::{Game, Length, Maze, Notation, Stop, Trace, Verdict};
use crate::record::{Attempt, Shown};

pub(super) const STARTER: &str = "unchanged-starter";
pub(super) const SKIPS: &str = "path-skips-cells";
const OTHER_BRANCH: &str = "path-takes-other-branch";
const ENDLESS: &str = "endless-path";

/// Those that any game can have.
const SENTENCES: [(&str, &str); 4] = [
    (
        STARTER,
        "It is the starter code, or does no more than that: the assignment's own rules are still \
         to be added.",
    ),
    (
        SKIPS,
        "Its length is right, but the path that it prints leaves out a part of the way. Check how \
         the path is put together after the search.",
    ),
    (
        OTHER_BRANCH,
        "Its length is right, but the path that it prints is another, longer one. Keep the path \
         together with the length that won.",
    ),
    (
        ENDLESS,
        "It prints a path that goes round in a circle for ever. Check that a place never gets a \
         new predecessor that leads back to it.",
    ),
];

/// Explains a mistake to the student.
pub(crate) fn sentence_for(game: Game, name: &str) -> &'static str {
    let known = game.preset().mistakes.iter().map(|mistake| (mistake.name, mistake.sentence));
    known.chain(SENTENCES).find(|(own, _)| *own == name).map_or("", |(_, sentence)| sentence)
}

/// Such a path may also be a right one in a form that we misread.
pub(in crate::analysis) fn is_of_the_printing(name: &str) -> bool {
    [SKIPS, OTHER_BRANCH].contains(&name)
}

/// For each case, the symptom that it shows.
pub(super) fn find(cases: &[Case<'_>], game: Game) -> Vec<Option<Shown>> {
    let counts: Vec<Count> = cases.iter().filter_map(|case| Count::of(case.attempt)).collect();
    let omits_waits =
        counts.iter().any(Count::omits_waits) && !counts.iter().any(Count::speaks_against_omitting);
    let miscounts = counts
        .iter()
        .any(|count| count.miscounts_a_shortest_path() && !(omits_waits && count.omits_waits()));
    let branches = !miscounts && cases.iter().any(|case| takes_other_branch(*case));
    let symptom = |case: &Case<'_>| {
        let attempt = case.attempt;
        let count = Count::of(case.attempt);
        let name = match attempt.clues.proves {
            Some(name) => name,
            None if is_endless(attempt, game.preset().notation) => ENDLESS,
            None if omits_waits && count.as_ref().is_some_and(Count::omits_waits) => {
                waits::NOT_COUNTED.name
            }
            None if branches
                && attempt.verdict == Verdict::WrongLength
                && states_the_optimum(*case) =>
            {
                OTHER_BRANCH
            }
            None if skips(*case) => SKIPS,
            None => return None,
        };
        Some(Shown {
            mistake: name.to_owned(),
            maze: attempt.maze.clone(),
            step: None,
            message: attempt.message.clone(),
        })
    };
    cases.iter().map(symptom).collect()
}

/// A legal path, and what is said about its length.
struct Count<'a> {
    attempt: &'a Attempt,
    stated: Length,
    moves: Length,
    has_printed_waits: bool,
}

impl<'a> Count<'a> {
    fn of(attempt: &'a Attempt) -> Option<Self> {
        let stops: Vec<Stop> = attempt
            .path
            .as_ref()
            .filter(|path| !path.is_cut && attempt.length.is_some())
            .map(Trace::stops)?;
        let moves = (stops.len() as u64).checked_sub(1)?.into();
        let has_printed_waits = stops.iter().any(|stop| stop.times > 1);
        Some(Self { attempt, stated: attempt.stated_length?, moves, has_printed_waits })
    }

    fn omits_waits(&self) -> bool {
        self.attempt.verdict == Verdict::WrongLength
            && self.has_printed_waits
            && self.stated == self.moves
    }

    /// It counts waits here, or falls short where there are none.
    fn speaks_against_omitting(&self) -> bool {
        if self.has_printed_waits {
            self.attempt.verdict.is_solved()
        } else {
            self.stated < self.moves
        }
    }

    fn miscounts_a_shortest_path(&self) -> bool {
        self.attempt.verdict == Verdict::WrongLength && self.attempt.length == self.attempt.optimum
    }
}

fn states_the_optimum(case: Case<'_>) -> bool {
    let may_count_places = case.evidence.is_some_and(|evidence| may_count_places(evidence.maze()));
    let is_it = |(stated, optimum): (Length, Length)| {
        optimum.is_about(stated) || may_count_places && optimum.plus(1.0) == stated
    };
    case.attempt.stated_length.zip(case.attempt.optimum).is_some_and(is_it)
}

/// A program with wrong costs states the right length for a longer path by chance.
fn takes_other_branch(case: Case<'_>) -> bool {
    let Some(Testimony { path: Some(path), evidence, attempt, .. }) = Testimony::of(case, false)
    else {
        return false;
    };
    let maze = evidence.maze();
    let variants = maze.game().preset().mistakes.iter().flat_map(|mistake| mistake.variants);
    let mut believed = variants.filter_map(|flaws| maze.rules().mistaken(*flaws).cost(&path));
    attempt.verdict == Verdict::WrongLength
        && attempt.length > attempt.optimum
        && states_the_optimum(case)
        && !believed.any(|ticks| {
            attempt.stated_length.is_some_and(|stated| maze.length(ticks).is_about(stated))
        })
}

/// The path is a shortest one with gaps, and no habit explains it.
fn skips(case: Case<'_>) -> bool {
    let is_candidate = case.attempt.verdict == Verdict::Illegal
        && case.attempt.clues.readings.is_empty()
        && states_the_optimum(case);
    if !is_candidate {
        return false;
    }
    let Some(Testimony { path: Some(path), evidence, .. }) = Testimony::of(case, false) else {
        return false;
    };
    let has_a_gap = |maze: &Maze| {
        let truth = maze.rules();
        path.len() > 1 && truth.cost(&path).is_none() && Solved::of(truth.clone()).passes(&path)
    };
    evidence.rule_sets().iter().any(has_a_gap)
}

/// The output was cut short, and ends in the same few places over and over.
fn is_endless(attempt: &Attempt, notation: Notation) -> bool {
    const TAIL: usize = 900;
    let is_cut_short = matches!(
        attempt.verdict,
        Verdict::OutputLimit | Verdict::Timeout | Verdict::Crashed | Verdict::OutOfMemory
    );
    let repeats_places = |text: &&String| {
        let Some(tail) = text.trim_end().as_bytes().last_chunk::<TAIL>() else { return false };
        let Some(period) = (2..=TAIL / 3).find(|period| tail[*period..] == tail[..TAIL - period])
        else {
            return false;
        };
        let numbers = tail[..=period]
            .windows(2)
            .filter(|pair| !pair[0].is_ascii_digit() && pair[1].is_ascii_digit())
            .count();
        let letters = tail[..period].iter().filter(|byte| byte.is_ascii_alphabetic()).count();
        // One cell many times over may be a long wait.
        let fewest = if attempt.verdict == Verdict::OutputLimit { 1 } else { 2 }
            * if notation == Notation::Cells { 2 } else { 1 };
        numbers >= fewest && letters <= 5 * numbers
    };
    is_cut_short && [&attempt.output, &attempt.answer].iter().any(repeats_places)
}
