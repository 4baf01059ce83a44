//! `mazejudge check`.

mod checked;
mod rows;

use std::path::{Path, PathBuf};

use checked::Checked;

use super::command::{Format, Outcome, Status};

use super::protocol::Protocol;
use super::{console, protocol};
use crate::config::{Config, check_rules};
use crate::export::{explain, wording};
use crate::intake;
use crate::judge::attempt;
use crate::maze::{Game, Maze, Referee, Rules, Verdict};
use crate::maze_files::MazeFile;
use crate::record::{Kind, MazeEntry, Record};
use crate::text::{Problem, Problems, files, safe};
use crate::tournament::{Settings, Whose, a_star_count, written_count};

const EXAMPLES: &str = "\
Examples:
  mazejudge check maze.txt my-output.txt
  java Main | mazejudge check maze.txt -
  mazejudge check mazes my-program.zip
  mazejudge check mazes my-answers --require-optimal
  mazejudge check maze.txt outputs/*.txt
  mazejudge check --protocol kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT
  mazejudge check --protocol testlib INPUT OUTPUT ANSWER";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// A maze, or a folder of mazes
    maze: PathBuf,
    /// Output files (- is standard input), programs, or folders and zips of one student or of many
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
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
    /// Only this part
    #[arg(long, value_name = "NAME")]
    part: Option<String>,
    /// Each path is one student's program, whatever it looks like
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

pub(super) fn run(options: &Options, mut config: Config) -> Outcome {
    if options.game.is_some() || !options.maze.is_dir() {
        // One file is of whatever game it is, but only the config tells an edge list from a grid.
        config.game = options.game.or(config.game.filter(|game| *game == Game::Graph));
    }
    if options.two_way {
        config.prison.two_way = Some(true);
    }
    if let Some(part) = &options.part {
        config = config.in_one_part(Some(part), options.game)?;
    }
    if let Some(protocol) = options.protocol {
        return validate(protocol, options, &config);
    }
    let all = match &options.paths[..] {
        [answer] if is_one_output(answer, options, &config)? => {
            tell_of_one_file(answer, options, &config)?
        }
        _ => rows::tell(&tournament(options, config)?, options.format)?,
    };
    if let Some(failed) = all.iter().find(|checked| checked.verdict == Verdict::JudgeError) {
        let cause = format!("judge-error: {}", failed.message);
        return Err(Problem::new(cause, "the answer was not judged").into());
    }
    Ok(Status::fault_if(!all.iter().all(|checked| checked.is_enough(options.require_optimal))))
}

/// Whether there is one maze and one file that is named neither as a source nor as an archive is.
fn is_one_output(answer: &Path, options: &Options, config: &Config) -> Result<bool, Problem> {
    let name = answer.to_string_lossy();
    let extension = files::split_extension(&name).1;
    if options.program || options.maze.is_dir() || answer.is_dir() {
        return Ok(false);
    } else if ["", "txt", "out"].contains(&&*extension) || !answer.is_file() {
        return Ok(true);
    }
    let is_packed = extension == "jar" || intake::is_named_as_an_archive(&name);
    Ok(!is_packed && !config.languages()?.has_extension(&extension))
}

/// An output is judged in each part that has its maze, and it is enough if one takes it.
fn tell_of_one_file(
    answer: &Path,
    options: &Options,
    config: &Config,
) -> Result<Vec<Checked>, Problems> {
    let all = check_file(options, config, answer)?;
    let best = all.iter().find(|one| one.is_enough(options.require_optimal)).unwrap_or(&all[0]);
    if options.format == Format::Json {
        console::json(best)?;
        return Ok(vec![best.clone()]);
    }
    let mut text = String::new();
    for checked in &all {
        text.extend(checked.part.iter().map(|part| format!("part: {}\n", safe::line(part))));
        text += &explain::verdict_line(checked.verdict, &checked.message, &checked.notes);
        match (checked.rules, &checked.reading) {
            (Some(rules), _) => text += &format!("rules: {rules}\n"),
            (_, Some(reading)) => text += &wording::wrapped(reading, "read as: ", "  "),
            _ => {}
        }
        text += &format!("marks: {}\n", checked.marks());
    }
    console::print(&text)?;
    Ok(vec![best.clone()])
}

/// One verdict for each part that has the maze, and at least one.
fn check_file(options: &Options, config: &Config, answer: &Path) -> Result<Vec<Checked>, Problems> {
    let file = MazeFile::named(&options.maze)?;
    let maze = file.load(&config.groups(options.rules).options_of(&file))?;
    if let Some(game) = options.game.filter(|game| *game != maze.game()) {
        let cause = format!("this maze is of the {}, and not of the {game}", maze.game());
        return Err(Problem::new(cause, "leave --game out").in_file(&options.maze).into());
    }
    check_rules(options.rules, [maze.game()])?;
    check_two_way(options, &[maze.game()])?;
    let bytes = match answer {
        _ if answer == Path::new("-") => Some(files::read_all(std::io::stdin().lock(), 0, answer)?),
        _ => answer.try_exists().unwrap_or(true).then(|| files::read(answer)).transpose()?,
    };
    let mut parts = config.in_each_part();
    parts.retain(|one| one.chosen().is_some_and(|part| part.is_for(maze.game())));
    parts.retain(|one| one.groups(None).plays(&file, true));
    if parts.is_empty() || config.chosen().is_some() {
        return Ok(vec![judge(maze, &file, bytes.as_deref().ok_or(answer), config)?]);
    }
    let in_part = |config: &Config| {
        let maze = file.load(&config.groups(options.rules).options_of(&file))?;
        Ok(judge(maze, &file, bytes.as_deref().ok_or(answer), config)?)
    };
    parts.iter().map(in_part).collect()
}

fn check_two_way(options: &Options, games: &[Game]) -> Result<(), Problem> {
    if options.two_way && !games.contains(&Game::Prison) {
        let cause = "--two-way is about the prison, and no maze here is a prison";
        return Err(Problem::new(cause, "leave it out"));
    }
    Ok(())
}

/// `answer` is the text, or the path at which there is none.
fn judge(
    maze: Maze,
    file: &MazeFile,
    answer: Result<&[u8], &Path>,
    config: &Config,
) -> Result<Checked, Problem> {
    let mut entry = MazeEntry::of(&maze, &file.name);
    entry.part = config.part_name().map(Into::into);
    entry.configured_name = config.groups(None).configured_name(&file.path);
    let has_a_limit = config.chosen().is_some_and(|part| part.expanded_at_most.is_some());
    if has_a_limit && config.keys(entry.game).solution.is_none() {
        entry.expanded = written_count(config, &entry).or_else(|| a_star_count(&maze));
    }
    let failed = |error| Problem::new(format!("judge-error: {error}"), "the answer was not judged");
    let referee = Referee::new(maze).map_err(failed)?;
    let judgement = match answer {
        Ok(bytes) => referee.judge(bytes),
        Err(path) => referee.fail(Verdict::Missing, format!("there is no file {}", path.display())),
    };
    entry.optimum = referee.proven.length();
    let mut attempt = attempt::of_judgement(judgement, &referee);
    if has_a_limit && entry.expanded.is_none() {
        attempt
            .notes
            .push("its count of nodes is judged only when a program is checked".to_owned());
    }
    Ok(Checked::new(&entry, &attempt, &config.policy(), config.count_unsolvable))
}

/// The verdicts are the grader's, because this is a run. Nothing of it is kept.
fn tournament(options: &Options, mut config: Config) -> Result<Record, Problems> {
    config.external.clear();
    let settings = Settings {
        mazes: options.maze.clone(),
        groups: config.groups(options.rules),
        submissions: [(options.paths.clone(), Game::ALL.to_vec())].into(),
        whose: if options.program { Whose::OneEach } else { Whose::Unknown },
        languages: config.languages()?,
        confine: !options.no_sandbox,
        is_strict: options.strict,
        config,
        ..Settings::default()
    };
    let record = super::run::in_passing(settings)?;
    check_two_way(options, &record.games())?;
    let without_one = record.entrants.iter().find(|entrant| entrant.kind != Kind::Program);
    if let (Some(entrant), true) = (without_one, options.program) {
        let remedy = "name a folder, a source file or an archive that holds one";
        return Err(Problem::new(format!("there is no program in {}", entrant.name), remedy).into());
    }
    Ok(record)
}

/// The jury's answer file is not read: the referee proves the optimum itself.
fn validate(protocol: Protocol, options: &Options, config: &Config) -> Outcome {
    let [second, third, more @ ..] = &options.paths[..] else {
        let cause = "the protocol takes three arguments";
        return Err(Problem::new(cause, "see `mazejudge check --help`").into());
    };
    let output = if matches!(protocol, Protocol::Kattis) { Path::new("-") } else { second };
    let checked = check_file(options, config, output)?.swap_remove(0);
    if checked.verdict == Verdict::JudgeError {
        return Err(Problem::new(checked.message, "the output was not judged").into());
    }
    let has_the_flag = more.iter().any(|flag| flag == Path::new("require_optimal"));
    let is_accepted = checked.passes(options.require_optimal || has_the_flag);
    let message = format!("{}: {}\n", checked.verdict, checked.message);
    match protocol {
        Protocol::Kattis => protocol::kattis(third, is_accepted, checked.verdict, &message),
        Protocol::Testlib => {
            let report = more.first().map(PathBuf::as_path);
            report.map(|report| super::guard::check(report, config)).transpose()?;
            protocol::testlib(report, options.appes, is_accepted, checked.verdict, &message)
        }
    }
}
