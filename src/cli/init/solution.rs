//! What `init` does with the solution: it tries it, and leaves it behind.

use toml::{Table, Value};

use super::options::inner;
use crate::cli::run::in_passing;
use crate::config::Config;
use crate::index::MazeInfo;
use crate::maze::Game;
use crate::record::Record;
use crate::text::Problems;
use crate::tournament::Settings;

/// The solution's results, if it earns every mark.
pub(super) fn try_it(mut config: Config, confine: bool) -> Result<Record, Problems> {
    config.external.clear();
    in_passing(Settings {
        mazes: config.mazes(None),
        groups: config.groups(None),
        languages: config.languages()?,
        is_a_trial: true,
        confine,
        config,
        ..Settings::default()
    })
}

/// Makes the parts of a config that leaves the course with these mazes fit for that. The solution
/// is tried here, and only its counts of nodes go along: students' code runs beside that config.
pub(super) fn stand_in(
    table: &mut Table,
    config: &Config,
    mazes: &[&MazeInfo],
    confine: bool,
) -> Result<(), Problems> {
    let mut config = config.clone();
    let game = mazes.first().map(|maze| maze.entry.game);
    if mazes.iter().all(|maze| Some(maze.entry.game) == game) {
        config.game = game;
    }
    let has_a_solution = config.inputs().iter().any(|(_, what)| *what == "the solution");
    let mut tried = Record::default();
    if has_a_solution || !config.part.is_empty() {
        tried = try_it(config.clone(), confine)?;
    }
    let parts = table.get_mut("part").and_then(Value::as_array_mut).into_iter().flatten();
    let mut names = Vec::new();
    for part in parts.filter_map(Value::as_table_mut) {
        let name = part.get("name").and_then(Value::as_str).unwrap_or_default().to_owned();
        let counts = counts(&tried, &name, mazes);
        part.remove("submissions");
        if part.contains_key("expanded_at_most") && !counts.is_empty() {
            part.insert("solution_expanded".to_owned(), counts.into());
        }
        names.push(name);
    }
    keep_worth(table, &config, &names);
    Ok(())
}

fn counts(tried: &Record, part: &str, mazes: &[&MazeInfo]) -> Table {
    let mut counts = Table::new();
    for maze in tried.mazes.iter().filter(|maze| maze.part.as_deref() == Some(part)) {
        if let Some(count) = maze.expanded
            && mazes.iter().any(|other| other.entry.name == maze.name)
        {
            counts.insert(maze.name.to_string(), i64::try_from(count).unwrap_or(i64::MAX).into());
        }
    }
    counts
}

/// Where a part stays back, the others would share its points. So the total is made smaller.
fn keep_worth(table: &mut Table, config: &Config, kept: &[String]) {
    let policy = config.policy();
    for &game in Game::ALL.iter().filter(|game| config.game.is_none_or(|only| only == **game)) {
        let own = policy.parts.iter().filter(|part| part.game.is_none_or(|own| own == game));
        let all: f64 = own.clone().map(|part| part.points).sum();
        let here = own.filter(|part| kept.iter().any(|name| *name == *part.name));
        let here: f64 = here.map(|part| part.points).sum();
        let manual = policy.points.manual;
        if here > 0.0
            && here < all
            && let Some(points) = inner(table, &["points", &game.to_string()])
        {
            let total = (policy.points.total_in(game) - manual) * here / all + manual;
            points.insert("total".to_owned(), total.into());
        }
    }
}
