//! The values of `config.toml` that are of the right type, and make no sense.

use std::collections::HashSet;

use super::keys::Table;
use super::{Config, Keys, grid};
use crate::execute::Dialogue;
use crate::maze::{Form, Game, Notation};
use crate::text::Problem;

/// A key, and what is wrong with it.
pub(super) type Fault = (&'static str, Problem);

const NOT_NEGATIVE: &str = "write a number that is not negative";
const INSIDE: &str = "write a name inside the run's own folder, such as \"data/maze.txt\"";

/// Each table that holds keys, with its kind and its heading.
pub(super) fn tables(config: &Config) -> Vec<(Table, String, &Keys)> {
    let mut all = vec![(Table::Run, "[limits]".to_owned(), &config.limits)];
    for &game in Game::ALL {
        all.push((Table::Of(game), format!("[{game}]"), config.table(game)));
    }
    all.extend(config.part.iter().map(|keys| (Table::Part, "[[part]]".to_owned(), keys)));
    all.extend(config.group.iter().map(|keys| (Table::Group, "[[group]]".to_owned(), keys)));
    for (name, keys) in &config.external {
        all.push((Table::External, format!("[external.{name}]"), keys));
    }
    for (name, own) in &config.entrants {
        let games = Game::ALL.iter().filter_map(|game| own.only_for(*game));
        for keys in games.chain(own.part.iter().flat_map(|parts| parts.values())).chain([own]) {
            all.push((Table::Entrant, format!("[entrants.{name}]"), keys));
        }
    }
    all
}

/// The first fault of one table.
pub(super) fn in_table(config: &Config, table: Table, heading: &str, keys: &Keys) -> Option<Fault> {
    misplaced_or_missing(table, heading, keys)
        .or_else(|| first_broken(rules_of(table, keys)).map(out_of_range))
        .or_else(|| invalid_for_a_grid(config, keys).map(out_of_range))
        .or_else(|| unknown_part(config, keys))
}

fn misplaced_or_missing(table: Table, heading: &str, keys: &Keys) -> Option<Fault> {
    let names = keys.names();
    if let Some(key) = names.iter().find(|key| !table.takes(key)) {
        let cause = format!("unknown key `{key}` in {heading}");
        return Some((key, Problem::new(cause, format!("it belongs under {}", homes(key)))));
    }
    let (needed, example) = match table {
        Table::Part => ("name", "\"astar\""),
        Table::Group => ("mazes", "\"final/**\""),
        Table::External => ("command", "[\"python3\", \"solve.py\"]"),
        _ => ("", ""),
    };
    if !needed.is_empty() && !names.contains(&needed) {
        let cause = format!("a {heading} has no `{needed}`");
        return Some(("", Problem::new(cause, format!("add one, such as {needed} = {example}"))));
    }
    None
}

fn rules_of(table: Table, keys: &Keys) -> Vec<Rule> {
    let is_spatial = matches!(keys.form, Some(Form::Directions | Form::Turns | Form::Picture));
    let has_ids = matches!(table, Table::Of(game) if game.preset().notation == Notation::Ids);
    let fits = !(is_spatial && has_ids);
    let form =
        ("form", fits, "this game has no directions; write \"cells\", \"length\" or \"yes-no\"");
    [&limit_rules(keys)[..], &program_rules(keys), &marking_rules(keys), &[form]].concat()
}

fn invalid_for_a_grid(config: &Config, keys: &Keys) -> Option<(&'static str, String)> {
    let mut own = keys.over(&config.grid).grid_keys();
    // The names of two nodes may have characters in common.
    if own.start().len().max(own.target().len()) > 1 && own.walls.is_none() && own.open.is_none() {
        own.target = None;
    }
    grid::invalid(&own)
}

pub(super) fn homes(key: &str) -> String {
    let games = Game::ALL.iter().map(|game| (Table::Of(*game), format!("[{game}]")));
    let others = [
        (Table::Run, "[limits]"),
        (Table::Part, "[[part]]"),
        (Table::Group, "[[group]]"),
        (Table::Entrant, "[entrants.NAME]"),
        (Table::External, "[external.NAME]"),
    ];
    let all = games.chain(others.map(|(table, heading)| (table, heading.to_owned())));
    let homes = all.filter(|(table, _)| table.takes(key)).map(|(_, heading)| heading);
    Vec::from_iter(homes).join(" or ")
}

fn unknown_part(config: &Config, keys: &Keys) -> Option<Fault> {
    let is_known = |name: &&String| config.part.iter().any(|one| one.name.as_ref() == Some(name));
    let name = keys.part.as_ref()?.keys().find(|name| !is_known(name))?;
    let remedy = "write the `name` of a [[part]]";
    Some(("part", Problem::new(format!("there is no part `{name}`"), remedy)))
}

/// The first fault that is not one table's.
pub(super) fn in_whole(config: &Config) -> Option<Fault> {
    let policy = config.policy();
    let adjustments = || config.adjustment.iter();
    let has_jobs = config.jobs.is_none_or(|jobs| (1..=1024).contains(&jobs));
    let have_reasons = adjustments().all(|own| !own.reason.trim().is_empty());
    let are_ordinary = adjustments().all(|own| own.points.abs() <= 1e9);
    let mut names = HashSet::new();
    let are_distinct = policy.parts.iter().all(|part| names.insert(part.name.to_lowercase()));
    let mut parts = policy.parts.iter().zip(&config.part);
    let have_points = parts.all(|(part, keys)| part.points > 0.0 || keys.points.is_some());
    let rules = [
        ("jobs", has_jobs, "write a number from 1 to 1024"),
        ("reason", have_reasons, "give each adjustment a reason"),
        ("adjustment", are_ordinary, "write its points as an ordinary number"),
        ("name", are_distinct, "give each part a name of its own"),
        ("points", have_points, "nothing is left for a part without them; give each its own"),
    ];
    let range = |(key, most)| (key, format!("write a number from 0 to {most}"));
    first_broken(rules).or(policy.points.invalid().map(range)).map(out_of_range)
}

/// A key, whether its value makes sense, and what to write if not.
type Rule = (&'static str, bool, &'static str);

fn first_broken(rules: impl IntoIterator<Item = Rule>) -> Option<(&'static str, String)> {
    rules.into_iter().find(|(_, holds, _)| !holds).map(|(key, _, rule)| (key, rule.to_owned()))
}

fn out_of_range((key, rule): (&'static str, String)) -> Fault {
    (key, Problem::new(format!("`{key}` is out of range"), rule))
}

fn limit_rules(keys: &Keys) -> [Rule; 3] {
    let limits = keys.limits();
    let has_memory = (1 << 20..=1 << 40).contains(&limits.memory);
    let has_output = (1 << 8..=1 << 40).contains(&limits.output);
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
    ]
}

fn marking_rules(keys: &Keys) -> [Rule; 6] {
    let is_plain = |number: Option<f64>| number.is_none_or(|one| (0.0..=1e9).contains(&one));
    let are_shares = keys.credit.iter().flatten().all(|(_, share)| (0.0..=1.0).contains(share));
    let is_a_factor = keys.expanded_at_most.is_none_or(|factor| factor > 0.0 && factor <= 1e9);
    let is_a_name = |name: &String| !name.trim().is_empty() && !name.contains(char::is_control);
    [
        ("weight", is_plain(keys.weight), NOT_NEGATIVE),
        ("grade", is_plain(keys.grade), NOT_NEGATIVE),
        ("points", is_plain(keys.points), NOT_NEGATIVE),
        ("credit", are_shares, "write each share as a number from 0 to 1"),
        ("expanded_at_most", is_a_factor, "write a factor above 0, such as 1.2"),
        ("name", keys.name.iter().all(is_a_name), "write a word, such as \"astar\""),
    ]
}

fn program_rules(keys: &Keys) -> [Rule; 3] {
    let dialogue = keys.dialogue(Dialogue::silent());
    let has_a_program = |words: &Vec<String>| words.first().is_some_and(|word| !word.is_empty());
    let example = "write the program and its arguments, such as [\"python3\", \"solve.py\"]";
    [
        ("command", keys.command.iter().all(has_a_program), example),
        ("maze_name", is_inside(&dialogue.maze_name), INSIDE),
        ("output_name", is_inside(&dialogue.output_name), INSIDE),
    ]
}

fn is_inside(name: &str) -> bool {
    let mut parts = name.strip_prefix("./").unwrap_or(name).split('/');
    parts.all(|part| !part.trim_matches('.').is_empty()) && !name.contains(['\\', '\n', '\0'])
}
