//! The interface that every game fills in, and the pieces that the games share.

mod answer;
mod check;
mod clues;
mod definition;
mod flags;
mod generation;
mod grid_keys;
mod habit;
mod layout;
pub(super) mod no_path;
mod options;
pub(super) mod output;
pub(super) mod scan;
mod warning;

pub(crate) use answer::{Answer, Fault, write_stops};
pub(crate) use check::Check;
pub(crate) use clues::{Clues, LegalReading, other_cell_styles, styles_of};
pub(crate) use definition::{
    AnswerFrom, Catalogue, Definition, ExtraCredit, Handout, MazeSet, Mistake, ParsedMaze, Readers,
    SetReader, Sign,
};
pub(crate) use flags::{Features, Flaws, Step};
pub(crate) use generation::{Bait, MazeKind, Shape, cuts};
pub(crate) use grid_keys::{DiagonalCost, Ends, Field, GridKeys, Looks, Moves};
pub(crate) use habit::{Habit, Habits, Style};
pub(crate) use layout::{Analysis, AnyLayout, Drawing, Graph, Judging, Layout, Optimum, Search};
pub(crate) use options::{LengthCounts, RuleOptions, Rules};
pub(crate) use warning::{Warning, first_few};
