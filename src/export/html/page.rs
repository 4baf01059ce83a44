//! `report.html`, and the anonymous leaderboard, which is a report without results.

use std::collections::BTreeSet;

use askama::Template;

use super::comparison::Comparison;
use super::data::{Data, Detail};
use super::playoff::PlayoffPart;
use super::{STYLE, VIEWER, data, listing, tone};
use crate::config::check_hidden;
use crate::export::insight::Share;
use crate::export::review::Cause;
use crate::export::view::View;
use crate::export::{diagnosis, insight, review, wording};
use crate::grading::rank::playoff_in_force;
use crate::intake::PassedOver;
use crate::maze::{Game, Verdict};
use crate::record::{EntrantResults, MazeEntry, Record, Standing};
use crate::text::Fallible;

const SCRIPT: &str =
    concat!(include_str!("race.js"), include_str!("listing.js"), include_str!("report.js"));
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
    sections: Vec<Section<'a>>,
    verdicts: BTreeSet<Verdict>,
    /// The code of each entrant that has any, by its index. The page parses it only when it is opened.
    listings: Vec<(usize, String)>,
    data: String,
}

struct Section<'a> {
    game: Game,
    summary: String,
    readings: Vec<String>,
    prize: String,
    provisional: Option<String>,
    rows: Vec<Row<'a>>,
    /// Empty on the anonymous leaderboard.
    mazes: Vec<&'a MazeEntry>,
    has_grades: bool,
    insights: Vec<(&'static str, Vec<Share>)>,
    identical: Vec<String>,
    comparison: Option<Comparison<'a>>,
    playoff: Option<PlayoffPart>,
    prize_advice: Option<String>,
    has_steps: bool,
    missed: Option<String>,
}

struct Row<'a> {
    /// Into the data's entrants.
    index: usize,
    standing: &'a Standing,
    results: &'a EntrantResults<'a>,
}

impl Row<'_> {
    fn grade(&self) -> String {
        self.results.grade.map_or(String::new(), |grade| {
            grade.points.map_or(
                if grade.so_far.is_some() { "held" } else { "not yet" }.to_owned(),
                |points| format!("{points:.2}"),
            )
        })
    }

    fn points(&self) -> f64 {
        self.results.grade.and_then(|grade| grade.points).unwrap_or(-1.0)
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
    super::render(&Page {
        title: record.title(),
        remarks: wording::remarks(record).into_iter().chain(unmarked).chain(warnings).collect(),
        downloads: wording::downloads(record),
        passed_over: record.downloads.iter().flat_map(|download| &download.passed_over).collect(),
        causes: review::causes(record),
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
    let insights = [
        ("Mazes that most students failed", insight::hardest_mazes(&submissions)),
        ("Most common mistakes", insight::common_mistakes(&submissions)),
        ("Habits that were accepted", insight::common_habits(&submissions)),
        ("Rubric standards not met", insight::unmet_standards(&submissions)),
    ];
    Section {
        game,
        summary: wording::mazes(record, game),
        readings: wording::readings_of(record, game),
        prize: wording::prize(record, game),
        provisional: wording::provisional(record, entrants, game),
        rows: own()
            .filter_map(|(index, results)| {
                Some(Row { index, standing: results.standing?, results })
            })
            .collect(),
        mazes: own()
            .take(1)
            .flat_map(|(_, results)| &results.attempts)
            .map(|(maze, _)| *maze)
            .collect(),
        has_grades: own().any(|(_, results)| results.grade.is_some()),
        insights: insights.into_iter().filter(|(_, shares)| !shares.is_empty()).collect(),
        identical: insight::identical(&submissions),
        comparison: Comparison::of(&strategies),
        playoff: playoff_in_force(record, game).map(|playoff| PlayoffPart::of(record, playoff)),
        prize_advice: wording::prize_advice(record, game),
        missed: diagnosis::missed_by_the_course(&submissions),
        has_steps: wording::table_of(record, game).any(|standing| standing.steps.is_some()),
    }
}

/// A column's heading: the maze's name without what all of the game's mazes are likely to share.
fn short_name(maze: &MazeEntry, game: Game) -> String {
    let name = crate::text::files::split_extension(&maze.name).0;
    let name = name.strip_prefix(&format!("{game}/")).unwrap_or(name);
    if maze.marking.hidden { format!("{name} (hidden)") } else { name.to_owned() }
}
