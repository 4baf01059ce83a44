//! What can be wrong with `config.toml`, with its line and a remedy.

use std::collections::HashMap;

use super::{Config, ranges};
use crate::language::Languages;
use crate::text::{Excerpt, Fallible, Problem, did_you_mean};

const SEE_DOCS: &str = "the config.toml that `mazejudge init` writes explains every key";

pub(super) fn parse(text: &str) -> Fallible<Config> {
    let mut config: Config = toml::from_str(text).map_err(|error| {
        let mut problem = explain(error.message());
        if error.message().contains("escape") || error.message().contains("unicode") {
            problem.remedy = "write a path with / or in 'single quotes'".to_owned();
        }
        error.span().map_or(problem.clone(), |span| problem.at(Excerpt::within(text, span)))
    })?;
    let written: toml::Table = text.parse().unwrap_or_default();
    config.has_total = written.get("points").is_some_and(|points| points.get("total").is_some());
    // Tables of one heading come in the order in which they are written.
    let mut passed: HashMap<String, usize> = HashMap::new();
    for (table, heading, keys) in ranges::tables(&config) {
        let count = passed.entry(heading.clone()).and_modify(|count| *count += 1).or_default();
        if let Some((key, problem)) = ranges::in_table(&config, table, &heading, keys) {
            let start = places(&heading, text).nth(*count).unwrap_or(0);
            return Err(at_key_after(start, problem, key, text));
        }
    }
    match ranges::in_whole(&config) {
        Some((key, problem)) => Err(at_key(problem, key, text)),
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
    let homes = ranges::homes(wrong);
    if message.starts_with("unknown field") && !homes.is_empty() {
        Problem::new(format!("unknown key `{wrong}` here"), format!("it belongs under {homes}"))
    } else if message.starts_with("unknown field") {
        Problem::new(format!("unknown key `{wrong}`"), remedy)
    } else if message.starts_with("unknown variant") {
        Problem::new(format!("`{wrong}` is not one of {}", allowed.join(", ")), remedy)
    } else {
        Problem::new(message.trim(), SEE_DOCS)
    }
}

/// Where a word stands, other than in a comment.
fn places(word: &str, text: &str) -> impl Iterator<Item = usize> {
    let is_commented_out =
        |at: usize| text[..at].rsplit('\n').next().is_some_and(|before| before.contains('#'));
    text.match_indices(word).map(|(at, _)| at).filter(move |at| !is_commented_out(*at))
}

pub(super) fn at_key(problem: Problem, key: &str, text: &str) -> Problem {
    at_key_after(0, problem, key, text)
}

fn at_key_after(start: usize, problem: Problem, key: &str, text: &str) -> Problem {
    match places(key, text).find(|at| *at >= start) {
        Some(at) => problem.at(Excerpt::within(text, at..at + key.len())),
        None => problem,
    }
}
