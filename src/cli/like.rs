//! Finds the maze that generated ones are to be like.

use std::path::Path;

use crate::config::Config;
use crate::export::wording::wrapped;
use crate::games::{Game, GridKeys};
use crate::index::MazeIndex;
use crate::maze::Maze;
use crate::text::{Problem, Problems};

use super::console;

/// The maze that `--like` names, or a typical one of that folder or of the course's. Only a grid needs one.
pub(super) fn model(
    like: Option<&Path>,
    config: &Config,
) -> Result<Option<(String, Maze)>, Problems> {
    let (groups, game) = (config.groups(None), Some(Game::Grid));
    let index = match like {
        Some(path) => Some(MazeIndex::complete(path, &groups, game)?),
        None => MazeIndex::of(&config.mazes(None), &groups, game, |_| true).ok(),
    };
    let typical = index.as_ref().and_then(|index| index.typical(Game::Grid));
    Ok(typical.map(|(info, maze)| (info.file.name.clone(), maze)))
}

/// The keys to generate by. It says which maze they come from.
pub(super) fn keys(model: Option<&(String, Maze)>, config: &Config) -> &'static GridKeys {
    let Some((name, maze)) = model else { return config.groups(None).usual.keys };
    console::print_error(&wrapped(
        &format!("Mazes are made like {name}: {}.", maze.layout().reading().unwrap_or_default()),
        "",
        "  ",
    ));
    maze.layout().options().keys
}

pub(super) fn check_game(like: Option<&Path>, game: Game) -> Result<(), Problem> {
    match like {
        Some(_) if game != Game::Grid => {
            Err(Problem::new("--like is about a grid's legend", "leave it out"))
        }
        _ => Ok(()),
    }
}
