//! `mazejudge export`: every format, from stored results alone.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::command::{Outcome, Status};
use super::{console, publish};
use crate::config::Config;
use crate::export::gradebook::{Gradebook, canvas, gradescope, moodle};
use crate::export::{csv, html, junit, markdown};
use crate::games::Game;
use crate::grading;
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
    /// moodle: the offline grading worksheet; canvas: an exported gradebook, for its names
    #[arg(long, value_name = "FILE", required_if_eq("kind", "moodle"))]
    worksheet: Option<PathBuf>,
    /// moodle: the heading of the grade column, if it is not found
    #[arg(long, value_name = "HEADING")]
    grade_column: Option<String>,
    /// canvas: the assignment's name, as the gradebook has it
    #[arg(long)]
    title: Option<String>,
    /// gradescope: whose results, if there are several submissions
    #[arg(long, value_name = "NAME")]
    entrant: Option<String>,
}

/// Stored results, graded by today's config.
pub(super) fn load(from: &Path, config: &Config) -> Fallible<Record> {
    let mut record = store::load(from)?;
    grading::regrade(&mut record, config, from);
    console::warn_all(&grading::idle_adjustments(&record));
    Ok(record)
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    let from = config.out(options.from.as_ref());
    let (mut record, folder) =
        (load(&from, config)?, store::path_in(&from).parent().map(Path::to_owned).unwrap_or_default());
    if let Some(game) = options.game {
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
        let folder = options.output.clone().unwrap_or_else(|| folder.join("feedback"));
        let pages = counted(publish::write_feedback(&record, &folder)?, "page");
        console::print_error(&format!("Wrote {pages} to {}\n", folder.display()));
        return Ok(Status::Done);
    }
    let Gradebook { content, warnings } = make(options, &record)?;
    console::warn_all(&warnings);
    console::write_to(options.output.as_deref(), |out| out.write_all(&content))?;
    Ok(Status::Done)
}

fn make(options: &Options, record: &Record) -> Fallible<Gradebook> {
    let worksheet = options.worksheet.as_deref().map(files::read).transpose()?;
    let plain = |content: Vec<u8>| Ok(Gradebook { content, warnings: Vec::new() });
    match options.kind {
        Kind::Csv if options.table == Table::Results => plain(csv::results(record)),
        Kind::Csv => plain(csv::standings(record)),
        Kind::Markdown => plain(markdown::render(record).into()),
        Kind::Junit => plain(junit::render(record)?.into()),
        Kind::Html | Kind::Feedback => plain(html::page::render(record)?.into()),
        Kind::Canvas => canvas::render(record, options.title.as_deref(), worksheet.as_deref()),
        Kind::Moodle => moodle::render(record, &worksheet.unwrap_or_default(), options.grade_column.as_deref()),
        Kind::Gradescope => gradescope::render(record, options.entrant.as_deref()),
    }
}
