//! `mazejudge solve`.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use super::command::{Format, Outcome, Status};
use super::console;
use super::strategies::Strategies;
use crate::config::{Config, check_rules};
use crate::export::explain;
use crate::export::wording::wrapped;
use crate::judge::scenes;
use crate::maze::answer::write_stops;
use crate::maze::draw::text::side_by_side;
use crate::maze::{
    AnswerFrom, Effort, Judgement, Marks, Maze, Proven, Referee, Rules, SearchResult, Strategy,
    strategy,
};
use crate::maze_files::MazeFile;
use crate::random::Random;
use crate::text;
use crate::text::{Fallible, Problem, Problems, counted};
use crate::tournament::Settings;

const EXAMPLES: &str = "\
Examples:
  mazejudge solve maze.txt --draw
  mazejudge solve maze.txt --draw --explored --strategy bfs,a-star
  mazejudge solve prison.txt -o path.txt
  mazejudge solve maze.txt --strategy greedy --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// The maze. Without it, solve asks for the file, and for a prison then for the output file
    maze: Option<PathBuf>,
    /// Use this strategy instead of the proven optimum; with --explored, several side by side, as
    /// in bfs,a-star
    #[arg(long, value_name = "NAME")]
    strategy: Option<String>,
    /// The hare's rules [default: auto]
    #[arg(long)]
    rules: Option<Rules>,
    /// For the random strategies [default: 1]
    #[arg(long, value_name = "N", requires = "strategy")]
    seed: Option<u64>,
    /// Write the answer here [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show the path on the maze
    #[arg(long)]
    draw: bool,
    /// Show what the search explored, by the strategy dijkstra unless another is named
    #[arg(long, requires = "draw")]
    explored: bool,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(options: &Options, config: Config, strategies: &Strategies) -> Outcome {
    let names = options.strategy.as_deref().or(options.explored.then_some("dijkstra"));
    let names: Vec<&str> = names
        .iter()
        .flat_map(|names| names.split(|glyph| glyph == ',' && options.explored))
        .collect();
    for name in names.iter().filter(|name| !config.external.contains_key(**name)) {
        strategies.find(name)?;
    }
    let asked = || ask("Enter the name of the maze file: ", options.format);
    let path = options.maze.clone().map_or_else(asked, Ok)?;
    let file = MazeFile::named(&path)?;
    let maze = read(&file, options, &config)?;
    let output = output_file(options, &maze)?;
    let referee = Referee::new(maze)
        .map_err(|error| Problem::new(error.to_string(), "nothing was solved").in_file(&path))?;
    let mut shown = Vec::new();
    for name in names {
        let random =
            Random::new(options.seed.unwrap_or(config.seed()), &format!("{name} {}", file.name));
        let effort = Effort::new(referee.maze(), config.step_budget, random);
        shown.push(match strategies.find(name) {
            Ok(strategy) => search(&**strategy, &referee, effort, options),
            Err(_) => Shown::of(external(name, &path, &referee, options, &config)?, options),
        });
    }
    if shown.is_empty() {
        shown.push(Shown::of(referee.model_answer(), options));
    }
    deliver(options, &referee, &shown, output.as_deref().filter(|output| *output != Path::new("-")))
}

fn read(file: &MazeFile, options: &Options, config: &Config) -> Result<Maze, Problems> {
    let maze = file.load(&config.groups(options.rules).options_of(file))?;
    check_rules(options.rules, [maze.game()])?;
    if options.format == Format::Text
        && let Some(reading) = maze.layout().reading()
    {
        console::print_error(&wrapped(&reading, "Read as: ", "  "));
    }
    Ok(maze)
}

/// The answer of an `[external.NAME]`, which is run as in a tournament.
fn external(
    name: &str,
    maze: &Path,
    referee: &Referee,
    options: &Options,
    config: &Config,
) -> Result<Judgement, Problems> {
    let mut config = Config::load(config.path.as_deref())?;
    config.external.retain(|own, _| own == name);
    config.game = None;
    let settings = Settings {
        mazes: maze.to_owned(),
        groups: config.groups(options.rules),
        languages: config.languages()?,
        confine: true,
        config,
        ..Settings::default()
    };
    let other_game = || Problem::new(format!("{name} plays another game"), "name another strategy");
    let attempt = super::run::in_passing(settings)?.results.pop().ok_or_else(other_game)?;
    let result = match &attempt.path {
        _ if !attempt.verdict.is_solved() => {
            return Ok(referee.fail(attempt.verdict, attempt.message));
        }
        Some(path) if path.is_cut => {
            return Err(
                Problem::new("its path is too long to keep", "run the command itself").into()
            );
        }
        Some(path) => SearchResult::Path(
            path.stops().iter().filter_map(|stop| referee.maze().place(stop.spot)).collect(),
        ),
        None => SearchResult::NoPath,
    };
    Ok(referee.judge_search(result, 0))
}

/// A program that asks for its maze asks for its answer file too.
fn output_file(options: &Options, maze: &Maze) -> Fallible<Option<PathBuf>> {
    if options.maze.is_none() && options.output.is_none() && answers_in_a_file(maze) {
        return ask("Enter the name of the output file: ", options.format).map(Some);
    }
    Ok(options.output.clone())
}

