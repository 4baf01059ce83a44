//! `report.html`, and the anonymous leaderboard, which is a report without results.

use std::collections::BTreeSet;
use std::sync::Arc;

use askama::Template;

use super::comparison::Comparison;
use super::data::{Data, Detail};
use super::playoff::PlayoffPart;
use super::{STYLE, VIEWER, data, listing, prose, tone};
use crate::config::check_hidden;
use crate::export::insight::Card;
use crate::export::review::Cause;
use crate::export::view::View;
use crate::export::{diagnosis, insight, review, wording};
use crate::grading::rank::playoff_in_force;
use crate::intake::PassedOver;
use crate::maze::{Game, Verdict};
use crate::record::{EntrantResults, MazeEntry, Record, Standing};
use crate::text::Fallible;

const SCRIPT: &str = concat!(
    include_str!("race.js"),
    include_str!("listing.js"),
    include_str!("dialog.js"),
    include_str!("tables.js"),
    include_str!("filter.js"),
);
const REPORT_STYLE: &str = include_str!("report.css");
/// Details are cut down until the data fits this, or this much for each result if that is more.
const DATA_BYTES: usize = 11_000_000;
const DATA_BYTES_A_RESULT: usize = 300;

#[derive(Template)]
#[template(path = "report.html")]
struct Page<'a> {
    title: &'a str,
    remarks: Vec<String>,
    downloads: Vec<String>,
    passed_over: Vec<&'a PassedOver>,
    causes: Vec<Cause<'a>>,
    /// Such as "2 of 300 grades are held". `None` where nobody is graded.
    tally: Option<String>,
    sections: Vec<Section<'a>>,
    verdicts: BTreeSet<Verdict>,
    /// The code of each entrant that has any, by its index. It is parsed only when it is opened.
    listings: Vec<(usize, String)>,
    data: String,
}

struct Section<'a> {
    game: Game,
    summary: String,
    readings: Vec<String>,
    prize: String,
    provisional: Option<String>,
    /// The whole game's first, and then each part's.
    boards: Vec<Board<'a>>,
    /// Empty on the anonymous leaderboard.
    mazes: Vec<&'a MazeEntry>,
    insights: Vec<Card<'a>>,
    identical: Vec<Vec<&'a str>>,
    comparison: Option<Comparison<'a>>,
    playoff: Option<PlayoffPart>,
    prize_advice: Option<String>,
    missed: Option<String>,
}

struct Board<'a> {
    part: Option<Arc<str>>,
    rows: Vec<Row<'a>>,
    has_grades: bool,
    /// A strategy's steps, or the nodes that a program says it expanded.
    has_steps: bool,
}

struct Row<'a> {
    /// Into the data's entrants.
    index: usize,
    standing: &'a Standing,
    results: &'a EntrantResults<'a>,
}

impl<'a> Board<'a> {
    fn of(entrants: &'a [EntrantResults<'a>], game: Game, part: Option<Arc<str>>) -> Self {
        let mut rows = Vec::new();
        for (index, results) in entrants.iter().enumerate() {
            let mut standings = results.standing.iter().chain(&results.part_standings);
            let own = standings.find(|standing| standing.game == game && standing.part == part);
            rows.extend(own.map(|standing| Row { index, standing, results }));
        }
        rows.sort_by_key(|row| (row.standing.rank, !row.standing.kind.is_submission()));
        Self {
            has_grades: part.is_none() && rows.iter().any(|row| row.results.grade.is_some()),
            has_steps: rows.iter().any(|row| row.work().is_some()),
            part,
            rows,
        }
    }
}

impl Row<'_> {
    fn grade(&self) -> String {
        let Some(grade) = self.results.grade else { return String::new() };
        match grade.points {
            Some(points) => format!("{points:.2}"),
            None if self.results.awaited_mark().is_some() && grade.so_far.is_none() => {
                "unmarked".to_owned()
            }
            None => "held".to_owned(),
        }
    }

    fn work(&self) -> Option<u64> {
        self.standing.steps.or(self.standing.expanded)
    }

    /// What the filter finds it by, beside its name.
    fn words(&self) -> String {
        let details = &self.results.entrant.details;
        let mut words = details.mistakes.clone();
        words.extend(details.habits.iter().map(ToString::to_string));
        words.extend(details.findings.iter().map(|finding| finding.check.title().to_owned()));
        words.extend(details.is_late().then(|| "late".to_owned()));
        if self.results.grade.is_some_and(|grade| grade.points.is_none()) {
            words.push(self.grade());
        }
        words.dedup();
        words.join(", ")
    }
}

