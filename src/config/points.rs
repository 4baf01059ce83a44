//! How results become points. What is not set follows each game's handout.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::PartPolicy;
use crate::maze::{Check, ExtraCredit, Game, Habit, Verdict};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct GradingPolicy {
    pub(crate) points: Points,
    pub(crate) adjustments: Vec<Adjustment>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) parts: Vec<PartPolicy>,
    /// Answer files earn no marks and no prize.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) programs_only: bool,
}

impl GradingPolicy {
    pub(crate) fn part(&self, name: Option<&str>) -> Option<&PartPolicy> {
        self.parts.iter().find(|part| Some(&*part.name) == name)
    }

    /// The share of a maze's marks that a verdict earns. The part's word goes before the game's.
    pub(crate) fn credit(&self, game: Game, part: Option<&str>, verdict: Verdict) -> f64 {
        let own = self.part(part).and_then(|part| part.credit.get(&verdict));
        own.copied().unwrap_or_else(|| self.points.credit(game, verdict))
    }

    /// Whether the handout or the config says what a path that is not shortest earns.
    pub(crate) fn speaks_of_longer(&self, game: Game, part: Option<&str>) -> bool {
        !game.preset().handout.is_course_specific
            || self.points.of(game).credit.contains_key(&Verdict::Longer)
            || self.part(part).is_some_and(|part| part.credit.contains_key(&Verdict::Longer))
    }

    /// Whether a maze with this verdict earns less than one that is `optimal`.
    pub(crate) fn costs_marks(&self, game: Game, part: Option<&str>, verdict: Verdict) -> bool {
        let pays_for_shortest = self.points.extra_credit(game) > 0.0
            && game.preset().handout.extra_credit_for == ExtraCredit::ShortestPaths;
        self.credit(game, part, verdict) < self.credit(game, part, Verdict::Optimal)
            || pays_for_shortest && verdict != Verdict::Optimal && !self.takes_any_path(part)
    }

    /// Whether the part itself says that a longer path earns all of the marks.
    pub(crate) fn takes_any_path(&self, part: Option<&str>) -> bool {
        self.part(part).is_some_and(|part| part.credit.get(&Verdict::Longer) == Some(&1.0))
    }
}

/// The `[points]` table of `config.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Points {
    /// Full marks, before any extra credit.
    pub(crate) total: f64,
    /// The percentage of its points that a late submission loses.
    pub(crate) late_penalty: f64,
    /// The percentage that it loses for each day, where the marks sheet gives the days.
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) late_per_day: f64,
    /// The days of lateness that cost nothing.
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) slip_days: f64,
    /// The part of the total that comes from the marks sheet.
    #[serde(skip_serializing_if = "is_zero")]
    pub(crate) manual: f64,
    hare: GamePoints,
    prison: GamePoints,
    #[serde(skip_serializing_if = "GamePoints::is_unset")]
    grid: GamePoints,
    #[serde(skip_serializing_if = "GamePoints::is_unset")]
    graph: GamePoints,
    /// The points that are taken off, once, for failing a check.
    pub(crate) rubric: BTreeMap<Check, f64>,
    /// The points that are taken off, once, for a habit.
    pub(crate) habits: BTreeMap<Habit, f64>,
    /// Whether a grade in doubt waits for a person.
    pub(crate) hold: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GamePoints {
    /// In place of the one for all games.
    #[serde(skip_serializing_if = "Option::is_none")]
    total: Option<f64>,
    /// The share of a maze's marks that each verdict earns.
    credit: BTreeMap<Verdict, f64>,
    /// A percentage of the total.
    extra_credit: Option<f64>,
    /// In points.
    prize: Option<f64>,
}

fn is_zero(number: &f64) -> bool {
    *number == 0.0
}

impl GamePoints {
    fn is_unset(&self) -> bool {
        *self == Self::default()
    }
}

/// An `[[adjustment]]` of `config.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Adjustment {
    /// A name, or a student's id.
    pub(crate) entrant: String,
    pub(crate) points: f64,
    pub(crate) reason: String,
    #[serde(default)]
    pub(crate) game: Option<Game>,
}

impl Default for Points {
    fn default() -> Self {
        Self {
            total: 100.0,
            late_penalty: 0.0,
            late_per_day: 0.0,
            slip_days: 0.0,
            manual: 0.0,
            hare: GamePoints::default(),
            prison: GamePoints::default(),
            grid: GamePoints::default(),
            graph: GamePoints::default(),
            rubric: BTreeMap::new(),
            habits: BTreeMap::new(),
            hold: true,
        }
    }
}

impl Points {
    fn of(&self, game: Game) -> &GamePoints {
        match game {
            Game::Hare => &self.hare,
            Game::Prison => &self.prison,
            Game::Grid => &self.grid,
            Game::Graph => &self.graph,
        }
    }

    /// The share of a maze's marks that a verdict earns.
    pub(crate) fn credit(&self, game: Game, verdict: Verdict) -> f64 {
        let earns_marks = verdict.is_faultless()
            || verdict == Verdict::Longer && game.preset().handout.accepts_longer;
        self.of(game).credit.get(&verdict).copied().unwrap_or(f64::from(earns_marks))
    }

    /// Full marks, before any extra credit.
    pub(crate) fn total_in(&self, game: Game) -> f64 {
        self.of(game).total.unwrap_or(self.total)
    }

    /// Sets the total of one game, unless it has its own, or of all.
    pub(super) fn set_total(&mut self, game: Option<Game>, total: f64) {
        let own = match game {
            None => return self.total = total,
            Some(Game::Hare) => &mut self.hare,
            Some(Game::Prison) => &mut self.prison,
            Some(Game::Grid) => &mut self.grid,
            Some(Game::Graph) => &mut self.graph,
        };
        own.total.get_or_insert(total);
    }

    /// In points.
    pub(crate) fn extra_credit(&self, game: Game) -> f64 {
        self.total_in(game)
            * self.of(game).extra_credit.unwrap_or(game.preset().handout.extra_credit)
            / 100.0
    }

    pub(crate) fn prize(&self, game: Game) -> f64 {
        self.of(game).prize.unwrap_or(self.total_in(game) * game.preset().handout.prize / 100.0)
    }

    /// With all extra credit and the prize.
    pub(crate) fn most(&self, game: Game) -> f64 {
        self.total_in(game) + self.extra_credit(game) + self.prize(game)
    }

    /// The first key whose value is out of range, and the range.
    pub(crate) fn invalid(&self) -> Option<(&'static str, f64)> {
        const MOST: f64 = 1e9;
        let mut values =
            vec![("total", self.total, MOST), ("late_penalty", self.late_penalty, 100.0)];
        values.push(("late_per_day", self.late_per_day, 100.0));
        values.extend([("slip_days", self.slip_days, MOST), ("manual", self.manual, self.total)]);
        for own in Game::ALL.iter().map(|game| self.of(*game)) {
            values.extend(own.credit.iter().map(|(verdict, share)| (verdict.name(), *share, 1.0)));
            values.push(("total", own.total.unwrap_or(0.0), MOST));
            values.push(("extra_credit", own.extra_credit.unwrap_or(0.0), MOST));
            values.push(("prize", own.prize.unwrap_or(0.0), MOST));
        }
        values.extend(self.rubric.values().map(|points| ("points.rubric", *points, MOST)));
        values.extend(self.habits.values().map(|points| ("habits", *points, MOST)));
        values
            .into_iter()
            .find(|(_, value, most)| !(0.0..=*most).contains(value))
            .map(|(key, _, most)| (key, most))
    }
}
