//! The tables that `run` prints. They fit 80 columns. The caller strips the colours if need be.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::wording;
use super::wording::wrapped;
use crate::games::{Game, Habit};
use crate::record::{Entrant, EntrantResults, Record, Standing};
use crate::referee::Verdict;
use crate::text::{listed, safe};

const BOLD: Style = Style::new().bold();
const HEADINGS: [&str; 7] = ["Rank", "Entrant", "Solved", "Optimal", "Total length", "Excess", "Time"];
const MOST_FAILURES_TOLD: usize = 12;

pub(crate) fn paint(text: &str, style: Style) -> String {
    let body = text.trim_end_matches('\n');
    format!("{style}{body}{style:#}{}", &text[body.len()..])
}

pub(crate) fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Optimal => AnsiColor::Green.on_default().bold(),
        Verdict::Longer | Verdict::JudgeError => AnsiColor::Yellow.on_default().bold(),
        _ => AnsiColor::Red.on_default().bold(),
    }
}

pub(crate) fn render(record: &Record) -> String {
    let entrants = record.by_rank();
    let mut sections: Vec<String> = record.games().into_iter().map(|game| section(record, &entrants, game)).collect();
    let remarks: String = wording::remarks(record).iter().map(|remark| wrapped(remark, "", "  ")).collect();
    if !remarks.is_empty() {
        sections.push(remarks);
    }
    sections.join("\n")
}

fn section(record: &Record, entrants: &[EntrantResults<'_>], game: Game) -> String {
    let standings: Vec<&Standing> = wording::table_of(record, game).collect();
    let mut text = paint(&wrapped(&format!("{}: {}", game.title(), wording::mazes(record, game)), "", "  "), BOLD);
    text.extend(wording::readings_of(record, game).iter().map(|reading| wrapped(reading, "", "  ")));
    text += &format!("\n{}", table(&standings));
    if standings.iter().any(|standing| !standing.kind.is_submission()) {
        text += &paint("      * a strategy, shown as a yardstick\n", Style::new().dimmed());
    }
    text += &failures(&entrants.iter().filter(|results| results.entrant.game == game).collect::<Vec<_>>());
    text += &habits(entrants.iter().filter(|results| results.entrant.game == game));
    text += "\n";
    if let Some(cause) = wording::provisional(record, entrants, game) {
        text += &paint(&wrapped(&cause, "", "  "), style_of(Verdict::JudgeError));
    }
    text + &paint(&wrapped(&wording::prize(record, game), "", "  "), style_of(Verdict::Optimal))
}

/// Who has each habit.
fn habits<'a>(entrants: impl Iterator<Item = &'a EntrantResults<'a>>) -> String {
    let mut names: BTreeMap<Habit, Vec<&str>> = BTreeMap::new();
    for Entrant { name, details, .. } in entrants.map(|results| results.entrant) {
        for habit in &details.habits {
            names.entry(*habit).or_default().push(name);
        }
    }
    let lines: String =
        names.iter().map(|(habit, names)| wrapped(&format!("{habit}: {}", listed(names, 6)), "  ", "    ")).collect();
    if lines.is_empty() { lines } else { format!("\n{}{lines}", paint("Habits that were accepted\n", BOLD)) }
}

fn cells(standing: &Standing) -> [String; 7] {
    let Standing { rank, solved, mazes, optimal, total_length, excess, .. } = standing;
    let [rank, optimal, total, excess] = [rank.to_string(), optimal.to_string(), total_length.brief(), excess.brief()];
    [
        rank,
        safe::line(&standing.entrant),
        format!("{solved}/{mazes}"),
        optimal,
        total,
        excess,
        wording::time(standing.time_us),
    ]
}