pub(crate) fn render(record: &Record) -> Fallible<String> {
    let entrants = record.by_rank();
    let unhidden = check_hidden(&record.unmatched_hidden).err().map(|problem| problem.to_string());
    let warnings = unhidden
        .iter()
        .chain(&record.marks_faults)
        .chain(&record.marks_warnings)
        .chain(&record.warnings)
        .take(30)
        .map(|warning| format!("Warning: {warning}"));
    let unmarked =
        Some(review::unmarked_summary(record).trim().to_owned()).filter(|text| !text.is_empty());
    let causes = review::causes(record);
    super::render(&Page {
        title: record.title(),
        remarks: wording::remarks(record).into_iter().chain(unmarked).chain(warnings).collect(),
        downloads: wording::downloads(record),
        passed_over: record.downloads.iter().flat_map(|download| &download.passed_over).collect(),
        tally: (!record.grades.is_empty()).then(|| review::tally(record, &causes)),
        causes,
        sections: record.games().into_iter().map(|game| section(record, &entrants, game)).collect(),
        verdicts: record.results.iter().map(|attempt| attempt.verdict).collect(),
        listings: listing::all(&entrants),
        data: data_within(&entrants, DATA_BYTES.max(record.results.len() * DATA_BYTES_A_RESULT)),
    })
}

fn data_within(entrants: &[EntrantResults<'_>], most: usize) -> String {
    let mut detail = Detail::FULL;
    loop {
        let mut data = Data::new(detail);
        for results in entrants {
            let found = results
                .entrant
                .details
                .counterexample
                .iter()
                .map(|found| (&found.entry, &found.result));
            let view = View::for_staff(results);
            data.add(
                &view,
                &Vec::from_iter(results.attempts.iter().copied().chain(found)),
                data::sections(&view),
            );
        }
        match (data.to_json(), detail.reduced()) {
            (json, Some(less)) if json.len() > most => detail = less,
            (json, _) => return json,
        }
    }
}

fn section<'a>(record: &'a Record, entrants: &'a [EntrantResults<'a>], game: Game) -> Section<'a> {
    let own =
        || entrants.iter().enumerate().filter(move |(_, results)| results.entrant.game == game);
    let (submissions, strategies): (Vec<&EntrantResults<'_>>, Vec<&EntrantResults<'_>>) =
        own().map(|(_, results)| results).partition(|results| results.entrant.kind.is_submission());
    let parts = [None].into_iter().chain(record.parts(game).into_iter().map(Some));
    Section {
        game,
        summary: wording::mazes(record, game),
        readings: wording::readings_of(record, game),
        prize: wording::prize(record, game),
        provisional: wording::provisional(record, entrants, game),
        boards: parts.map(|part| Board::of(entrants, game, part)).collect(),
        mazes: own()
            .take(1)
            .flat_map(|(_, results)| &results.attempts)
            .map(|(maze, _)| *maze)
            .collect(),
        insights: insight::cards(&submissions),
        identical: insight::identical(&submissions),
        comparison: Comparison::of(&strategies),
        playoff: playoff_in_force(record, game).map(|playoff| PlayoffPart::of(record, playoff)),
        prize_advice: wording::prize_advice(record, game),
        missed: diagnosis::missed_by_the_course(&submissions),
    }
}

/// A column's heading: the maze's name without what all of the game's mazes are likely to share.
fn short_name(maze: &MazeEntry, game: Game) -> String {
    let name = crate::text::files::split_extension(&maze.name).0;
    let name = name.strip_prefix(&format!("{game}/")).unwrap_or(name);
    let part = maze.part.as_ref().map(|part| format!("{part}: ")).unwrap_or_default();
    let hidden = if maze.marking.hidden { " (hidden)" } else { "" };
    format!("{part}{name}{hidden}")
}
