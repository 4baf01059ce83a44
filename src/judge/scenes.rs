//! Chooses the part of a maze that is stored with a result.

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use crate::maze::draw::replay::{part_that_matters, part_to_show, with_shortest_path};
use crate::maze::{Proven, Referee, Scene};
use crate::record::Attempt;

/// The scenes of one maze. Results that look at the same part share one.
#[derive(Default)]
pub(crate) struct Scenes(Mutex<BTreeMap<String, Scene>>);

impl Scenes {
    /// Makes sure that the attempt's scene is here, and returns its key.
    pub(crate) fn add(&self, attempt: &Attempt, referee: &Referee) -> String {
        let proven = referee.standard(attempt.is_widened).unwrap_or(&referee.proven);
        let part = part_to_show(proven, attempt.path.as_ref());
        let mut key = part.as_ref().map_or("all".to_owned(), Scene::key);
        if attempt.is_widened
            && let Some(rules) = proven.maze.layout().rules()
        {
            key += &format!(" {rules}");
        }
        let mut scenes = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        scenes.entry(key.clone()).or_insert_with(|| with_shortest_path(proven, part));
        key
    }

    pub(crate) fn into_map(self) -> BTreeMap<String, Scene> {
        self.0.into_inner().unwrap_or_else(PoisonError::into_inner)
    }
}

/// All of the maze, unless it is far too large to look at.
pub(crate) fn overview(proven: &Proven) -> Scene {
    with_shortest_path(
        proven,
        (proven.maze.size() > 1_000_000).then(|| part_that_matters(proven, None)),
    )
}

/// A single scene, for drawing at once.
pub(crate) fn of_attempt(attempt: &Attempt, referee: &Referee) -> Scene {
    let scenes = Scenes::default();
    scenes.add(attempt, referee);
    scenes.into_map().into_values().next().unwrap_or_default()
}
