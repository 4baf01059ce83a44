//! The stages of a run, in order.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::{Mutex, PoisonError};

use super::events::{EventSink, Listener};
use super::heats::{Grounds, Heat};
use super::participant::Participant;
use super::{Event, OutFolder, Settings, hiding, only, parts, roster};
use crate::analysis::uncaught;
use crate::config::check_rules;
use crate::grading;
use crate::index::MazeIndex;
use crate::record::{Record, Setup, store, update};
use crate::text::{Problem, Problems, counted, digest, listed};

pub(crate) fn run_tournament(
    settings: &Settings,
    out: &OutFolder,
    listener: Listener<'_>,
) -> Result<Record, Problems> {
    let events = EventSink { listener, warnings: Mutex::default() };
    let stored = only::stored(settings, out.path(), &events)?;
    // A sheet that cannot be read is better found before the long work.
    settings.config.marks_sheet()?;
    let mut index = index_mazes(settings, out, &events)?;
    let unmatched_hidden = hiding::hide(&mut index, settings, out.path(), &events)?;
    let mut record = judge_class(settings, &index, stored.as_ref(), out, &events)?;
    record.uncaught = uncaught(&index, settings.config.count_unsolvable);
    record.unmatched_hidden = unmatched_hidden;
    record.left_out = index.left_out;
    record.warnings = events.warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
    if let Some(stored) = stored {
        record = update::replace(stored, record);
        grading::regrade(&mut record, &settings.config, out.path())?;
    } else {
        grading::enter_by_hand(&mut record, &settings.config, true)?;
    }
    record.flags = settings.config.flags_for(out.path());
    record.playoffs = store::playoffs_in(out.path());
    grading::finish(&mut record);
    Ok(record)
}

fn judge_class(
    settings: &Settings,
    index: &MazeIndex,
    stored: Option<&Record>,
    out: &OutFolder,
    events: &EventSink<'_>,
) -> Result<Record, Problems> {
    let scratch = out.scratch()?;
    let divided = parts::divide(settings, index, events)?;
    let mut heats = Vec::from_iter(divided.iter().map(|(own, index)| Heat::new(own, index)));
    if heats.is_empty() {
        heats.push(Heat::new(settings, index));
    }
    let mut record = Record { scheme: settings.config.policy(), ..Record::default() };
    let mut rosters = Vec::new();
    for heat in &mut heats {
        let gathered = roster::gather(heat.settings, heat.index, out.path(), &scratch, events)?;
        update::add_new(&mut record.downloads, gathered.downloads);
        record.starter = gathered.starter;
        heat.solutions = gathered.solutions;
        rosters.push(gathered.roster);
    }
    parts::share_builds(&mut rosters);
    parts::add_the_absent(&mut rosters, &Vec::from_iter(heats.iter().map(|it| it.index.games())));
    record.setup = setup(settings, &heats, &rosters);
    narrow(&mut rosters, settings, &heats, stored)?;
    Grounds::new(settings, &heats, out, &scratch, events).play(heats, rosters, record)
}

/// Keeps the entrants of this shard, or those of `--only`.
fn narrow(
    rosters: &mut [Vec<Participant>],
    settings: &Settings,
    heats: &[Heat<'_>],
    stored: Option<&Record>,
) -> Result<(), Problem> {
    if let Some(shard) = settings.shard {
        let all = parts::everybody(rosters).into_iter();
        let own: BTreeSet<_> = all.skip(shard.index - 1).step_by(shard.count).collect();
        for roster in rosters {
            roster.retain(|one| own.contains(&(one.entrant.game, one.entrant.name.clone())));
        }
    } else if !settings.only.is_empty() {
        let mazes = heats.iter().flat_map(|heat| &heat.index.mazes).map(|maze| &maze.entry);
        only::choose(rosters, &settings.only, stored, &Vec::from_iter(mazes))?;
    }
    Ok(())
}

pub(crate) fn interrupted() -> Problem {
    Problem::new("interrupted", "run the same command again to go on from here")
}

fn index_mazes(
    settings: &Settings,
    out: &OutFolder,
    events: &EventSink<'_>,
) -> Result<MazeIndex, Problems> {
    events.emit(Event::Stage("reading mazes", 0));
    let inside_out = out.inside(&settings.mazes);
    let game = settings.config.game;
    let is_ours = |name: &str| inside_out.as_ref().is_some_and(|folder| name.starts_with(folder));
    let mut index =
        MazeIndex::of(&settings.mazes, &settings.groups, game, |file| !is_ours(&file.name))?;
    index.passed_over.retain(|name| !is_ours(name));
    warn_of_unused(&index, settings, events);
    if !settings.keep_going && !index.problems.is_empty() {
        parts::check_patterns(settings, &index)?;
        let names = listed(index.left_out.iter().map(|maze| &maze.name), 10);
        let cause = format!(
            "nobody was graded, because of {}: {names}",
            counted(index.left_out.len(), "broken maze")
        );
        let summary = Problem::new(
            cause,
            "fix or move what is broken, or pass --keep-going to grade on the rest",
        );
        return Err(index.problems.iter().cloned().chain([summary]).collect());
    }
    for problem in index.problems.iter() {
        events.warn(format!("left out {problem}"));
    }
    index.require_mazes(&settings.mazes, game)?;
    check_rules(settings.groups.forced, index.games())?;
    Ok(index)
}

fn warn_of_unused(index: &MazeIndex, settings: &Settings, events: &EventSink<'_>) {
    if !index.passed_over.is_empty() {
        events.warn(format!(
            "passed over what is not a maze file: {}",
            listed(&index.passed_over, 50)
        ));
    }
    for pattern in index.unmatched(&settings.groups, false) {
        events.warn(format!(
            "the [[group]] \"{pattern}\" matches no maze; patterns are relative to the maze folder"
        ));
    }
}

fn setup(settings: &Settings, heats: &[Heat<'_>], rosters: &[Vec<Participant>]) -> Setup {
    let config = &settings.config;
    Setup {
        revision: Record::REVISION,
        title: config.title.clone(),
        seed: config.seed(),
        limits: Some(config.limits.limits()),
        count_unsolvable: config.count_unsolvable,
        shard: settings.shard,
        inputs: settings.shard.map(|_| inputs(settings, heats, rosters)).unwrap_or_default(),
    }
}

/// What all shards of one run agree on.
fn inputs(
    settings: &Settings,
    heats: &[Heat<'_>],
    rosters: &[Vec<Participant>],
) -> BTreeMap<String, String> {
    let config = &settings.config;
    let limits = config.limits.limits();
    let mazes = heats.iter().flat_map(|heat| &heat.index.mazes).map(|maze| {
        format!("{} {} {:?} {:?}", maze.entry.label(), maze.digest, maze.entry.marking, maze.call)
    });
    let solutions = heats.iter().flat_map(|heat| &heat.solutions);
    let entrants = rosters
        .iter()
        .flatten()
        .chain(solutions)
        .map(|one| format!("{} {} {}", one.entrant.game, one.entrant.name, one.digest));
    let more =
        (config.count_unsolvable, config.rubric.function_lines, settings.is_strict, config.repeat);
    let inputs = [
        ("mazejudge version", env!("SOURCE_DIGEST").to_owned()),
        ("mazes", digest(mazes)),
        ("entrants", digest(entrants)),
        ("seed", config.seed().to_string()),
        ("limits", digest([format!("{limits:?} {:?} {}", config.step_budget, settings.confine)])),
        ("settings", digest([format!("{more:?}")])),
    ];
    inputs.map(|(name, digest)| (name.to_owned(), digest)).into()
}
