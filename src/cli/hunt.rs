//! `mazejudge hunt`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::json;

use super::args::{self, Format};
use super::progress::Progress;
use super::{Config, Outcome, Status, console};
use crate::analysis::cover::Course;
use crate::analysis::hunt::{self, Catch, Hunt};
use crate::build::{Build, Program};
use crate::execute::Workshop;
use crate::export::explain;
use crate::export::wording::{self, wrapped};
use crate::intake::Failure;
use crate::intake::{self, Store};
use crate::maze::{Game, Maze, Rules};
use crate::record::Attempt;
use crate::record::scene::{Album, Scene};
use crate::referee::{Judgement, Referee, Verdict};
use crate::text::{Fallible, Problem, counted, files, safe};
use crate::tournament::{self, EntrantSettings, Event};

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
    /// For the mazes [default: 1]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Where to save the maze [default: failing-maze.txt, or the next free name]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// How long to search; shrinking may take as long again
    #[arg(long, value_name = "TIME", default_value = "20s", value_parser = args::duration)]
    budget: Duration,
    /// CPU time on one maze [default: 2s]
    #[arg(long, value_name = "TIME", value_parser = args::duration)]
    time_limit: Option<Duration>,
    /// How much runs at once [default: one for each core]
    #[arg(short, long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    jobs: Option<u16>,
    /// Run the program unconfined: it can then do whatever you can
    #[arg(long)]
    no_sandbox: bool,
    /// How to print the finding
    #[arg(long, value_enum, default_value_t)]
    format: Format,
}

/// The program that is hunted.
struct Quarry<'a> {
    workshop: &'a Workshop<'a>,
    build: Build,
    config: &'a Config,
    own: EntrantSettings,
}

fn cannot_judge(failure: Failure) -> Problem {
    if crate::sandbox::interruption().is_some() {
        tournament::interrupted()
    } else {
        Problem::new(failure.message(), "nothing was judged")
    }
}

impl Quarry<'_> {
    fn play(&self, maze: &Maze) -> Fallible<(Judgement, (Attempt, Scene))> {
        let referee = Referee::new(maze.clone()).map_err(|cause| cannot_judge(Failure::Ours(cause)))?;
        let protocol = self.own.dialogue().applied_to(&self.config.protocol(maze.game()));
        let played =
            self.workshop.play(&self.build, &protocol, maze.to_text().as_bytes(), &referee).map_err(cannot_judge)?;
        let (judgement, attempt) = (played.judgement.clone(), Attempt::of_run(played, &referee));
        let scene = Album::scene_of(&attempt, &referee);
        Ok((judgement, (attempt, scene)))
    }

    /// The game in which it answers a plain maze.
    fn game(&self) -> Fallible<Game> {
        let answers = |game| {
            hunt::plain_maze(game, (2, 2))
                .map_or(Ok(false), |maze| self.play(&maze).map(|(judgement, _)| judgement.verdict.is_of_an_answer()))
        };
        Ok(if answers(Game::Prison)? { Game::Prison } else { Game::Hare })
    }
}

