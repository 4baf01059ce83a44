//! Plans entrant × maze, runs it in parallel, and fills the record. It reports by [`Event`]s and
//! never prints.

mod builds;
mod cache;
mod contest;
mod groups;
mod hindsight;
mod names;
mod out_folder;
mod roster;
mod schedule;
mod settings;
pub(crate) mod survey;

use std::collections::BTreeMap;
use std::sync::{Mutex, PoisonError};

use cache::Cache;
use contest::Contest;
pub(crate) use groups::{Group, Groups};
pub(crate) use out_folder::OutFolder;
use roster::Roster;
pub(crate) use settings::{Dialogue, EntrantSettings, External, Settings};
use survey::Survey;

use crate::execute::Workshop;
use crate::record::{Record, Setup};
use crate::sandbox::{Sandbox, Scratch};
use crate::text::{Fallible, Problem, Problems, digest};

pub(crate) enum Event<'a> {
    /// A stage begins that has so many tasks.
    Stage(&'static str, usize),
    TaskDone,
    Warning(&'a str),
}

pub(crate) type Listener<'a> = &'a (dyn Fn(Event<'_>) + Sync);

/// Passes events on, and keeps the warnings for the record.
struct Herald<'a> {
    listener: Listener<'a>,
    warnings: Mutex<Vec<String>>,
}

impl Herald<'_> {
    fn tell(&self, event: Event<'_>) {
        (self.listener)(event);
    }

    fn warn(&self, warning: String) {
        self.tell(Event::Warning(&warning));
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push(warning);
    }
}

pub(crate) fn run(settings: &Settings, out: &OutFolder, listener: Listener<'_>) -> Result<Record, Problems> {
    let herald = Herald { listener, warnings: Mutex::default() };
    let survey = Survey::for_run(settings, out, &herald)?;
    let scratch = out.scratch()?;
    let roster = Roster::gather(settings, &survey, &scratch, &herald)?;
    let setup = setup(settings, &survey, &roster);
    let roster = roster.share_of(settings.shard);
    let cache = Cache::open(settings.use_cache.then(|| out.cache_folder()));
    let workshop = workshop(settings, &scratch, cache.located());
    let contest = Contest::new(settings, &survey, &roster, &workshop, &cache, &herald);
    let (mazes, results) = contest.play().ok_or_else(interrupted)?;
    let mut record = Record {
        setup,
        mazes,
        results,
        entrants: contest.entrants(),
        scheme: settings.scheme.clone(),
        ..Record::default()
    };
    cache.close(workshop.ok().map(|workshop| workshop.located())).into_iter().for_each(|trouble| herald.warn(trouble));
    herald.tell(Event::Stage("diagnosing", 0));
    hindsight::add(&mut record, &survey);
    record.left_out = survey.left_out;
    record.warnings = herald.warnings.into_inner().unwrap_or_else(PoisonError::into_inner);
    record.finish();
    Ok(record)
}

pub(crate) fn interrupted() -> Problem {
    Problem::new("interrupted", "run the same command again to go on from here")
}

/// The error says why programs cannot be run.
fn workshop<'a>(
    settings: &Settings,
    scratch: &'a Scratch,
    located: crate::build::Located,
) -> Result<Workshop<'a>, String> {
    sandbox(settings.confine)
        .map(|sandbox| Workshop::new(sandbox, scratch, settings.limits, located))
        .map_err(|problem| problem.to_string())
}

pub(crate) fn sandbox(confine: bool) -> Fallible<Sandbox> {
    let remedy = "programs are not run unless you pass --no-sandbox, which lets them do whatever you can";
    if confine { Sandbox::confined().map_err(|cause| Problem::new(cause, remedy)) } else { Ok(Sandbox::unconfined()) }
}

pub(crate) fn scratch() -> Fallible<Scratch> {
    Scratch::new().map_err(|error| Problem {
        remedy: "set TMPDIR to a folder that you can write".to_owned(),
        ..Problem::io("make a temporary folder", &std::env::temp_dir(), &error)
    })
}

fn setup(settings: &Settings, survey: &Survey, roster: &Roster) -> Setup {
    let inputs = [
        ("mazejudge version", env!("SOURCE_DIGEST").to_owned()),
        (
            "mazes",
            digest(survey.mazes.iter().map(|maze| format!("{} {} {:?}", maze.file.name, maze.digest, maze.marking))),
        ),
        (
            "entrants",
            digest(roster.contenders.iter().map(|contender| {
                format!("{} {} {}", contender.entrant.game, contender.entrant.name, contender.digest)
            })),
        ),
        ("seed", settings.seed.to_string()),
        ("limits", digest([format!("{:?} {:?} {}", settings.limits, settings.step_budget, settings.confine)])),
        (
            "settings",
            digest([format!("{:?} {} {}", settings.forms, settings.count_unsolvable, settings.rubric.function_lines)]),
        ),
    ];
    let inputs: BTreeMap<String, String> = inputs.into_iter().map(|(name, digest)| (name.to_owned(), digest)).collect();
    Setup {
        title: settings.title.clone(),
        seed: settings.seed,
        limits: Some(settings.limits),
        count_unsolvable: settings.count_unsolvable,
        shard: settings.shard,
        inputs,
    }
}
