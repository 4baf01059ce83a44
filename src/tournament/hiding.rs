//! Keeps a hidden maze hidden, wherever the run was started and whichever config it was given.

use std::path::Path;

use super::Settings;
use super::events::EventSink;
use crate::config::{Config, Groups, check_hidden};
use crate::index::{MazeIndex, MazeInfo};
use crate::record::store::{self, StoredMaze};
use crate::text::{Fallible, Problem, counted, listed};

/// Marks the mazes that the run's own config says nothing about. Returns the patterns that should
/// hide mazes and match none.
pub(super) fn hide(
    index: &mut MazeIndex,
    settings: &Settings,
    out: &Path,
    events: &EventSink<'_>,
) -> Fallible<Vec<String>> {
    let courses = other_courses(index, &settings.config, &settings.mazes)?;
    for config in &courses {
        events.warn(format!(
            "these mazes belong to {}, of which only the hiding is used; for its rules and \
             points too, name it with --config",
            config.path.clone().unwrap_or_default().display()
        ));
    }
    let courses = Vec::from_iter(courses.iter().map(|config| config.groups(None)));
    let hidden = hidden_elsewhere(index, &settings.groups, &courses, out);
    for at in &hidden {
        index.mazes[*at].entry.marking.hidden = true;
    }
    if !hidden.is_empty() {
        let mazes = counted(hidden.len(), "maze");
        events.warn(format!("kept {mazes} hidden; only a [[group]] with hidden = false shows one"));
    }
    let mut unmatched = index.unmatched(&settings.groups, true);
    unmatched.extend(courses.iter().flat_map(|groups| groups.unmatched(&[], true)));
    Ok(unmatched)
}

/// For what is made from a config and goes to students: that config must hide all that is hidden.
pub(crate) fn check_own_hiding(index: &MazeIndex, config: &Config) -> Fallible<()> {
    let groups = config.groups(None);
    check_hidden(&index.unmatched(&groups, true))?;
    let courses = other_courses(index, config, &config.mazes(None))?;
    let others = Vec::from_iter(courses.iter().map(|config| config.groups(None)));
    let hidden = hidden_elsewhere(index, &groups, &others, &config.out(None));
    if hidden.is_empty() {
        return Ok(());
    }
    let names = listed(hidden.iter().map(|at| &index.mazes[*at].entry.name), 5);
    let by = match courses.first().and_then(|course| course.path.as_ref()) {
        Some(path) => path.display().to_string(),
        None => "the last run or a folder's name".to_owned(),
    };
    let cause = format!("{by} hides {names}, and this config does not");
    Err(Problem::new(cause, "add a [[group]] for them with hidden = true, or hidden = false"))
}

/// The other configs whose maze folders hold some of these mazes.
fn other_courses(index: &MazeIndex, config: &Config, mazes: &Path) -> Fallible<Vec<Config>> {
    let mut courses = config.others_above(mazes)?;
    courses.retain(|course| {
        let groups = course.groups(None);
        index.mazes.iter().any(|maze| groups.hides_file(&maze.file.path).is_some())
    });
    Ok(courses)
}

/// The indices of the mazes that the `own` groups say nothing about, and that something else hides.
fn hidden_elsewhere(index: &MazeIndex, own: &Groups, courses: &[Groups], out: &Path) -> Vec<usize> {
    let stored = store::mazes_if_any_is_hidden(out);
    let mut hidden = Vec::new();
    for (at, maze) in index.mazes.iter().enumerate() {
        let is_decided =
            maze.entry.marking.hidden || own.says_hidden(&maze.entry.names()).is_some();
        let path = &maze.file.path;
        let at_home = courses.iter().chain([own]).find_map(|groups| groups.hides_file(path));
        let is_hidden = at_home.unwrap_or_else(|| Groups::is_named_as_hidden(path));
        if !is_decided && (is_hidden || was_hidden(maze, &stored)) {
            hidden.push(at);
        }
    }
    hidden
}

/// It may have another name now, if the run was given another folder.
fn was_hidden(maze: &MazeInfo, stored: &[StoredMaze]) -> bool {
    match stored.iter().find(|old| old.name == maze.entry.name) {
        Some(old) => old.hidden,
        None => stored.iter().any(|old| old.hidden && old.digest == maze.entry.digest),
    }
}