/// One way through the maze, and what its picture shows.
struct Shown {
    judgement: Judgement,
    marks: Marks,
    heading: String,
}

impl Shown {
    fn of(judgement: Judgement, options: &Options) -> Self {
        let marks = Marks::of_path(if options.draw { judgement.answer.stops() } else { &[] });
        Self { judgement, marks, heading: String::new() }
    }
}

fn search(strategy: &dyn Strategy, referee: &Referee, effort: Effort, options: &Options) -> Shown {
    let maze = referee.maze();
    let name = strategy.name();
    let mut effort = if options.explored { effort.watched(maze) } else { effort };
    let judgement =
        referee.judge_search(strategy::attempt(strategy, maze, &mut effort), effort.steps());
    let shown = Shown::of(judgement, options);
    let Some(exploration) = effort.exploration() else { return shown };
    let Shown { judgement, marks, .. } = shown;
    let outcome =
        judgement.length.map_or(judgement.verdict.to_string(), |length| format!("length {length}"));
    let places = counted(exploration.places().len(), maze.game().preset().place_noun);
    let steps = counted(effort.steps(), "step");
    let marks = marks.with_explored(exploration.places().map(|place| maze.spot(place)));
    Shown {
        judgement,
        marks,
        heading: format!("{name}: {outcome}\n{places} explored in {steps}\n"),
    }
}

fn answers_in_a_file(maze: &Maze) -> bool {
    maze.game().preset().handout.answer == AnswerFrom::File
}

fn ask(prompt: &str, format: Format) -> Fallible<PathBuf> {
    if format == Format::Json {
        console::print_error(prompt)
    } else {
        console::print(prompt)?
    }
    let mut line = Vec::new();
    let _ = io::stdin().lock().read_until(b'\n', &mut line);
    if format == Format::Text && !io::IsTerminal::is_terminal(&io::stdin()) {
        console::print("\n")?;
    }
    match text::decode_lossy(&line).trim().trim_matches(['"', '\'']) {
        "" => Err(Problem::new(
            "no file name was entered",
            "type one, or give it on the command line",
        )),
        name => Ok(name.into()),
    }
}

/// The answer is that of the first.
fn deliver(options: &Options, referee: &Referee, shown: &[Shown], file: Option<&Path>) -> Outcome {
    let maze = referee.maze();
    let judgement = &shown[0].judgement;
    if options.format == Format::Json {
        console::write_to(None, |out| write_json(out, &referee.proven, judgement))?;
    }
    if !judgement.verdict.is_solved() {
        console::print_error(&format!("{}: {}\n", judgement.verdict, judgement.message));
    } else if file.is_some() || options.format == Format::Text {
        let stops = judgement.answer.stops();
        let length = judgement.length;
        console::write_to(file, |out| {
            maze.write_answer(out, stops, length, length == judgement.optimum)
        })?;
    }
    if options.format == Format::Text && judgement.length.is_some() && judgement.optimum.is_none() {
        console::print_error(&format!("No optimum is proven: this is {}.\n", judgement.message));
    }
    if options.draw && (options.explored || judgement.verdict.is_solved()) {
        // Standard output must stay JSON, or what the answer file would hold.
        if options.format == Format::Json || answers_in_a_file(maze) && file.is_none() {
            console::print_error(&pictures(referee, shown));
        } else {
            console::print(&pictures(referee, shown))?;
        }
    }
    Ok(Status::fault_if(!judgement.verdict.is_solved()))
}

fn pictures(referee: &Referee, shown: &[Shown]) -> String {
    let scene = scenes::overview(&referee.proven);
    let draw = |one: &Shown| one.heading.clone() + &explain::draw(&scene, &one.marks, (1000, 1000));
    let width =
        std::env::var("COLUMNS").ok().and_then(|columns| columns.parse().ok()).unwrap_or(160);
    format!("\n{}", side_by_side(&shown.iter().map(draw).collect::<Vec<_>>(), width))
}

fn write_json(out: &mut dyn Write, proven: &Proven, judgement: &Judgement) -> io::Result<()> {
    let maze = &proven.maze;
    let notation = maze.game().preset().notation;
    let mut head = serde_json::json!({
        "game": maze.game(),
        "rules": maze.layout().rules(),
        "verdict": judgement.verdict,
        "length": judgement.length,
        "optimum": judgement.optimum,
    });
    if let Some(reading) = maze.layout().reading() {
        head["reading"] = reading.into();
    }
    if let Some(ticks) = proven.lower_bound {
        head["lower_bound"] = serde_json::json!(maze.length(ticks));
    }
    let has_names = maze.layout().graph().is_some_and(|graph| !graph.names.is_empty());
    write!(out, "{},\"path\":[", head.to_string().trim_end_matches('}'))?;
    write_stops(out, judgement.answer.stops(), ",", |text, stop| {
        if has_names {
            return Ok(serde_json::to_writer(text, &maze.word(stop.spot))?);
        }
        text.write_all(notation.spell(stop.spot, ['[', ']']).as_bytes())
    })?;
    writeln!(out, "]}}")
}
