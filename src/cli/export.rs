//! `mazejudge export`: every format, from stored results alone.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::command::{Outcome, Status};
use super::{console, hand_out, pages, publish};
use crate::config::{Config, check_hidden};
use crate::export::gradebook::{self, Gradebook, Request, gradescope};
use crate::export::returns::Channel;
use crate::export::{changes, csv, html, junit, markdown, marks, wording};
use crate::games::Game;
use crate::grading;
use crate::intake::Platform;
use crate::intake::own_files::FEEDBACK;
use crate::record::{Record, store};
use crate::text::{Fallible, Problem, counted, files};

const EXAMPLES: &str = "\
Examples:
  mazejudge export canvas -o grades.csv
  mazejudge export moodle --worksheet Grades.csv -o filled.csv
  mazejudge export feedback --for moodle --worksheet Grades.csv -o feedback.zip
  mazejudge export marks -o marks.csv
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
    /// A page for each student, into the folder -o [default: DIR/feedback]; see --for
    Feedback,
    /// A sheet for marks by hand
    Marks,
    /// A folder of sources for each student, in the folder -o
    Sources,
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

impl Kind {
    /// The system whose gradebook it is.
    fn platform(self) -> Option<Platform> {
        match self {
            Self::Canvas => Some(Platform::Canvas),
            Self::Moodle => Some(Platform::Moodle),
            Self::Brightspace => Some(Platform::Brightspace),
            Self::Blackboard => Some(Platform::Blackboard),
            _ => None,
        }
    }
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
    #[arg(short, long, value_name = "PATH", required_if_eq("kind", "sources"))]
    output: Option<PathBuf>,
    /// feedback: all of it for one upload, or for a mail merge
    #[arg(long = "for", value_name = "SYSTEM", requires = "output")]
    channel: Option<Channel>,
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
    /// Replace a grade in the worksheet even with a lower one, a comment there, or a marks sheet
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
    grading::regrade(&mut record, config, &store::folder_of(from))?;
    console::warn_all(&grading::unused_by_hand(&record));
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
    check_fitness(options, &record)?;
    // The output folder's own pages are for all games.
    if let Some(game) =
        options.game.filter(|_| options.kind != Kind::Feedback || options.output.is_some())
    {
        record.keep_only(game);
    }
    if options.anonymous {
        record = publish::anonymise(&record, &folder)?;
    }
    let worksheet = options.worksheet.as_deref().map(files::read).transpose()?;
    let (column, title) = (options.grade_column.as_deref(), options.title.as_deref());
    let request =
        Request { worksheet: worksheet.as_deref(), column, title, overwrite: options.overwrite };
    let path = options.output.clone().unwrap_or_else(|| folder.join(FEEDBACK));
    match (options.kind, options.channel) {
        (Kind::Feedback, None) => hand_out::pages(&record, &path)?,
        (Kind::Feedback, Some(channel)) => hand_out::feedback(channel, &record, &request, &path)?,
        (Kind::Sources, _) => hand_out::sources(&record, &path)?,
        _ => write_one_file(options, &record, &request)?,
    }
    Ok(Status::Done)
}

/// Refuses what would give a maze away, enter a wrong grade, or lose somebody's marks.
fn check_fitness(options: &Options, record: &Record) -> Fallible<()> {
    match check_hidden(&record.unmatched_hidden) {
        Err(problem) if matches!(options.kind, Kind::Feedback | Kind::Gradescope) => {
            return Err(problem);
        }
        Err(problem) => console::warn(&problem.to_string()),
        Ok(()) => {}
    }
    let is_a_leaderboard = matches!(
        (options.kind, options.table),
        (Kind::Csv, Table::Standings) | (Kind::Markdown | Kind::Html, _)
    );
    let gives_grades = matches!(options.kind, Kind::Feedback | Kind::Gradescope)
        || options.kind.platform().is_some();
    let sheet = options
        .output
        .as_deref()
        .filter(|path| options.kind == Kind::Marks && path.is_file() && !options.overwrite);
    if options.anonymous && !is_a_leaderboard {
        Err(Problem::new(
            "--anonymous gives a leaderboard, and this is none",
            "use it with csv, markdown or html",
        ))
    } else if options.channel.is_some() && options.kind != Kind::Feedback {
        Err(Problem::new("--for says how feedback is returned", "use it with `export feedback`"))
    } else if gives_grades && !record.marks_faults.is_empty() {
        let cause = format!(
            "nothing is written, because the marks sheet has {}",
            counted(record.marks_faults.len(), "fault")
        );
        Err(Problem::new(cause, "mend what is named above"))
    } else if let Some(path) = sheet {
        Err(Problem::new(
            "this is there already, and may hold marks",
            "name another file, or pass --overwrite",
        )
        .in_file(path))
    } else {
        Ok(())
    }
}

fn write_one_file(options: &Options, record: &Record, request: &Request<'_>) -> Fallible<()> {
    let Gradebook { content, warnings, entries } = make(options, record, request)?;
    console::warn_all(&warnings);
    let differing = entries.iter().filter(|entry| entry.other_grade.is_some()).count();
    if options.kind == Kind::Canvas && options.worksheet.is_none() {
        console::note(
            "If the assignment is in Canvas already, name an export of the gradebook with --worksheet, so that its maximum and its grades are checked.",
        );
    } else if differing > 0 {
        let count = counted(differing, "grade");
        console::note(&format!(
            "The gradebook will differ from the pages in {count}. Give the same --worksheet to `export feedback --for`, and the feedback shows the gradebook's."
        ));
    }
    console::write_to(options.output.as_deref(), |out| out.write_all(&content))
}

fn make(options: &Options, record: &Record, request: &Request<'_>) -> Fallible<Gradebook> {
    let plain = |content: Vec<u8>| Ok(Gradebook { content, ..Gradebook::default() });
    match (options.kind, options.kind.platform()) {
        (_, Some(platform)) => gradebook::render(platform, record, request),
        (Kind::Csv, _) if options.table == Table::Results => plain(csv::results(record)),
        (Kind::Csv, _) if options.table == Table::Folders => plain(csv::folders(record)),
        (Kind::Csv, _) => plain(csv::standings(record)),
        (Kind::Markdown, _) => plain(markdown::render(record).into()),
        (Kind::Junit, _) => plain(junit::render(record)?.into()),
        (Kind::Marks, _) => plain(marks::render(record)?),
        (Kind::Gradescope, _) => gradescope::render(record, options.entrant.as_deref()),
        _ => plain(html::page::render(record)?.into()),
    }
}
