//! The games. Each is a preset: which rules go with its layout, what its handout asks for, and
//! which mistakes its programs make.

pub(crate) mod check;
pub(crate) mod graph;
pub(crate) mod grid;
pub(crate) mod hare;
pub(crate) mod prison;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::maze::{Check, Flaws, Maker, Mistake, Notation, Rules};

/// The name of a preset.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    Serialize,
    Deserialize,
    Display,
    VariantArray,
    clap::ValueEnum,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Game {
    Hare,
    Prison,
    Grid,
    Graph,
}

impl Game {
    pub(crate) const ALL: &[Self] = Self::VARIANTS;

    pub(crate) fn preset(self) -> &'static Preset {
        match self {
            Self::Hare => &hare::PRESET,
            Self::Prison => &prison::PRESET,
            Self::Grid => &grid::PRESET,
            Self::Graph => &graph::PRESET,
        }
    }

    pub(crate) fn title(self) -> &'static str {
        self.preset().title
    }

    /// The game whose mazes `--like` is about.
    pub(crate) fn with_own_legend() -> Option<Self> {
        Self::ALL.iter().copied().find(|game| game.preset().handout.is_course_specific)
    }

    /// The remedy for a command that needs one of these games.
    pub(crate) fn choose_one(games: &[Self]) -> String {
        let options: Vec<String> = games.iter().map(|game| format!("--game {game}")).collect();
        format!("choose one with {}", options.join(" or "))
    }
}

pub(crate) struct Preset {
    pub(crate) title: &'static str,
    pub(crate) notation: Notation,
    pub(crate) place_noun: &'static str,
    pub(crate) target_noun: &'static str,
    /// A path may not pass a target and go on.
    pub(crate) is_over_at_target: bool,
    /// The names of its rule sets, if it has several.
    pub(crate) rule_sets: &'static [Rules],
    pub(crate) handout: Handout,
    pub(crate) mistakes: &'static [Mistake],
    /// The flaws of a program that ignores every special cell, with and without those of the extra
    /// credit.
    pub(crate) starter: &'static [Flaws],
    /// How many kinds of [`Way`] a program may try in any order. The other kinds come last.
    pub(crate) ordered_kinds: u8,
    pub(crate) maker: &'static dyn Maker,
}

/// What the assignment asks for, unless config says otherwise.
pub(crate) struct Handout {
    /// The lines that are typed at a program.
    pub(crate) input: &'static [&'static str],
    pub(crate) args: &'static [&'static str],
    pub(crate) answer: AnswerFrom,
    /// It shows a path as a list of places. Any other form is read only where there is no such
    /// list.
    pub(crate) asks_for_places: bool,
    /// Whether a legal path that is not shortest earns a maze's marks.
    pub(crate) accepts_longer: bool,
    pub(crate) extra_credit_for: ExtraCredit,
    /// A percentage of the total.
    pub(crate) extra_credit: f64,
    /// A percentage of the total.
    pub(crate) prize: f64,
    /// The rubric's checks that it asks for.
    pub(crate) standards: &'static [Check],
    /// A small maze that any working program solves. Programs are tried on it to find out how they
    /// must be run.
    pub(crate) sample: &'static str,
    /// Each course has its own legend and rules, so new mazes are made like one of its own.
    pub(crate) is_course_specific: bool,
    /// A sample for the extra credit, which a program without it cannot solve.
    pub(crate) extra_sample: Option<&'static str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AnswerFrom {
    Stdout,
    File,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum ExtraCredit {
    /// The mazes that are marked as extra credit.
    HarderMazes,
    ShortestPaths,
}
