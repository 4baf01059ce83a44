//! Finds an entrant's answer files for the mazes of a run.

use std::collections::HashMap;
use std::sync::Arc;

use crate::intake::Bundle;
use crate::intake::answers::{AnswerFiles, Stems};
use crate::maze::Game;
use crate::record::MazeEntry;
use crate::text::files::folder_name;

pub(crate) struct MazeNames<'a> {
    mazes: Vec<&'a MazeEntry>,
    stems: Stems,
    /// The mazes that are the only one of their game.
    lone: Vec<usize>,
}

impl<'a> MazeNames<'a> {
    pub(crate) fn new(mazes: impl Iterator<Item = &'a MazeEntry>) -> Self {
        let mazes: Vec<&MazeEntry> = mazes.collect();
        let of_game = |game: &Game| {
            (0..mazes.len()).filter(|at| mazes[*at].game == *game).collect::<Vec<_>>()
        };
        let lone = Game::ALL.iter().map(of_game).filter(|own| own.len() == 1).flatten().collect();
        Self { stems: Stems::new(mazes.iter().map(|maze| &*maze.name)), lone, mazes }
    }

    /// Whether the mazes are sorted into a folder of this name.
    pub(crate) fn has_folder(&self, name: &str) -> bool {
        let is_in_it =
            |maze: &&MazeEntry| folder_name(&maze.name).split('/').any(|one| one == name);
        self.mazes.iter().any(|maze| is_in_it(maze) || maze.game.to_string() == name)
    }

    /// By the name of the maze.
    pub(crate) fn files_in(
        &self,
        bundle: &Bundle,
        from_canvas: bool,
    ) -> HashMap<Arc<str>, AnswerFiles> {
        let files = self.stems.answer_files(bundle, from_canvas, |at| self.lone.contains(&at));
        self.mazes.iter().map(|maze| Arc::clone(&maze.name)).zip(files).collect()
    }
}
