//! The tables that `run` prints. They fit 80 columns. The caller strips the colours if need be.

use anstyle::{AnsiColor, Style};
use unicode_width::UnicodeWidthStr;

use super::wording::{self, wrapped};
use crate::maze::Game;
use crate::record::{Record, Sheet, Standing};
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
    let sheets = record.ranked_sheets();
    let mut sections: Vec<String> = record.games().into_iter().map(|game| section(record, &sheets, game)).collect();
    let remarks: String = wording::remarks(record).iter().map(|remark| wrapped(remark, "", "  ")).collect();
    sections.extend(Some(remarks).filter(|remarks| !remarks.is_empty()));
    sections.join("\n")
}

fn section(record: &Record, sheets: &[Sheet<'_>], game: Game) -> String {
    let standings: Vec<&Standing> = wording::table_of(record, game).collect();
    let mut text = paint(&wrapped(&format!("{}: {}", game.title(), wording::mazes(record, game)), "", "  "), BOLD);
    text += &format!("\n{}", table(&standings));
    if standings.iter().any(|standing| !standing.kind.is_submission()) {
        text += &paint("      * a strategy, shown as a yardstick\n", Style::new().dimmed());
    }
    text += &failures(&sheets.iter().filter(|sheet| sheet.entrant.game == game).collect::<Vec<_>>());
    text += "\n";
    text.extend(
        wording::provisional(record, sheets, game)
            .map(|cause| paint(&wrapped(&cause, "", "  "), style_of(Verdict::JudgeError))),
    );
    text + &paint(&wrapped(&wording::prize(record, game), "", "  "), style_of(Verdict::Optimal))
}

fn cells(standing: &Standing) -> [String; 7] {
    let solved = format!("{}/{}", standing.solved, standing.mazes);
    let (rank, optimal) = (standing.rank.to_string(), standing.optimal.to_string());
    [
        rank,
        safe::line(&standing.entrant),
        solved,
        optimal,
        standing.total_length.to_string(),
        standing.excess.to_string(),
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
        text += &paint(
            &row(cells, widths),
            if standing.prize {
                style_of(Verdict::Optimal)
            } else if is_strategy {
                Style::new().dimmed()
            } else {
                Style::new()
            },
        );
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
fn failures(sheets: &[&Sheet<'_>]) -> String {
    let has_failed = |sheet: &&&Sheet<'_>| {
        sheet.results.iter().any(|(_, attempt)| {
            !attempt.verdict.is_solved() || attempt.verdict == Verdict::Longer && sheet.entrant.kind.is_submission()
        })
    };
    let only_gave_up = |sheet: &&&Sheet<'_>| {
        !sheet.entrant.kind.is_submission()
            && sheet
                .results
                .iter()
                .all(|(_, attempt)| attempt.verdict.is_solved() || attempt.verdict == Verdict::GaveUp)
    };
    let (gave_up, failed): (Vec<&&Sheet<'_>>, Vec<_>) = sheets.iter().filter(has_failed).partition(only_gave_up);
    let mut text: String = failed.iter().take(MOST_FAILURES_TOLD).map(|sheet| account(sheet)).collect();
    if let more @ 1.. = failed.len().saturating_sub(MOST_FAILURES_TOLD) {
        text += &format!("  ... and {more} more: see the report, or `mazejudge explain ENTRANT`\n");
    }
    let gave_up =
        gave_up.iter().map(|sheet| format!("{}: {}", sheet.entrant.name, sheet.tally(|verdict| !verdict.is_solved())));
    text.extend(Some(listed(gave_up, 10)).filter(|names| !names.is_empty()).map(|names| wrapped(&names, "  ", "    ")));
    if text.is_empty() { text } else { format!("\n{}{text}", paint("What failed\n", BOLD)) }
}

fn account(sheet: &Sheet<'_>) -> String {
    let mistakes = &sheet.entrant.details.mistakes;
    let diagnosis =
        if mistakes.is_empty() { String::new() } else { format!("; consistent with {}", mistakes.join(" and ")) };
    let summary = format!("{}: {}{diagnosis}", sheet.entrant.name, sheet.tally(|verdict| verdict != Verdict::Optimal));
    let failing = sheet.results.iter().filter(|(_, attempt)| attempt.verdict != Verdict::Optimal);
    let example = failing.min_by_key(|(maze, attempt)| {
        (attempt.verdict == Verdict::Missing, attempt.verdict.is_solved(), maze.size.iter().product::<usize>())
    });
    let example = example.map(|(maze, attempt)| {
        wrapped(&safe::shortened(&format!("{}: {}", maze.name, attempt.message), 220), "      ", "      ")
    });
    wrapped(&summary, "  ", "    ") + &example.unwrap_or_default()
}