pub(super) fn run(options: &Options, config: &Config) -> Outcome {
    let (scratch, languages) = (tournament::scratch()?, config.languages()?);
    let submission = intake::read_one(&options.submission, &Store::new(&scratch), &languages)?;
    let own = EntrantSettings::of(&submission.name, None, config.entrants()).cloned().unwrap_or_default();
    let no_program = submission.bundle.failures.first().map_or("there is no program here", Failure::message);
    let program = Program::find(&submission.bundle, &languages, &own.overrides()).map_err(cannot_judge)?;
    let program = program.ok_or_else(|| {
        Problem::new(no_program, "name a folder, a source file or an archive that holds one")
            .in_file(&options.submission)
    })?;
    let workshop = Workshop::new(
        tournament::sandbox(!options.no_sandbox)?,
        &scratch,
        config.limits(options.time_limit),
        Default::default(),
    );
    let build = workshop.build(&program).map_err(cannot_judge)?;
    match &build.report.failure {
        Some(cause) => report_build_failure(options, cause, &build.report.output),
        None => pursue(options, &Quarry { workshop: &workshop, build, config, own }),
    }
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

fn pursue(options: &Options, quarry: &Quarry<'_>) -> Outcome {
    let (config, progress) = (quarry.config, Progress::new());
    progress.show(Event::Stage("hunting", 0));
    let game = options.game.or(config.game()).map_or_else(|| quarry.game(), Ok)?;
    let course =
        Course { game, rules: options.rules.unwrap_or(config.groups(None).usual.rules), one_way: options.one_way };
    let hunt = Hunt {
        course,
        seed: options.seed.unwrap_or(config.seed()),
        budget: options.budget,
        play: &|maze: &Maze| quarry.play(maze),
    };
    let catch = super::on_threads(options.jobs.or(config.jobs()), || Ok(hunt.run()?))?;
    drop(progress);
    let saved = catch.failure.as_ref().map(|failure| save(&failure.maze, options.output.as_deref())).transpose()?;
    match options.format {
        Format::Json => console::json(&to_json(&catch, game, saved.as_deref()))?,
        Format::Text => console::print(&tell(&catch, course, saved.as_deref()))?,
    }
    Ok(Status::fault_if(saved.is_some()))
}

/// Without `-o`, no other file is replaced.
fn save(maze: &Maze, wanted: Option<&Path>) -> Fallible<PathBuf> {
    let text = maze.to_text();
    let mut names = ["failing-maze.txt".to_owned()]
        .into_iter()
        .chain((2..).map(|number| format!("failing-maze-{number}.txt")))
        .map(PathBuf::from);
    let is_free = |name: &PathBuf| !name.exists() || std::fs::read(name).is_ok_and(|old| old == text.as_bytes());
    let path = wanted.map(Path::to_owned).or_else(|| names.find(is_free)).unwrap_or_default();
    files::write(&path, &text).map(|()| path)
}

fn to_json(catch: &Catch<(Attempt, Scene)>, game: Game, saved: Option<&Path>) -> serde_json::Value {
    let failure = catch.failure.as_ref();
    json!({
        "found": failure.is_some(),
        "verdict": failure.map(|failure| failure.judgement.verdict),
        "mistakes": catch.diagnosis.mistakes,
        "fails_on_everything": catch.fails_on_everything,
        "game": game,
        "message": failure.map(|failure| &failure.judgement.message),
        "maze": failure.map(|failure| failure.maze.to_text()),
        "file": saved.map(Path::to_string_lossy),
        "mazes_tried": catch.mazes_tried,
    })
}

fn tell(catch: &Catch<(Attempt, Scene)>, course: Course, saved: Option<&Path>) -> String {
    let (kind, place) = nouns(course);
    let tried = counted(catch.mazes_tried, kind);
    let Some((failure, saved)) = catch.failure.as_ref().zip(saved) else {
        let limit = if catch.ran_out_of_time { ", which is all that the budget allowed" } else { "" };
        return format!("No failure on {tried}{limit}.\n");
    };
    let opening = match catch.fails_on_everything {
        true => format!(
            "This program fails on everything: all {tried}, even the plainest. Check how it reads the file's name and writes its answer."
        ),
        false => format!("The smallest failing {kind} found has {}.", counted(failure.maze.size(), place)),
    };
    let mistakes = wording::mistakes(course.game, &catch.diagnosis.mistakes, &catch.diagnosis.alternatives);
    let diagnosis: String = mistakes.iter().map(|line| wrapped(line, "", "")).collect();
    let diagnosis = if diagnosis.is_empty() { "No known mistake explains its answers.\n" } else { &diagnosis };
    let story = explain::story(course.game, Some(&failure.extra.1), &failure.extra.0);
    let (opening, saved) = (wrapped(&opening, "", ""), safe::line(&saved.to_string_lossy()));
    format!("{opening}\n{story}\n{diagnosis}The maze is saved as {saved}\n")
}

/// What to call a maze, and a place in it.
fn nouns(course: Course) -> (&'static str, &'static str) {
    match (course.game, course.rules) {
        (Game::Prison, _) => ("prison", "block"),
        (_, Rules::FourWay) => ("four-way maze", "cell"),
        _ => ("classic maze", "cell"),
    }
}