fn table(standings: &[&Standing]) -> String {
    let rows: Vec<[String; 7]> = standings.iter().map(|standing| cells(standing)).collect();
    let mut widths: [usize; 7] = std::array::from_fn(|column| {
        rows.iter().map(|row| row[column].width()).fold(HEADINGS[column].len(), usize::max)
    });
    let others = widths.iter().sum::<usize>() - widths[1] + 2 * (widths.len() - 1);
    widths[1] = (widths[1] + 2).min(80_usize.saturating_sub(others)).max(7);
    let mut text = paint(&row(HEADINGS.map(str::to_owned), widths), BOLD);
    for (mut cells, standing) in rows.into_iter().zip(standings) {
        let is_strategy = !standing.kind.is_submission();
        cells[1] = if is_strategy {
            safe::shortened(&cells[1], widths[1] - 2) + " *"
        } else {
            safe::shortened(&cells[1], widths[1])
        };
        let usual = if is_strategy { Style::new().dimmed() } else { Style::new() };
        text += &paint(&row(cells, widths), if standing.prize { style_of(Verdict::Optimal) } else { usual });
    }
    text
}

fn row(cells: [String; 7], widths: [usize; 7]) -> String {
    let padded = cells.iter().zip(widths).enumerate().map(|(column, (cell, width))| {
        let padding = " ".repeat(width.saturating_sub(cell.width()));
        if column == 1 { format!("{cell}{padding}") } else { format!("{padding}{cell}") }
    });
    padded.collect::<Vec<_>>().join("  ") + "\n"
}

/// For each submission that fell short: its verdicts, its likely mistake and one example.
fn failures(entrants: &[&EntrantResults<'_>]) -> String {
    let is_failure = |results: &EntrantResults<'_>, verdict: Verdict| {
        if results.entrant.kind.is_submission() {
            verdict != Verdict::Optimal
        } else {
            !verdict.is_solved() && verdict != Verdict::GaveUp
        }
    };
    let has_failed = |results: &&EntrantResults<'_>| {
        results.attempts.iter().any(|(_, attempt)| is_failure(results, attempt.verdict))
    };
    let (failed, mut gave_up): (Vec<_>, Vec<_>) = entrants.iter().copied().partition(has_failed);
    gave_up.retain(|results| results.attempts.iter().any(|(_, attempt)| attempt.verdict == Verdict::GaveUp));
    let mut text: String = failed.iter().take(MOST_FAILURES_TOLD).map(|results| account(results)).collect();
    if let more @ 1.. = failed.len().saturating_sub(MOST_FAILURES_TOLD) {
        text += &format!("  ... and {more} more: see the report, or `mazejudge explain ENTRANT`\n");
    }
    if !gave_up.is_empty() {
        let tally = |results: &&EntrantResults<'_>| {
            format!("{}: {}", results.entrant.name, results.tally(|verdict| !verdict.is_solved()))
        };
        text += &wrapped(&listed(gave_up.iter().map(tally), 10), "  ", "    ");
    }
    if text.is_empty() { text } else { format!("\n{}{text}", paint("What failed\n", BOLD)) }
}

fn account(results: &EntrantResults<'_>) -> String {
    let mistakes = &results.entrant.details.mistakes;
    let diagnosis =
        if mistakes.is_empty() { String::new() } else { format!("; consistent with {}", mistakes.join(" and ")) };
    let held = if results.hold().is_some() { "; held" } else { "" };
    let summary =
        format!("{}: {}{diagnosis}{held}", results.entrant.name, results.tally(|verdict| verdict != Verdict::Optimal));
    let failing = results.attempts.iter().filter(|(_, attempt)| attempt.verdict != Verdict::Optimal);
    let example = failing.min_by_key(|(maze, attempt)| {
        (attempt.verdict == Verdict::Missing, attempt.verdict.is_solved(), maze.places())
    });
    let example = example.map(|(maze, attempt)| {
        wrapped(&safe::shortened(&format!("{}: {}", maze.name, attempt.message), 220), "      ", "      ")
    });
    wrapped(&summary, "  ", "    ") + &example.unwrap_or_default()
}
