//! `mazejudge audit`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::args::Format;
use super::{Config, Outcome, Status, console};
use crate::analysis::audit::{Audit, Case};
use crate::export::terminal::{paint, style_of};
use crate::export::wording::wrapped;
use crate::maze::{Game, Rules};
use crate::referee::Verdict;
use crate::text::{counted, listed, safe};
use crate::tournament::survey::Survey;

#[derive(clap::Args)]
#[command(after_help = "Example:\n  mazejudge audit mazes")]
pub(super) struct Options {
    /// A folder of mazes, or one maze [default: mazes]
    mazes: Option<PathBuf>,
    /// Look only at this game's mazes
    #[arg(long)]
    game: Option<Game>,
    /// The hare's rules for every maze [default: auto]
    #[arg(long)]
    rules: Option<Rules>,
    /// How to print the findings
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    let root = options.mazes.clone().unwrap_or_else(|| config.mazes());
    let survey = Survey::of(&root, &config.groups(options.rules), options.game, |_| true)?;
    survey.problems.clone().into_result()?;
    survey.require_mazes(&root, options.game)?;
    let mut audit = Audit::new(survey.presence(), config.count_unsolvable());
    for summary in survey.smallest_first().into_iter().map(|index| &survey.mazes[index]) {
        if audit.searches(summary.game, summary.features) > 0 {
            audit.examine(&summary.file.name, &summary.load()?);
        }
    }
    let detail = |case: &Case| json!({"game": case.mistake.game(), "name": case.mistake.name, "caught": case.is_caught(), "mazes": case.caught_by, "catch_with": case.mistake.catch_with});
    match options.format {
        Format::Json => console::json(
            &json!({"caught": audit.names(true), "uncaught": audit.names(false), "mistakes": audit.cases().iter().map(detail).collect::<Vec<_>>()}),
        )?,
        Format::Text => {
            console::print(&(Game::BOTH.map(|game| section(&audit, game)).concat() + &conclusion(&audit, &root)))?
        }
    }
    Ok(Status::fault_if(!audit.names(false).is_empty()))
}

fn section(audit: &Audit, game: Game) -> String {
    let line = |case: &Case| {
        let (word, verdict) =
            if case.is_caught() { ("caught  ", Verdict::Optimal) } else { ("uncaught", Verdict::Illegal) };
        let detail =
            if case.is_caught() { listed(&case.caught_by, 1) } else { format!("add {}", case.mistake.catch_with) };
        format!(
            "  {}  {:21} {}",
            paint(word, style_of(verdict)),
            case.mistake.name,
            &wrapped(&detail, &" ".repeat(34), &" ".repeat(34))[34..]
        )
    };
    let lines: String = audit.cases().iter().filter(|case| case.mistake.game() == game).map(line).collect();
    if lines.is_empty() { lines } else { format!("{}\n{lines}\n", game.title()) }
}

fn conclusion(audit: &Audit, root: &Path) -> String {
    let uncaught: Vec<&Case> = audit.cases().iter().filter(|case| !case.is_caught()).collect();
    let folder = if root.is_dir() { root } else { root.parent().unwrap_or(root) }.join("cover");
    let commands: BTreeSet<&str> = uncaught.iter().map(|case| case.mistake.cover_command()).collect();
    let commands: String = commands
        .iter()
        .map(|command| format!("  {command} -o {}\n", safe::shell_word(&safe::line(&folder.to_string_lossy()))))
        .collect();
    match uncaught.len() {
        0 => "Every known mistake is caught.\n".to_owned(),
        count => format!("{} would pass unnoticed. To close the gap:\n{commands}", counted(count, "known mistake")),
    }
}
