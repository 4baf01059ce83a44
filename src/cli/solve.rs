//! `mazejudge solve`: the program that each handout asks for.

use std::io::{self, BufRead, Write};
use std::path::{Path, PathBuf};

use super::args::Format;
use super::{Config, Outcome, Status, Strategies, console};
use crate::export::drawing::{self, Marks};
use crate::maze::{Game, Maze, Rules, read};
use crate::random::Random;
use crate::record::scene::Album;
use crate::referee::{Judgement, LengthCounts, Referee, Stop};
use crate::strategy::{self, Effort};
use crate::text::files::relative_name;
use crate::text::{self, Fallible, Problem};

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
    let name = relative_name(&path, path.parent().unwrap_or(Path::new("")));
    let maze = read::from_file(&path, config.groups(options.rules).reading_of(&path, &name))?;
    let asks_for_output = options.maze.is_none() && options.output.is_none() && maze.game() == Game::Prison;
    let output = if asks_for_output {
        Some(ask("Enter the name of the output file: ", options.format)?)
    } else {
        options.output.clone()
    };
    let referee = Referee::new(maze).map_err(|cause| Problem::new(cause, "nothing was solved").in_file(&path))?;
    let judgement = match strategy {
        None => referee.model_answer(),
        Some(strategy) => {
            let random = Random::new(options.seed.unwrap_or(config.seed()), &format!("{} {name}", strategy.name()));
            let mut effort = Effort::new(referee.maze(), config.step_budget(), random);
            referee.judge_ending(strategy::attempt(&**strategy, referee.maze(), &mut effort), effort.steps())
        }
    };
    deliver(options, config, &referee, &judgement, output.as_deref().filter(|output| *output != Path::new("-")))
}

fn ask(prompt: &str, format: Format) -> Fallible<PathBuf> {
    if format == Format::Json {
        console::aside(prompt)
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

fn deliver(
    options: &Options,
    config: &Config,
    referee: &Referee,
    judgement: &Judgement,
    file: Option<&Path>,
) -> Outcome {
    let maze = referee.maze();
    if options.format == Format::Json {
        console::write_to(None, |out| write_json(out, maze, judgement))?;
    }
    if !judgement.verdict.is_solved() {
        console::aside(&format!("{}: {}\n", judgement.verdict, judgement.message));
        return Ok(Status::Fault);
    } else if file.is_some() || options.format == Format::Text {
        console::write_to(file, |out| match maze.game() {
            Game::Hare => write_hare(out, maze, judgement),
            Game::Prison => write_prison(out, judgement, config.forms().length_counts == LengthCounts::Cells),
        })?;
    }
    if options.draw {
        draw(referee, judgement, options.format == Format::Json || maze.game() == Game::Prison && file.is_none())?;
    }
    Ok(Status::Done)
}

/// Writes each stop as often as it is waited on, without ever holding the repeats.
fn write_stops(
    out: &mut dyn Write,
    stops: &[Stop],
    between: &str,
    spell: impl Fn(&mut Vec<u8>, &Stop) -> io::Result<()>,
) -> io::Result<()> {
    let (mut text, mut skipped) = (Vec::new(), between.len());
    for stop in stops {
        text.clear();
        text.extend(between.bytes());
        spell(&mut text, stop)?;
        (0..stop.times).try_for_each(|_| out.write_all(&text[std::mem::take(&mut skipped)..]))?;
    }
    Ok(())
}

fn write_hare(out: &mut dyn Write, maze: &Maze, judgement: &Judgement) -> io::Result<()> {
    writeln!(out, "Rules: {}", maze.rules().unwrap_or_default())?;
    let Some(length) = judgement.length else { return writeln!(out, "No path.") };
    writeln!(
        out,
        "{} of length {length}:",
        if judgement.length == judgement.optimum { "Shortest path" } else { "Path" }
    )?;
    write_stops(out, &judgement.stops, " -> ", |text, stop| write!(text, "{}", stop.spot))?;
    writeln!(out)
}

fn write_prison(out: &mut dyn Write, judgement: &Judgement, counts_blocks: bool) -> io::Result<()> {
    let Some(moves) = judgement.length else { return writeln!(out, "-1") };
    write_stops(out, &judgement.stops, "\n", |text, stop| write!(text, "{}", stop.spot.row))?;
    writeln!(out, "\n{}", moves + u64::from(counts_blocks))
}

fn write_json(out: &mut dyn Write, maze: &Maze, judgement: &Judgement) -> io::Result<()> {
    let head = serde_json::json!({"game": maze.game(), "rules": maze.rules(), "verdict": judgement.verdict, "length": judgement.length, "optimum": judgement.optimum});
    write!(out, "{},\"path\":[", head.to_string().trim_end_matches('}'))?;
    write_stops(out, &judgement.stops, ",", |text, Stop { spot, .. }| match maze.game() {
        Game::Hare => write!(text, "[{},{}]", spot.row, spot.column),
        Game::Prison => write!(text, "{}", spot.row),
    })?;
    writeln!(out, "]}}")
}

/// `is_aside` where standard output must stay JSON, or a prison's numbers.
fn draw(referee: &Referee, judgement: &Judgement, is_aside: bool) -> Fallible<()> {
    let picture = drawing::draw(&Album::whole(referee.proven()), &Marks::of_path(&judgement.stops), (1000, 1000));
    let picture = format!("\n{picture}");
    if is_aside {
        console::aside(&picture)
    } else {
        console::print(&picture)?
    }
    Ok(())
}
