//! The tables that `run` prints. They fit 80 columns. The caller strips the colours if need be.

use std::collections::BTreeMap;

use anstyle::{AnsiColor, Style};

use super::wording::wrapped;
use super::{columns, diagnosis, wording};
use crate::maze::{Game, Habit, Verdict};
use crate::record::{Attempt, Entrant, EntrantResults, MazeEntry, Record, Standing, WorkFault};
use crate::text::files::base_name;
use crate::text::{counted, listed, safe};

const BOLD: Style = Style::new().bold();
const HEADINGS: [&str; 8] =
    ["Rank", "Entrant", "Solved", "Optimal", "Total length", "Excess", "Time", "Steps"];
const MOST_FOLDERS: usize = 5;
const MOST_ROWS: usize = 12;
const MOST_FAILURES_TOLD: usize = 6;

pub(crate) fn paint(text: &str, style: Style) -> String {
    let body = text.trim_end_matches('\n');
    format!("{style}{body}{style:#}{}", &text[body.len()..])
}

pub(crate) fn style_of(verdict: Verdict) -> Style {
    match verdict {
        Verdict::Optimal | Verdict::Legal => AnsiColor::Green.on_default().bold(),
        Verdict::Longer | Verdict::JudgeError => AnsiColor::Yellow.on_default().bold(),
        _ => AnsiColor::Red.on_default().bold(),
    }
}

/// How much of a run is printed. The report has all of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Shown<'a> {
    pub(crate) is_full: bool,
    /// The strategies were asked for, so they stand beside the submissions.
    pub(crate) has_strategies: bool,
    /// If there are any, the entrants that were judged.
    pub(crate) only: &'a [String],
}

impl Shown<'_> {
    fn includes(&self, results: &EntrantResults<'_>, has_a_class: bool) -> bool {
        let entrant = results.entrant;
        let is_built_in = results.standing.is_some_and(|standing| standing.steps.is_some());
        // A count of nodes means little without that of the usual search.
        let has_counts = results.policy.parts.iter().any(|part| part.expanded_at_most.is_some());
        if self.only.is_empty() && has_counts && *entrant.name == *"a-star" {
            true
        } else if self.only.is_empty() {
            self.is_full || self.has_strategies || !has_a_class || !is_built_in
        } else {
            self.only.iter().any(|name| *entrant.name == **name || entrant.is_called(name))
        }
    }

    fn most(&self, usual: usize) -> usize {
        if self.is_full { usize::MAX } else { usual }
    }
}

pub(crate) fn render(record: &Record, shown: Shown<'_>) -> String {
    let entrants = record.by_rank();
    let mut sections = Vec::new();
    for game in record.games() {
        let mut own: Vec<_> = entrants.iter().filter(|one| one.entrant.game == game).collect();
        let has_a_class = own.iter().any(|results| results.entrant.kind.is_submission());
        own.retain(|results| shown.includes(results, has_a_class));
        if shown.only.is_empty() || !own.is_empty() {
            sections.push(section(record, game, &own, shown) + &prize(record, &entrants, game));
        }
    }
    let remarks = wording::remarks(record);
    if !remarks.is_empty() {
        sections.push(remarks.iter().map(|remark| wrapped(remark, "", "  ")).collect());
    }
    sections.join("\n")
}

