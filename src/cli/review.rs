//! `mazejudge review`.

use std::path::PathBuf;

use super::command::{Format, Outcome, Status};
use super::{console, export};
use crate::config::Config;
use crate::export::review;
use crate::games::Game;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazejudge review --from results")]
pub(super) struct Options {
    /// The output folder of a run [default: results]
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// Only this game
    #[arg(long)]
    game: Option<Game>,
    /// How to print the list
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    let mut record = export::load(&config.out(options.from.as_ref()), config)?;
    if let Some(game) = options.game {
        record.keep_only(game);
    }
    match options.format {
        Format::Json => console::json(
            &serde_json::json!({"held": review::held(&record), "unmarked": review::unmarked(&record)}),
        )?,
        Format::Text => console::print(&review::render(&record))?,
    }
    Ok(Status::Done)
}
