//! What `results.json` stores.
//!
//! What a release stored must open in every later one. A new field needs `#[serde(default)]`, and
//! any other change a step in `migrate.rs`.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Attempt, Entrant, Grade, MazeEntry, Playoff, Question, Shard, SourceFile, Standing};
use crate::config::GradingPolicy;
use crate::intake::Download;
use crate::maze::{Game, Map};
use crate::sandbox::Limits;

pub(crate) const FORMAT: u64 = 1;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Record {
    pub(crate) format: u64,
    /// Of the mazejudge that wrote it.
    pub(crate) version: String,
    pub(crate) setup: Setup,
    /// A table for each game, or for each of its parts.
    pub(crate) standings: Vec<Standing>,
    /// For a game with parts, the table over all of them.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) overall: Vec<Standing>,
    pub(crate) grades: Vec<Grade>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) questions: Vec<Question>,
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
    /// What is wrong with the marks sheet. While anything is, no gradebook is exported.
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
    /// A maze stands here once for each part that has it.
    pub(crate) mazes: Vec<MazeEntry>,
    /// The rows of each map that many mazes share.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) maps: BTreeMap<String, Map>,
    pub(crate) results: Vec<Attempt>,
    /// What a command needs to find these results and their config, such as ` --from late`.
    #[serde(skip)]
    pub(crate) flags: String,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Setup {
    /// How many migrations these results need not go through.
    pub(crate) revision: u32,
    pub(crate) title: Option<String>,
    pub(crate) seed: u64,
    pub(crate) limits: Option<Limits>,
    pub(crate) count_unsolvable: bool,
    pub(crate) shard: Option<Shard>,
    /// In a shard, digests of the inputs, by which `merge` knows that shards belong together.
    pub(crate) inputs: BTreeMap<String, String>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LeftOut {
    pub(crate) name: String,
    pub(crate) message: String,
}

impl Record {
    pub(crate) const REVISION: u32 = 1;

    pub(crate) fn keep_only(&mut self, game: Game) {
        self.mazes.retain(|maze| maze.game == game);
        let kept: HashSet<&str> = self.mazes.iter().map(|maze| &*maze.name).collect();
        self.results.retain(|attempt| kept.contains(&*attempt.maze));
        self.entrants.retain(|entrant| entrant.game == game);
        self.standings.retain(|standing| standing.game == game);
        self.overall.retain(|standing| standing.game == game);
        self.grades.retain(|grade| grade.game == game);
        self.playoffs.retain(|playoff| playoff.game == game);
        self.questions.retain(|question| question.game == game);
    }

    /// It replaces the game's earlier one.
    pub(crate) fn keep_playoff(&mut self, playoff: Playoff) {
        self.playoffs.retain(|earlier| earlier.game != playoff.game);
        self.playoffs.push(playoff);
    }

    /// For results that were made before their mazes were hidden. What was found out about a
    /// program on one maze is noted on all, so such notes are kept on the hidden ones alone.
    pub(crate) fn keep_notes_hidden(&mut self) {
        let hidden = self.mazes.iter().filter(|maze| maze.marking.hidden);
        let hidden: HashSet<&str> = hidden.map(|maze| &*maze.name).collect();
        let mut secret = HashSet::new();
        for attempt in self.results.iter().filter(|attempt| hidden.contains(&*attempt.maze)) {
            secret.extend(attempt.notes.iter().map(|note| (attempt.entrant.clone(), note.clone())));
        }
        for attempt in self.results.iter_mut().filter(|attempt| !hidden.contains(&*attempt.maze)) {
            attempt.notes.retain(|note| !secret.contains(&(attempt.entrant.clone(), note.clone())));
        }
    }

    /// Stores each map that a scene holds, and gives each scene the stored map that it names.
    pub(crate) fn link_maps(&mut self) {
        let scenes = self.mazes.iter_mut().flat_map(|maze| maze.scenes.values_mut());
        for tiles in
            scenes.filter_map(|scene| scene.tiles_mut()).filter(|tiles| !tiles.map.is_empty())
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

    /// The parts that a game was played in, in the config's order.
    pub(crate) fn parts(&self, game: Game) -> Vec<Arc<str>> {
        let mut parts = Vec::new();
        for maze in self.mazes.iter().filter(|maze| maze.game == game) {
            parts.extend(maze.part.clone().filter(|part| !parts.contains(part)));
        }
        parts
    }

    /// The ranked rows of one part, or of the whole game.
    pub(crate) fn table<'a>(
        &'a self,
        game: Game,
        part: Option<&str>,
    ) -> impl Iterator<Item = &'a Standing> {
        let all = self.standings.iter().chain(&self.overall);
        all.filter(move |standing| standing.game == game && standing.part.as_deref() == part)
    }

    pub(crate) fn title(&self) -> &str {
        self.setup.title.as_deref().unwrap_or("Maze tournament")
    }
}
