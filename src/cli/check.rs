//! `mazejudge check`.

use std::path::{Path, PathBuf};

use rayon::prelude::*;
use serde::Serialize;

use super::args::Format;
use super::protocol::{self, Protocol};
use super::{Config, Outcome, Status, console};
use crate::export::terminal::{paint, style_of};
use crate::export::{explain, wording};
use crate::intake::answers::Stems;
use crate::intake::{self, Store};
use crate::maze::{Game, Maze, Rules, read};
use crate::referee::{Judgement, Referee, Verdict};
use crate::text::files::relative_name;
use crate::text::{Problem, Problems, files, safe};
use crate::tournament::survey::Survey;
use crate::tournament::{self, Groups};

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
    pub(super) maze: PathBuf,
    /// An output file (- is standard input), or a folder of them
    pub(super) answer: PathBuf,
    /// The further arguments that --protocol takes
    #[arg(requires = "protocol")]
    pub(super) more: Vec<PathBuf>,
    /// The hare's rules [default: auto]
    #[arg(long)]
    rules: Option<Rules>,
    /// Every door of a prison works both ways
    #[arg(long)]
    two_way: bool,
    /// Fail a path that is legal but not shortest
    #[arg(long)]
    pub(super) require_optimal: bool,
    /// Act as the output validator of another judge
    #[arg(long)]
    protocol: Option<Protocol>,
    /// How to print the verdict
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

#[derive(Serialize)]
pub(super) struct Checked {
    maze: String,
    game: Game,
    rules: Option<Rules>,
    pub(super) verdict: Verdict,
    length: Option<u64>,
    optimum: Option<u64>,
    pub(super) message: String,
    notes: Vec<String>,
}

impl Checked {
    fn new(name: &str, maze: &Maze, judgement: Judgement) -> Self {
        let Judgement { verdict, length, optimum, message, notes, four_way, .. } = judgement;
        Self {
            maze: name.to_owned(),
            game: maze.game(),
            rules: if four_way { Some(Rules::FourWay) } else { maze.rules() },
            verdict,
            length,
            optimum,
            message,
            notes,
        }
    }

    pub(super) fn passes(&self, require_optimal: bool) -> bool {
        if require_optimal { self.verdict == Verdict::Optimal } else { self.verdict.is_solved() }
    }

    fn line(&self) -> String {
        let rules = self.rules.map_or(String::new(), |rules| format!(" ({rules})"));
        let told = std::iter::once(&self.message).filter(|_| self.verdict != Verdict::Optimal).chain(&self.notes);
        let indent = " ".repeat(14);
        let details: String = told.map(|text| wording::wrapped(text, &indent, &indent)).collect();
        format!(
            "{} {}{rules}\n{details}",
            paint(&format!("{:13}", self.verdict), style_of(self.verdict)),
            safe::line(&self.maze)
        )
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
        return protocol::run(protocol, options, config);
    } else if options.maze.is_dir() || options.answer.is_dir() {
        return check_folder(options, config);
    }
    let checked = check_file(options, config, &options.answer)?;
    let rules = checked.rules.map_or(String::new(), |rules| format!("rules: {rules}\n"));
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

/// A failed proof is a verdict, `judge-error`.
fn judge(name: &str, maze: Maze, judge: impl FnOnce(&Referee) -> Judgement) -> Checked {
    let judgement = Referee::new(maze.clone())
        .map_or_else(|cause| Judgement::new(Verdict::JudgeError, None, cause), |referee| judge(&referee));
    Checked::new(name, &maze, judgement)
}

pub(super) fn check_file(options: &Options, config: &Config, answer: &Path) -> Result<Checked, Problems> {
    let name = relative_name(&options.maze, options.maze.parent().unwrap_or(Path::new("")));
    let maze = read::from_file(&options.maze, options.groups(config).reading_of(&options.maze, &name))?;
    let bytes = match answer {
        _ if answer == Path::new("-") => Some(files::read_all(std::io::stdin().lock(), 0, answer)?),
        _ => answer.try_exists().unwrap_or(true).then(|| files::read(answer)).transpose()?,
    };
    let missing = |referee: &Referee| referee.fail(Verdict::Missing, format!("there is no file {}", answer.display()));
    Ok(judge(&name, maze, |referee| {
        bytes.map_or_else(|| missing(referee), |bytes| referee.judge(&bytes, config.forms()))
    }))
}

fn check_folder(options: &Options, config: &Config) -> Outcome {
    let survey = Survey::of(&options.maze, &options.groups(config), None, |_| true)?;
    survey.problems.clone().into_result()?;
    survey.require_mazes(&options.maze, None)?;
    let scratch = tournament::scratch()?;
    let bundle = intake::read_one(&options.answer, &Store::new(&scratch), &config.languages()?)?.bundle;
    bundle.failures.iter().for_each(|failure| console::warn(failure.message()));
    let stems = Stems::new(survey.mazes.iter().map(|maze| maze.file.name.as_str()));
    let is_only_maze =
        |index: usize| survey.mazes.iter().filter(|maze| maze.game == survey.mazes[index].game).count() == 1;
    let check = |(summary, files): (&tournament::survey::Summary, crate::intake::answers::Candidates<'_>)| {
        let by_files = |referee: &Referee| {
            files
                .judge(referee, config.forms())
                .map_or_else(|failure| referee.fail(failure.verdict(), failure.message()), |(judgement, _)| judgement)
        };
        Ok(judge(&summary.file.name, summary.load()?, by_files))
    };
    let all: Vec<Checked> = survey
        .mazes
        .par_iter()
        .zip(stems.candidates(&bundle, false, is_only_maze))
        .map(check)
        .collect::<Result<_, Problems>>()?;
    print_folder(&all, options.format)?;
    status(&all, options)
}

fn print_folder(all: &[Checked], format: Format) -> Result<(), Problem> {
    let [solved, optimal] =
        [false, true].map(|require_optimal| all.iter().filter(|checked| checked.passes(require_optimal)).count());
    match format {
        Format::Json => console::json(
            &serde_json::json!({"mazes": all.len(), "solved": solved, "optimal": optimal, "results": all}),
        ),
        Format::Text => console::print(&format!(
            "{}\n{solved} of {} solved, {optimal} optimal\n",
            all.iter().map(Checked::line).collect::<String>(),
            all.len()
        )),
    }
}
