//! What `results.json` stores.
//!
//! What was stored by a release must open in every later one: add fields with `#[serde(default)]`,
//! and never rename one or change its meaning without raising [`FORMAT`] and migrating in `store`.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Attempt, Entrant, Grade, MazeEntry, Playoff, Shard, SourceFile, Standing};
use crate::config::GradingPolicy;
use crate::games::Game;
use crate::graph::Map;
use crate::intake::Download;
use crate::sandbox::Limits;

pub(crate) const FORMAT: u64 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    pub(crate) format: u64,
    /// Of the mazejudge that wrote it.
    pub(crate) version: String,
    pub(crate) setup: Setup,
    pub(crate) standings: Vec<Standing>,
    pub(crate) grades: Vec<Grade>,
    /// At most one for each game. One that is out of date is kept, and decides nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) playoffs: Vec<Playoff>,
    /// The known mistakes that the mazes would not catch.
    pub(crate) uncaught: Vec<String>,
    /// Broken mazes that `--keep-going` passed over.
    pub(crate) left_out: Vec<LeftOut>,
    pub(crate) warnings: Vec<String>,
    /// How each folder or download of submissions was read.
    pub(crate) downloads: Vec<Download>,
    /// Patterns that should hide mazes and match none. While there are any, students get nothing.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) unmatched_hidden: Vec<String>,
    /// What is wrong with the marks sheet. While anything is, no grade is exported to a course system.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) marks_faults: Vec<String>,
    /// What else of the sheet was not used.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) marks_warnings: Vec<String>,
    /// The rows of the roster that are not used, and why.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) roster_warnings: Vec<String>,
    pub(crate) scheme: GradingPolicy,
    /// The sources of the starter code.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) starter: Vec<SourceFile>,
    pub(crate) entrants: Vec<Entrant>,
    pub(crate) mazes: Vec<MazeEntry>,
    /// The rows of each map that many mazes share.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) maps: BTreeMap<String, Map>,
    pub(crate) results: Vec<Attempt>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Setup {
    pub(crate) title: Option<String>,
    pub(crate) seed: u64,
    pub(crate) limits: Option<Limits>,
    pub(crate) count_unsolvable: bool,
    pub(crate) shard: Option<Shard>,
    /// Digests of the inputs, by which `merge` knows that shards belong together.
    pub(crate) inputs: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LeftOut {
    pub(crate) name: String,
    pub(crate) message: String,
}

impl Record {
    pub(crate) fn keep_only(&mut self, game: Game) {
        self.mazes.retain(|maze| maze.game == game);
        let kept: HashSet<&str> = self.mazes.iter().map(|maze| &*maze.name).collect();
        self.results.retain(|attempt| kept.contains(&*attempt.maze));
        self.entrants.retain(|entrant| entrant.game == game);
        self.standings.retain(|standing| standing.game == game);
        self.grades.retain(|grade| grade.game == game);
        self.playoffs.retain(|playoff| playoff.game == game);
    }

    /// It replaces the game's earlier one. Results of the first release get the digests that they lack.
    pub(crate) fn keep_playoff(&mut self, playoff: Playoff) {
        for entrant in self.entrants.iter_mut().filter(|entrant| entrant.game == playoff.game) {
            if let Some(finalist) =
                playoff.finalists.iter().find(|finalist| finalist.entrant == entrant.name)
            {
                entrant.details.digest.clone_from(&finalist.digest);
            }
        }
        self.playoffs.retain(|earlier| earlier.game != playoff.game);
        self.playoffs.push(playoff);
    }

    /// Stores each map that a scene holds, and gives each scene the stored map that it names.
    pub(crate) fn link_maps(&mut self) {
        let scenes = self.mazes.iter_mut().flat_map(|maze| maze.scenes.values_mut());
        for tiles in
            scenes.filter_map(|scene| scene.tiles.as_mut()).filter(|tiles| !tiles.map.is_empty())
        {
            tiles.map_rows = Arc::clone(
                self.maps.entry(tiles.map.clone()).or_insert_with(|| Arc::clone(&tiles.map_rows)),
            );
        }
    }

    /// The games that have mazes.
    pub(crate) fn games(&self) -> Vec<Game> {
        Game::ALL
            .iter()
            .copied()
            .filter(|game| self.mazes.iter().any(|maze| maze.game == *game))
            .collect()
    }

    pub(crate) fn title(&self) -> &str {
        self.setup.title.as_deref().unwrap_or("Maze tournament")
    }
}
