//! Takes the provided files and the libraries along with a config that leaves the course.

use std::collections::BTreeMap;
use std::path::{Component, Path};

use toml::{Table, Value};

use crate::config::Config;
use crate::maze::Game;
use crate::text::files::{self, relative_name};
use crate::text::{Fallible, digest};

/// Each file's content, by its name beside the config.
pub(super) type Carried = BTreeMap<String, Vec<u8>>;

/// Points the keys of these games to the files that it returns. The solution stays back.
pub(super) fn carry(table: &mut Table, config: &Config, games: &[Game]) -> Fallible<Carried> {
    let mut carried = Carried::new();
    for game in Game::ALL {
        if games.contains(game) {
            config.supplies_of(*game)?;
        } else {
            table.remove(&game.to_string());
        }
    }
    for (name, value) in table.iter_mut() {
        if name != "part" && games.iter().all(|game| game.to_string() != *name) {
            continue;
        }
        for keys in each(value).iter_mut().filter_map(Value::as_table_mut) {
            keys.remove("solution");
            for key in ["provided", "libraries"] {
                for path in keys.get_mut(key).map(each).unwrap_or_default() {
                    *path =
                        add(&mut carried, config, key, path.as_str().unwrap_or_default())?.into();
                }
            }
        }
    }
    Ok(carried)
}

/// The items of a list, or the value itself.
fn each(value: &mut Value) -> &mut [Value] {
    match value {
        Value::Array(items) => items,
        one => std::slice::from_mut(one),
    }
}

/// Returns the path's new name, which is the old one if that lies inside the course.
fn add(carried: &mut Carried, config: &Config, key: &str, written: &str) -> Fallible<String> {
    let files = config.handed_out(key, Path::new(written))?;
    let real = config.resolve(Path::new(written)).canonicalize().unwrap_or_default();
    let written = written.replace('\\', "/");
    let path = Path::new(written.trim_start_matches("./"));
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    let place = if is_inside && !path.starts_with("mazes") {
        relative_name(path, Path::new(""))
    } else {
        let name = real.file_name().unwrap_or_default().to_string_lossy();
        format!("{key}-{}/{name}", &digest([&written])[..6])
    };
    for (name, source) in files {
        let name = if real.is_dir() { format!("{place}/{name}") } else { place.clone() };
        carried.insert(name, files::read(&source)?);
    }
    Ok(place)
}
