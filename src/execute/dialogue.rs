//! How a program is told its maze, and where it answers.

use serde::{Deserialize, Serialize};

use crate::games::{AnswerFrom, Game};
use crate::language::expand;

/// `{maze}` and `{output}` stand for the names.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Dialogue {
    pub(crate) input: Vec<String>,
    pub(crate) args: Vec<String>,
    pub(crate) answer: AnswerFrom,
    pub(crate) maze_name: String,
    pub(crate) output_name: String,
}

impl Dialogue {
    pub(crate) fn of_handout(game: Game) -> Self {
        let handout = &game.definition().handout;
        Self {
            input: handout.input.iter().map(ToString::to_string).collect(),
            answer: handout.answer,
            ..Self::silent()
        }
    }

    /// For a sample, which is told nothing.
    pub(crate) fn silent() -> Self {
        let (maze_name, output_name) = ("maze.txt".to_owned(), "answer.txt".to_owned());
        Self { input: Vec::new(), args: Vec::new(), answer: AnswerFrom::Stdout, maze_name, output_name }
    }

    pub(crate) fn fill(&self, template: &[String]) -> Vec<String> {
        expand(template, &[("maze", vec![self.maze_name.clone()]), ("output", vec![self.output_name.clone()])])
    }
}
