//! `mazejudge init gradescope`: the autograder zip for the current course.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::Options;
use super::options::{create, inner, refuse_to_overwrite, this_program};
use super::supplies::{Carried, carry};
use crate::cli::{console, pack};
use crate::config::Config;
use crate::index::MazeIndex;
use crate::maze::Game;
use crate::text::{Fallible, Problem, Problems, counted, files};
use crate::tournament::check_own_hiding;

pub(super) fn write(options: &Options, config: &Config) -> Result<(), Problems> {
    let path = options.output.clone().unwrap_or_else(|| PathBuf::from("autograder.zip"));
    refuse_to_overwrite(&path)?;
    let (game, index) = mazes(options.game.or(config.game), config)?;
    check_own_hiding(&index, config)?;
    let mut entries = vec![
        ("setup.sh".to_owned(), include_bytes!("gradescope/setup.sh").to_vec()),
        (
            "run_autograder".to_owned(),
            include_str!("gradescope/run_autograder")
                .replace("@ARGUMENTS@", &options.run_arguments(Some(game)))
                .into(),
        ),
        ("mazejudge".to_owned(), binary(options.binary.as_deref())?),
    ];
    for (name, content) in course(config, &index, !options.no_sandbox)? {
        entries.push((format!("course/{name}"), content));
    }
    let zip = pack::zip(&entries, |name| !name.starts_with("course/"));
    create(&path, &zip.map_err(|error| Problem::io("make the zip", &path, &error))?)?;
    Ok(console::print(&format!(
        "Wrote {} with {} of the {game}\nNext: upload it under Configure Autograder\n",
        path.display(),
        counted(index.mazes.len(), "maze")
    ))?)
}

fn mazes(game: Option<Game>, config: &Config) -> Result<(Game, MazeIndex), Problems> {
    let index = MazeIndex::complete(&config.mazes(None), &config.groups(None), game)?;
    match index.games()[..] {
        [game] => Ok((game, index)),
        _ => Err(Problem::new(
            "this course has mazes of several games, and a program plays one",
            Game::choose_one(&index.games()),
        )
        .into()),
    }
}

fn binary(named: Option<&Path>) -> Fallible<Vec<u8>> {
    let path = named.map_or_else(this_program, |named| Ok(named.to_owned()))?;
    let bytes = files::read(&path)?;
    let remedy = "build mazejudge on Ubuntu 22.04 for x86-64, or for \
         x86_64-unknown-linux-musl, and name it with --binary";
    obstacle(&bytes).map_or(Ok(bytes), |cause| Err(Problem::new(cause, remedy).in_file(&path)))
}

/// Why a program would not start on Gradescope's usual image, Ubuntu 22.04 for x86-64.
fn obstacle(program: &[u8]) -> Option<String> {
    const NEWEST_GLIBC: u32 = 35;
    static LOADER: LazyLock<Regex> = pattern!(r"/[!-~]*ld-[!-~]*\.so[!-~]*");
    if !program.starts_with(b"\x7FELF") || program.get(18..20) != Some(&[0x3E, 0]) {
        return Some("this is not a Linux x86-64 program, which Gradescope needs".to_owned());
    }
    let opening = String::from_utf8_lossy(&program[..program.len().min(4096)]);
    if let Some(loader) =
        LOADER.find(&opening).filter(|loader| loader.as_str() != "/lib64/ld-linux-x86-64.so.2")
    {
        return Some(format!(
            "this program is started by {}, which Gradescope's image lacks",
            loader.as_str()
        ));
    }
    let minor = |at: usize| str::from_utf8(program.get(at + 9..at + 11)?).ok()?.parse::<u32>().ok();
    let needed = memchr::memmem::find_iter(program, b"\0GLIBC_2.")
        .filter_map(minor)
        .max()
        .filter(|minor| *minor > NEWEST_GLIBC)?;
    Some(format!(
        "this program needs glibc 2.{needed}, and Gradescope's image has 2.{NEWEST_GLIBC}"
    ))
}

