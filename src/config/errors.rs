//! What can be wrong with `config.toml`, with its line and a remedy.

use super::{Config, EntrantKeys, grid};
use crate::execute::Dialogue;
use crate::language::Languages;
use crate::maze::Game;
use crate::text::{Excerpt, Fallible, Problem, did_you_mean};

const SEE_DOCS: &str = "the config.toml that `mazejudge init` writes explains every key";

pub(super) fn parse(text: &str) -> Fallible<Config> {
    let config: Config = toml::from_str(text).map_err(|error| {
        let mut problem = explain(error.message());
        if error.message().contains("escape") || error.message().contains("unicode") {
            problem.remedy = "write a path with / or in 'single quotes'".to_owned();
        }
        error.span().map_or(problem.clone(), |span| problem.at(Excerpt::within(text, span)))
    })?;
    match invalid(&config) {
        Some((key, rule)) => {
            Err(at_key(Problem::new(format!("`{key}` is out of range"), rule), key, text))
        }
        None => Ok(config),
    }
}

pub(super) fn languages(config: &Config) -> Fallible<Languages> {
    Languages::with(&config.languages).map_err(|(language, message)| {
        let problem = explain(&message);
        let cause = format!("[languages.{language}]: {}", problem.cause);
        at_key(Problem { cause, ..problem }, &format!("languages.{language}"), &config.text)
    })
}

/// Serde names the wrong word first and the allowed ones after it, all in backticks.
fn explain(message: &str) -> Problem {
    let mut quoted = message.split('`').skip(1).step_by(2);
    let wrong = quoted.next().unwrap_or_default();
    let allowed: Vec<&str> = quoted.collect();
    let remedy = did_you_mean(wrong, allowed.iter().copied(), SEE_DOCS);
    if message.starts_with("unknown field") {
        Problem::new(format!("unknown key `{wrong}`"), remedy)
    } else if message.starts_with("unknown variant") {
        Problem::new(format!("`{wrong}` is not one of {}", allowed.join(", ")), remedy)
    } else {
        Problem::new(message.trim(), SEE_DOCS)
    }
}

pub(super) fn at_key(problem: Problem, key: &str, text: &str) -> Problem {
    let is_commented_out =
        |at: usize| text[..at].rsplit('\n').next().is_some_and(|before| before.contains('#'));
    match text.match_indices(key).map(|(at, _)| at).find(|at| !is_commented_out(*at)) {
        Some(at) => problem.at(Excerpt::within(text, at..at + key.len())),
        None => problem,
    }
}

/// A key, whether its value makes sense, and what to write if not.
type Rule = (&'static str, bool, &'static str);

/// The first key with a value that makes no sense, and what it must be.
fn invalid(config: &Config) -> Option<(&'static str, String)> {
    let mut rules =
        limit_rules(config).into_iter().chain(marking_rules(config)).chain(program_rules(config));
    let points = config.points.as_ref().and_then(|points| points.invalid());
    let points = points.map(|(key, most)| (key, format!("write a number from 0 to {most}")));
    let usual = config.grid.grid_keys();
    let grids = grid::invalid(&usual).or_else(|| {
        config.group.iter().find_map(|group| grid::invalid(&group.grid_keys().over(&usual)))
    });
    rules
        .find(|(_, holds, _)| !holds)
        .map(|(key, _, rule)| (key, rule.to_owned()))
        .or(points)
        .or(grids)
}

fn limit_rules(config: &Config) -> [Rule; 4] {
    let limits = config.limits.limits();
    let [has_memory, has_output] = [(limits.memory, 1 << 20), (limits.output, 1 << 8)]
        .map(|(size, least)| (least..=1 << 40).contains(&size));
    [
        (
            "memory",
            has_memory,
            "write a size from 1 MiB to 1 TiB with its unit, such as \"256 MiB\"",
        ),
        (
            "output",
            has_output,
            "write a size from 256 B to 1 TiB with its unit, such as \"16 MiB\"",
        ),
        ("processes", (1..=100_000).contains(&limits.processes), "write a number from 1 to 100000"),
        (
            "jobs",
            config.jobs.is_none_or(|jobs| (1..=1024).contains(&jobs)),
            "write a number from 1 to 1024",
        ),
    ]
}

/// Each entrant's keys, as they are in each game.
fn entrant_keys(config: &Config) -> impl Iterator<Item = EntrantKeys> {
    config.entrants.values().flat_map(|own| Game::ALL.iter().map(|game| own.in_game(*game)))
}

fn marking_rules(config: &Config) -> [Rule; 4] {
    let mut grades = entrant_keys(config).filter_map(|own| own.grade);
    let mut weights = config.group.iter().filter_map(|group| group.weight);
    let adjustments = || config.adjustment.iter();
    [
        (
            "weight",
            weights.all(|weight| (0.0..=1e9).contains(&weight)),
            "write a number that is not negative",
        ),
        (
            "grade",
            grades.all(|grade| (0.0..=1e9).contains(&grade)),
            "write a number that is not negative",
        ),
        (
            "reason",
            adjustments().all(|own| !own.reason.trim().is_empty()),
            "give each adjustment a reason",
        ),
        (
            "adjustment",
            adjustments().all(|own| own.points.abs() <= 1e9),
            "write its points as an ordinary number",
        ),
    ]
}

const INSIDE: &str = "write a name inside the run's own folder, such as \"data/maze.txt\"";

fn is_inside(name: &str) -> bool {
    let mut parts = name.strip_prefix("./").unwrap_or(name).split('/');
    parts.all(|part| !part.trim_matches('.').is_empty()) && !name.contains(['\\', '\n', '\0'])
}

fn program_rules(config: &Config) -> [Rule; 3] {
    let own = || entrant_keys(config);
    let tables = Game::ALL.iter().map(|game| config.dialogue(*game));
    let external = config.external.values().map(|own| own.dialogue(Dialogue::silent()));
    let dialogues: Vec<Dialogue> =
        own().map(|own| own.dialogue(Dialogue::silent())).chain(tables).chain(external).collect();
    let external = config.external.values().map(|own| own.command.clone());
    let mut commands = own().filter_map(|own| own.command).chain(external);
    let has_programs =
        commands.all(|command| command.first().is_some_and(|program| !program.is_empty()));
    [
        (
            "command",
            has_programs,
            "write the program and its arguments, such as [\"python3\", \"solve.py\"]",
        ),
        ("maze_name", dialogues.iter().all(|own| is_inside(&own.maze_name)), INSIDE),
        ("output_name", dialogues.iter().all(|own| is_inside(&own.output_name)), INSIDE),
    ]
}
