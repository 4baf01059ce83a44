//! `mazejudge run`.

use std::path::PathBuf;
use std::time::Duration;

use super::command::{Format, Outcome, Status, on_threads};
use super::progress::Progress;
use super::publish;
use super::strategies::Strategies;
use crate::config::{Config, duration};
use crate::export::terminal::Shown;
use crate::intake::Platform;
use crate::maze::{Game, Rules};
use crate::record::{Record, Shard};
use crate::text::{Fallible, Problems};
use crate::tournament::{Event, OutFolder, Settings, Whose, run_tournament, scratch};

const EXAMPLES: &str = "\
Examples:
  mazejudge run mazes --submissions submissions.zip --game hare
  mazejudge run --submissions late.zip --only 101
  mazejudge run --strategies bfs,dijkstra --with \"python3 mine.py\"
  mazejudge run --shard 2/8 --out shards/2";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// A folder of mazes, or one maze [default: mazes]
    mazes: Option<PathBuf>,
    /// A folder or a bulk download, in place of the configured ones; repeat it for sections
    #[arg(long, value_name = "PATH")]
    submissions: Vec<PathBuf>,
    /// The course system that they come from [default: told from the names]
    #[arg(long)]
    platform: Option<Platform>,
    /// Judge this entrant again, by name or id, and keep the other stored results
    #[arg(long, value_name = "ENTRANT", conflicts_with = "shard")]
    only: Vec<String>,
    /// Repeat the builds and runs that failed, though they are cached
    #[arg(long)]
    retry_failed: bool,
    /// Play only this game's mazes
    #[arg(long)]
    game: Option<Game>,
    /// The strategies that take part, or `none` [default: all]
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    strategies: Option<Vec<String>>,
    /// Enter your own program as a strategy, as in "python3 mine.py"; it may be repeated
    #[arg(long, value_name = "COMMAND")]
    with: Vec<String>,
    /// Print every entrant and strategy, and an example of each failure
    #[arg(long)]
    full: bool,
    /// The hare's rules for every maze [default: auto]
    #[arg(long)]
    rules: Option<Rules>,
    /// How much runs at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// For the random strategies [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// CPU time for a program on one maze [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// Steps for a strategy on one maze [default: 2 million, and 4 for each place]
    #[arg(long, value_name = "N")]
    step_budget: Option<u64>,
    /// Where the results, the report and the cache go [default: results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Grade on the rest if some mazes are broken
    #[arg(long)]
    keep_going: bool,
    /// Neither read nor write the cache
    #[arg(long)]
    no_cache: bool,
    /// Start a new JVM or Python interpreter for every build and every maze
    #[arg(long)]
    fresh: bool,
    /// Run a program on every maze, even if it hits a limit on each of the five smallest
    #[arg(long)]
    exhaustive: bool,
    /// Run programs unconfined: they can then do whatever you can
    #[arg(long)]
    no_sandbox: bool,
    /// Accept no habit, such as counting from 1 or a fixed file name
    #[arg(long)]
    strict: bool,
    /// Judge programs whose answers vary, and random strategies, by the median of N runs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..))]
    repeat: Option<u8>,
    /// Find the smallest generated maze that each program gets wrong, for its feedback
    #[arg(long)]
    hunt: bool,
    /// How long to search for each program; shrinking may take as long again
    #[arg(long, value_name = "TIME", default_value = "10s", value_parser = duration)]
    #[arg(requires = "hunt")]
    hunt_budget: Duration,
    /// Judge only every Nth entrant, from the Ith; `merge` joins the shards
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    /// Print aliases for names, and write leaderboard.html to publish
    #[arg(long)]
    anonymous: bool,
    /// With json, print what results.json stores
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(options: &Options, config: Config, strategies: &Strategies) -> Outcome {
    let settings = settings(options, config, strategies)?;
    crate::maze_files::folder::check_exists(&settings.mazes)?;
    let out = OutFolder::claim(&settings.config.out(options.out.as_ref()))?;
    on_threads(options.jobs.or(settings.config.jobs), || {
        let progress = Progress::new();
        let record = run_tournament(&settings, &out, &|event| progress.show(event))?;
        progress.show(Event::Stage("writing the report", 0));
        let notes = publish::store(&record, out.path(), &settings.config)?;
        drop(progress);
        let shown = Shown {
            is_full: options.full,
            has_strategies: options.strategies.is_some() || !options.with.is_empty(),
            only: &options.only,
        };
        publish::announce(&record, out.path(), notes, options.format, options.anonymous, shown)?;
        Ok(Status::Done)
    })
}

/// Lays the flags over the config.
fn settings(options: &Options, mut config: Config, known: &Strategies) -> Fallible<Settings> {
    config.game = options.game.or(config.game);
    config.platform = options.platform.or(config.platform);
    config.repeat = options.repeat.or(config.repeat);
    config.seed = options.seed.or(config.seed);
    config.step_budget = options.step_budget.or(config.step_budget);
    config.strategies = options.strategies.clone().or(config.strategies);
    config.limit_time(options.time_limit);
    for line in &options.with {
        let name = known.enter(line, &mut config)?;
        if let Some(chosen) = config.strategies.as_mut().filter(|chosen| **chosen != ["all"]) {
            chosen.push(name);
        }
    }
    Ok(Settings {
        strategies: known.choose(&mut config)?,
        mazes: config.mazes(options.mazes.as_ref()),
        groups: config.groups(options.rules),
        submissions: config.submissions(&options.submissions),
        whose: Whose::Classes,
        only: options.only.clone(),
        retry_failed: options.retry_failed,
        is_fresh: options.fresh,
        is_exhaustive: options.exhaustive,
        hunt: options.hunt.then_some(options.hunt_budget),
        languages: config.languages()?,
        shard: options.shard,
        keep_going: options.keep_going,
        use_cache: !options.no_cache,
        confine: !options.no_sandbox,
        is_strict: options.strict,
        is_a_trial: false,
        config,
    })
}

/// A run of which nothing is kept, and in which nothing that was entered by hand has a part.
pub(super) fn in_passing(mut settings: Settings) -> Result<Record, Problems> {
    settings.config.marks = None;
    settings.config.roster = None;
    let folder = scratch()?;
    let out = OutFolder::claim(&folder.path().join("out"))?;
    on_threads(settings.config.jobs, || {
        let progress = Progress::new();
        run_tournament(&settings, &out, &|event| progress.show(event))
    })
}
