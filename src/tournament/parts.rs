//! Each part is played as a small run of its own, with its own config and mazes.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::Path;
use std::sync::Arc;

use super::events::EventSink;
use super::participant::{Participant, Solver};
use super::{Settings, Whose};
use crate::config::Config;
use crate::index::MazeIndex;
use crate::intake::Failure;
use crate::maze::Game;
use crate::maze_files::MazeFile;
use crate::record::{Entrant, Hold};
use crate::text::{Problem, Problems, listed};

/// The settings and the mazes of each part, and then those of the games without parts. Empty if no
/// part is played.
pub(super) fn divide(
    settings: &Settings,
    whole: &MazeIndex,
    events: &EventSink<'_>,
) -> Result<Vec<(Settings, MazeIndex)>, Problems> {
    let mut all = Vec::new();
    let mut others = whole.games();
    let only = settings.config.part_name();
    for config in settings.config.in_each_part() {
        let Some(game) = game_of(&config, whole)? else { continue };
        others.retain(|other| *other != game);
        if only.is_none_or(|only| config.part_name() == Some(only)) {
            all.extend(one_part(settings.under(config), game, whole, events)?);
        }
    }
    if others == whole.games() {
        return Ok(Vec::new());
    } else if !others.is_empty() {
        all.push((settings.clone(), select(settings, &others, whole)?));
    }
    let played: HashSet<_> =
        all.iter().flat_map(|(_, index)| &index.mazes).map(|maze| &maze.file.name).collect();
    let idle = whole.mazes.iter().map(|maze| &maze.file.name).filter(|name| !played.contains(name));
    let idle = listed(idle, 8);
    if all.is_empty() {
        return Err(Problem::new(format!("no part has {idle}"), "name a maze of a part").into());
    } else if !idle.is_empty() && only.is_none() {
        events.warn(format!("not played, because they are in no part: {idle}"));
    }
    Ok(all)
}

/// `None` for a part of another game than the one that is asked for.
fn game_of(config: &Config, whole: &MazeIndex) -> Result<Option<Game>, Problem> {
    let game = match (config.chosen().and_then(|part| part.game), &whole.games()[..]) {
        (Some(game), _) | (None, &[game]) => game,
        (None, games) => {
            let remedy = format!("add one to it, such as game = \"{}\"", games[0]);
            return Err(fault(config, "names no game, and there are mazes of several", remedy));
        }
    };
    if config.game.is_some_and(|only| only != game) {
        return Ok(None);
    } else if let Some(key) = config.foreign_key(game) {
        let cause = format!("sets `{key}`, which is no key of [{game}]");
        return Err(fault(config, &cause, "remove it, or name the part's `game`"));
    }
    Ok(Some(game))
}

fn fault(config: &Config, cause: &str, remedy: impl Into<String>) -> Problem {
    let name = config.part_name().unwrap_or_default();
    Problem::new(format!("the part \"{name}\" {cause}"), remedy)
        .in_file(config.path.as_deref().unwrap_or(Path::new(Config::FILE)))
}

/// `None` if it has no maze, and `check` was given only some.
fn one_part(
    settings: Settings,
    game: Game,
    whole: &MazeIndex,
    events: &EventSink<'_>,
) -> Result<Option<(Settings, MazeIndex)>, Problems> {
    let config = &settings.config;
    let index = select(&settings, &[game], whole)?;
    if !index.problems.is_empty() {
        let summary = fault(config, "cannot read all of its mazes", "mend its keys or its `mazes`");
        if !settings.keep_going {
            return Err(index.problems.iter().cloned().chain([summary]).collect());
        }
        events.warn(format!("{}, and leaves out {}", summary.cause, index.problems));
    }
    if !index.mazes.is_empty() {
        Ok(Some((settings, index)))
    } else if needs_every_part(&settings) {
        Err(unmatched(config).into())
    } else {
        Ok(None)
    }
}

fn needs_every_part(Settings { whose, mazes, config, .. }: &Settings) -> bool {
    *whose == Whose::Classes || mazes.canonicalize().ok() == config.mazes(None).canonicalize().ok()
}

fn unmatched(config: &Config) -> Problem {
    let pattern = config.chosen().map_or("", |part| part.pattern());
    let cause = format!("matches no maze of its game with \"{pattern}\"");
    fault(config, &cause, "mend its `mazes`, which is relative to the maze folder")
}

/// Mazes may seem broken only because the part whose keys they need has missed them.
pub(super) fn check_patterns(settings: &Settings, whole: &MazeIndex) -> Result<(), Problem> {
    let names = Vec::from_iter(whole.names.iter().map(String::as_str));
    let is_idle = |config: &Config| config.chosen().is_some_and(|part| !part.has(&names));
    match settings.config.in_each_part().into_iter().find(is_idle) {
        Some(config) if needs_every_part(settings) => Err(unmatched(&config)),
        _ => Ok(()),
    }
}

/// The mazes of these games, read anew under these settings. What is hidden stays hidden.
fn select(settings: &Settings, games: &[Game], whole: &MazeIndex) -> Result<MazeIndex, Problems> {
    let known = whole.mazes.iter().filter(|maze| games.contains(&maze.entry.game));
    let known: HashMap<_, _> = known.map(|maze| (&maze.file.name, maze.entry.marking)).collect();
    let is_wanted = |file: &MazeFile| known.contains_key(&file.name);
    let mut index = MazeIndex::of(&settings.mazes, &settings.groups, None, is_wanted)?;
    for maze in &mut index.mazes {
        maze.entry.marking = known[&maze.file.name];
    }
    Ok(index)
}

/// Every entrant of any part, in order.
pub(super) fn everybody(rosters: &[Vec<Participant>]) -> BTreeSet<(Game, Arc<str>)> {
    let entrants = rosters.iter().flatten().map(|one| &one.entrant);
    entrants.map(|entrant| (entrant.game, Arc::clone(&entrant.name))).collect()
}

/// Parts that make the same program of a submission get one build of it.
pub(super) fn share_builds(rosters: &mut [Vec<Participant>]) {
    let mut builds = HashMap::new();
    for Participant { entrant, solver, .. } in rosters.iter_mut().flatten() {
        if let Solver::Program(entry) = solver {
            let key = (Arc::clone(&entrant.name), entry.build.program.digest.clone());
            entry.build = Arc::clone(builds.entry(key).or_insert(Arc::clone(&entry.build)));
        }
    }
}

/// Where parts have submissions of their own, a student may be missing from some, or be there under
/// another name.
pub(super) fn add_the_absent(rosters: &mut [Vec<Participant>], games: &[Vec<Game>]) {
    let mut known: Vec<Entrant> = Vec::new();
    if rosters.len() > 1 {
        known.extend(rosters.iter().flatten().map(|one| one.entrant.clone()));
    }
    let cause = "nothing under its name was handed in for one part";
    let doubt = Hold::new(cause, "see whether that work is there under another name");
    for (roster, games) in rosters.iter_mut().zip(games) {
        let mut present = everybody(std::slice::from_ref(roster));
        for entrant in known.iter().filter(|entrant| games.contains(&entrant.game)) {
            if present.insert((entrant.game, Arc::clone(&entrant.name))) {
                let solver = Solver::Failed(Failure::Theirs(cause.to_owned()));
                let doubt = Some(Arc::new(doubt.clone()));
                roster
                    .push(Participant { doubt, ..Participant::new(entrant.clone(), solver, None) });
            }
        }
    }
}
