//! How a program is told its maze, and where it answers.

use serde::Deserialize;

use crate::language::expand;
use crate::maze::Game;
use crate::referee::PrisonAnswers;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum AnswerFrom {
    Stdout,
    File,
}

/// `{maze}` and `{output}` stand for the names.
#[derive(Clone, Debug)]
pub(crate) struct Protocol {
    pub(crate) input: Vec<String>,
    pub(crate) args: Vec<String>,
    pub(crate) answer: AnswerFrom,
    pub(crate) maze_name: String,
    pub(crate) output_name: String,
    pub(crate) forms: PrisonAnswers,
}

impl Protocol {
    pub(crate) fn of_handout(game: Game) -> Self {
        let (input, answer) = match game {
            Game::Hare => (vec!["{maze}".to_owned()], AnswerFrom::Stdout),
            Game::Prison => (vec!["{maze}".to_owned(), "{output}".to_owned()], AnswerFrom::File),
        };
        Self {
            input,
            args: Vec::new(),
            answer,
            maze_name: "maze.txt".to_owned(),
            output_name: "answer.txt".to_owned(),
            forms: PrisonAnswers::default(),
        }
    }

    /// For a sample, which is told nothing.
    pub(crate) fn silent() -> Self {
        Self { input: Vec::new(), ..Self::of_handout(Game::Hare) }
    }

    pub(crate) fn fill(&self, template: &[String]) -> Vec<String> {
        expand(template, &[("maze", vec![self.maze_name.clone()]), ("output", vec![self.output_name.clone()])])
    }
}
