//! `mazejudge solve`: the program that each handout asks for.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use super::command::{Format, Outcome, Status};
use super::console;
use super::strategies::Strategies;
use crate::config::Config;
use crate::export::explain;
use crate::export::wording::wrapped;
use crate::games::{AnswerFrom, Rules, write_stops};
use crate::graph::drawing::Marks;
use crate::judge::scenes;
use crate::maze::{Maze, MazeFile};
use crate::random::Random;
use crate::referee::{Judgement, Referee};
use crate::strategy::Effort;
use crate::text::{Fallible, Problem};
use crate::{strategy, text};

const EXAMPLES: &str = "\
Examples:
  mazejudge solve maze.txt --draw
  mazejudge solve prison.txt -o path.txt
  mazejudge solve maze.txt --strategy greedy --format json";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// The maze. Without it, solve asks for the file, and for a prison then for the output file
    maze: Option<PathBuf>,
    /// Use this strategy instead of the proven optimum
    #[arg(long, value_name = "NAME")]
    strategy: Option<String>,
    /// The hare's rules [default: auto]
    #[arg(long)]
    rules: Option<Rules>,
    /// For the random strategies [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Write the answer here [default: standard output]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Show the path on the maze
    #[arg(long)]
    draw: bool,
    /// How to print the answer
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(options: &Options, config: &Config, strategies: &Strategies) -> Outcome {
    let strategy = options.strategy.as_deref().map(|name| strategies.find(name)).transpose()?;
    let path = options.maze.clone().map_or_else(|| ask("Enter the name of the maze file: ", options.format), Ok)?;
    let file = MazeFile::named(&path)?;
    let maze = file.load(config.groups(options.rules).options_of(&file))?;
    if let Some(reading) = maze.layout().reading().filter(|_| options.format == Format::Text) {
        console::print_error(&wrapped(&reading, "Read as: ", "  "));
    }
    let asks_for_output = options.maze.is_none() && options.output.is_none() && answers_in_a_file(&maze);
    let output = if asks_for_output {
        Some(ask("Enter the name of the output file: ", options.format)?)
    } else {
        options.output.clone()
    };
    let referee =
        Referee::new(maze).map_err(|error| Problem::new(error.to_string(), "nothing was solved").in_file(&path))?;
    let judgement = match strategy {
        None => referee.model_answer(),
        Some(strategy) => {
            let random =
                Random::new(options.seed.unwrap_or(config.seed()), &format!("{} {}", strategy.name(), file.name));
            let mut effort = Effort::new(referee.maze(), config.step_budget, random);
            referee.judge_search(strategy::attempt(&**strategy, referee.maze(), &mut effort), effort.steps())
        }
    };
    deliver(options, &referee, &judgement, output.as_deref().filter(|output| *output != Path::new("-")))
}

fn answers_in_a_file(maze: &Maze) -> bool {
    maze.game().definition().handout.answer == AnswerFrom::File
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
        "" => Err(Problem::new("no file name was entered", "type one, or give it on the command line")),
        name => Ok(name.into()),
    }
}

fn deliver(options: &Options, referee: &Referee, judgement: &Judgement, file: Option<&Path>) -> Outcome {
    let maze = referee.maze();
    if options.format == Format::Json {
        console::write_to(None, |out| write_json(out, maze, judgement))?;
    }
    if !judgement.verdict.is_solved() {
        console::print_error(&format!("{}: {}\n", judgement.verdict, judgement.message));
        return Ok(Status::Fault);
    } else if file.is_some() || options.format == Format::Text {
        let (stops, length) = (&judgement.stops, judgement.length);
        console::write_to(file, |out| maze.layout().write_answer(out, stops, length, length == judgement.optimum))?;
    }
    if options.draw {
        let marks = Marks::of_path(&judgement.stops);
        let picture =
            format!("\n{}", explain::draw(maze.game(), &scenes::overview(&referee.proven), &marks, (1000, 1000)));
        // Standard output must stay JSON, or what the answer file would hold.
        if options.format == Format::Json || answers_in_a_file(maze) && file.is_none() {
            console::print_error(&picture);
        } else {
            console::print(&picture)?;
        }
    }
    Ok(Status::Done)
}

fn write_json(out: &mut dyn Write, maze: &Maze, judgement: &Judgement) -> io::Result<()> {
    let notation = maze.game().definition().notation;
    let mut head = serde_json::json!({"game": maze.game(), "rules": maze.layout().rules(), "verdict": judgement.verdict, "length": judgement.length, "optimum": judgement.optimum});
    if let Some(reading) = maze.layout().reading() {
        head["reading"] = reading.into();
    }
    write!(out, "{},\"path\":[", head.to_string().trim_end_matches('}'))?;
    write_stops(out, &judgement.stops, ",", |text, stop| {
        text.write_all(notation.spell(stop.spot, ['[', ']']).as_bytes())
    })?;
    writeln!(out, "]}}")
}
