//! Which of the known mistakes apply to a set of mazes. Each game lists its own.

use std::collections::BTreeMap;

use crate::index::MazeIndex;
use crate::maze::{Features, Game, Mistake, Series};

/// The games that are present, each with all the features of its mazes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Presence(BTreeMap<Game, Features>);

impl Presence {
    pub(super) fn of_series(series: &Series) -> Self {
        Self([(series.game, series.features())].into())
    }

    pub(crate) fn of(index: &MazeIndex) -> Self {
        let mut presence = Self::default();
        for maze in &index.mazes {
            *presence.0.entry(maze.entry.game).or_default() |= maze.features;
        }
        presence
    }

    pub(super) fn mistakes(&self) -> impl Iterator<Item = (Game, &'static Mistake)> {
        self.0.iter().flat_map(|(game, features)| {
            let known = game.preset().mistakes.iter();
            known.filter(|mistake| features.contains(mistake.scope)).map(|mistake| (*game, mistake))
        })
    }
}
