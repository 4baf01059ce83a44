//! `mazejudge hunt`.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use serde_json::json;

use super::command::{Format, Outcome, Status, on_threads};
use super::progress::Progress;
use super::{console, like};
use crate::analysis::hunt::{Ground, Hunt, HuntResult, Screen, game_played, study};
use crate::build::{Located, Program};
use crate::config::{Config, EntrantKeys, duration};
use crate::execute::Executor;
use crate::export::wording::wrapped;
use crate::export::{diagnosis, explain};
use crate::index::MazeIndex;
use crate::intake;
use crate::intake::{Failure, Store};
use crate::judge::{Runner, referee_for, scenes};
use crate::maze::{Game, Maze, Referee, Rules, Sample, Series, Verdict};
use crate::text::{Fallible, Problem, Problems, counted, files, free_name, safe};
use crate::tournament::{Event, interrupted, scratch};

#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  mazejudge hunt MySolution.zip\n  mazejudge hunt my-folder --rules four-way -o failing.txt"
)]
pub(super) struct Options {
    /// A folder, a source file or an archive
    submission: PathBuf,
    /// The game that it plays [default: the one that it can solve]
    #[arg(long)]
    game: Option<Game>,
    /// The hare's rules [default: auto, on classic mazes]
    #[arg(long)]
    rules: Option<Rules>,
    /// Prison: try one-way doors too
    #[arg(long)]
    one_way: bool,
    /// Grid: use this maze's legend and header [default: those of the course's mazes]
    #[arg(long, value_name = "MAZE")]
    like: Option<PathBuf>,
    /// For the mazes [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where to save the maze [default: failing-maze.txt, or the next free name]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How long to search; shrinking may take as long again
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = duration)]
    budget: Duration,
    /// CPU time on one maze [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = duration)]
    time_limit: Option<Duration>,
    /// How much runs at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Run the program unconfined: it can then do whatever you can
    #[arg(long)]
    no_sandbox: bool,
    /// Java: start a new JVM for every maze
    #[arg(long)]
    fresh: bool,
    /// How to print the finding
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

fn cannot_judge(failure: Failure) -> Problem {
    if crate::sandbox::interruption().is_some() {
        interrupted()
    } else {
        Problem::new(failure.message(), "nothing was judged")
    }
}

pub(super) fn run(options: &Options, mut config: Config) -> Outcome {
    config.limits.time = options.time_limit.unwrap_or(config.limits.time);
    let (scratch, languages) = (scratch()?, config.languages()?);
    let submission = intake::read_one(&options.submission, &Store::new(&scratch), &languages)?;
    let own = config.keys_of(|name| name == submission.name);
    let cause =
        submission.bundle.failures.first().map_or("there is no program here", Failure::message);
    let no_program =
        Problem::new(cause, "name a folder, a source file or an archive that holds one")
            .in_file(&options.submission);
    let program = Program::find(&submission.bundle, &languages, &own.overrides())
        .map_err(cannot_judge)?
        .ok_or(no_program)?;
    let executor =
        Executor::new(!options.no_sandbox, &scratch, config.limits.limits(), Located::default())?;
    let build = Arc::new(executor.build(&program).map_err(cannot_judge)?);
    if let Some(cause) = &build.report.failure {
        return report_build_failure(options, cause, &build.report.output);
    }
    let others = Mutex::new(HashMap::new());
    let builds = |main: Option<&str>| {
        let (Some(main), mut others) =
            (main, others.lock().unwrap_or_else(PoisonError::into_inner))
        else {
            return Ok(Arc::clone(&build));
        };
        others
            .entry(main.to_owned())
            .or_insert_with(|| executor.build(&program.with_main(main)).map(Arc::new))
            .clone()
    };
    hunt(
        options,
        &config,
        &Runner { executor: &executor, program: &program, builds: &builds },
        &own,
    )
}

fn hunt(options: &Options, config: &Config, runner: &Runner<'_>, own: &EntrantKeys) -> Outcome {
    let (series, sample) = choose_mazes(options, config, runner, own)?;
    let progress = Progress::new();
    progress.show(Event::Stage("hunting", 0));
    let game = series.game;
    let (seed, budget) = (options.seed.unwrap_or(config.seed()), options.budget);
    let player = study(runner, &series, &sample, own.dialogue(config.dialogue(game)))
        .map_err(cannot_judge)?;
    let play = |maze: &Maze| {
        referee_for(maze.clone())
            .and_then(|referee| player.play(runner, &referee))
            .map_err(cannot_judge)
    };
    let screen: Screen<'_> = &|mazes| player.screen(runner, mazes);
    let screen = (runner.program.shares_jvms() && !options.fresh).then_some(screen);
    let ground = &Ground::new(&series, seed);
    let hunt = Hunt {
        ground,
        budget,
        is_one_of_many: false,
        options: config.options_for(&series),
        play: &play,
        screen,
    };
    let found = on_threads(options.jobs.or(config.jobs), || Ok(hunt.run()?))?;
    drop(progress);
    let saved = found
        .failure
        .as_ref()
        .map(|failure| save(&failure.maze, options.output.as_deref()))
        .transpose()?;
    match options.format {
        Format::Json => console::json(&to_json(&found, game, saved.as_deref()))?,
        Format::Text => console::print(&tell(&found, &series, saved.as_deref()))?,
    }
    Ok(Status::fault_if(saved.is_some()))
}

