//! The options of `init`, and what its forms share.

use std::fs::File;
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use crate::cli::args::check_flag;
use crate::maze::Game;
use crate::text::{Fallible, Problem, files, safe};

const EXAMPLES: &str = "\
Examples:
  mazejudge init course
  mazejudge init course --like my-maze.txt --solution my-solver.py
  mazejudge init student -o student.zip
  mazejudge init slurm --shards 8 -- --submissions submissions.zip --game hare
  mazejudge init gradescope --game hare";

#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub(crate) struct Options {
    /// A folder for a new course, or `student`, `slurm` or `gradescope` for the current one
    #[arg(default_value = ".")]
    pub(super) what: PathBuf,
    /// student, slurm, gradescope: where to write [default: student.zip, slurm, autograder.zip]
    #[arg(short, long, value_name = "PATH")]
    pub(super) output: Option<PathBuf>,
    /// Start the course from this maze, with its reading spelled out, and no examples
    #[arg(long, value_name = "MAZE")]
    pub(super) like: Option<PathBuf>,
    /// With --like: run this solution, and write down how it is called and how it answers
    #[arg(long, value_name = "PATH", requires = "like")]
    pub(super) solution: Option<PathBuf>,
    /// Run the solution unconfined: it can then do whatever you can
    #[arg(long)]
    pub(super) no_sandbox: bool,
    /// The game that the programs play
    #[arg(long)]
    pub(super) game: Option<Game>,
    /// slurm: how many tasks the array has [default: 4]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..))]
    pub(super) shards: Option<u16>,
    /// gradescope: a Linux x86-64 mazejudge to pack [default: this one]
    #[arg(long, value_name = "FILE")]
    pub(super) binary: Option<PathBuf>,
    /// Further arguments for `mazejudge run` in the scripts
    #[arg(last = true, value_name = "RUN_ARGUMENTS")]
    more: Vec<String>,
}

impl Options {
    pub(super) fn check_flags(&self) -> Fallible<()> {
        let is = |forms: &[&str]| self.what.to_str().is_some_and(|what| forms.contains(&what));
        let is_a_course = !is(&["student", "slurm", "gradescope"]);
        let forms = format!(
            "`init student`, `init slurm` and `init gradescope`, while `init {}` starts a course \
             in a folder of that name",
            self.what.display()
        );
        check_flag("-o", self.output.is_some(), !is_a_course, &forms)?;
        check_flag("--game", self.game.is_some(), !is_a_course, &forms)?;
        check_flag("--like", self.like.is_some(), is_a_course, "a new course")?;
        check_flag("--shards", self.shards.is_some(), is(&["slurm"]), "`init slurm`")?;
        check_flag("--binary", self.binary.is_some(), is(&["gradescope"]), "`init gradescope`")?;
        let scripts = "`init slurm` and `init gradescope`";
        check_flag("what follows --", !self.more.is_empty(), is(&["slurm", "gradescope"]), scripts)
    }

    /// Quoted for a shell, each after a space.
    pub(super) fn run_arguments(&self, game: Option<Game>) -> String {
        let mut arguments = String::new();
        if let Some(game) = game
            && !self.more.iter().any(|word| word.starts_with("--game"))
        {
            arguments += &format!(" --game {game}");
        }
        for word in &self.more {
            arguments += &format!(" {}", safe::shell_word(word));
        }
        arguments
    }
}

/// The table under these keys, which is made if it is not there.
pub(super) fn inner<'a>(table: &'a mut toml::Table, keys: &[&str]) -> Option<&'a mut toml::Table> {
    keys.iter().try_fold(table, |table, key| {
        table.entry(*key).or_insert(toml::Table::new().into()).as_table_mut()
    })
}

/// Says whether the file is new.
pub(super) fn create(path: &Path, content: &[u8]) -> Fallible<bool> {
    files::create_folder(path.parent().unwrap_or(Path::new("")))?;
    match File::create_new(path).and_then(|mut file| file.write_all(content)) {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        Err(error) => Err(Problem::io("write it", path, &error)),
    }
}

pub(super) fn refuse_to_overwrite(path: &Path) -> Fallible<()> {
    let remedy = "remove it, or choose another place with -o";
    path.symlink_metadata().map_or(Ok(()), |_| {
        Err(Problem::new("this is there already, and init overwrites nothing", remedy)
            .in_file(path))
    })
}

pub(super) fn this_program() -> Fallible<PathBuf> {
    std::env::current_exe()
        .map_err(|error| Problem::io("find this program", Path::new("mazejudge"), &error))
}

/// What a command must begin with to be run in a folder.
pub(super) fn entering(root: &Path) -> String {
    if root == Path::new(".") {
        String::new()
    } else {
        format!("cd {} && ", safe::shell_word(&root.to_string_lossy()))
    }
}
