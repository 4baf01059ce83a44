//! `mazejudge init`. It never overwrites a file.

mod gradescope;
mod slurm;

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use include_dir::{Dir, include_dir};

use super::{Config, Outcome, Status, console};
use crate::maze::Game;
use crate::text::{Fallible, Problem, counted, files, listed, safe};

static MAZES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/mazes");
static SUBMISSIONS: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/submissions");
const CONFIG: &str = include_str!("../../../config.toml");

const EXAMPLES: &str = "\
Examples:
  mazejudge init course
  mazejudge init slurm --shards 8 -- --submissions submissions.zip --game hare
  mazejudge init gradescope --game hare";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(super) struct Options {
    /// A folder for a new course, or `slurm` or `gradescope` for the current one
    #[arg(default_value = ".")]
    what: PathBuf,
    /// slurm: the folder [default: slurm]; gradescope: the zip [default: autograder.zip]
    #[arg(short, long, value_name = "PATH")]
    output: Option<PathBuf>,
    /// The game that the programs play
    #[arg(long)]
    game: Option<Game>,
    /// slurm: how many tasks the array has
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..))]
    shards: u16,
    /// gradescope: a Linux x86-64 mazejudge to pack [default: this one]
    #[arg(long, value_name = "FILE")]
    binary: Option<PathBuf>,
    /// Further arguments for `mazejudge run` in the scripts
    #[arg(last = true, value_name = "RUN_ARGUMENTS")]
    more: Vec<String>,
}

impl Options {
    /// Quoted for a shell, each after a space.
    fn run_arguments(&self, game: Option<Game>) -> String {
        let game = game
            .filter(|_| !self.more.iter().any(|word| word.starts_with("--game")))
            .map(|game| format!(" --game {game}"));
        game.into_iter().chain(self.more.iter().map(|word| format!(" {}", safe::shell_word(word)))).collect()
    }
}

pub(super) fn run(options: &Options, config: impl Fn() -> Fallible<Config>) -> Outcome {
    match options.what.to_str() {
        Some("slurm") => slurm::write(options, &config()?)?,
        Some("gradescope") => gradescope::write(options, &config()?)?,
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
    let (mut written, mut kept) = (0_usize, Vec::new());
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
    let kept = if kept.is_empty() { String::new() } else { format!("Kept as they were: {}\n", listed(kept, 3)) };
    let enter = if root == Path::new(".") {
        String::new()
    } else {
        format!("cd {} && ", safe::shell_word(&root.to_string_lossy()))
    };
    console::print(&format!("Wrote {} to {}\n{kept}Next: {enter}mazejudge\n", counted(written, "file"), root.display()))
}

/// The example config, without the lines that name a submissions folder that is not there.
fn config_for(root: &Path) -> String {
    let is_absent = |line: &str| {
        line.strip_prefix("submissions = \"")
            .and_then(|rest| rest.split('"').next())
            .is_some_and(|path| !root.join(path).exists())
    };
    CONFIG.lines().map(|line| if is_absent(line) { format!("# {line}\n") } else { format!("{line}\n") }).collect()
}

/// Says whether the file is new.
fn create(path: &Path, content: &[u8]) -> Fallible<bool> {
    files::create_folder(path.parent().unwrap_or(Path::new("")))?;
    match File::create_new(path).and_then(|mut file| file.write_all(content)) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(Problem::io("write it", path, &error)),
    }
}

fn refuse_to_overwrite(path: &Path) -> Fallible<()> {
    path.symlink_metadata().map_or(Ok(()), |_| {
        Err(Problem::new(
            "this is there already, and init overwrites nothing",
            "remove it, or choose another place with -o",
        )
        .in_file(path))
    })
}

fn this_program() -> Fallible<PathBuf> {
    std::env::current_exe().map_err(|error| Problem::io("find this program", Path::new("mazejudge"), &error))
}
