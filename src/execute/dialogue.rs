//! How a program is told its maze, and where it answers.

use serde::{Deserialize, Serialize};

use crate::language::expand;
use crate::maze::{AnswerFrom, Game};

const MAZE_TEXT: &str = "{maze_text}";

/// `{maze}` and `{output}` stand for the names, and in `input`, `{maze_text}` for the maze itself.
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
        let handout = &game.preset().handout;
        Self {
            input: handout.input.iter().map(ToString::to_string).collect(),
            args: handout.args.iter().map(ToString::to_string).collect(),
            answer: handout.answer,
            ..Self::silent()
        }
    }

    /// For a sample, which is told nothing.
    pub(crate) fn silent() -> Self {
        let maze_name = "maze.txt".to_owned();
        let output_name = "answer.txt".to_owned();
        Self {
            input: Vec::new(),
            args: Vec::new(),
            answer: AnswerFrom::Stdout,
            maze_name,
            output_name,
        }
    }

    pub(crate) fn types_the_maze(&self) -> bool {
        self.input.iter().any(|line| line.contains(MAZE_TEXT))
    }

    /// The lines to type.
    pub(crate) fn typed(&self, maze: &[u8]) -> Vec<String> {
        let text = if self.types_the_maze() { String::from_utf8_lossy(maze) } else { "".into() };
        self.fill(&self.input)
            .iter()
            .map(|line| line.replace(MAZE_TEXT, text.strip_suffix('\n').unwrap_or(&text)))
            .collect()
    }

    pub(crate) fn fill(&self, template: &[String]) -> Vec<String> {
        expand(
            template,
            &[("maze", vec![self.maze_name.clone()]), ("output", vec![self.output_name.clone()])],
        )
    }
}
