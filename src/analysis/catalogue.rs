//! Which of the known mistakes apply to a set of mazes. Each game lists its own.

use std::collections::BTreeMap;

use crate::games::{Features, Game, MazeKind, Mistake};
use crate::index::MazeIndex;

/// The games that are present, each with all the features of its mazes.
#[derive(Clone, Debug, Default)]
pub(crate) struct Presence(BTreeMap<Game, Features>);

impl Presence {
    pub(crate) fn of(index: &MazeIndex) -> Self {
        let mut presence = Self::default();
        for maze in &index.mazes {
            *presence.0.entry(maze.entry.game).or_default() |= maze.features;
        }
        presence
    }

    pub(super) fn mistakes(&self) -> impl Iterator<Item = (Game, &'static Mistake)> {
        self.0.iter().flat_map(|(game, features)| {
            let known = game.definition().catalogue.mistakes.iter();
            known.filter(|mistake| features.contains(mistake.scope)).map(|mistake| (*game, mistake))
        })
    }
}

/// The mazes that are to be generated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct MazeSeries {
    pub(crate) game: Game,
    pub(crate) kind: MazeKind,
}

impl MazeSeries {
    pub(crate) fn features(self) -> Features {
        (self.game.definition().catalogue.features_of)(self.kind)
    }

    pub(super) fn presence(self) -> Presence {
        Presence([(self.game, self.features())].into())
    }
}
