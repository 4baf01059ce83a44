//! `mazejudge init student`: what a student needs to check their work, and nothing else of the
//! course.

use std::collections::{BTreeMap, HashSet};
use std::path::PathBuf;

use super::Options;
use super::options::{create, inner, refuse_to_overwrite};
use super::supplies::carry;
use crate::cli::{console, pack};
use crate::config::{Config, check_hidden};
use crate::index::{MazeIndex, MazeInfo};
use crate::maze::Game;
use crate::text::{Problem, Problems, counted, files, listed};

const GUIDE: &str = include_str!("student/README.md");
const MANUAL: [(&str, &str); 2] = [
    ("rules.md", include_str!("../../../docs/rules.md")),
    ("answers.md", include_str!("../../../docs/answers.md")),
];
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
    check_hidden(&index.unmatched(&config.groups(None), true))?;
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
    let entries = contents(config, &games, &visible, &secret)?;
    let zip = pack::zip(&entries, |_| false);
    create(&path, &zip.map_err(|error| Problem::io("make the zip", &path, &error))?)?;
    let packed = counted(visible.len(), "maze");
    let left = counted(secret.len(), "maze");
    Ok(console::print(&format!(
        "Wrote {} with the rules and {packed}; left out as hidden: {left}\n",
        path.display()
    ))?)
}

fn contents(
    config: &Config,
    games: &[Game],
    visible: &[&MazeInfo],
    secret: &[&MazeInfo],
) -> Result<Vec<(String, Vec<u8>)>, Problem> {
    let mut rules = rules(config, games, visible, secret);
    let carried = carry(&mut rules, config, games)?;
    let mut entries = vec![
        ("README.md".to_owned(), guide(games).into_bytes()),
        ("config.toml".to_owned(), rules.to_string().into_bytes()),
    ];
    entries.extend(carried);
    entries.extend(MANUAL.map(|(name, text)| (name.to_owned(), text.into())));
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

fn guide(games: &[Game]) -> String {
    let game = if games.len() > 1 { format!(" --game {}", games[0]) } else { String::new() };
    GUIDE.replace("@GAME@", &game).replace("@VERSION@", env!("CARGO_PKG_VERSION"))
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
    if let [game] = games {
        table.insert("game".to_owned(), game.to_string().into());
    }
    let groups = public_groups(groups, config, visible, secret);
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
