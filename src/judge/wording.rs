//! Tells an entrant's wording from its answers. A program prints in the same way on every maze, so
//! what stays the same is its wording, and what changes is its answer.
//!
//! What is learned holds for all of its answers alike. No reading is chosen for being right on one
//! maze, so printing many paths or numbers gains nothing.

use std::collections::{BTreeMap, BTreeSet};

use crate::maze::answer::clues::{Meaning, Number, Slot};
use crate::maze::answer::habit::Saying;
use crate::maze::answer::output::words::Cue;
use crate::maze::{Clues, Style};

/// Fewer answers than this show nothing.
pub(super) const ENOUGH: usize = 2;

fn by_label<'a, T: 'a>(all: impl Iterator<Item = (u64, &'a T)>) -> BTreeMap<u64, Vec<&'a T>> {
    let mut labelled: BTreeMap<u64, Vec<&T>> = BTreeMap::new();
    for (label, one) in all {
        labelled.entry(label).or_default().push(one);
    }
    labelled
}

/// Passes over the paths that are the same on every maze, and the lists that are seldom a path.
pub(super) fn learn_paths(style: &mut Style, answers: &[&Clues]) {
    let total = answers.iter().filter(|clues| !clues.slots.is_empty()).count();
    let all = answers.iter().flat_map(|clues| &clues.slots);
    let slots = by_label(all.map(|slot| (slot.label, slot)));
    let count =
        |seen: &[&Slot], is_it: fn(&Slot) -> bool| seen.iter().filter(|one| is_it(one)).count();
    let has_answers = slots.values().any(|seen| 2 * count(seen, |one| one.is_legal) > total);
    let says_more =
        slots.len() > 1 || answers.iter().any(|one| one.vocabulary != answers[0].vocabulary);
    for (label, seen) in &slots {
        let is_constant = seen.len() >= total
            && seen.iter().all(|one| one.content == seen[0].content)
            && seen.iter().any(|one| !one.is_legal);
        let is_a_trace = has_answers && 2 * count(seen, |one| one.is_like_a_trace) > seen.len();
        if seen.len() >= ENOUGH && says_more && (is_constant || is_a_trace) {
            style.passed_over.insert(*label);
        }
    }
    let legal = answers.iter().filter(|clues| !clues.readings.is_empty()).count();
    style.is_steady |= legal >= ENOUGH && answers.iter().any(|clues| clues.ambiguity.is_some());
}

/// Passes over the numbers that never change or that count something else, and finds the one that
/// follows the length from maze to maze.
pub(super) fn learn_numbers(style: &mut Style, answers: &[&Clues]) {
    let lacks_length = answers.iter().any(|clues| clues.lacks_length);
    if !lacks_length && answers.iter().all(|clues| clues.ambiguity.is_none()) {
        return;
    }
    let total = answers.iter().filter(|clues| !clues.numbers.is_empty()).count();
    let all = answers.iter().flat_map(|clues| &clues.numbers);
    let mut numbers = by_label(all.map(|number| (number.label, number)));
    numbers.retain(|label, seen| {
        let is_constant =
            seen.iter().all(|one| one.value == seen[0].value) && do_lengths_vary(seen);
        let counts_else =
            seen.iter().all(|one| one.is_excused) && seen.iter().any(|one| !one.is_right);
        let is_wording =
            seen[0].cue == Cue::None && seen.len() >= ENOUGH && (is_constant || counts_else);
        if is_wording {
            style.passed_over.insert(*label);
        }
        !is_wording
    });
    if style.length_label.is_none() {
        style.length_label = length_label(&numbers, total, lacks_length);
    }
}

fn do_lengths_vary(seen: &[&Number]) -> bool {
    seen.iter().any(|one| one.length != seen[0].length)
}

/// Where a length `is_wanted`, a number may be it and still be wrong on some mazes, or count cells.
fn length_label(
    numbers: &BTreeMap<u64, Vec<&Number>>,
    total: usize,
    is_wanted: bool,
) -> Option<u64> {
    let mut best = None;
    for (label, seen) in numbers {
        let cue = seen[0].cue;
        let right: Vec<&Number> = seen.iter().copied().filter(|one| one.is_right).collect();
        let cells = seen.iter().filter(|one| one.value == one.length.plus(1.0)).count();
        let may_slip = cue > Cue::Moves || is_wanted && cue == Cue::None;
        let follows = right.len() == total || may_slip && right.len() * 3 >= total * 2;
        let counts_cells = is_wanted && cells == total && do_lengths_vary(seen);
        if follows && do_lengths_vary(&right) || counts_cells {
            best = best.max(Some((right.len(), cue, *label)));
        }
    }
    // A wrong number that is called a length, or whose words say more, may be the stated one.
    let is_open = |seen: &&Vec<&Number>| seen.iter().any(|one| !one.is_right && !one.is_excused);
    let open = || numbers.iter().filter(|(_, seen)| is_open(seen));
    match best {
        Some((_, cue, label)) => {
            let is_a_rival = |other: Cue| other > cue || other >= Cue::Cost;
            open().all(|(own, seen)| *own == label || !is_a_rival(seen[0].cue)).then_some(label)
        }
        None => {
            let mut said = numbers.iter().filter(|(_, seen)| seen[0].cue > Cue::Moves);
            let (label, seen) = said.next()?;
            (said.next().is_none() && seen.len() == total && total >= ENOUGH).then_some(*label)
        }
    }
}

/// Finds its own words for "no path": those of every answer to a maze without one, which no answer
/// with a path has. Asked yes or no, a program that is understood to say one means the other by
/// anything else.
pub(super) fn learn_saying(style: &mut Style, answers: &[&Clues]) {
    let unread = answers.iter().filter(|clues| clues.affirms.is_none());
    let unread: Vec<_> = unread.filter(|clues| clues.may_mean != Meaning::Nothing).collect();
    let mut words: Option<BTreeSet<u32>> = None;
    for own in unread.iter().filter_map(|clues| clues.vocabulary.as_ref()) {
        words = Some(words.map_or_else(|| own.clone(), |words| &words & own));
    }
    let (Some(mut words), None) = (words, &style.saying) else { return };
    let saying = |is_yes: bool| answers.iter().filter(move |clues| clues.affirms == Some(is_yes));
    let is_asked = unread[0].may_mean == Meaning::TheOther;
    let is_yes = is_asked && saying(true).count() == 0;
    let is_shown = if is_asked {
        (saying(true).count() == 0) != (saying(false).count() == 0)
    } else {
        let known: Vec<_> = saying(true).filter_map(|clues| clues.vocabulary.as_ref()).collect();
        words.retain(|word| known.iter().all(|other| !other.contains(word)));
        known.len() >= ENOUGH
    };
    if is_shown && !words.is_empty() {
        style.saying = Some(Saying { words, is_yes });
    }
}
