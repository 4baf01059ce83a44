//! The instructor's solution is judged first, like a student. If it loses a mark, the assignment is
//! described wrongly, and nobody is graded.

use std::collections::HashMap;
use std::sync::Arc;

use rayon::prelude::*;

use super::events::EventSink;
use crate::config::Config;
use crate::export::explain;
use crate::grading::grade::deductions;
use crate::index::{MazeIndex, MazeInfo};
use crate::maze::strategy::built_in::built_ins;
use crate::maze::{Effort, Maze, Verdict, strategy};
use crate::random::Random;
use crate::record::{Attempt, Details, EntrantResults, MazeEntry, Record, WorkFault};
use crate::text::{Problem, counted, safe};

/// In percent of the time limit. A right program may well be three times as slow as the solution.
const TIGHT: u64 = 33;

/// By the maze's name.
pub(super) type Counts = HashMap<Arc<str>, u64>;

/// For each maze of a part, the nodes that the solution says it expanded, or else `a-star`'s.
pub(super) fn counts(config: &Config, index: &MazeIndex, solved: &Record) -> Counts {
    if config.chosen().is_none() {
        return Counts::new();
    }
    let stated: HashMap<_, _> =
        solved.results.iter().map(|one| (&one.maze, one.expanded)).collect();
    let count = |maze: &MazeInfo| {
        let own = stated.get(&maze.entry.name).copied().flatten();
        let count = own.or(written_count(config, &maze.entry));
        Some((Arc::clone(&maze.entry.name), count.or_else(|| a_star_count(&maze.load().ok()?))?))
    };
    index.mazes.par_iter().filter_map(count).collect()
}

/// What `solution_expanded` says, in a config that has left the solution behind.
pub(crate) fn written_count(config: &Config, maze: &MazeEntry) -> Option<u64> {
    let counts = config.chosen()?.solution_expanded.as_ref()?;
    maze.names().into_iter().rev().find_map(|name| counts.get(name).copied())
}

pub(crate) fn a_star_count(maze: &Maze) -> Option<u64> {
    let a_star = built_ins().into_iter().find(|one| one.name() == "a-star")?;
    let mut effort = Effort::new(maze, None, Random::new(0, ""));
    strategy::attempt(&*a_star, maze, &mut effort);
    Some(effort.steps())
}

/// What is wrong with the description, by the solution's graded results in one part or game.
pub(super) fn fault(results: &EntrantResults<'_>, config: &Config) -> Option<Problem> {
    let game = results.entrant.game;
    let lost = lost(results);
    let shown = lost.iter().min_by_key(|(maze, one)| (one.verdict.is_solved(), maze.places()));
    let mut problem = match shown {
        Some((maze, attempt)) => on_a_maze(results, maze, attempt, lost.len()),
        None => {
            let (text, _) = deductions(&results.entrant.details, &results.policy.points).next()?;
            let remedy = "mend the solution, or look at `points.rubric` and `points.habits`";
            Problem::new(format!("the solution loses points ({text})"), remedy)
        }
    };
    problem.cause = format!("nobody was graded, because {}", problem.cause);
    Some(problem.in_file(&config.resolve(&config.keys(game).solution?)))
}

/// The results that earn less than all of their marks. A solution need not state a count.
fn lost<'a>(results: &EntrantResults<'a>) -> Vec<(&'a MazeEntry, &'a Attempt)> {
    let mut lost = Vec::new();
    for (maze, attempt, _) in results.counted() {
        let is_short = results.policy.costs_marks(maze.game, maze.part.as_deref(), attempt.verdict);
        let fault = results.work_fault(maze, attempt).filter(|fault| *fault != WorkFault::NoCount);
        let earns_less = is_short || fault.is_some() || !results.is_admitted();
        if earns_less && maze.marking.weight > 0.0 {
            lost.push((maze, attempt));
        }
    }
    lost
}

