//! `mazejudge init --like MAZE`: a course that begins with the instructor's own maze.

use std::collections::BTreeMap;
use std::path::Path;

use super::options::{create, entering};
use crate::cli::console;
use crate::config::Config;
use crate::export::wording::wrapped;
use crate::index::MazeIndex;
use crate::maze::Maze;
use crate::text::{Problems, files};

const OPENING: &str = "\
# Paths are relative to this file, and flags override it. docs/config.md has every key.

mazes = \"mazes\"
submissions = \"submissions\"   # a folder, or the download from your course system
";

const DIALOGUE: &str = "\
# args = [\"{maze}\"]           # a program gets the file's name as an argument,
# input = [\"{maze}\"]          # and typed; [\"{maze_text}\"] types the maze itself
";

pub(super) fn write(root: &Path, like: &Path, config: &Config) -> Result<(), Problems> {
    let index = MazeIndex::complete(like, &config.groups(None), None)?;
    let first = &index.mazes[0];
    let maze =
        index.typical(first.entry.game).map_or_else(|| first.load(), |(_, maze)| Ok(maze))?;
    let sources: BTreeMap<_, _> = index.mazes.iter().flat_map(|maze| maze.file.sources()).collect();
    let folder = root.join("mazes");
    for (name, path) in sources {
        if !path
            .canonicalize()
            .is_ok_and(|path| folder.canonicalize().is_ok_and(|folder| path.starts_with(folder)))
        {
            create(&folder.join(name), &files::read(&path)?)?;
        }
    }
    files::create_folder(&root.join("submissions"))?;
    let path = root.join("config.toml");
    let table = table(&maze);
    let config = format!("{OPENING}game = \"{}\"\n{table}", maze.game());
    let shown = path.display();
    let outcome = if create(&path, config.as_bytes())? {
        format!("Wrote {shown}; if that is not your assignment, change it there.\n")
    } else {
        format!("Kept {shown} as it was. These lines spell the reading out:\n{table}\n")
    };
    let reading =
        maze.layout().reading().unwrap_or_else(|| format!("a maze of the {}", maze.game()));
    let next =
        format!("Next: put the students' work in submissions/, then {}mazejudge\n", entering(root));
    Ok(console::print(&(wrapped(&reading, "Read as: ", "  ") + &outcome + &next))?)
}

/// The game's table, with every key that the maze was read with.
fn table(maze: &Maze) -> String {
    let keys = &maze.options().keys;
    match &keys.looks {
        Some(looks) if !looks.is_scenario => {
            format!("\n[{}]\n{}{DIALOGUE}", maze.game(), keys.to_toml())
        }
        _ => String::new(),
    }
}
