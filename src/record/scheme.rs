//! How results become points. The defaults follow the handouts.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::maze::Game;
use crate::referee::Verdict;
use crate::rubric::Check;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Scheme {
    pub(crate) points: Points,
    pub(crate) adjustments: Vec<Adjustment>,
}

/// The `[points]` table of `config.toml`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct Points {
    /// Full marks, before any extra credit.
    pub(crate) total: f64,
    /// The percentage of its points that a late submission loses.
    pub(super) late_penalty: f64,
    hare: GamePoints,
    prison: GamePoints,
    /// The points that are taken off, once, for failing a check.
    pub(super) rubric: BTreeMap<Check, f64>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct GamePoints {
    /// The share of a maze's marks that each verdict earns.
    credit: BTreeMap<Verdict, f64>,
    /// A percentage of the total.
    extra_credit: Option<f64>,
    /// In points.
    prize: Option<f64>,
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
            hare: GamePoints::default(),
            prison: GamePoints::default(),
            rubric: BTreeMap::new(),
        }
    }
}

impl Points {
    fn of(&self, game: Game) -> &GamePoints {
        match game {
            Game::Hare => &self.hare,
            Game::Prison => &self.prison,
        }
    }

    /// The hare needs the shortest path; in the prison any legal one will do.
    pub(crate) fn credit(&self, game: Game, verdict: Verdict) -> f64 {
        let earns_marks = verdict == Verdict::Optimal || verdict == Verdict::Longer && game == Game::Prison;
        self.of(game).credit.get(&verdict).copied().unwrap_or(f64::from(earns_marks))
    }

    /// In points.
    pub(super) fn extra_credit(&self, game: Game) -> f64 {
        self.total * self.of(game).extra_credit.unwrap_or(if game == Game::Hare { 50.0 } else { 20.0 }) / 100.0
    }

    pub(super) fn prize(&self, game: Game) -> f64 {
        self.of(game).prize.unwrap_or(if game == Game::Hare { 0.0 } else { self.total / 20.0 })
    }

    /// The first key whose value is out of range, and the range.
    pub(crate) fn invalid(&self) -> Option<(&'static str, f64)> {
        const MOST: f64 = 1e9;
        let games = [&self.hare, &self.prison];
        let credits = games.iter().flat_map(|game| &game.credit).map(|(verdict, share)| (verdict.name(), *share, 1.0));
        let bonuses = games
            .iter()
            .flat_map(|game| [("extra_credit", game.extra_credit), ("prize", game.prize)])
            .map(|(key, value)| (key, value.unwrap_or(0.0), MOST));
        let rubric = self.rubric.values().map(|points| ("points.rubric", *points, MOST));
        let mut values = [("total", self.total, MOST), ("late_penalty", self.late_penalty, 100.0)]
            .into_iter()
            .chain(credits)
            .chain(bonuses)
            .chain(rubric);
        values.find(|(_, value, most)| !(0.0..=*most).contains(value)).map(|(key, _, most)| (key, most))
    }
}

impl Adjustment {
    pub(crate) fn is_for(&self, entrant: &super::Entrant) -> bool {
        let has_id = entrant.details.student.as_ref().is_some_and(|student| student.id == self.entrant);
        entrant.kind.is_submission()
            && (*entrant.name == self.entrant || has_id)
            && self.game.is_none_or(|game| game == entrant.game)
    }
}
