//! `mazejudge export`: every format, from stored results alone.

use std::path::{Path, PathBuf};

use clap::ValueEnum;

use super::args::check_flag;
use super::command::{Outcome, Status};
use super::{console, guard, hand_out, pages, publish};
use crate::config::{Config, check_hidden};
use crate::export::gradebook::{self, Gradebook, Request, gradescope};
use crate::export::returns::Channel;
use crate::export::{changes, csv, html, junit, markdown, marks, wording};
use crate::grading;
use crate::intake::Platform;
use crate::intake::own_files::FEEDBACK;
use crate::maze::Game;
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

const NEED_A_WORKSHEET: [(&str, &str); 3] =
    [("kind", "moodle"), ("kind", "brightspace"), ("kind", "blackboard")];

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
    /// csv: which table [default: standings]
    #[arg(long, value_enum)]
    table: Option<Table>,
    /// csv, markdown, html: only the standings, with aliases for names
    #[arg(long)]
    anonymous: bool,
    /// The downloaded gradebook, or Moodle's offline grading worksheet
    #[arg(long, value_name = "FILE", required_if_eq_any(NEED_A_WORKSHEET))]
    worksheet: Option<PathBuf>,
    /// The heading of the worksheet's grade column, if it is not found
    #[arg(long, value_name = "HEADING")]
    grade_column: Option<String>,
    /// The assignment's name, as the gradebook has it
    #[arg(long)]
    title: Option<String>,
    /// Replace a higher grade or a comment in the worksheet, or add to a marks sheet
    #[arg(long)]
    overwrite: bool,
    /// gradescope: whose results, if there are several submissions
    #[arg(long, value_name = "NAME")]
    entrant: Option<String>,
}

impl Options {
    /// Whether it only adds to the marks sheet that `-o` names.
    pub(super) fn keeps_marks(&self) -> bool {
        self.kind == Kind::Marks
    }

    fn check_flags(&self) -> Fallible<()> {
        use Kind::{Canvas, Csv, Feedback, Gradescope, Html, Markdown, Marks, Moodle};
        let kind = self.kind;
        let is_returned = kind == Feedback && self.channel.is_some();
        let is_for_a_gradebook = is_returned || kind.platform().is_some();
        let has_worksheet = self.worksheet.is_some();
        let is_a_leaderboard = matches!(kind, Csv | Markdown | Html)
            && self.table.unwrap_or_default() == Table::Standings;
        let is_a_new_place = kind != Feedback || self.output.is_some();
        check_flag("--for", self.channel.is_some(), kind == Feedback, "`export feedback`")?;
        check_flag("--table", self.table.is_some(), kind == Csv, "`export csv`")?;
        check_flag("--entrant", self.entrant.is_some(), kind == Gradescope, "`export gradescope`")?;
        check_flag("--game", self.game.is_some(), is_a_new_place, "feedback that goes to -o")?;
        let place = "the standings, as csv, markdown or html";
        check_flag("--anonymous", self.anonymous, is_a_leaderboard, place)?;
        let place = "a gradebook, or `export feedback --for`";
        check_flag("--worksheet", has_worksheet, is_for_a_gradebook, place)?;
        let place = "canvas, brightspace, blackboard or `export feedback --for`";
        check_flag("--title", self.title.is_some(), is_for_a_gradebook && kind != Moodle, place)?;
        let has_columns = has_worksheet || kind == Canvas;
        check_flag("--grade-column", self.grade_column.is_some(), has_columns, "a --worksheet")?;
        let has_cells = has_worksheet || kind == Marks && self.output.is_some();
        check_flag("--overwrite", self.overwrite, has_cells, "a --worksheet, or `export marks -o`")
    }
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
    let folder = store::folder_of(from);
    let refreshed = match changes {
        Some(changes) if !from.is_file() || from == store::path_in(&folder) => {
            console::print_error(&wording::wrapped(&changes, "", "  "));
            publish::refresh(&record, &folder, config)
        }
        _ => pages::refresh(&record, &folder),
    };
    if let Err(problem) = refreshed {
        console::warn(&format!("the pages are out of date: {problem}"));
    }
    Ok(record)
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    options.check_flags()?;
    let from = config.out(options.from.as_ref());
    let folder = store::folder_of(&from);
    let mut record = load_and_refresh(&from, config)?;
    check_fitness(options.kind, &record)?;
    if let Some(game) = options.game {
        record.keep_only(game);
    }
    if options.anonymous {
        record = publish::anonymise(&record, &folder)?;
    }
    let worksheet = options.worksheet.as_deref().map(files::read).transpose()?;
    let request = Request {
        worksheet: options.worksheet.as_deref().zip(worksheet.as_deref()),
        column: options.grade_column.as_deref(),
        title: options.title.as_deref(),
        overwrite: options.overwrite,
    };
    let path = options.output.clone().unwrap_or_else(|| folder.join(FEEDBACK));
    match (options.kind, options.channel) {
        (Kind::Feedback, None) => hand_out::pages(&record, &path)?,
        (Kind::Feedback, Some(channel)) => hand_out::feedback(channel, &record, &request, &path)?,
        (Kind::Sources, _) => hand_out::sources(&record, &path)?,
        (Kind::Marks, _) => write_marks(options, &record, config)?,
        _ => write_one_file(options, &record, &request)?,
    }
    Ok(Status::Done)
}

