//! Learns how an entrant writes its answers, from the clues of all of them.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::wording::{self, ENOUGH};
use crate::maze::{Clues, Habit, Habits, Style};

/// Learns one more thing from answers that were read in this style, and says whether they must be
/// read again. With `is_strict` it learns no habits.
pub(crate) fn revise_style(style: &mut Style, answers: &[&Clues], is_strict: bool) -> bool {
    let before = style.clone();
    let lessons: [&dyn Fn(&mut Style); 5] = [
        &|style| {
            if !is_strict && style.habits.is_empty() {
                style.habits = path_habits(answers);
            }
        },
        &|style| wording::learn_paths(style, answers),
        &|style| {
            if !is_strict && counts_cells(style, answers) {
                style.habits.insert(Habit::CountsCells);
            }
        },
        &|style| wording::learn_numbers(style, answers),
        &|style| wording::learn_saying(style, answers),
    ];
    for learn in lessons {
        learn(style);
        if *style != before {
            return true;
        }
    }
    let is_plain = |clues: &&&Clues| {
        clues.under(&style.habits).is_some() && clues.explaining_habits().is_none()
    };
    style.is_known = answers.iter().filter(is_plain).count() >= ENOUGH;
    *style != before && answers.iter().any(|clues| clues.explaining_habits().is_some())
}

fn counts_cells(style: &Style, answers: &[&Clues]) -> bool {
    let readings = || answers.iter().filter_map(|clues| clues.under(&style.habits));
    let cells = readings().filter(|reading| reading.counts_cells()).count();
    let steps = readings().filter(|reading| reading.stated == Some(reading.length)).count();
    cells >= ENOUGH && cells > steps
}

/// The habits that make most paths legal. Of equally good ones, the fewest.
fn path_habits(answers: &[&Clues]) -> Habits {
    let candidates: BTreeSet<&Habits> =
        answers.iter().flat_map(|clues| &clues.readings).map(|reading| &reading.habits).collect();
    let explained =
        |habits: &Habits| answers.iter().filter(|clues| clues.under(habits).is_some()).count();
    let accepted = candidates.into_iter().filter(|habits| is_shown(habits, answers));
    accepted
        .max_by_key(|habits| (explained(habits), Reverse(habits.len())))
        .cloned()
        .unwrap_or_default()
}

/// Whether the habits explain enough answers that are illegal without them, and more than they
/// spoil.
fn is_shown(habits: &Habits, answers: &[&Clues]) -> bool {
    let is_legal = |clues: &Clues, habits: &Habits| clues.under(habits).is_some();
    let mended: Vec<&&Clues> = answers
        .iter()
        .filter(|clues| is_legal(clues, habits) && !is_legal(clues, &Habits::new()))
        .collect();
    let spoiled = answers
        .iter()
        .filter(|clues| !is_legal(clues, habits) && is_legal(clues, &Habits::new()))
        .count();
    // On a square maze a wrong path's mirror image may be legal by chance. Unless some path ends at
    // the mirrored target, the habit must explain every path.
    let may_be_chance = mended.iter().all(|clues| clues.joins_the_ends);
    let explains_all = answers.iter().all(|clues| !clues.joins_the_ends || is_legal(clues, habits));
    mended.len() >= ENOUGH && mended.len() > spoiled && (explains_all || !may_be_chance)
}
