//! `mazejudge audit`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::command::{Format, Outcome, Status};
use super::console;
use crate::analysis::MazeSeries;
use crate::analysis::audit::{Audit, Case};
use crate::config::Config;
use crate::export::terminal::{paint, style_of};
use crate::export::wording::wrapped;
use crate::games::{Game, GridKeys, MazeKind, Rules};
use crate::index::MazeIndex;
use crate::referee::Verdict;
use crate::text::{counted, listed, safe};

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
    let root = config.mazes(options.mazes.as_ref());
    let index = MazeIndex::complete(&root, &config.groups(options.rules), options.game)?;
    let audit = Audit::of(&index, config.count_unsolvable, usize::MAX)?.unwrap_or_default();
    let detail = |case: &Case| json!({"game": case.game, "name": case.mistake.name, "caught": case.is_caught(), "mazes": case.caught_by, "catch_with": case.mistake.catch_with});
    match options.format {
        Format::Json => console::json(
            &json!({"caught": audit.caught(), "uncaught": audit.uncaught(false), "advice": audit.uncaught(true), "mistakes": audit.cases.iter().map(detail).collect::<Vec<_>>()}),
        )?,
        Format::Text => console::print(
            &(Game::ALL.iter().map(|game| section(&audit, *game)).collect::<String>()
                + &conclusion(&audit, &root)),
        )?,
    }
    Ok(Status::fault_if(!audit.uncaught(false).is_empty()))
}

fn section(audit: &Audit, game: Game) -> String {
    let width = game
        .definition()
        .catalogue
        .mistakes
        .iter()
        .map(|mistake| mistake.name.len())
        .fold(21, usize::max);
    let line = |case: &Case| {
        let (word, verdict) = match case.is_caught() {
            true => ("caught  ", Verdict::Optimal),
            false if case.mistake.is_advice => ("advice  ", Verdict::Longer),
            false => ("uncaught", Verdict::Illegal),
        };
        let detail = if case.is_caught() {
            listed(&case.caught_by, 1)
        } else {
            format!("add {}", case.mistake.catch_with)
        };
        let (word, indent) = (paint(word, style_of(verdict)), " ".repeat(13 + width));
        format!(
            "  {word}  {:width$} {}",
            case.mistake.name,
            &wrapped(&detail, &indent, &indent)[indent.len()..]
        )
    };
    let lines: String = audit.cases.iter().filter(|case| case.game == game).map(line).collect();
    if lines.is_empty() { lines } else { format!("{}\n{lines}\n", game.title()) }
}

fn conclusion(audit: &Audit, root: &Path) -> String {
    let uncaught: Vec<&Case> = audit.cases.iter().filter(|case| !case.is_caught()).collect();
    let folder = if root.is_dir() { root } else { root.parent().unwrap_or(root) }.join("cover");
    let commands: BTreeSet<String> = uncaught.iter().map(|case| cover_command(case)).collect();
    let folder = safe::shell_word(&safe::line(&folder.to_string_lossy()));
    let commands: String =
        commands.iter().map(|command| format!("  {command} -o {folder}\n")).collect();
    match uncaught.len() {
        0 => "Every known mistake is caught.\n".to_owned(),
        count if uncaught.iter().all(|case| case.mistake.is_advice) => format!(
            "The set passes. As advice, this would catch {} too:\n{commands}",
            counted(count, "further mistake")
        ),
        _ => format!(
            "{} would pass unnoticed. To close the gap:\n{commands}",
            counted(
                uncaught.iter().filter(|case| !case.mistake.is_advice).count(),
                "known mistake"
            )
        ),
    }
}

/// The plainest `gen` command whose mazes catch the mistake.
fn cover_command(case: &Case) -> String {
    let kinds = [
        (Rules::Classic, false, ""),
        (Rules::FourWay, false, " --rules four-way"),
        (Rules::Classic, true, " --one-way"),
    ];
    let features = |rules, one_way| {
        MazeSeries { game: case.game, kind: MazeKind { rules, one_way, keys: GridKeys::none() } }
            .features()
    };
    let kind = kinds
        .into_iter()
        .find(|(rules, one_way, _)| features(*rules, *one_way).contains(case.mistake.scope));
    format!("mazejudge gen {} --cover{}", case.game, kind.map_or("", |(.., option)| option))
}
