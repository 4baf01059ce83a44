//! `mazejudge check`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::command::{Format, Outcome, Status};
use super::protocol::Protocol;
use super::{console, protocol};
use crate::config::{Config, Groups};
use crate::error::Error;
use crate::export::terminal::{paint, style_of};
use crate::export::{explain, wording};
use crate::games::{Clues, Game, Habits, Rules, Style};
use crate::graph::Length;
use crate::index::{MazeIndex, MazeInfo};
use crate::intake;
use crate::intake::{Failure, Store};
use crate::judge::{MazeNames, attempt, learn_style};
use crate::maze::{Maze, MazeFile};
use crate::record::Attempt;
use crate::referee::{Referee, Verdict};
use crate::text::{Problem, Problems, files, safe};
use crate::tournament::scratch;

const EXAMPLES: &str = "\
Examples:
  mazejudge check maze.txt my-output.txt
  java Main | mazejudge check maze.txt -
  mazejudge check mazes my-answers --require-optimal
  mazejudge check --protocol kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT
  mazejudge check --protocol testlib INPUT OUTPUT ANSWER";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// A maze, or a folder of mazes
    maze: PathBuf,
    /// An output file (- is standard input), or a folder of them
    answer: PathBuf,
    /// The further arguments that --protocol takes
    #[arg(requires = "protocol")]
    more: Vec<PathBuf>,
    /// The hare's rules [default: auto]
    #[arg(long)]
    rules: Option<Rules>,
    /// Every door of a prison works both ways
    #[arg(long)]
    two_way: bool,
    /// Fail a path that is legal but not shortest
    #[arg(long)]
    require_optimal: bool,
    /// Accept no habit, such as counting from 1, in a folder of answers
    #[arg(long)]
    strict: bool,
    /// Act as the output validator of another judge
    #[arg(long)]
    protocol: Option<Protocol>,
    /// testlib: accepted, and of no effect
    #[arg(long, value_name = "NAME", requires = "protocol")]
    testset: Option<String>,
    /// testlib: accepted, and of no effect
    #[arg(long, value_name = "NAME", requires = "protocol")]
    group: Option<String>,
    /// testlib: write the report as XML; also spelled -appes
    #[arg(long, requires = "protocol")]
    appes: bool,
    /// How to print the verdict
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
struct Checked {
    maze: String,
    game: Game,
    rules: Option<Rules>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reading: Option<String>,
    verdict: Verdict,
    length: Option<Length>,
    optimum: Option<Length>,
    message: String,
    notes: Vec<String>,
    #[serde(skip)]
    clues: Clues,
}

impl Checked {
    /// A failed proof is a verdict, `judge-error`.
    fn new(name: &str, maze: Maze, judge: impl FnOnce(&Referee) -> Attempt) -> Self {
        let (game, rules, reading) = (maze.game(), maze.layout().rules(), maze.layout().reading());
        let failed = |error: Error| attempt::of_failure(&Failure::Ours(error.to_string()), None);
        let Attempt { verdict, length, optimum, message, notes, four_way, clues, .. } =
            Referee::new(maze).map_or_else(failed, |referee| judge(&referee));
        let rules = if four_way { Some(Rules::FourWay) } else { rules };
        Self { maze: name.to_owned(), game, rules, reading, verdict, length, optimum, message, notes, clues }
    }

    fn passes(&self, require_optimal: bool) -> bool {
        if require_optimal { self.verdict == Verdict::Optimal } else { self.verdict.is_solved() }
    }

    fn line(&self) -> String {
        let rules = self.rules.map_or(String::new(), |rules| format!(" ({rules})"));
        let told = std::iter::once(&self.message).filter(|_| self.verdict != Verdict::Optimal).chain(&self.notes);
        let indent = " ".repeat(14);
        let details: String = told.map(|text| wording::wrapped(text, &indent, &indent)).collect();
        let verdict = paint(&format!("{:13}", self.verdict), style_of(self.verdict));
        format!("{verdict} {}{rules}\n{details}", safe::line(&self.maze))
    }
}

impl Options {
    fn groups(&self, config: &Config) -> Groups {
        let mut groups = config.groups(self.rules);
        groups.usual.two_way |= self.two_way;
        groups
    }
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    if let Some(protocol) = options.protocol {
        return validate(protocol, options, config);
    } else if options.maze.is_dir() || options.answer.is_dir() {
        return check_folder(options, config);
    }
    let checked = check_file(options, config, &options.answer)?;
    let rules = checked.rules.map(|rules| format!("rules: {rules}\n"));
    let rules = rules
        .or(checked.reading.as_ref().map(|reading| wording::wrapped(reading, "read as: ", "  ")))
        .unwrap_or_default();
    match options.format {
        Format::Json => console::json(&checked)?,
        // One line for the message, so that it can be searched for.
        Format::Text => console::print(&format!(
            "{}{rules}",
            explain::verdict_line(checked.verdict, &checked.message, &checked.notes)
        ))?,
    }
    status(&[checked], options)
}

