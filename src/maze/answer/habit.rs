//! Habits: harmless ways in which a program departs from its handout, the same on every maze.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::EnumMessage;

use crate::maze::{Notation, Spot, Stop};

#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Serialize,
    Deserialize,
    strum::Display,
    EnumMessage,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Habit {
    /// it counts from 1, not from 0
    OneBased,
    /// it writes the column before the row
    ColumnFirst,
    /// it writes the path from the target back to the start
    Backwards,
    /// it leaves the start out of the path
    NoStart,
    /// its length counts the cells of the path, which are one more than the steps
    CountsCells,
    /// its output file holds text beside the numbers
    TextInOutput,
    /// it uses a file name of its own, whatever it is told
    FixedFileName,
    /// it asks more than the file names, as with a menu
    Menu,
    /// its extra credit is a second program, or needs a flag
    SeparateExtraCredit,
    /// it takes file names as arguments, and does not ask for them
    Arguments,
}

pub(crate) type Habits = BTreeSet<Habit>;

impl Habit {
    /// Says what the program does, as the comments above put it.
    pub(crate) fn clause(self) -> &'static str {
        self.get_documentation().unwrap_or_default()
    }
}

/// How one entrant's answers are read. The default is the handout's way.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Style {
    pub(crate) habits: Habits,
    /// The words beside the number that follows the length from maze to maze.
    pub(crate) length_label: Option<u64>,
    /// The words beside the paths and the numbers that are no part of its answers.
    pub(crate) passed_over: BTreeSet<u64>,
    /// Its likeliest path is its answer on several mazes, so a worse one beside it is not.
    pub(crate) is_steady: bool,
    pub(crate) saying: Option<Saying>,
    /// Its answers show that it has no further habit.
    pub(crate) is_known: bool,
}

/// An entrant's own words for "no path", or for "yes".
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Saying {
    pub(crate) words: BTreeSet<u32>,
    pub(crate) is_yes: bool,
}

impl Style {
    pub(crate) fn has(&self, habit: Habit) -> bool {
        self.habits.contains(&habit)
    }

    /// A place as this style writes it.
    pub(crate) fn write(&self, spot: Spot, notation: Notation) -> Spot {
        self.shift(spot, notation, 1)
    }

    /// The place that this style means by what it writes.
    pub(crate) fn read(&self, spot: Spot, notation: Notation) -> Spot {
        self.shift(spot, notation, -1)
    }

    /// The path that these stops stand for.
    pub(crate) fn undo(&self, mut stops: Vec<Stop>, start: Spot, notation: Notation) -> Vec<Stop> {
        for stop in &mut stops {
            stop.spot = self.read(stop.spot, notation);
        }
        if self.has(Habit::Backwards) {
            stops.reverse();
        }
        if !self.has(Habit::NoStart) {
            return stops;
        }
        match stops.first_mut() {
            Some(first) if first.spot == start && notation == Notation::Cells => {
                first.times = first.times.saturating_add(1)
            }
            Some(_) => stops.insert(0, Stop::once(start)),
            None => {}
        }
        stops
    }

    fn shift(&self, Spot { row, column }: Spot, notation: Notation, sign: i32) -> Spot {
        let (row, column) =
            if self.has(Habit::ColumnFirst) { (column, row) } else { (row, column) };
        let base = sign * i32::from(self.has(Habit::OneBased));
        let column = if notation == Notation::Cells { column.saturating_add(base) } else { column };
        Spot { row: row.saturating_add(base), column }
    }
}
