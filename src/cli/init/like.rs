//! `mazejudge init --like MAZE`: a course that begins with the instructor's own maze.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::observe::{Description, Observer};
use super::options::{create, entering, refuse_to_overwrite};
use super::{Options, solution};
use crate::cli::console;
use crate::config::Config;
use crate::export::wording::wrapped;
use crate::index::MazeIndex;
use crate::intake::is_junk;
use crate::maze::{Game, Maze};
use crate::text::{Fallible, Problem, Problems, files};

const OPENING: &str = "\
# Paths are relative to this file, and flags override it. docs/config.md has every key.

mazes = \"mazes\"
submissions = \"submissions\"   # a folder, or the download from your course system
";

const DIALOGUE: &str = "\
# args = [\"{maze}\"]           # a program gets the file's name as an argument,
# input = [\"{maze}\"]          # and typed; [\"{maze_text}\"] types the maze itself
";

pub(super) fn write(options: &Options, like: &Path, config: &Config) -> Result<(), Problems> {
    let root = &options.what;
    let index = MazeIndex::complete(like, &config.groups(None), None)?;
    let first = &index.mazes[0];
    let maze =
        index.typical(first.entry.game).map_or_else(|| first.load(), |(_, maze)| Ok(maze))?;
    let solution = options.solution.as_ref().map(|path| copy_solution(path, root, config));
    let solution = solution.transpose()?;
    let sources: BTreeMap<_, _> = index.mazes.iter().flat_map(|maze| maze.file.sources()).collect();
    copy(sources, &root.join("mazes"))?;
    files::create_folder(&root.join("submissions"))?;
    let reading =
        maze.layout().reading().unwrap_or_else(|| format!("a maze of the {}", maze.game()));
    console::print(&wrapped(&reading, "Read as: ", "  "))?;
    let opening = format!("{OPENING}game = \"{}\"\n", maze.game());
    let table = format!("\n[{}]\n{}", maze.game(), reading_keys(&maze));
    match solution {
        Some(solution) => with_solution(options, maze.game(), [&opening, &table], &solution)?,
        None if reading_keys(&maze).is_empty() => save(root, &opening, "")?,
        None => save(root, &opening, &(table + DIALOGUE))?,
    }
    let enter = entering(root);
    Ok(console::print(&format!(
        "Next: put the students' work in submissions/, then {enter}mazejudge\n"
    ))?)
}

/// Each file goes into the folder under its name, unless it lies there already.
fn copy(named: impl IntoIterator<Item = (String, PathBuf)>, folder: &Path) -> Fallible<()> {
    for (name, path) in named {
        if inside(&path, folder).is_none() {
            create(&folder.join(name), &files::read(&path)?)?;
        }
    }
    Ok(())
}

/// The path's name from this folder, if it lies below it.
fn inside(path: &Path, folder: &Path) -> Option<String> {
    let real = path.canonicalize().ok()?;
    let name = real.strip_prefix(folder.canonicalize().ok()?).ok()?;
    (!name.as_os_str().is_empty()).then(|| files::relative_name(name, Path::new("")))
}

/// Returns its name in the course.
fn copy_solution(path: &Path, root: &Path, config: &Config) -> Fallible<String> {
    path.metadata().map_err(|error| Problem::io("read the solution", path, &error))?;
    if let Some(name) = inside(path, root) {
        return Ok(name);
    }
    refuse_to_overwrite(&root.join("solution"))
        .map_err(|problem| Problem { remedy: "name that with --solution".to_owned(), ..problem })?;
    let mut own = config.public_files(path);
    own.retain(|(name, file)| !is_junk(name) && inside(file, root).is_none());
    copy(own, &root.join("solution")).map(|()| "solution".to_owned())
}

fn save(root: &Path, opening: &str, table: &str) -> Fallible<()> {
    let path = root.join(Config::FILE);
    let shown = path.display();
    console::print(&if create(&path, format!("{opening}{table}").as_bytes())? {
        format!("Wrote {shown}; if that is not your assignment, change it there.\n")
    } else {
        format!("Kept {shown} as it was. These lines spell the reading out:\n{table}\n")
    })
}

/// Writes what the solution shows, and then tries it by that description.
fn with_solution(
    options: &Options,
    game: Game,
    [opening, table]: [&str; 2],
    solution: &str,
) -> Result<(), Problems> {
    let path = options.what.join(Config::FILE);
    let config = &Config::parse(&format!("{opening}{table}"), &path)?;
    let confine = !options.no_sandbox;
    let observer = Observer { config, game, solution: &options.what.join(solution), confine };
    let Description { lines, questions } = observer.describe()?;
    let asked: String = questions.iter().map(|question| wrapped(question, "# ", "# ")).collect();
    let table = format!("{table}solution = {}\n{lines}{asked}", toml::Value::from(solution));
    console::print(&lines.lines().map(|line| format!("Found: {line}\n")).collect::<String>())?;
    save(&options.what, opening, &table)?;
    let mut text: String = questions.iter().map(|question| wrapped(question, "", "  ")).collect();
    match solution::try_it(Config::parse(&format!("{opening}{table}"), &path)?, confine) {
        Ok(_) => text += "The solution earns every mark.\n",
        Err(problems) => {
            for Problem { cause, remedy, evidence, .. } in problems.iter() {
                let cause = cause.replace("nobody was graded, because", "Still to settle:");
                text += &(wrapped(&format!("{cause}; {remedy}"), "", "  ") + evidence);
            }
        }
    }
    Ok(console::print(&text)?)
}

/// Every key that the maze was read with.
fn reading_keys(maze: &Maze) -> String {
    if maze.layout().graph().is_some() {
        return toml::to_string(&*maze.options().graph).unwrap_or_default();
    }
    let keys = &maze.options().keys;
    match &keys.looks {
        Some(looks) if !looks.is_scenario => keys.to_toml(),
        _ => String::new(),
    }
}
