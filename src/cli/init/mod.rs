//! `mazejudge init`. It never overwrites a file.

mod gradescope;
mod like;
mod observe;
mod options;
mod slurm;
mod solution;
mod student;
mod supplies;

use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};
pub(super) use options::Options;
use options::create;

use super::command::{Outcome, Status};
use super::console;
use crate::config::Config;
use crate::text::{Fallible, counted, listed};

static MAZES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/mazes");
static SUBMISSIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/submissions");
const CONFIG: &str = include_str!("../../../config.toml");

pub(super) fn run(options: &Options, config: impl Fn() -> Fallible<Config>) -> Outcome {
    options.check_flags()?;
    match (options.what.to_str(), &options.like) {
        (Some("slurm"), _) => slurm::write(options, &config()?)?,
        (Some("gradescope"), _) => gradescope::write(options, &config()?)?,
        (Some("student"), _) => student::write(options, &config()?)?,
        (_, Some(maze)) => like::write(options, maze, &config()?)?,
        _ => course(&options.what)?,
    }
    Ok(Status::Done)
}

fn embedded(folder: &Dir<'static>, root: &Path) -> Vec<(PathBuf, &'static [u8])> {
    let own = folder.files().map(|file| (root.join(file.path()), file.contents()));
    own.chain(folder.dirs().flat_map(|inner| embedded(inner, root))).collect()
}

/// Examples never go into a folder that has mazes or submissions of its own.
fn course(root: &Path) -> Fallible<()> {
    let mut written = 0_usize;
    let mut kept = Vec::new();
    for (name, examples) in [("mazes", &MAZES), ("submissions", &SUBMISSIONS)] {
        if root.join(name).read_dir().is_ok_and(|mut entries| entries.next().is_some()) {
            kept.push(format!("{name}/"));
            continue;
        }
        for (path, content) in embedded(examples, &root.join(name)) {
            written += usize::from(create(&path, content)?);
        }
    }
    if create(&root.join("config.toml"), config_for(root).as_bytes())? {
        written += 1
    } else {
        kept.push("config.toml".to_owned())
    }
    let kept = if kept.is_empty() {
        String::new()
    } else {
        format!("Kept as they were: {}\n", listed(kept, 3))
    };
    let enter = options::entering(root);
    console::print(&format!(
        "Wrote {} to {}\n{kept}Next: {enter}mazejudge\n",
        counted(written, "file"),
        root.display()
    ))
}

/// The example config, without the lines that name a submissions folder that is not there.
fn config_for(root: &Path) -> String {
    let is_absent = |line: &str| {
        line.strip_prefix("submissions = \"")
            .and_then(|rest| rest.split('"').next())
            .is_some_and(|path| !root.join(path).exists())
    };
    CONFIG
        .lines()
        .map(|line| if is_absent(line) { format!("# {line}\n") } else { format!("{line}\n") })
        .collect()
}
