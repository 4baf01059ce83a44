//! `mazejudge init student`: what a student needs to check their work, and nothing else of the
//! course.

mod guide;
mod task;

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use task::Task;

use super::Options;
use super::options::{create, inner, refuse_to_overwrite};
use super::supplies::carry;
use crate::cli::{console, pack};
use crate::config::Config;
use crate::export::student::checker;
use crate::index::{MazeIndex, MazeInfo};
use crate::maze::Game;
use crate::text::{Problem, Problems, counted, files, listed};
use crate::tournament::check_own_hiding;

const NO_CHECKER: &str = "This build has no check.html, the checker for browsers: install a wheel, \
    or run `rustup target add wasm32-unknown-unknown` and build with `--features checker`.\n";
/// With the games' own tables, these are all that is copied, so that a new key stays private.
const PUBLIC_KEYS: [&str; 7] =
    ["title", "count_unsolvable", "programs_only", "limits", "languages", "rubric", "points"];

pub(super) fn write(options: &Options, config: &Config) -> Result<(), Problems> {
    let path = options.output.clone().unwrap_or_else(|| PathBuf::from("student.zip"));
    refuse_to_overwrite(&path)?;
    let index = MazeIndex::complete(
        &config.mazes(None),
        &config.groups(None),
        options.game.or(config.game),
    )?;
    check_own_hiding(&index, config)?;
    let (visible, secret) = partition(&index);
    if visible.is_empty() {
        let remedy = "put some mazes outside the hidden [[group]], for students to practise on";
        return Err(Problem::new("every maze is hidden", remedy).into());
    }
    let games: Vec<Game> = index
        .games()
        .into_iter()
        .filter(|game| visible.iter().any(|maze| maze.entry.game == *game))
        .collect();
    let mut rules = rules(config, &games, &visible, &secret);
    super::solution::stand_in(&mut rules, config, &visible, !options.no_sandbox)?;
    let entries = contents(config, rules, &games, &visible)?;
    let zip = pack::zip(&entries, |_| false);
    create(&path, &zip.map_err(|error| Problem::io("make the zip", &path, &error))?)?;
    let packed = counted(visible.len(), "maze");
    let left = counted(secret.len(), "maze");
    let lack = if checker::IS_BUILT { "" } else { NO_CHECKER };
    Ok(console::print(&format!(
        "Wrote {} with the rules and {packed}; left out as hidden: {left}\n{lack}",
        path.display()
    ))?)
}

fn contents(
    config: &Config,
    mut rules: toml::Table,
    games: &[Game],
    visible: &[&MazeInfo],
) -> Result<Vec<(String, Vec<u8>)>, Problems> {
    let carried = carry(&mut rules, config, games)?;
    let tasks = Task::all(config, games, visible);
    let title = config.title.as_deref().unwrap_or("The maze assignment");
    let provided: Vec<&str> = carried.keys().map(String::as_str).collect();
    let guide = guide::text(title, config, games, &tasks, &provided)?;
    let mut entries = vec![
        ("README.md".to_owned(), guide.into_bytes()),
        ("config.toml".to_owned(), rules.to_string().into_bytes()),
    ];
    entries.extend(carried);
    if checker::IS_BUILT {
        let page = checker::page(title, &task::shelves(&tasks)?)?;
        entries.push(("check.html".to_owned(), page.into_bytes()));
    }
    let sources: BTreeMap<_, _> = visible.iter().flat_map(|maze| maze.file.sources()).collect();
    for (name, source) in sources {
        entries.push((format!("mazes/{name}"), files::read(&source)?));
    }
    Ok(entries)
}

/// The mazes that may be handed out, and the others. A file that holds a hidden maze stays back
/// whole.
fn partition(index: &MazeIndex) -> (Vec<&MazeInfo>, Vec<&MazeInfo>) {
    let own_file = |maze: &MazeInfo| maze.file.sources().into_iter().next().map(|(name, _)| name);
    let secret_files: HashSet<_> =
        index.mazes.iter().filter(|maze| maze.entry.marking.hidden).filter_map(own_file).collect();
    let is_public =
        |maze: &&MazeInfo| maze.file.sources().iter().all(|(name, _)| !secret_files.contains(name));
    let (visible, secret): (Vec<_>, Vec<_>) = index.mazes.iter().partition(is_public);
    let beside: Vec<&str> = secret
        .iter()
        .filter(|maze| !maze.entry.marking.hidden)
        .map(|maze| &*maze.entry.name)
        .collect();
    if !beside.is_empty() {
        console::warn(&format!(
            "left out, because they share a file with a hidden maze: {}",
            listed(beside, 5)
        ));
    }
    (visible, secret)
}