fn section(record: &Record, game: Game, own: &[&EntrantResults<'_>], shown: Shown<'_>) -> String {
    let title = format!("{}: {}", game.title(), wording::mazes(record, game));
    let mut text = paint(&wrapped(&title, "", "  "), BOLD);
    text.extend(wording::readings_of(record, game).iter().map(|line| wrapped(line, "", "  ")));
    let parts = record.parts(game);
    if parts.is_empty() {
        text += &ranked(own.iter().filter_map(|results| results.standing).collect(), shown);
    }
    for part in parts {
        let mut rows = Vec::from_iter(record.table(game, Some(&part)));
        rows.retain(|row| own.iter().any(|results| results.entrant.name == row.entrant));
        text += &paint(&wrapped(&part_title(record, &part), "", "  "), BOLD);
        text += &ranked(rows, shown);
    }
    let unproven =
        record.mazes.iter().filter(|maze| maze.game == game && maze.lower_bound.is_some());
    for maze in unproven.take(shown.most(MOST_ROWS)) {
        text += &wrapped(&format!("{}: {}", maze.label(), maze.standard()), "      ", "        ");
    }
    if own.iter().any(|results| !results.entrant.kind.is_submission()) {
        text += &paint("      * a strategy, shown as a yardstick\n", Style::new().dimmed());
    }
    text.extend([failures(own, shown), habits(own.iter().copied()), luck(own)]);
    text + &diagnosis::missed_by_the_course(own)
        .map(|line| wrapped(&line, "", "  "))
        .unwrap_or_default()
}

/// Such as "Part astar: 6 mazes".
pub(super) fn part_title(record: &Record, part: &str) -> String {
    let mazes = record.mazes.iter().filter(|maze| maze.part.as_deref() == Some(part));
    format!("Part {part}: {}", counted(mazes.count(), "maze"))
}

fn ranked(mut standings: Vec<&Standing>, shown: Shown<'_>) -> String {
    let all = standings.len();
    let mut students = 0;
    standings.retain(|standing| {
        students += usize::from(standing.kind.is_submission());
        students <= shown.most(MOST_ROWS) || !standing.kind.is_submission()
    });
    let has_a_class = standings.iter().any(|standing| standing.kind.is_submission());
    let mut text = table(&standings, has_a_class && !shown.is_full && !shown.has_strategies);
    if let more @ 1.. = all - standings.len() {
        text += &format!("      ... and {more} more: see the report, or pass --full\n");
    }
    if shown.is_full || shown.has_strategies {
        text += &folders(&standings);
    }
    text
}

fn prize(record: &Record, entrants: &[EntrantResults<'_>], game: Game) -> String {
    let mut text = String::new();
    if let Some(cause) = wording::provisional(record, entrants, game) {
        text += &paint(&wrapped(&cause, "", "  "), style_of(Verdict::JudgeError));
    }
    text += &paint(&wrapped(&wording::prize(record, game), "", "  "), style_of(Verdict::Optimal));
    text.extend(wording::prize_advice(record, game).map(|advice| wrapped(&advice, "  ", "  ")));
    text
}

/// Nothing, if there are no lines.
fn under(heading: &str, lines: String) -> String {
    if lines.is_empty() { lines } else { paint(&format!("{heading}\n"), BOLD) + &lines }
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
    under("Habits that were accepted", lines)
}

fn cells(standing: &Standing) -> Vec<String> {
    let Standing { rank, solved, mazes, optimal, total_length, excess, .. } = standing;
    let name =
        safe::line(&standing.entrant) + if standing.kind.is_submission() { "" } else { " *" };

    vec![
        rank.to_string(),
        name,
        format!("{solved}/{mazes}"),
        optimal.to_string(),
        total_length.brief(),
        excess.brief(),
        wording::time(standing.time_us),
        wording::steps(standing),
    ]
}

/// The strategies that are left out would leave gaps in the ranks, unless `is_of_the_class`.
fn table(standings: &[&Standing], is_of_the_class: bool) -> String {
    let mut rows: Vec<Vec<String>> = [HEADINGS.map(str::to_owned).to_vec()]
        .into_iter()
        .chain(standings.iter().map(|standing| cells(standing)))
        .collect();
    if standings.iter().all(|standing| standing.steps.or(standing.expanded).is_none()) {
        for row in &mut rows {
            row.pop();
        }
    }
    if is_of_the_class {
        for (row, standing) in rows[1..].iter_mut().zip(standings) {
            row[0] = standing.class_rank.map_or("-".to_owned(), |rank| rank.to_string());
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
    let lines = columns::lines(&rows, 0);
    let has_more = first.folders.len() > MOST_FOLDERS;
    let more = if has_more { "  The report has the other folders.\n" } else { "" };
    paint(&lines[0], BOLD) + &lines[1..].concat() + more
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
    under("Luck", lines)
}

/// For each entrant that fell short: its verdicts and its likely mistake.
fn failures(entrants: &[&EntrantResults<'_>], shown: Shown<'_>) -> String {
    let has_failed = |results: &&EntrantResults<'_>| {
        let is_a_failure =
            |one: &Attempt| !one.verdict.is_solved() && one.verdict != Verdict::GaveUp;
        faults(results).any(|(_, one)| results.entrant.kind.is_submission() || is_a_failure(one))
    };
    let (failed, mut gave_up): (Vec<_>, Vec<_>) = entrants.iter().copied().partition(has_failed);
    gave_up.retain(|results| {
        results.attempts.iter().any(|(_, attempt)| attempt.verdict == Verdict::GaveUp)
    });
    let most = shown.most(MOST_FAILURES_TOLD);
    let mut text = String::new();
    for results in failed.iter().take(most) {
        text += &account(results);
        // One's own program, or a single student, is worth a closer look.
        if shown.is_full || failed.len() == 1 || !results.entrant.kind.is_submission() {
            text += &example(results);
        }
    }
    if let more @ 1.. = failed.len().saturating_sub(most) {
        text += &format!("  ... and {more} more: see the report, or `mazejudge explain ENTRANT`\n");
    }
    if !gave_up.is_empty() {
        let tally = |results: &&EntrantResults<'_>| {
            format!("{}: {}", results.entrant.name, results.tally(|verdict| !verdict.is_solved()))
        };
        text += &wrapped(&listed(gave_up.iter().map(tally), 10), "  ", "    ");
    }
    under("What failed", text)
}

fn faults<'a>(results: &EntrantResults<'a>) -> impl Iterator<Item = (&'a MazeEntry, &'a Attempt)> {
    results.attempts.iter().copied().filter(|(maze, attempt)| !results.is_fine(maze, attempt))
}

/// Such as "2 illegal", or "1 longer, 3 optimal with too many nodes in astar".
fn tally(results: &EntrantResults<'_>) -> String {
    let mut counts: BTreeMap<_, usize> = BTreeMap::new();
    for (maze, attempt) in faults(results) {
        let label = results.work_fault(maze, attempt).map_or("", WorkFault::label);
        *counts.entry((attempt.verdict, label)).or_default() += 1;
    }
    let told = counts.iter().map(|((verdict, label), count)| format!("{count} {verdict}{label}"));
    let part = faults(results).find_map(|(maze, _)| maze.part.as_ref());
    Vec::from_iter(told).join(", ") + &part.map_or(String::new(), |part| format!(" in {part}"))
}

fn account(results: &EntrantResults<'_>) -> String {
    let mut parts = Vec::from_iter(results.by_part().iter().map(tally));
    parts.push(diagnosis::summary(&results.entrant.details));
    parts.extend(results.hold().map(|_| "held".to_owned()));
    parts.retain(|part| !part.is_empty());
    wrapped(&format!("{}: {}", results.entrant.name, parts.join("; ")), "  ", "    ")
}

fn example(results: &EntrantResults<'_>) -> String {
    let Some((maze, attempt)) = faults(results).min_by_key(|(maze, attempt)| {
        (attempt.verdict == Verdict::Missing, attempt.verdict.is_solved(), maze.places())
    }) else {
        return String::new();
    };
    let why = results.why(maze, attempt);
    wrapped(&safe::shortened(&format!("{}: {why}", maze.label()), 220), "      ", "      ")
}
