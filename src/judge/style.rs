//! Learns how an entrant writes its answers, once, from the clues of all of them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use crate::maze::{Clues, Habit, Habits, LegalReading, Style};

/// A habit, or a number that follows the length, must show on so many mazes.
const ENOUGH: usize = 2;

/// The style in which all of the entrant's answers are to be read. With `is_strict` it has no habits.
pub(crate) fn learn_style(answers: &[&Clues], is_strict: bool) -> Style {
    let mut habits = if is_strict { Habits::new() } else { path_habits(answers) };
    let readings: Vec<&LegalReading> =
        answers.iter().filter_map(|clues| clues.under(&habits)).collect();
    let counting_cells = readings.iter().filter(|reading| reading.counts_cells()).count();
    let counting_steps =
        readings.iter().filter(|reading| reading.stated == Some(reading.length)).count();
    if !is_strict && counting_cells >= ENOUGH && counting_cells > counting_steps {
        habits.insert(Habit::CountsCells);
    }
    let length_label = length_label(&readings)
        .filter(|_| counting_steps < readings.len() && !habits.contains(&Habit::CountsCells));
    Style { habits, length_label }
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

/// Whether the habits explain enough answers that are illegal without them, and more than they spoil.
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
    // On a square maze a wrong path's mirror image may be legal by chance. Unless some path ends at the
    // mirrored target, the habit must explain every path.
    let may_be_chance = mended.iter().all(|clues| clues.joins_the_ends);
    let explains_all = answers.iter().all(|clues| !clues.joins_the_ends || is_legal(clues, habits));
    mended.len() >= ENOUGH && mended.len() > spoiled && (explains_all || !may_be_chance)
}

/// The label of the number that is the length on two thirds of the mazes, and changes with it.
fn length_label(readings: &[&LegalReading]) -> Option<String> {
    let mut lengths: BTreeMap<&str, Vec<u128>> = BTreeMap::new();
    for reading in readings {
        let following: BTreeSet<&str> = reading
            .numbers
            .iter()
            .filter(|(_, number)| reading.length.is_about(*number))
            .map(|(label, _)| label.as_str())
            .collect();
        for label in following {
            lengths.entry(label).or_default().push(reading.length.order());
        }
    }
    lengths.retain(|_, seen| {
        seen.len() * 3 >= readings.len() * 2 && seen.iter().collect::<BTreeSet<_>>().len() >= ENOUGH
    });
    lengths.into_iter().max_by_key(|(_, seen)| seen.len()).map(|(label, _)| label.to_owned())
}
