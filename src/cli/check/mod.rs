//! `mazejudge check`.

mod checked;
mod program;

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::command::{Format, Outcome, Status};
use super::protocol::Protocol;
use super::{console, protocol};
use crate::build::{Overrides, Program};
use crate::config::{Config, Groups};
use crate::export::{explain, wording};
use crate::games::{Game, Habits, Rules, Style};
use crate::index::{MazeIndex, MazeInfo};
use crate::intake;
use crate::intake::{Bundle, Store};
use crate::judge::{MazeNames, attempt, learn_style};
use crate::language::Languages;
use crate::maze::MazeFile;
use crate::referee::{Referee, Verdict};
use crate::text::{Problem, Problems, files};
use crate::tournament::scratch;
use checked::{Checked, print_folder, summary, tally};
use program::Trial;

const EXAMPLES: &str = "\
Examples:
  mazejudge check maze.txt my-output.txt
  java Main | mazejudge check maze.txt -
  mazejudge check mazes my-program.zip
  mazejudge check mazes my-answers --require-optimal
  mazejudge check --protocol kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT
  mazejudge check --protocol testlib INPUT OUTPUT ANSWER";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// A maze, or a folder of mazes
    maze: PathBuf,
    /// An output file (- is standard input), a folder of them, or a program as a folder, a file or a zip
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
    /// Accept no habit, such as counting from 1, in a folder of answers or a program
    #[arg(long)]
    strict: bool,
    /// Only this game's mazes
    #[arg(long)]
    game: Option<Game>,
    /// Run the program, though answer files lie beside it
    #[arg(long, conflicts_with = "protocol")]
    program: bool,
    /// Run the program unconfined: it can then do whatever you can
    #[arg(long)]
    no_sandbox: bool,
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

impl Options {
    fn groups(&self, config: &Config) -> Groups {
        let mut groups = config.groups(self.rules);
        groups.usual.two_way |= self.two_way;
        groups
    }
}

pub(super) fn run(options: &Options, config: Config) -> Outcome {
    if let Some(protocol) = options.protocol {
        return validate(protocol, options, &config);
    } else if options.program
        || options.maze.is_dir()
        || options.answer.is_dir()
        || is_packed(options, &config)?
    {
        return check_submission(options, config);
    }
    let checked = check_file(options, &config, &options.answer)?;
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

/// Whether the file is named as a source or an archive is.
fn is_packed(options: &Options, config: &Config) -> Result<bool, Problem> {
    let name = options.answer.to_string_lossy();
    let extension = files::split_extension(&name).1;
    let is_named_so = |languages: Languages| {
        languages.has_extension(&extension)
            || extension == "jar"
            || intake::is_named_as_an_archive(&name)
    };
    Ok(!["", "txt", "out"].contains(&&*extension)
        && options.answer.is_file()
        && is_named_so(config.languages()?))
}

fn status(all: &[Checked], options: &Options) -> Outcome {
    match all.iter().find(|checked| checked.verdict == Verdict::JudgeError) {
        Some(failed) => Err(Problem::new(
            format!("judge-error: {}", failed.message),
            "the answer was not judged",
        )
        .into()),
        None => {
            Ok(Status::fault_if(!all.iter().all(|checked| checked.passes(options.require_optimal))))
        }
    }
}

fn check_file(options: &Options, config: &Config, answer: &Path) -> Result<Checked, Problems> {
    let file = MazeFile::named(&options.maze)?;
    let maze = file.load(options.groups(config).options_of(&file))?;
    let bytes = match answer {
        _ if answer == Path::new("-") => Some(files::read_all(std::io::stdin().lock(), 0, answer)?),
        _ => answer.try_exists().unwrap_or(true).then(|| files::read(answer)).transpose()?,
    };
    let missing = |referee: &Referee| {
        referee.fail(Verdict::Missing, format!("there is no file {}", answer.display()))
    };
    let judge =
        |referee: &Referee| bytes.map_or_else(|| missing(referee), |bytes| referee.judge(bytes));
    Ok(Checked::new(&file.name, maze, |referee| attempt::of_judgement(judge(referee), referee)))
}

/// A program is run unless answers lie beside it.
fn check_submission(options: &Options, config: Config) -> Outcome {
    let (scratch, languages) = (scratch()?, config.languages()?);
    let index = MazeIndex::complete(&options.maze, &options.groups(&config), options.game)?;
    let bundle = intake::read_one(&options.answer, &Store::new(&scratch), &languages)?.bundle;
    let (all, habits) = check_answers(options, &index, &bundle)?;
    let has_program =
        !matches!(Program::find(&bundle, &languages, &Overrides::default()), Ok(None));
    if options.program && !has_program {
        let remedy = "name a folder, a source file or an archive that holds one";
        return Err(Problem::new("there is no program here", remedy)
            .in_file(&options.answer)
            .into());
    } else if options.program
        || has_program && !all.iter().any(|checked| checked.verdict.is_of_an_answer())
    {
        return check_program(options, config);
    } else if has_program {
        console::note(
            "These are the verdicts on the answer files. To run the program beside them, pass --program.",
        );
    }
    bundle.failures.iter().for_each(|failure| console::warn(failure.message()));
    print_folder(&all, &habits, options.format)?;
    status(&all, options)
}

fn check_program(options: &Options, mut config: Config) -> Outcome {
    config.game = options.game.or(config.game.filter(|_| options.maze.is_dir()));
    let trial = Trial {
        groups: options.groups(&config),
        confine: !options.no_sandbox,
        is_strict: options.strict,
    };
    let record = trial.run(&options.maze, &options.answer, config)?;
    let entrants = record.by_entrant();
    let all: Vec<Checked> = entrants
        .iter()
        .flat_map(|results| &results.attempts)
        .map(|(maze, attempt)| Checked::stored(maze, attempt))
        .collect();
    for results in &entrants {
        match options.format {
            Format::Json => console::json(&program::with_details(
                summary(&all, &results.entrant.details.habits),
                results,
            ))?,
            Format::Text => {
                console::print(&format!("{}\n{}", program::story(results), tally(&all)))?
            }
        }
    }
    status(&all, options)
}

fn check_answers(
    options: &Options,
    index: &MazeIndex,
    bundle: &Bundle,
) -> Result<(Vec<Checked>, Habits), Problems> {
    let files = MazeNames::new(index.mazes.iter().map(|maze| &maze.entry)).files_in(bundle, false);
    let check_all = |style: &Style| {
        let judge = |maze: &MazeInfo, referee: &Referee| {
            attempt::of_files(&files[&maze.entry.name], style, referee)
        };
        let check = |maze: &MazeInfo| {
            Ok(Checked::new(&maze.entry.name, maze.load()?, |referee| judge(maze, referee)))
        };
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
    Ok((all, habits))
}

/// The jury's answer file is not read: the referee proves the optimum itself.
fn validate(protocol: Protocol, options: &Options, config: &Config) -> Outcome {
    let output =
        if matches!(protocol, Protocol::Kattis) { Path::new("-") } else { &options.answer };
    let too_few =
        || Problem::new("the protocol takes three arguments", "see `mazejudge check --help`");
    let third = options.more.first().ok_or_else(too_few)?;
    let checked = check_file(options, config, output)?;
    if checked.verdict == Verdict::JudgeError {
        return Err(Problem::new(checked.message, "the output was not judged").into());
    }
    let is_strict = options.require_optimal
        || options.more[1..].iter().any(|flag| flag == Path::new("require_optimal"));
    let (is_accepted, message) =
        (checked.passes(is_strict), format!("{}: {}\n", checked.verdict, checked.message));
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
