//! `--like`, and the maze that generated ones are made like.

use std::path::Path;

use super::console;
use crate::config::Config;
use crate::export::wording::wrapped;
use crate::index::MazeIndex;
use crate::maze::{Game, Maze, Series};
use crate::text::{Problem, Problems};

/// The maze that `--like` names, or a typical one of that folder or of the course's.
pub(super) fn model(
    like: Option<&Path>,
    config: &Config,
    game: Game,
) -> Result<Option<(String, Maze)>, Problems> {
    if !game.preset().handout.is_course_specific {
        let misplaced = like.map(|_| {
            Problem::new("--like is about the legend of a grid or a graph", "leave it out")
        });
        return misplaced.map_or(Ok(None), |problem| Err(problem.into()));
    }
    let groups = config.groups(None);
    let index = match like {
        Some(path) => Some(MazeIndex::complete(path, &groups, Some(game))?),
        None => MazeIndex::of(&config.mazes(None), &groups, Some(game), |_| true).ok(),
    };
    let typical = index.as_ref().and_then(|index| index.typical(game));
    Ok(typical.map(|(info, maze)| (info.file.name.clone(), maze)))
}

/// The plainest mazes that are like the model, or else as the config says.
pub(super) fn series(model: Option<&(String, Maze)>, config: &Config, game: Game) -> Series {
    model.map_or_else(
        || Series::with_keys(game, &config.groups(None).usual),
        |(_, maze)| Series::like(maze),
    )
}

pub(super) fn tell(model: Option<&(String, Maze)>) {
    if let Some((name, maze)) = model {
        let reading = maze.layout().reading().unwrap_or_default();
        console::print_error(&wrapped(
            &format!("Mazes are made like {name}: {reading}."),
            "",
            "  ",
        ));
    }
}
