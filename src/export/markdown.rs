//! The standings as Markdown.

use super::{terminal, wording};
use crate::maze::Game;
use crate::record::{EntrantResults, Record, Standing};
use crate::text::safe;

/// Text that is neither markup nor the end of a table cell.
fn escaped(text: &str) -> String {
    let escape = |c: char| match c {
        '<' => "&lt;".to_owned(),
        '>' => "&gt;".to_owned(),
        '&' => "&amp;".to_owned(),
        '\\' | '`' | '*' | '_' | '[' | ']' | '|' | '~' | '#' | '!' | '$' => format!("\\{c}"),
        _ => c.to_string(),
    };
    safe::line(text).chars().map(escape).collect()
}

pub(crate) fn render(record: &Record) -> String {
    let entrants = record.by_entrant();
    let sections: String =
        record.games().into_iter().map(|game| section(record, &entrants, game)).collect();
    let remarks: String =
        wording::remarks(record).iter().map(|remark| format!("\n{}\n", escaped(remark))).collect();
    format!("# {}\n{sections}{remarks}", escaped(record.title()))
}

fn section(record: &Record, entrants: &[EntrantResults<'_>], game: Game) -> String {
    let mut text = format!("\n## {}\n\n{}.\n\n", game.title(), wording::mazes(record, game));
    let parts = record.parts(game);
    for part in &parts {
        let title = escaped(&terminal::part_title(record, part));
        text += &format!("### {title}\n\n{}\n", table(record.table(game, Some(part)).collect()));
    }
    if !parts.is_empty() {
        text += "### All parts\n\n";
    }
    text += &table(record.table(game, None).collect());
    if let Some(cause) = wording::provisional(record, entrants, game) {
        text += &format!("\n{}\n", escaped(&cause));
    }
    text + &format!("\n**{}**\n", escaped(&wording::prize(record, game)))
}

fn table(standings: Vec<&Standing>) -> String {
    let headings = "| Rank | Entrant | Solved | Optimal | Total length | Excess | Time | Steps | \
                    Mistakes |\n|--:|---|--:|--:|--:|--:|--:|--:|---|\n";
    let rows: String = standings.iter().copied().map(row).collect();
    format!("{headings}{rows}{}", folders(standings))
}

fn row(standing: &Standing) -> String {
    let Standing { rank, solved, mazes, optimal, total_length, excess, .. } = standing;
    let kind = if standing.kind.is_submission() { "" } else { " (strategy)" };
    format!(
        "| {rank} | {}{kind} | {solved}/{mazes} | {optimal} | {} | {} | {} | {} | {} |\n",
        escaped(&standing.entrant),
        total_length.brief(),
        excess.brief(),
        wording::time(standing.time_us),
        wording::steps(standing),
        escaped(&standing.mistakes.join(", "))
    )
}

fn folders(standings: Vec<&Standing>) -> String {
    let Some(first) = standings.iter().find(|standing| !standing.folders.is_empty()) else {
        return String::new();
    };
    let names: String =
        first.folders.iter().map(|total| format!(" {} |", escaped(&total.folder))).collect();
    let mut text =
        format!("\n| Steps by folder |{names}\n|---|{}\n", "--:|".repeat(first.folders.len()));
    for standing in
        standings.iter().filter(|standing| standing.folders.len() == first.folders.len())
    {
        let steps: String =
            standing.folders.iter().map(|total| format!(" {} |", total.steps)).collect();
        text += &format!("| {} |{steps}\n", escaped(&standing.entrant));
    }
    text
}
