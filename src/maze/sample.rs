//! The maze on which programs are tried, to find out how they must be run.

use std::sync::Arc;

use crate::maze::{Asked, Game, GraphKeys, GridKeys, Maze, RuleOptions};
use crate::text::Problems;

#[derive(Clone, Debug)]
pub(crate) struct Sample {
    pub(crate) game: Game,
    pub(crate) text: String,
    /// Those that it is read with.
    keys: Arc<GridKeys>,
    graph: Arc<GraphKeys>,
    pub(crate) asked: [Asked; Game::ALL.len()],
}

impl Sample {
    pub(crate) fn of_handout(game: Game) -> Self {
        let text = game.preset().handout.sample.to_owned();
        let graph = GraphKeys { is_chosen: game == Game::Graph, ..GraphKeys::default() }.into();
        Self { game, text, graph, keys: Arc::default(), asked: Default::default() }
    }

    pub(crate) fn of(maze: &Maze) -> Self {
        let RuleOptions { keys, graph, asked, .. } = maze.options();
        Self {
            game: maze.game(),
            text: maze.layout().to_text(),
            keys: keys.given(),
            graph: Arc::clone(graph),
            asked: *asked,
        }
    }

    /// The one for the extra credit, if the game has that.
    pub(crate) fn extra(&self) -> Option<Self> {
        Some(Self { text: self.game.preset().handout.extra_sample?.to_owned(), ..self.clone() })
    }

    pub(crate) fn maze(&self) -> Result<Maze, Problems> {
        // Text in an answer file says nothing against the way in which the program was run.
        Maze::of_bytes(
            self.text.as_bytes(),
            &RuleOptions {
                numbers_only: false,
                keys: Arc::clone(&self.keys),
                graph: Arc::clone(&self.graph),
                asked: self.asked,
                ..RuleOptions::default()
            },
        )
    }
}
