//! Keeps a hidden maze hidden, wherever the run was started and whichever config it was given.

use std::path::Path;

use super::Settings;
use super::events::EventSink;
use crate::config::Groups;
use crate::index::{MazeIndex, MazeInfo};
use crate::record::store::{self, StoredMaze};
use crate::text::{Fallible, counted};

/// Marks the mazes that the run's own config says nothing about. Returns the patterns that should
/// hide mazes and match none.
pub(super) fn hide(
    index: &mut MazeIndex,
    settings: &Settings,
    out: &Path,
    events: &EventSink<'_>,
) -> Fallible<Vec<String>> {
    let mut courses = Vec::new();
    for config in settings.config.others_above(&settings.mazes)? {
        let groups = config.groups(None);
        if index.mazes.iter().any(|maze| groups.hides_file(&maze.file.path).is_some()) {
            let path = config.path.unwrap_or_default();
            events.warn(format!(
                "these mazes belong to {}, of which only the hiding is used; for its rules and \
                 points too, name it with --config",
                path.display()
            ));
            courses.push(groups);
        }
    }
    let stored = store::mazes_if_any_is_hidden(out);
    let mut count = 0;
    for maze in index.mazes.iter_mut().filter(|maze| !maze.entry.marking.hidden) {
        let is_decided = settings.groups.says_hidden(&maze.entry.names()).is_some();
        let path = &maze.file.path;
        let at_home = courses.iter().chain([&settings.groups]).find_map(|own| own.hides_file(path));
        let is_hidden = at_home.unwrap_or_else(|| Groups::is_named_as_hidden(path));
        if !is_decided && (is_hidden || was_hidden(maze, &stored)) {
            maze.entry.marking.hidden = true;
            count += 1;
        }
    }
    if count > 0 {
        let mazes = counted(count, "maze");
        events.warn(format!("kept {mazes} hidden; only a [[group]] with hidden = false shows one"));
    }
    let mut unmatched = index.unmatched(&settings.groups, true);
    unmatched.extend(courses.iter().flat_map(|groups| groups.unmatched(&[], true)));
    Ok(unmatched)
}

/// It may have another name now, if the run was given another folder.
fn was_hidden(maze: &MazeInfo, stored: &[StoredMaze]) -> bool {
    match stored.iter().find(|old| old.name == maze.entry.name) {
        Some(old) => old.hidden,
        None => stored.iter().any(|old| old.hidden && old.digest == maze.entry.digest),
    }
}
