//! The tables that `run` prints. They fit 80 columns. The caller strips the colours if need be.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};

use super::wording::wrapped;
use super::{columns, diagnosis, wording};
use crate::maze::{Game, Habit, Verdict};
use crate::record::{Entrant, EntrantResults, Record, Standing};
use crate::text::files::base_name;
use crate::text::{listed, safe};

const BOLD: Style = Style::new().bold();
const HEADINGS: [&str; 8] =
    ["Rank", "Entrant", "Solved", "Optimal", "Total length", "Excess", "Time", "Steps"];
const MOST_FOLDERS: usize = 5;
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
    let mut sections: Vec<String> =
        record.games().into_iter().map(|game| section(record, &entrants, game)).collect();
    let remarks: String =
        wording::remarks(record).iter().map(|remark| wrapped(remark, "", "  ")).collect();
    if !remarks.is_empty() {
        sections.push(remarks);
    }
    sections.join("\n")
}

fn section(record: &Record, entrants: &[EntrantResults<'_>], game: Game) -> String {
    let standings: Vec<&Standing> = wording::table_of(record, game).collect();
    let mut text = paint(
        &wrapped(&format!("{}: {}", game.title(), wording::mazes(record, game)), "", "  "),
        BOLD,
    );
    text.extend(
        wording::readings_of(record, game).iter().map(|reading| wrapped(reading, "", "  ")),
    );
    text += &format!("\n{}", table(&standings));
    if standings.iter().any(|standing| !standing.kind.is_submission()) {
        text += &paint("      * a strategy, shown as a yardstick\n", Style::new().dimmed());
    }
    let own: Vec<&EntrantResults<'_>> =
        entrants.iter().filter(|results| results.entrant.game == game).collect();
    text.extend([folders(&standings), failures(&own), habits(own.iter().copied()), luck(&own)]);
    text.extend(
        diagnosis::missed_by_the_course(&own)
            .map(|remark| format!("\n{}", wrapped(&remark, "", "  "))),
    );
    text += "\n";
    if let Some(cause) = wording::provisional(record, entrants, game) {
        text += &paint(&wrapped(&cause, "", "  "), style_of(Verdict::JudgeError));
    }
    text += &paint(&wrapped(&wording::prize(record, game), "", "  "), style_of(Verdict::Optimal));
    text + &wording::prize_advice(record, game)
        .map(|advice| wrapped(&advice, "  ", "  "))
        .unwrap_or_default()
}

/// Who has each habit.
fn habits<'a>(entrants: impl Iterator<Item = &'a EntrantResults<'a>>) -> String {
    let mut names: BTreeMap<Habit, Vec<&str>> = BTreeMap::new();
    for Entrant { name, details, .. } in entrants.map(|results| results.entrant) {
        for habit in &details.habits {
            names.entry(*habit).or_default().push(name);
        }
    }
    let lines: String = names
        .iter()
        .map(|(habit, names)| wrapped(&format!("{habit}: {}", listed(names, 6)), "  ", "    "))
        .collect();
    if lines.is_empty() {
        lines
    } else {
        format!("\n{}{lines}", paint("Habits that were accepted\n", BOLD))
    }
}

fn cells(standing: &Standing) -> Vec<String> {
    let Standing { rank, solved, mazes, optimal, total_length, excess, .. } = standing;
    let name =
        safe::line(&standing.entrant) + if standing.kind.is_submission() { "" } else { " *" };
    let (time, steps) = (wording::time(standing.time_us), wording::steps(standing));
    vec![
        rank.to_string(),
        name,
        format!("{solved}/{mazes}"),
        optimal.to_string(),
        total_length.brief(),
        excess.brief(),
        time,
        steps,
    ]
}

fn table(standings: &[&Standing]) -> String {
    let mut rows: Vec<Vec<String>> = [HEADINGS.map(str::to_owned).to_vec()]
        .into_iter()
        .chain(standings.iter().map(|standing| cells(standing)))
        .collect();
    if standings.iter().all(|standing| standing.steps.is_none()) {
        for row in &mut rows {
            row.pop();
        }
    }
    let style = |standing: &&Standing| match standing.kind.is_submission() {
        _ if standing.prize => style_of(Verdict::Optimal),
        true => Style::new(),
        false => Style::new().dimmed(),
    };
    columns::lines(&rows, 1)
        .iter()
        .zip([BOLD].into_iter().chain(standings.iter().map(style)))
        .map(|(line, style)| paint(line, style))
        .collect()
}

/// Each strategy's steps in the first few folders.
fn folders(standings: &[&Standing]) -> String {
    let Some(first) = standings.iter().find(|standing| !standing.folders.is_empty()) else {
        return String::new();
    };
    let names = first
        .folders
        .iter()
        .take(MOST_FOLDERS)
        .map(|total| safe::shortened(base_name(&total.folder), 11));
    let mut rows = vec![Vec::from_iter(["Steps by folder".to_owned()].into_iter().chain(names))];
    for standing in
        standings.iter().filter(|standing| standing.folders.len() == first.folders.len())
    {
        let steps =
            standing.folders.iter().take(MOST_FOLDERS).map(|total| wording::amount(total.steps));
        rows.push(
            [format!("  {}", safe::line(&standing.entrant))].into_iter().chain(steps).collect(),
        );
    }
    let (lines, more) = (
        columns::lines(&rows, 0),
        if first.folders.len() > MOST_FOLDERS {
            "  The report has the other folders.\n"
        } else {
            ""
        },
    );
    format!("\n{}{}{more}", paint(&lines[0], BOLD), lines[1..].concat())
}

/// Whose results may be chance.
fn luck(entrants: &[&EntrantResults<'_>]) -> String {
    let told = |results: &&EntrantResults<'_>| {
        Some(format!("{}: {}", results.entrant.name, wording::luck(&results.entrant.details)?))
    };
    let mut lines: Vec<String> =
        entrants.iter().filter_map(told).take(MOST_FAILURES_TOLD).collect();
    if entrants
        .iter()
        .any(|results| results.entrant.details.varies && results.entrant.details.spread.is_none())
    {
        lines.push(
            "With --repeat 5, such programs are judged by the median of five runs.".to_owned(),
        );
    }
    let lines: String = lines.iter().map(|line| wrapped(line, "  ", "    ")).collect();
    if lines.is_empty() { lines } else { format!("\n{}{lines}", paint("Luck\n", BOLD)) }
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
    gave_up.retain(|results| {
        results.attempts.iter().any(|(_, attempt)| attempt.verdict == Verdict::GaveUp)
    });
    let mut text: String =
        failed.iter().take(MOST_FAILURES_TOLD).map(|results| account(results)).collect();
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
    let diagnosis = diagnosis::summary(&results.entrant.details);
    let diagnosis = if diagnosis.is_empty() { diagnosis } else { format!("; {diagnosis}") };
    let held = if results.hold().is_some() { "; held" } else { "" };
    let summary = format!(
        "{}: {}{diagnosis}{held}",
        results.entrant.name,
        results.tally(|verdict| verdict != Verdict::Optimal)
    );
    let failing =
        results.attempts.iter().filter(|(_, attempt)| attempt.verdict != Verdict::Optimal);
    let example = failing.min_by_key(|(maze, attempt)| {
        (attempt.verdict == Verdict::Missing, attempt.verdict.is_solved(), maze.places())
    });
    let example = example.map(|(maze, attempt)| {
        wrapped(
            &safe::shortened(&format!("{}: {}", maze.name, attempt.message), 220),
            "      ",
            "      ",
        )
    });
    wrapped(&summary, "  ", "    ") + &example.unwrap_or_default()
}