fn rules(
    config: &Config,
    games: &[Game],
    visible: &[&MazeInfo],
    secret: &[&MazeInfo],
) -> toml::Table {
    let mut table: toml::Table = config.text.parse().unwrap_or_default();
    let groups =
        table.remove("group").and_then(|groups| groups.try_into().ok()).unwrap_or_default();
    let parts = table.remove("part").and_then(|parts| parts.try_into().ok()).unwrap_or_default();
    table.retain(|key, _| {
        PUBLIC_KEYS.contains(&key) || games.iter().any(|game| game.to_string() == key)
    });
    for keys in table.iter_mut().filter_map(|(_, value)| value.as_table_mut()) {
        keys.retain(|key, _| !["submissions", "starter"].contains(&key));
    }
    // Whoever checks alone would win the prize.
    for game in games.iter().filter(|game| config.policy().points.prize(**game) > 0.0) {
        if let Some(keys) = inner(&mut table, &["points", &game.to_string()]) {
            keys.insert("prize".to_owned(), 0.into());
        }
    }
    if let Some(points) = table.get_mut("points").and_then(toml::Value::as_table_mut) {
        let others = Game::ALL.iter().filter(|game| !games.contains(game));
        others.for_each(|game| _ = points.remove(&game.to_string()));
    }
    if let [game] = games {
        table.insert("game".to_owned(), game.to_string().into());
    }
    let groups = public_groups(groups, config, visible, secret);
    let parts = public_parts(parts, config, visible);
    table.extend((!parts.is_empty()).then(|| ("part".to_owned(), parts.into())));
    table.extend((!groups.is_empty()).then(|| ("group".to_owned(), groups.into())));
    table
}

/// A pattern that fits a hidden maze may name it, so there the visible ones are listed.
fn public_groups(
    written: Vec<toml::Table>,
    config: &Config,
    visible: &[&MazeInfo],
    secret: &[&MazeInfo],
) -> Vec<toml::Table> {
    let groups = config.groups(None);
    let mut public = Vec::new();
    let fits = |maze: &&MazeInfo| groups.in_use(&[&maze.entry.name]);
    let of_visible: Vec<_> = visible.iter().map(fits).collect();
    let of_secret: Vec<_> = secret.iter().map(fits).collect();
    for (index, mut group) in written.into_iter().enumerate() {
        group.remove("hidden");
        let members =
            visible.iter().zip(&of_visible).filter(|(_, fits)| fits[index] && group.len() > 1);
        let patterns = members.map(|(maze, _)| globset::escape(&maze.entry.name));
        if of_secret.iter().any(|fits| fits[index]) {
            public.extend(patterns.map(|pattern| {
                group.clone().into_iter().chain([("mazes".to_owned(), pattern.into())]).collect()
            }));
        } else if patterns.count() > 0 {
            public.push(group);
        }
    }
    public
}

/// The parts that have visible mazes. Each lists those, since its pattern may name a hidden one,
/// and states its points, since the others' may be missing.
fn public_parts(
    written: Vec<toml::Table>,
    config: &Config,
    visible: &[&MazeInfo],
) -> Vec<toml::Table> {
    let mut public = Vec::new();
    for ((mut part, keys), policy) in
        written.into_iter().zip(&config.part).zip(config.policy().parts)
    {
        let is_own =
            |maze: &&&MazeInfo| keys.is_for(maze.entry.game) && keys.has(&maze.entry.names());
        let own = visible.iter().filter(is_own);
        let names: Vec<String> = own.map(|maze| globset::escape(&maze.entry.name)).collect();
        if names.is_empty() {
            continue;
        }
        if keys.mazes.is_some() {
            let names: Vec<String> = names.iter().map(|name| name.replace(',', "[,]")).collect();
            part.insert("mazes".to_owned(), format!("{{{}}}", names.join(",")).into());
        }
        part.insert("points".to_owned(), policy.points.into());
        public.push(part);
    }
    public
}
