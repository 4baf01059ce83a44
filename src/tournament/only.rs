//! `run --only`: some entrants are judged again, and the rest of the stored results are kept.

use std::path::Path;

use super::Settings;
use super::events::EventSink;
use super::participant::Participant;
use crate::record::{Entrant, MazeEntry, Record, store, update};
use crate::text::{Fallible, Problem, did_you_mean};

/// The results to add to. `None` for a whole run, or if nothing is stored yet.
pub(super) fn stored(
    settings: &Settings,
    out: &Path,
    events: &EventSink<'_>,
) -> Fallible<Option<Record>> {
    if settings.only.is_empty() || !store::path_in(out).exists() {
        return Ok(None);
    }
    let stored = store::load(out)?;
    if let Some(shard) = stored.setup.shard {
        let cause = format!("these results are only shard {shard}");
        return Err(Problem::new(cause, "merge the shards, and use --only on the merged results")
            .in_file(out));
    }
    if let Some(limits) =
        stored.setup.limits.filter(|limits| *limits != settings.config.limits.limits())
    {
        let names = settings.only.join(", ");
        let time = limits.time;
        events.warn(format!(
            "{names} is judged under other limits than the class was, whose time limit was {time:?}"
        ));
    }
    Ok(Some(stored))
}

/// Keeps the entrants that are asked for, under the names that the stored results have for them.
pub(super) fn choose(
    rosters: &mut [Vec<Participant>],
    wanted: &[String],
    stored: Option<&Record>,
    mazes: &[&MazeEntry],
) -> Fallible<()> {
    let is_called =
        |entrant: &Entrant, name: &String| *entrant.name == **name || entrant.is_called(name);
    for (participant, stored) in rosters.iter_mut().flatten().zip(stored.into_iter().cycle()) {
        update::recognise(&mut participant.entrant, stored);
    }
    if let Some(name) = wanted
        .iter()
        .find(|name| !rosters.iter().flatten().any(|one| is_called(&one.entrant, name)))
    {
        let names = rosters.iter().flatten().map(|one| &*one.entrant.name);
        let remedy = did_you_mean(name, names, "name its files with --submissions");
        return Err(Problem::new(
            format!("--only names `{name}`, and there is no such entrant"),
            remedy,
        ));
    }
    for roster in rosters.iter_mut() {
        roster.retain(|one| wanted.iter().any(|name| is_called(&one.entrant, name)));
    }
    let games: Vec<_> = rosters.iter().flatten().map(|one| one.entrant.game).collect();
    stored.map_or(Ok(()), |stored| update::check_mazes(stored, mazes, &games))
}