/// The game is the one that is named, or else the one that the program can solve.
fn choose_mazes(
    options: &Options,
    config: &Config,
    runner: &Runner<'_>,
    own: &EntrantKeys,
) -> Result<(Series, Sample), Problems> {
    let like = options.like.as_deref();
    let named = options.game.or(like.and(Game::with_own_legend())).or(config.game);
    let sample = |game: Game| {
        let model = like::model(like, config, game).ok().flatten();
        if model.is_none() && game.preset().handout.is_course_specific {
            return like::series(None, config, game).plain((3, 4));
        }
        model.map(|(_, maze)| maze)
    };
    let sample = |game| sample(game).as_ref().map_or_else(|| Sample::of_handout(game), Sample::of);
    let setting = |game| (sample(game), own.dialogue(config.dialogue(game)));
    let game = match named {
        Some(game) => game,
        None => {
            let games = likeliest_games(config);
            game_played(runner, &games, setting).map_err(cannot_judge)?.unwrap_or(games[0])
        }
    };
    let model = like::model(like, config, game)?;
    like::tell(model.as_ref());
    let series = Series {
        rules: options.rules.unwrap_or(config.groups(None).usual.rules),
        one_way: options.one_way,
        ..like::series(model.as_ref(), config, game)
    };
    Ok((series, sample(game)))
}

/// Those that the course has mazes of come first.
fn likeliest_games(config: &Config) -> Vec<Game> {
    let index = MazeIndex::of(&config.mazes(None), &config.groups(None), None, |_| true).ok();
    let mut games = Game::ALL.to_vec();
    games.sort_by_key(|game| {
        !index.iter().flat_map(|index| &index.mazes).any(|maze| maze.entry.game == *game)
    });
    games
}

fn report_build_failure(options: &Options, cause: &str, output: &str) -> Outcome {
    match options.format {
        Format::Json => console::json(
            &json!({"found": true, "verdict": Verdict::BuildFailed, "mistakes": [], "fails_on_everything": true, "message": cause, "output": output}),
        )?,
        Format::Text => console::print(&format!(
            "This program fails on everything.\n{}{output}",
            explain::verdict_line(Verdict::BuildFailed, cause, &[])
        ))?,
    }
    Ok(Status::Fault)
}

/// Without `-o`, no other file is replaced.
fn save(maze: &Maze, wanted: Option<&Path>) -> Fallible<PathBuf> {
    let text = maze.layout().to_text();
    let numbered = |number| format!("failing-maze-{number}.txt").into();
    let is_free = |name: &PathBuf| {
        !name.exists() || std::fs::read(name).is_ok_and(|old| old == text.as_bytes())
    };
    let path = wanted
        .map_or_else(|| free_name("failing-maze.txt".into(), numbered, is_free), Path::to_owned);
    files::write(&path, &text).map(|()| path)
}

fn to_json(found: &HuntResult, game: Game, saved: Option<&Path>) -> serde_json::Value {
    let failure = found.failure.as_ref();
    json!({
        "found": failure.is_some(),
        "verdict": failure.map(|failure| failure.attempt.verdict),
        "mistakes": found.diagnosis.mistakes,
        "fails_on_everything": found.fails_on_everything,
        "game": game,
        "message": failure.map(|failure| &failure.attempt.message),
        "maze": failure.map(|failure| failure.maze.layout().to_text()),
        "file": saved.map(Path::to_string_lossy),
        "mazes_tried": found.mazes_tried,
    })
}

fn tell(found: &HuntResult, series: &Series, saved: Option<&Path>) -> String {
    let kind = &series.noun();
    let place = series.game.preset().place_noun;
    let tried = counted(found.mazes_tried, kind);
    let Some((failure, saved)) = found.failure.as_ref().zip(saved) else {
        let limit =
            if found.ran_out_of_time { ", which is all that the budget allowed" } else { "" };
        return format!("No failure on {tried}{limit}.\n");
    };
    let opening = match found.fails_on_everything {
        true => format!(
            "This program fails on everything: all {tried}, even the plainest. Check how it reads the file's name and writes its answer."
        ),
        false => format!(
            "The smallest failing {kind} found has {}.",
            counted(failure.maze.size(), place)
        ),
    };
    let is_proven = |name: &str| {
        found.diagnosis.shown.iter().any(|shown| shown.mistake == name).then(String::new)
    };
    let mistakes = diagnosis::sentences(
        series.game,
        &found.diagnosis.mistakes,
        is_proven,
        &found.diagnosis.alternatives,
    );
    let diagnosis: String = mistakes.iter().map(|line| wrapped(line, "", "")).collect();
    let diagnosis =
        if diagnosis.is_empty() { "No known mistake explains its answers.\n" } else { &diagnosis };
    let scene = Referee::new(failure.maze.clone())
        .ok()
        .map(|referee| scenes::of_attempt(&failure.attempt, &referee));
    let story = explain::story(series.game, scene.as_ref(), &failure.attempt);
    let (opening, saved) = (wrapped(&opening, "", ""), safe::line(&saved.to_string_lossy()));
    format!("{opening}\n{story}\n{diagnosis}The maze is saved as {saved}\n")
}
