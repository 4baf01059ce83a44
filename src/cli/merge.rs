//! `mazejudge merge`.

use std::path::PathBuf;

use super::command::{Format, Outcome, Status};
use super::publish;
use crate::config::Config;
use crate::export::terminal::Shown;
use crate::grading;
use crate::record::{merge, store};
use crate::text::Problem;
use crate::tournament::OutFolder;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazejudge merge shards/* --out results")]
pub(super) struct Options {
    /// The output folder of each shard
    #[arg(required = true, value_name = "DIR")]
    shards: Vec<PathBuf>,
    /// Where the joined results go [default: results]
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Print aliases for names, and write leaderboard.html to publish
    #[arg(long)]
    anonymous: bool,
    /// With json, print what results.json stores
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    let mut parts = Vec::new();
    let mut unreadable = Vec::new();
    for folder in &options.shards {
        match store::load(folder) {
            Ok(record) => parts.push((folder.clone(), record)),
            Err(_) if !store::path_in(folder).exists() => unreadable.push(
                Problem::new("this shard has no results: it did not finish", "run it again")
                    .in_file(folder),
            ),
            Err(problem) => unreadable.push(problem),
        }
    }
    let mut record = merge::merge(parts, unreadable)?;
    let out = OutFolder::claim(&config.out(options.out.as_ref()))?;
    record.playoffs = store::playoffs_in(out.path());
    grading::finish(&mut record);
    grading::regrade(&mut record, config, &store::folder_of(&options.shards[0]))?;
    let notes = publish::store(&record, out.path(), config)?;
    publish::announce(
        &record,
        out.path(),
        notes,
        options.format,
        options.anonymous,
        Shown::default(),
    )?;
    Ok(Status::Done)
}