fn on_a_maze(
    results: &EntrantResults<'_>,
    maze: &MazeEntry,
    attempt: &Attempt,
    count: usize,
) -> Problem {
    let details = &results.entrant.details;
    let part = maze.part.as_ref().map_or(String::new(), |part| format!(" of the part {part}"));
    let why = results.why(maze, attempt);
    let cause = format!(
        "the solution loses marks on {}{part}, such as {}, where it is {}: {why}",
        counted(count, "maze"),
        maze.name,
        attempt.verdict
    );
    let mut problem = Problem::new(cause, remedy(results, attempt));
    let reading = maze.reading.iter().map(|reading| format!("Read as: {reading}\n"));
    let story = explain::story(maze.game, maze.scenes.get(&attempt.scene), attempt);
    let output = safe::block(&details.build_output);
    problem.evidence = (String::from_iter(reading) + &story + &output).into();
    problem
}

/// Names the keys that are likely at fault.
fn remedy(results: &EntrantResults<'_>, attempt: &Attempt) -> String {
    let details = &results.entrant.details;
    let keys = match (attempt.verdict, key_of_a_mistake(details)) {
        (Verdict::JudgeError, _) => return "mend that, and run again".to_owned(),
        _ if !results.is_admitted() => "`programs_only`",
        (Verdict::Optimal, _) => "`expanded_at_most`",
        (Verdict::Timeout, _) => "`time`, and then `input` and `args`",
        (Verdict::OutOfMemory, _) => "`memory`",
        (Verdict::OutputLimit, _) => "`output`",
        (Verdict::BuildFailed, _) => "`provided`, `submit`, `main` and `libraries`",
        (Verdict::Crashed, _) => "`args`, `input`, `maze_name` and `libraries`",
        (Verdict::Missing, _) => "`args`, `input`, `answer` and `output_name`",
        (_, Some(key)) => key,
        (Verdict::Longer, _) => "`credit` ({ longer = 1 } takes any path), and then `args`",
        (Verdict::Unreadable, _) => "`form`, `args` and `require_path`",
        (Verdict::WrongLength, _) => "`costs`, `diagonal_cost` and `length_counts`",
        _ => "`moves`, `walls`, `ends` and `form`",
    };
    format!("if the solution is right, look at {keys} in the config")
}

/// What would be a student's mistake is, in the solution, a rule that the config has wrong.
fn key_of_a_mistake(details: &Details) -> Option<&'static str> {
    details.mistakes.iter().find_map(|mistake| match mistake.as_str() {
        "moves-diagonally" | "ignores-diagonals" | "right-down-only" => Some("`moves`"),
        "cuts-corners" | "avoids-corners" => Some("`cut_corners`"),
        "diagonal-costs-one" => Some("`diagonal_cost`"),
        "ignores-costs" => Some("`costs` and `digit_costs`"),
        "negative-index" | "ignores-wrap" => Some("`wrap`"),
        "ignores-teleports" => Some("`teleports`"),
        "one-target-only" | "stops-at-first-target" | "never-returns" => Some("`targets`"),
        "walks-through-walls" => Some("`walls`"),
        "ignores-doors" => Some("`keys`"),
        "ignores-direction" | "one-direction-only" => Some("`directed`"),
        "two-way-doors" => Some("`two_way`"),
        _ => None,
    })
}

/// Warns of what the solution's marks do not show: a limit that is too tight, or no count.
pub(super) fn warn(results: &EntrantResults<'_>, index: &MazeIndex, events: &EventSink<'_>) {
    let calls = index.mazes.iter().filter_map(|maze| Some((&maze.entry.name, maze.call.as_ref()?)));
    let limits: HashMap<_, _> = calls.map(|(name, call)| (name, call.limits.time)).collect();
    let used = |one: &Attempt| one.time_us * 100 / limits[&one.maze].as_micros() as u64;
    let slowest = results.attempts.iter().max_by_key(|(_, attempt)| used(attempt));
    if let Some((maze, attempt)) = slowest.filter(|(_, attempt)| used(attempt) >= TIGHT) {
        events.warn(format!(
            "the time limit is tight: the solution takes {}% of {:?} on {}, so a right program \
             that is slower fails; set time = \"{}ms\" or more",
            used(attempt),
            limits[&attempt.maze],
            maze.label(),
            (attempt.time_us * 5).div_ceil(100_000) * 100
        ));
    }
    let mut counted = results.counted().into_iter();
    if let Some((maze, ..)) = counted.find(|(maze, one, _)| results.work_fault(maze, one).is_some())
    {
        let name = maze.label();
        events
            .warn(format!("the solution states no count of nodes on {name}, so a-star's is used"));
    }
}
