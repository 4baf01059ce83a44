//! `mazejudge export`: every format, from stored results alone.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::command::{Outcome, Status};
use super::{console, pages, publish};
use crate::config::{Config, check_hidden};
use crate::export::gradebook::{Gradebook, Request, blackboard, brightspace, canvas, gradescope, moodle};
use crate::export::{changes, csv, html, junit, markdown, wording};
use crate::games::Game;
use crate::grading;
use crate::intake::own_files::FEEDBACK;
use crate::record::{Record, store};
use crate::text::{Fallible, Problem, counted, files};

const EXAMPLES: &str = "\
Examples:
  mazejudge export canvas -o grades.csv
  mazejudge export moodle --worksheet Grades.csv -o filled.csv
  mazejudge export csv --table results
  mazejudge export html --anonymous -o leaderboard.html";

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
enum Kind {
    /// A table: see --table
    Csv,
    /// The standings
    Markdown,
    /// A test suite for each entrant
    Junit,
    /// The report
    Html,
    /// A page for each student, into the folder -o [default: DIR/feedback]
    Feedback,
    /// A file for the gradebook's import
    Canvas,
    /// The downloaded --worksheet, filled in
    Moodle,
    /// The --worksheet that Brightspace exported, filled in
    Brightspace,
    /// The --worksheet that Blackboard's Grade Center exported, filled in
    Blackboard,
    /// One student's results.json
    Gradescope,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, ValueEnum)]
enum Table {
    /// A row for each entrant, with its grade
    #[default]
    Standings,
    /// A row for each entrant and maze
    Results,
    /// A row for each strategy and folder of mazes, with its work
    Folders,
}

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// The format
    kind: Kind,
    /// The output folder of a run [default: results]
    #[arg(long, value_name = "DIR")]
    from: Option<PathBuf>,
    /// Where to write [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Only this game
    #[arg(long)]
    game: Option<Game>,
    /// csv: which table
    #[arg(long, value_enum, default_value_t)]
    table: Table,
    /// csv, markdown, html: only the standings, with aliases for names
    #[arg(long)]
    anonymous: bool,
    /// The downloaded gradebook, or Moodle's offline grading worksheet
    #[arg(long, value_name = "FILE", required_if_eq_any([("kind", "moodle"), ("kind", "brightspace"), ("kind", "blackboard")]))]
    worksheet: Option<PathBuf>,
    /// The heading of the worksheet's grade column, if it is not found
    #[arg(long, value_name = "HEADING")]
    grade_column: Option<String>,
    /// The assignment's name, as the gradebook has it
    #[arg(long)]
    title: Option<String>,
    /// Replace a grade in the worksheet even with a lower one
    #[arg(long)]
    overwrite: bool,
    /// gradescope: whose results, if there are several submissions
    #[arg(long, value_name = "NAME")]
    entrant: Option<String>,
}

/// Stored results, graded by today's config.
pub(super) fn load(from: &Path, config: &Config) -> Fallible<Record> {
    regraded(from, config).map(|(record, _)| record)
}

/// Also says whose grades differ from the stored ones.
fn regraded(from: &Path, config: &Config) -> Fallible<(Record, Option<String>)> {
    let mut record = store::load(from)?;
    let stored = record.grades.clone();
    grading::regrade(&mut record, config, &store::folder_of(from));
    console::warn_all(&grading::idle_adjustments(&record));
    let changes = changes::of_grades(&stored, &record.grades);
    Ok((record, changes))
}

/// The pages in the output folder must tell the same grades as whatever is exported.
fn load_and_refresh(from: &Path, config: &Config) -> Fallible<Record> {
    let (record, changes) = regraded(from, config)?;
    if let Some(changes) = changes {
        console::print_error(&wording::wrapped(&changes, "", "  "));
    }
    if let Err(problem) = pages::refresh(&record, &store::folder_of(from)) {
        console::warn(&format!("the pages are out of date: {problem}"));
    }
    Ok(record)
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    let from = config.out(options.from.as_ref());
    let (mut record, folder) = (load_and_refresh(&from, config)?, store::folder_of(&from));
    match check_hidden(&record.unmatched_hidden) {
        Err(problem) if matches!(options.kind, Kind::Feedback | Kind::Gradescope) => return Err(problem.into()),
        Err(problem) => console::warn(&problem.to_string()),
        Ok(()) => {}
    }
    // The output folder's own pages are for all games.
    if let Some(game) = options.game.filter(|_| options.kind != Kind::Feedback || options.output.is_some()) {
        record.keep_only(game);
    }
    if options.anonymous {
        if !matches!((options.kind, options.table), (Kind::Csv, Table::Standings) | (Kind::Markdown | Kind::Html, _)) {
            let cause = "--anonymous gives a leaderboard, and this is none";
            return Err(Problem::new(cause, "use it with csv, markdown or html").into());
        }
        record = publish::anonymise(&record, &folder)?;
    }
    if options.kind == Kind::Feedback {
        let folder = options.output.clone().unwrap_or_else(|| folder.join(FEEDBACK));
        let pages = counted(pages::write_feedback(&record, &folder)?, "page");
        console::print_error(&format!("Wrote {pages} to {}\n", folder.display()));
        return Ok(Status::Done);
    }
    let Gradebook { content, warnings } = make(options, &record)?;
    console::warn_all(&warnings);
    if options.kind == Kind::Canvas && options.worksheet.is_none() {
        console::print_error(&wording::wrapped(
            "If the assignment is in Canvas already, name an export of the gradebook with --worksheet, so that its maximum and its grades are checked.",
            "",
            "",
        ));
    }
    console::write_to(options.output.as_deref(), |out| out.write_all(&content))?;
    Ok(Status::Done)
}

fn make(options: &Options, record: &Record) -> Fallible<Gradebook> {
    let worksheet = options.worksheet.as_deref().map(files::read).transpose()?;
    let (column, title) = (options.grade_column.as_deref(), options.title.as_deref());
    let request = Request { worksheet: worksheet.as_deref(), column, title, overwrite: options.overwrite };
    let plain = |content: Vec<u8>| Ok(Gradebook { content, warnings: Vec::new() });
    match options.kind {
        Kind::Csv if options.table == Table::Results => plain(csv::results(record)),
        Kind::Csv if options.table == Table::Folders => plain(csv::folders(record)),
        Kind::Csv => plain(csv::standings(record)),
        Kind::Markdown => plain(markdown::render(record).into()),
        Kind::Junit => plain(junit::render(record)?.into()),
        Kind::Html | Kind::Feedback => plain(html::page::render(record)?.into()),
        Kind::Canvas => canvas::render(record, &request),
        Kind::Moodle => moodle::render(record, &request),
        Kind::Brightspace => brightspace::render(record, &request),
        Kind::Blackboard => blackboard::render(record, &request),
        Kind::Gradescope => gradescope::render(record, options.entrant.as_deref()),
    }
}