fn status(all: &[Checked], options: &Options) -> Outcome {
    match all.iter().find(|checked| checked.verdict == Verdict::JudgeError) {
        Some(failed) => {
            Err(Problem::new(format!("judge-error: {}", failed.message), "the answer was not judged").into())
        }
        None => Ok(Status::fault_if(!all.iter().all(|checked| checked.passes(options.require_optimal)))),
    }
}

fn check_file(options: &Options, config: &Config, answer: &Path) -> Result<Checked, Problems> {
    let file = MazeFile::named(&options.maze)?;
    let maze = file.load(options.groups(config).options_of(&file))?;
    let bytes = match answer {
        _ if answer == Path::new("-") => Some(files::read_all(std::io::stdin().lock(), 0, answer)?),
        _ => answer.try_exists().unwrap_or(true).then(|| files::read(answer)).transpose()?,
    };
    let missing = |referee: &Referee| referee.fail(Verdict::Missing, format!("there is no file {}", answer.display()));
    let judge = |referee: &Referee| bytes.map_or_else(|| missing(referee), |bytes| referee.judge(bytes));
    Ok(Checked::new(&file.name, maze, |referee| attempt::of_judgement(judge(referee), referee)))
}

fn check_folder(options: &Options, config: &Config) -> Outcome {
    let (index, scratch) = (MazeIndex::complete(&options.maze, &options.groups(config), None)?, scratch()?);
    let bundle = intake::read_one(&options.answer, &Store::new(&scratch), &config.languages()?)?.bundle;
    for failure in &bundle.failures {
        console::warn(failure.message());
    }
    let files = MazeNames::new(index.mazes.iter().map(|maze| &maze.entry)).files_in(&bundle, false);
    let check_all = |style: &Style| {
        let judge = |maze: &MazeInfo, referee: &Referee| attempt::of_files(&files[&maze.entry.name], style, referee);
        let check = |maze: &MazeInfo| Ok(Checked::new(&maze.entry.name, maze.load()?, |referee| judge(maze, referee)));
        index.mazes.par_iter().map(check).collect::<Result<Vec<Checked>, Problems>>()
    };
    let (mut all, mut habits) = (check_all(&Style::default())?, Habits::new());
    for game in Game::ALL {
        let style = learn_style(
            &all.iter().filter(|one| one.game == *game).map(|one| &one.clues).collect::<Vec<_>>(),
            options.strict,
        );
        if style != Style::default() {
            all = all
                .into_iter()
                .zip(check_all(&style)?)
                .map(|(plain, styled)| if plain.game == *game { styled } else { plain })
                .collect();
            habits.extend(style.habits);
        }
    }
    print_folder(&all, &habits, options.format)?;
    status(&all, options)
}

fn print_folder(all: &[Checked], habits: &Habits, format: Format) -> Result<(), Problem> {
    let [solved, optimal] =
        [false, true].map(|require_optimal| all.iter().filter(|checked| checked.passes(require_optimal)).count());
    match format {
        Format::Json => console::json(
            &serde_json::json!({"mazes": all.len(), "solved": solved, "optimal": optimal, "habits": habits, "results": all}),
        ),
        Format::Text => console::print(&format!(
            "{}\n{}{}{solved} of {} solved, {optimal} optimal\n",
            all.iter().map(Checked::line).collect::<String>(),
            wording::readings(all.iter().map(|one| (&*one.maze, &one.reading)))
                .iter()
                .map(|line| wording::wrapped(line, "", "  "))
                .collect::<String>(),
            wording::habits(habits).iter().map(|habit| format!("Habit {habit}\n")).collect::<String>(),
            all.len()
        )),
    }
}

/// The jury's answer file is not read: the referee proves the optimum itself.
fn validate(protocol: Protocol, options: &Options, config: &Config) -> Outcome {
    let output = if matches!(protocol, Protocol::Kattis) { Path::new("-") } else { &options.answer };
    let too_few = || Problem::new("the protocol takes three arguments", "see `mazejudge check --help`");
    let third = options.more.first().ok_or_else(too_few)?;
    let checked = check_file(options, config, output)?;
    if checked.verdict == Verdict::JudgeError {
        return Err(Problem::new(checked.message, "the output was not judged").into());
    }
    let is_strict =
        options.require_optimal || options.more[1..].iter().any(|flag| flag == Path::new("require_optimal"));
    let (is_accepted, message) = (checked.passes(is_strict), format!("{}: {}\n", checked.verdict, checked.message));
    match protocol {
        Protocol::Kattis => protocol::kattis(third, is_accepted, checked.verdict, &message),
        Protocol::Testlib => protocol::testlib(
            options.more.get(1).map(|report| report.as_path()),
            options.appes,
            is_accepted,
            checked.verdict,
            &message,
        ),
    }
}