/// Refuses what would give a maze away, or enter a wrong grade.
fn check_fitness(kind: Kind, record: &Record) -> Fallible<()> {
    let is_for_students = matches!(kind, Kind::Feedback | Kind::Gradescope);
    match check_hidden(&record.unmatched_hidden) {
        Err(problem) if is_for_students => return Err(problem),
        Err(problem) => console::warn(&problem.to_string()),
        Ok(()) => {}
    }
    if (is_for_students || kind.platform().is_some()) && !record.marks_faults.is_empty() {
        let faults = counted(record.marks_faults.len(), "fault");
        let cause = format!("nothing is written, because the marks sheet has {faults}");
        return Err(Problem::new(cause, "mend what is named above"));
    }
    Ok(())
}

/// It starts from the sheet that is in its place, or else from the course's.
fn write_marks(options: &Options, record: &Record, config: &Config) -> Fallible<()> {
    let has_text =
        |path: &PathBuf| path.metadata().is_ok_and(|file| file.is_file() && file.len() > 0);
    let in_place = options.output.as_deref().map(guard::resolved).filter(has_text);
    if let Some(path) = &options.output
        && in_place.is_some()
        && !options.overwrite
    {
        let remedy = "pass --overwrite to add the missing students to it, which keeps every cell";
        return Err(Problem::new("this is there already, and may hold marks", remedy).in_file(path));
    }
    let existing = in_place.or(config.marks_file().filter(has_text));
    let sheet = marks::render(record, existing.as_deref())?;
    console::write_to(options.output.as_deref(), |out| out.write_all(&sheet))
}

fn write_one_file(options: &Options, record: &Record, request: &Request<'_>) -> Fallible<()> {
    let Gradebook { content, warnings, entries } = make(options, record, request)?;
    console::warn_all(&warnings);
    let differing = entries.iter().filter(|entry| entry.is_other).count();
    if options.kind == Kind::Canvas && options.worksheet.is_none() {
        console::note(
            "If the assignment is in Canvas already, name an export of the gradebook with \
             --worksheet, so that its names, its maximum and its grades are checked.",
        );
    } else if differing > 0 {
        let count = counted(differing, "grade");
        console::note(&format!(
            "The gradebook will differ from the pages in {count}. Give the same --worksheet to \
             `export feedback --for`, and the feedback shows the gradebook's."
        ));
    }
    console::write_to(options.output.as_deref(), |out| out.write_all(&content))
}

fn make(options: &Options, record: &Record, request: &Request<'_>) -> Fallible<Gradebook> {
    if let Some(platform) = options.kind.platform() {
        return gradebook::render(platform, record, request);
    }
    let content = match (options.kind, options.table.unwrap_or_default()) {
        (Kind::Gradescope, _) => return gradescope::render(record, options.entrant.as_deref()),
        (Kind::Csv, Table::Results) => csv::results(record),
        (Kind::Csv, Table::Folders) => csv::folders(record),
        (Kind::Csv, Table::Standings) => csv::standings(record),
        (Kind::Markdown, _) => markdown::render(record).into(),
        (Kind::Junit, _) => junit::render(record)?.into(),
        _ => html::page::render(record)?.into(),
    };
    Ok(Gradebook { content, ..Gradebook::default() })
}
