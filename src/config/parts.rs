//! `[[part]]`: one of several ways in which a submission is run, and what it is worth.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::keys::Table;
use super::{Config, GradingPolicy, Groups, Keys, Points};
use crate::maze::{Game, Verdict};
use crate::maze_files::MazeFile;
use crate::text::{Fallible, Problem};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum RankBy {
    Length,
    Expanded,
}

/// How a part is marked and ranked.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct PartPolicy {
    pub(crate) name: Arc<str>,
    /// `None` where only one is played.
    pub(crate) game: Option<Game>,
    pub(crate) points: f64,
    pub(crate) credit: BTreeMap<Verdict, f64>,
    pub(crate) expanded_at_most: Option<f64>,
    pub(crate) rank_by: Option<RankBy>,
}

impl GradingPolicy {
    /// Whether the verdict is all that the part, or else the game, asks for.
    pub(crate) fn accepts(&self, part: Option<&str>, verdict: Verdict) -> bool {
        verdict.is_solved() && (verdict != Verdict::Longer || self.takes_any_path(part))
    }
}

impl Groups {
    /// Whether the part that is being played has the maze. One that is named alone, and is not the
    /// course's, is in every part.
    pub(crate) fn plays(&self, file: &MazeFile, is_alone: bool) -> bool {
        let Some(part) = self.part() else { return true };
        match self.configured_name(&file.path) {
            Some(name) => part.has(&[&name, &file.name]),
            None => is_alone || part.has(&[&file.name]),
        }
    }
}

impl Keys {
    /// Whether a part or an external command plays this game.
    pub(crate) fn is_for(&self, game: Game) -> bool {
        self.game.is_none_or(|own| own == game)
    }

    fn title(&self) -> &str {
        self.name.as_deref().unwrap_or_default()
    }
}

impl Config {
    /// The part that is being played.
    pub(crate) fn chosen(&self) -> Option<&Keys> {
        self.part.get(self.chosen?)
    }

    pub(crate) fn part_name(&self) -> Option<&str> {
        self.chosen().map(Keys::title)
    }

    /// Whether the part that is being played gives all of its marks for a longer path.
    pub(crate) fn takes_any_path(&self) -> bool {
        self.policy().takes_any_path(self.part_name())
    }

    /// The config as it is in each part.
    pub(crate) fn in_each_part(&self) -> Vec<Self> {
        (0..self.part.len()).map(|at| Self { chosen: Some(at), ..self.clone() }).collect()
    }

    /// For a command that plays one part: the one that `--part` names, or else the only one.
    pub(crate) fn in_one_part(self, name: Option<&str>, game: Option<Game>) -> Fallible<Self> {
        let mut all = self.in_each_part();
        all.retain(|one| game.is_none_or(|game| one.chosen().is_some_and(|own| own.is_for(game))));
        let flags = all.iter().flat_map(Self::part_name).map(|name| format!("--part {name}"));
        let remedy = format!("choose one with {}", Vec::from_iter(flags).join(" or "));
        let Some(name) = name else {
            return match all.len() {
                0 | 1 => Ok(all.pop().unwrap_or(self)),
                _ => Err(Problem::new("a program is run in another way in each part", remedy)),
            };
        };
        let remedy = if all.is_empty() { "leave --part out".to_owned() } else { remedy };
        let named = all.into_iter().find(|one| one.part_name() == Some(name));
        named.ok_or_else(|| Problem::new(format!("there is no part `{name}`"), remedy))
    }

    /// A key of the chosen part that belongs to another game.
    pub(crate) fn foreign_key(&self, game: Game) -> Option<&'static str> {
        let is_of_a_game = |key: &str| Game::ALL.iter().any(|one| Table::Of(*one).takes(key));
        let mut keys = self.chosen()?.names().into_iter();
        keys.find(|key| is_of_a_game(key) && !Table::Of(game).takes(key))
    }

    /// Parts without points share what the others leave of the total. If all have theirs, the total
    /// is their sum, unless it is set.
    pub(super) fn part_policies(&self, points: &mut Points) -> Vec<PartPolicy> {
        let mut policies = Vec::new();
        for part in &self.part {
            let peers = || self.part.iter().filter(|one| part.game.is_none_or(|g| one.is_for(g)));
            let given: f64 = peers().filter_map(|one| one.points).sum();
            let without = peers().filter(|one| one.points.is_none()).count();
            if without == 0 && !self.has_total {
                points.set_total(part.game, given + points.manual);
            }
            let total = part.game.map_or(points.total, |game| points.total_in(game));
            policies.push(PartPolicy {
                name: part.title().into(),
                game: part.game,
                points: part.points.unwrap_or((total - points.manual - given) / without as f64),
                credit: part.credit.clone().unwrap_or_default(),
                expanded_at_most: part.expanded_at_most,
                rank_by: part.rank_by,
            });
        }
        policies
    }
}