/// The folder `course`, with each file by its name inside it.
fn course(config: &Config, index: &MazeIndex, confine: bool) -> Result<Carried, Problems> {
    let mut table = course_config(config, index);
    super::solution::stand_in(&mut table, config, &Vec::from_iter(&index.mazes), confine)?;
    let mut course = carry(&mut table, config, &index.games())?;
    course.insert(Config::FILE.to_owned(), table.to_string().into());
    let sources: BTreeMap<String, PathBuf> =
        index.mazes.iter().flat_map(|maze| maze.file.sources()).collect();
    for (name, path) in sources {
        course.insert(format!("mazes/{name}"), files::read(&path)?);
    }
    for (name, path) in config.starter().iter().flat_map(|path| config.public_files(path)) {
        course.insert(format!("starter/{name}"), files::read(&path)?);
    }
    Ok(course)
}

/// The config for one student alone: no other student's name, and no prize, which each would win.
fn course_config(config: &Config, index: &MazeIndex) -> toml::Table {
    let left_out = "mazes submissions platform out entrants adjustment external strategies jobs \
                    marks roster";
    let mut table: toml::Table = config.text.parse().unwrap_or_default();
    table.retain(|key, _| !left_out.split(' ').any(|name| name == key));
    fit_groups(&mut table, config, index);
    if let Some(parts) = table.get_mut("part").and_then(toml::Value::as_array_mut) {
        let mut is_played = config.part.iter().map(|part| part.is_for(index.games()[0]));
        parts.retain(|_| is_played.next().unwrap_or(true));
    }
    for game in Game::ALL.iter().map(|game| game.to_string()) {
        if let Some(keys) = inner(&mut table, &[&game]) {
            keys.remove("submissions");
        }
        set(&mut table, &["points", &game], "prize", 0);
    }
    leave_out_manual_marks(&mut table, config);
    if config.starter().is_some() {
        set(&mut table, &["rubric"], "starter", "starter");
    }
    table
}

fn fit_groups(table: &mut toml::Table, config: &Config, index: &MazeIndex) {
    let names: Vec<&str> = index.mazes.iter().map(|maze| &*maze.entry.name).collect();
    let groups = table.entry("group").or_insert(toml::Value::Array(Vec::new()));
    let Some(groups) = groups.as_array_mut() else { return };
    // The groups of another game would match nothing there.
    let mut in_use = config.groups(None).in_use(&names).into_iter();
    groups.retain(|_| in_use.next().unwrap_or(true));
    // They may be hidden by the name of the maze folder itself, which is `mazes` there.
    if index.mazes.iter().all(|maze| maze.entry.marking.hidden) {
        groups.push(toml::Value::Table(toml::toml! { mazes = "**" hidden = true }));
    }
}

/// Gradescope has its own marking by hand, so the autograder gives the rest of the total, and the
/// same extra credit.
fn leave_out_manual_marks(table: &mut toml::Table, config: &Config) {
    let points = config.policy().points;
    if let Some(keys) = inner(table, &["points"]) {
        keys.retain(|key, _| !["manual", "late_per_day", "slip_days"].contains(&key));
    }
    if points.manual > 0.0 {
        set(table, &["points"], "total", (points.total - points.manual).max(0.0));
        for game in Game::ALL {
            let automatic = points.total_in(*game) - points.manual;
            set(table, &["points", &game.to_string()], "total", automatic);
            let share = 100.0 * points.extra_credit(*game) / automatic.max(1.0);
            set(table, &["points", &game.to_string()], "extra_credit", share);
        }
    }
}

fn set(table: &mut toml::Table, within: &[&str], key: &str, value: impl Into<toml::Value>) {
    if let Some(keys) = inner(table, within) {
        keys.insert(key.to_owned(), value.into());
    }
}
