//! `mazejudge run`.

use std::path::PathBuf;
use std::time::Duration;

use super::args::{self, Format};
use super::progress::Progress;
use super::{Config, Outcome, Status, Strategies, publish};
use crate::maze::{Game, Rules};
use crate::record::Shard;
use crate::tournament::{self, Event, OutFolder};

const EXAMPLES: &str = "\
Examples:
  mazejudge run mazes --submissions submissions.zip --game hare
  mazejudge run --strategies bfs,dijkstra --seed 7
  mazejudge run --shard 2/8 --out shards/2";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// A folder of mazes, or one maze [default: mazes]
    pub(super) mazes: Option<PathBuf>,
    /// A folder or a bulk download; replaces the configured ones
    #[arg(long, value_name = "PATH")]
    pub(super) submissions: Option<PathBuf>,
    /// Play only this game's mazes
    #[arg(long)]
    pub(super) game: Option<Game>,
    /// The strategies that take part, or `none` [default: all]
    #[arg(long, value_delimiter = ',', value_name = "A,B")]
    pub(super) strategies: Option<Vec<String>>,
    /// The hare's rules for every maze [default: auto]
    #[arg(long)]
    pub(super) rules: Option<Rules>,
    /// How much runs at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// For the random strategies [default: 1]
    #[arg(long, value_name = "N")]
    pub(super) seed: Option<u64>,
    /// CPU time for a program on one maze [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = args::duration)]
    pub(super) time_limit: Option<Duration>,
    /// Steps for a strategy on one maze [default: 2 million, and 4 for each place]
    #[arg(long, value_name = "N")]
    pub(super) step_budget: Option<u64>,
    /// Where the results, the report and the cache go [default: results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Grade on the rest if some mazes are broken
    #[arg(long)]
    pub(super) keep_going: bool,
    /// Neither read nor write the cache
    #[arg(long)]
    pub(super) no_cache: bool,
    /// Run programs unconfined: they can then do whatever you can
    #[arg(long)]
    pub(super) no_sandbox: bool,
    /// Judge only every Nth entrant, from the Ith; `merge` joins the shards
    #[arg(long, value_name = "I/N")]
    pub(super) shard: Option<Shard>,
    /// Print aliases for names, and write leaderboard.html to publish
    #[arg(long)]
    anonymous: bool,
    /// With json, print what results.json stores
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(options: &Options, config: Config, strategies: &Strategies) -> Outcome {
    let settings = config.settings(options, strategies)?;
    settings.mazes.metadata().map_err(|error| crate::maze::folder::absent(&settings.mazes, &error))?;
    let out = OutFolder::claim(&options.out.clone().unwrap_or_else(|| config.out()))?;
    super::on_threads(options.jobs.or(config.jobs()), || {
        let progress = Progress::new();
        let record = tournament::run(&settings, &out, &|event| progress.show(event))?;
        progress.show(Event::Stage("writing the report", 0));
        publish::store(&record, out.path())?;
        drop(progress);
        publish::announce(&record, out.path(), options.format, options.anonymous)?;
        Ok(Status::Done)
    })
}
