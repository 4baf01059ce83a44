//! Puts entrants that were judged again into the stored results of their class.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use super::{Entrant, MazeEntry, Record};
use crate::maze::Game;
use crate::text::{Fallible, Problem, free_name, listed};

/// Gives an entrant the name that the stored results have for it, or else one that they do not
/// have.
pub(crate) fn recognise(entrant: &mut Entrant, stored: &Record) {
    let details = &entrant.details;
    if let Some(known) = stored.entrants.iter().find(|known| known.is_same_as(entrant)) {
        // A file that the instructor has mended by hand has lost what the download said.
        if details.student.is_none() && known.details.student.is_some() {
            entrant.details.student.clone_from(&known.details.student);
            entrant.details.marked_late = known.details.marked_late;
            // Canvas takes feedback only as the answer to one of these.
            add_new(&mut entrant.details.origin, known.details.origin.clone());
        }
        if entrant.details.listed.is_none() {
            entrant.details.listed.clone_from(&known.details.listed);
        }
        entrant.name = Arc::clone(&known.name);
    } else {
        let is_free = |name: &String| {
            !stored.entrants.iter().any(|known| known.game == entrant.game && *known.name == **name)
        };
        entrant.name = free_name(
            entrant.name.to_string(),
            |number| format!("{} ({number})", entrant.name),
            is_free,
        )
        .into();
    }
}

/// Ranks mean something only if everybody had the same mazes.
pub(crate) fn check_mazes(stored: &Record, mazes: &[&MazeEntry], games: &[Game]) -> Fallible<()> {
    let in_play = stored.mazes.iter().filter(|maze| games.contains(&maze.game));
    let mut old: HashMap<_, _> = in_play.map(|maze| (maze.key(), maze)).collect();
    let mut changed = BTreeSet::new();
    for new in mazes.iter().filter(|maze| games.contains(&maze.game)) {
        let is_same = |old: &MazeEntry| {
            (old.digest.is_empty() || old.digest == new.digest)
                && (&old.size, old.rules, old.two_way, &old.reading)
                    == (&new.size, new.rules, new.two_way, &new.reading)
        };
        if !old.remove(&new.key()).is_some_and(is_same) {
            changed.insert(new.label());
        }
    }
    changed.extend(old.into_values().map(MazeEntry::label));
    if changed.is_empty() {
        return Ok(());
    }
    let cause = format!("the stored results were made with other mazes: {}", listed(changed, 5));
    Err(Problem::new(
        cause,
        "name the same mazes, or run without --only to judge everybody on these",
    ))
}

/// The standings and the grades must be worked out afterwards.
pub(crate) fn replace(mut stored: Record, fresh: Record) -> Record {
    let games: HashMap<Arc<str>, Game> =
        stored.mazes.iter().map(|maze| (Arc::clone(&maze.name), maze.game)).collect();
    let is_fresh = |game: Game, name: &str| {
        fresh.entrants.iter().any(|entrant| entrant.game == game && *entrant.name == *name)
    };
    stored.entrants.retain(|entrant| !is_fresh(entrant.game, &entrant.name));
    stored.results.retain(|attempt| {
        !games.get(&attempt.maze).is_some_and(|game| is_fresh(*game, &attempt.entrant))
    });
    stored.entrants.extend(fresh.entrants);
    stored.results.extend(fresh.results);
    let mut scenes: HashMap<_, _> =
        fresh.mazes.into_iter().map(|maze| (maze.label(), maze.scenes)).collect();
    for maze in &mut stored.mazes {
        maze.scenes.extend(scenes.remove(&maze.label()).unwrap_or_default());
    }
    add_new(&mut stored.warnings, fresh.warnings);
    stored.downloads.retain(|old| fresh.downloads.iter().all(|new| new.path != old.path));
    stored.downloads.extend(fresh.downloads);
    Record { unmatched_hidden: fresh.unmatched_hidden, starter: fresh.starter, ..stored }
}

pub(crate) fn add_new<T: PartialEq>(known: &mut Vec<T>, mut more: Vec<T>) {
    more.retain(|one| !known.contains(one));
    known.append(&mut more);
}
