//! The stages of a run, in order.

use std::sync::{Mutex, PoisonError};

use super::bench::Bench;
use super::cache::{Cache, Reuse};
use super::events::{EventSink, Listener};
use super::participant::Participant;
use super::roster::Gathered;
use super::{Event, OutFolder, Settings, contest, hiding, only, roster};
use crate::analysis::analyse;
use crate::execute::Executor;
use crate::grading;
use crate::index::MazeIndex;
use crate::record::{Record, Setup, store, update};
use crate::sandbox::Scratch;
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
    events.emit(Event::Stage("diagnosing", 0));
    analyse(&mut record, &index, settings.is_strict);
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
) -> Result<Record, Problem> {
    let scratch = out.scratch()?;
    let Gathered { mut roster, downloads, starter } =
        roster::gather(settings, index, out.path(), &scratch, events)?;
    let setup = setup(settings, index, &roster);
    if let Some(shard) = settings.shard {
        roster = roster.into_iter().skip(shard.index - 1).step_by(shard.count).collect();
    } else if !settings.only.is_empty() {
        only::choose(&mut roster, &settings.only, stored, index)?;
    }
    let played = play(settings, index, roster, out, &scratch, events)?;
    Ok(Record { setup, scheme: settings.config.policy(), downloads, starter, ..played })
}

fn play(
    settings: &Settings,
    index: &MazeIndex,
    roster: Vec<Participant>,
    out: &OutFolder,
    scratch: &Scratch,
    events: &EventSink<'_>,
) -> Result<Record, Problem> {
    let reuse = if !settings.only.is_empty() {
        Reuse::Nothing
    } else if settings.retry_failed {
        Reuse::Successes
    } else {
        Reuse::All
    };
    let cache = Cache::open(settings.use_cache.then(|| out.cache_folder()), reuse);
    let executor =
        Executor::new(settings.confine, scratch, settings.config.limits.limits(), cache.located());
    let programs: Vec<String> = roster.iter().filter_map(Participant::program_digest).collect();
    let bench = Bench::new(settings, index, &executor, &cache, events);
    let record = contest::play(bench, roster).ok_or_else(interrupted)?;
    if let Some(trouble) = cache.close(executor.ok().map(|executor| executor.located())) {
        events.warn(trouble);
    }
    // A run of part of the course knows nothing of the rest.
    if settings.only.is_empty() && settings.shard.is_none() {
        cache.prune(
            programs.iter().chain(index.mazes.iter().map(|maze| &maze.digest)).map(String::as_str),
        );
    }
    Ok(record)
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

fn setup(settings: &Settings, index: &MazeIndex, roster: &[Participant]) -> Setup {
    let config = &settings.config;
    let limits = config.limits.limits();
    let mazes = index
        .mazes
        .iter()
        .map(|maze| format!("{} {} {:?}", maze.file.name, maze.digest, maze.entry.marking));
    let entrants = roster.iter().map(|Participant { entrant, digest, .. }| {
        format!("{} {} {digest}", entrant.game, entrant.name)
    });
    let inputs = [
        ("mazejudge version", env!("SOURCE_DIGEST").to_owned()),
        ("mazes", digest(mazes)),
        ("entrants", digest(entrants)),
        ("seed", config.seed().to_string()),
        ("limits", digest([format!("{limits:?} {:?} {}", config.step_budget, settings.confine)])),
        (
            "settings",
            digest([format!(
                "{:?}",
                (
                    config.count_unsolvable,
                    config.rubric.function_lines,
                    settings.is_strict,
                    config.repeat
                )
            )]),
        ),
    ];
    Setup {
        revision: Record::REVISION,
        title: config.title.clone(),
        seed: config.seed(),
        limits: Some(limits),
        count_unsolvable: config.count_unsolvable,
        shard: settings.shard,
        inputs: inputs.map(|(name, digest)| (name.to_owned(), digest)).into(),
    }
}
