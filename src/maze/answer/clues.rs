//! What one answer shows about how its author writes answers. The clues of all of an entrant's
//! answers are weighed together.

use std::collections::BTreeSet;

use super::output::words::Cue;
use crate::maze::{Habit, Habits, Length, Style, Verdict};

#[derive(Clone, Debug, Default)]
pub(crate) struct Clues {
    /// Each way of reading the answer that makes its path legal, with the fewest habits first.
    pub(crate) readings: Vec<LegalReading>,
    /// Read plainly, the path leads from the start to the target, legally or not.
    pub(crate) joins_the_ends: bool,
    /// The answer holds text where the handout asks for numbers only.
    pub(crate) has_text: bool,
    /// It gives a path in a form that the handout does not ask for, which is illegal as we read it.
    pub(crate) is_in_another_form: bool,
    /// Its path is a list of cells from the start to the target.
    pub(crate) is_in_cells: bool,
    /// The output holds several paths, and calls none of them the shortest.
    pub(crate) is_one_of_several: bool,
    /// The course asks for a length, and none can be read beside this legal path.
    pub(crate) lacks_length: bool,
    /// Its directions break a rule, and would not if its letters meant other ways.
    pub(crate) may_have_own_letters: bool,
    /// More than one number may be its count of nodes.
    pub(crate) has_several_counts: bool,
    /// It is so long that its middle was not read.
    pub(crate) is_cut: bool,
    /// The name of a mistake that this answer proves by itself.
    pub(crate) proves: Option<&'static str>,
    pub(crate) ambiguity: Option<Box<Ambiguity>>,
    pub(crate) slots: Vec<Slot>,
    pub(crate) numbers: Vec<Number>,
    /// `None` if its words cannot stand for an answer.
    pub(crate) vocabulary: Option<BTreeSet<u32>>,
    /// Whether it says that there is a path. `None` if it shows no whole path and says neither.
    pub(crate) affirms: Option<bool>,
    /// What a saying of its own would mean, if it has one.
    pub(crate) may_mean: Meaning,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Meaning {
    #[default]
    Nothing,
    /// The maze has no path.
    NoPath,
    /// The course asks yes or no.
    TheOther,
}

/// Two readings of one answer that get different verdicts.
#[derive(Clone, Debug)]
pub(crate) struct Ambiguity {
    /// One of a few fixed clauses.
    pub(crate) cause: &'static str,
    /// That of the reading which was not taken.
    pub(crate) other: Verdict,
    /// A line for each reading.
    pub(crate) readings: [String; 2],
}

#[derive(Clone, Debug, Default)]
pub(crate) struct LegalReading {
    pub(crate) habits: Habits,
    pub(crate) length: Length,
    /// The length that the answer states, in a game where counting cells is a habit.
    pub(crate) stated: Option<Length>,
}

/// A place in an output where an answer may stand.
#[derive(Clone, Debug)]
pub(crate) struct Slot {
    /// For the words beside it.
    pub(crate) label: u64,
    /// For what stands there.
    pub(crate) content: u64,
    pub(crate) is_legal: bool,
    /// It is no path, and is longer than one beside it or does not join the ends.
    pub(crate) is_like_a_trace: bool,
}

/// A number that may be the stated length.
#[derive(Clone, Debug)]
pub(crate) struct Number {
    pub(crate) label: u64,
    pub(crate) cue: Cue,
    pub(crate) value: Length,
    /// The true one.
    pub(crate) length: Length,
    pub(crate) is_right: bool,
    /// It truly counts something else, such as the rows.
    pub(crate) is_excused: bool,
}

impl LegalReading {
    pub(crate) fn counts_cells(&self) -> bool {
        self.stated == Some(self.length.plus(1.0))
    }
}

impl Clues {
    pub(crate) fn under(&self, habits: &Habits) -> Option<&LegalReading> {
        self.readings.iter().find(|reading| reading.habits == *habits)
    }

    /// The habits that would make the answer right, if it needs any.
    pub(crate) fn explaining_habits(&self) -> Option<Habits> {
        let reading = self.readings.first()?;
        let counting = reading.counts_cells().then_some(Habit::CountsCells);
        Some(reading.habits.iter().copied().chain(counting).collect::<Habits>())
            .filter(|habits| !habits.is_empty())
    }
}

/// The styles that are made of one or more of these habits, with the fewest habits first.
pub(crate) fn styles_of(habits: &[Habit]) -> Vec<Style> {
    let chosen = |bits: u32| {
        (0..habits.len()).filter(|at| bits >> at & 1 == 1).map(|at| habits[at]).collect()
    };
    let mut styles: Vec<Style> = (1..1 << habits.len())
        .map(|bits| Style { habits: chosen(bits), ..Style::default() })
        .collect();
    styles.sort_by_key(|style| style.habits.len());
    styles
}

/// The styles that are worth trying on a path of cells. One that is legal as it stands can be legal
/// in only one other.
pub(crate) fn other_cell_styles(is_legal: bool) -> Vec<Style> {
    const ALL: [Habit; 4] = [Habit::OneBased, Habit::ColumnFirst, Habit::Backwards, Habit::NoStart];
    styles_of(if is_legal { &[Habit::ColumnFirst] } else { &ALL })
}
