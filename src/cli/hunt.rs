//! `mazejudge hunt`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;

use super::command::{Format, Outcome, Status, on_threads};
use super::progress::Progress;
use super::{console, like};
use crate::analysis::hunt::HuntResult;
use crate::build::BuildReport;
use crate::config::{Config, duration};
use crate::export::wording::wrapped;
use crate::export::{diagnosis, explain};
use crate::index::MazeIndex;
use crate::judge::scenes;
use crate::maze::{Game, Maze, Referee, Rules, Sample, Series, Verdict};
use crate::text::{Fallible, Problems, counted, files, free_name, safe};
use crate::tournament::{Event, Hunted, Hunter, Settings, Whose, scratch};

const EXAMPLES: &str = "\
Examples:
  mazejudge hunt MySolution.zip
  mazejudge hunt my-folder --rules four-way -o failing.txt";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// A folder, a source file or an archive
    submission: PathBuf,
    /// The game that it plays [default: the one that it can solve]
    #[arg(long)]
    game: Option<Game>,
    /// The part to play, if there are several
    #[arg(long, value_name = "NAME")]
    part: Option<String>,
    /// The hare's rules [default: auto, on classic mazes]
    #[arg(long)]
    rules: Option<Rules>,
    /// Prison: try one-way doors too
    #[arg(long)]
    one_way: bool,
    /// Grid, graph: use this maze's legend and header [default: those of the course's mazes]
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
    /// Start a new JVM or Python interpreter for every maze
    #[arg(long)]
    fresh: bool,
    /// How to print the finding
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

pub(super) fn run(options: &Options, config: Config) -> Outcome {
    let game = options.game.or(config.game);
    let settings = settings(options, config.in_one_part(options.part.as_deref(), game)?)?;
    let kinds = kinds_of_maze(options, &settings.config)?;
    let scratch = scratch()?;
    let progress = Progress::new();
    progress.show(Event::Stage("hunting", 0));
    let (series, hunted) = on_threads(options.jobs.or(settings.config.jobs), || {
        let hunter = Hunter::new(&settings, &scratch);
        let (series, sample) = hunter.best_of(&kinds)?;
        let in_it = |problem: crate::text::Problem| problem.in_file(&options.submission);
        Ok((series, hunter.hunt(series, sample, options.budget).map_err(in_it)?))
    })?;
    drop(progress);
    like::tell(like::model(options.like.as_deref(), &settings.config, series.game)?.as_ref());
    let found = match hunted {
        Hunted::Searched(found) => found,
        Hunted::Unbuilt(report) => return report_build_failure(options, &report),
    };
    let failing = found.failure.as_ref();
    let saved =
        failing.map(|failure| save(&failure.maze, options.output.as_deref())).transpose()?;
    match options.format {
        Format::Json => console::json(&to_json(&found, series.game, saved.as_deref()))?,
        Format::Text => console::print(&tell(&found, series, saved.as_deref()))?,
    }
    Ok(Status::fault_if(saved.is_some()))
}

fn settings(options: &Options, mut config: Config) -> Fallible<Settings> {
    config.limit_time(options.time_limit);
    config.seed = options.seed.or(config.seed);
    config.external.clear();
    Ok(Settings {
        submissions: [(vec![options.submission.clone()], Game::ALL.to_vec())].into(),
        whose: Whose::OneEach,
        languages: config.languages()?,
        confine: !options.no_sandbox,
        is_fresh: options.fresh,
        config,
        ..Settings::default()
    })
}

/// For the game that is named, or else for each that the program may play.
fn kinds_of_maze(options: &Options, config: &Config) -> Result<Vec<(Series, Sample)>, Problems> {
    let like = options.like.as_deref();
    let named = options.game.or(like.and(Game::with_own_legend())).or(config.game);
    let named = named.or(config.chosen().and_then(|part| part.game));
    let mut kinds = Vec::new();
    for game in named.map_or_else(|| likeliest_games(config), |game| vec![game]) {
        let model = like::model(like, config, game);
        let model = if named.is_some() { model? } else { model.ok().flatten() };
        let series = Series {
            rules: options.rules.unwrap_or(config.groups(None).usual.rules),
            one_way: options.one_way,
            ..like::series(model.as_ref(), config, game)
        };
        let sample = match model {
            None if game.preset().handout.is_course_specific => series.plain((3, 4)),
            _ => model.map(|(_, maze)| maze),
        };
        kinds.push((series, sample.as_ref().map_or_else(|| Sample::of_handout(game), Sample::of)));
    }
    Ok(kinds)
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

fn report_build_failure(options: &Options, report: &BuildReport) -> Outcome {
    let cause = report.failure.as_deref().unwrap_or_default();
    let verdict = explain::verdict_line(Verdict::BuildFailed, cause, &[]);
    match options.format {
        Format::Json => console::json(&json!({
            "found": true,
            "verdict": Verdict::BuildFailed,
            "mistakes": [],
            "fails_on_everything": true,
            "message": cause,
            "output": report.output,
        }))?,
        Format::Text => {
            console::print(&format!(
                "This program fails on everything.\n{verdict}{}",
                report.output
            ))?;
        }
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
    let opening = if found.fails_on_everything {
        format!(
            "This program fails on everything: all {tried}, even the plainest. Check how it reads \
             the file's name and writes its answer."
        )
    } else {
        format!(
            "The smallest failing {kind} found has {}.",
            counted(failure.maze.frame().size(), place)
        )
    };
    let diagnosis = mistakes(found, series);
    let scene = Referee::new(failure.maze.clone())
        .ok()
        .map(|referee| scenes::of_attempt(&failure.attempt, &referee));
    let story = explain::story(series.game, scene.as_ref(), &failure.attempt);
    let opening = wrapped(&opening, "", "");
    let saved = safe::line(&saved.to_string_lossy());
    format!("{opening}\n{story}\n{diagnosis}The maze is saved as {saved}\n")
}

fn mistakes(found: &HuntResult, series: &Series) -> String {
    let is_proven = |name: &str| {
        found.diagnosis.shown.iter().any(|shown| shown.mistake == name).then(String::new)
    };
    let mistakes = diagnosis::sentences(
        series.game,
        &found.diagnosis.mistakes,
        is_proven,
        &found.diagnosis.alternatives,
    );
    if mistakes.is_empty() {
        return "No known mistake explains its answers.\n".to_owned();
    }
    mistakes.iter().map(|line| wrapped(line, "", "")).collect()
}
