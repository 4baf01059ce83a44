//! `mazejudge audit`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use serde_json::json;

use super::command::{Format, Outcome, Status};
use super::console;
use crate::analysis::audit::{Audit, CONSTANT, Coverage};
use crate::config::{Config, check_rules};
use crate::export::terminal::{paint, style_of};
use crate::export::wording::wrapped;
use crate::index::MazeIndex;
use crate::maze::{Game, Rules, Series, Verdict};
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
    check_rules(options.rules, index.games())?;
    let audit = Audit::of(&index, config.count_unsolvable, usize::MAX)?.unwrap_or_default();
    let detail = |case: &Coverage| {
        json!({
            "game": case.game,
            "name": case.mistake.name,
            "caught": case.is_caught(),
            "mazes": case.caught_by,
            "catch_with": case.mistake.catch_with,
        })
    };
    match options.format {
        Format::Json => console::json(&json!({
            "caught": audit.caught(),
            "uncaught": audit.uncaught(),
            "mistakes": audit.cases.iter().map(detail).collect::<Vec<_>>(),
        }))?,
        Format::Text => {
            let sections: String = Game::ALL.iter().map(|game| section(&audit, *game)).collect();
            let in_parts = (!config.in_each_part().is_empty()).then_some(&index);
            console::print(&(sections + &conclusion(&audit, &root, in_parts)))?;
        }
    }
    Ok(Status::fault_if(!audit.uncaught().is_empty()))
}

fn section(audit: &Audit, game: Game) -> String {
    let width =
        game.preset().mistakes.iter().map(|mistake| mistake.name.len()).fold(21, usize::max);
    let line = |case: &Coverage| {
        let (word, verdict) = if case.is_caught() {
            ("caught  ", Verdict::Optimal)
        } else {
            ("uncaught", Verdict::Illegal)
        };
        let detail = if case.is_caught() {
            listed(&case.caught_by, 1)
        } else {
            format!("add {}", case.mistake.catch_with)
        };
        let word = paint(word, style_of(verdict));
        let indent = " ".repeat(13 + width);
        format!(
            "  {word}  {:width$} {}",
            case.mistake.name,
            &wrapped(&detail, &indent, &indent)[indent.len()..]
        )
    };
    let lines: String = audit.cases.iter().filter(|case| case.game == game).map(line).collect();
    if lines.is_empty() { lines } else { format!("{}\n{lines}\n", game.title()) }
}

/// `in_parts` has the mazes of a course with parts, where a new maze must lie beside its like.
fn conclusion(audit: &Audit, root: &Path, in_parts: Option<&MazeIndex>) -> String {
    let uncaught: Vec<&Coverage> = audit.cases.iter().filter(|case| !case.is_caught()).collect();
    let folder = if root.is_dir() { root } else { root.parent().unwrap_or(root) };
    let command = |case: &&Coverage| {
        let model = in_parts.and_then(|index| plainest_for(case, index));
        remedy(case, model.and_then(Path::parent).unwrap_or(folder), model)
    };
    let commands: String =
        uncaught.iter().map(command).collect::<BTreeSet<_>>().into_iter().collect();
    if uncaught.is_empty() {
        return "Every known mistake is caught.\n".to_owned();
    }
    let count = counted(uncaught.len(), "known mistake");
    format!("{count} would pass unnoticed. To close the gap:\n{commands}")
}

fn plainest_for<'a>(case: &Coverage, index: &'a MazeIndex) -> Option<&'a Path> {
    let own = index.mazes.iter().filter(|maze| maze.entry.game == case.game);
    let fitting = own.filter(|maze| maze.features.contains(case.mistake.scope));
    fitting.min_by_key(|maze| maze.features.iter().count()).map(|maze| maze.file.path.as_path())
}

fn remedy(case: &Coverage, folder: &Path, model: Option<&Path>) -> String {
    let word = |path: &Path| safe::shell_word(&safe::line(&path.to_string_lossy()));
    let game = case.game;
    let like = match model {
        Some(model) if game.preset().handout.is_course_specific => {
            format!(" --like {}", word(model))
        }
        _ => String::new(),
    };
    if case.mistake.name != CONSTANT.name {
        let folder = if model.is_some() { folder.to_owned() } else { folder.join("cover") };
        return format!("  {}{like} -o {}\n", cover_command(case), word(&folder));
    }
    let [yes, no] = ["yes", "no"].map(|answer| word(&folder.join(format!("{game}-{answer}.txt"))));
    let command = format!("  mazejudge gen {game}{like}");
    format!("{command} -o {yes}\n{command} --unsolvable -o {no}\n")
}

/// The plainest `gen` command whose mazes catch the mistake.
fn cover_command(case: &Coverage) -> String {
    let plain = Series::of(case.game);
    let mut kinds = vec![(plain.clone(), String::new())];
    for &rules in case.game.preset().rule_sets {
        kinds.push((Series { rules, ..plain.clone() }, format!(" --rules {rules}")));
    }
    kinds.push((Series { one_way: true, ..plain }, " --one-way".to_owned()));
    let kind = kinds.iter().find(|(series, _)| series.features().contains(case.mistake.scope));
    format!("mazejudge gen {} --cover{}", case.game, kind.map_or("", |(_, option)| option))
}
