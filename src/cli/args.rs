//! The commands. Each one's options stand in its own file.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::{ArgMatches, CommandFactory, FromArgMatches, Parser, Subcommand};

use super::{
    audit, check, explain, export, generate, hunt, init, lint, merge, playoff, review, run, solve,
};
use crate::text::{Fallible, Problem};

const EXAMPLES: &str = "\
Examples:
  mazejudge init course && cd course && mazejudge
  mazejudge run mazes --submissions submissions.zip --game hare
  mazejudge review
  mazejudge export canvas -o grades.csv
  mazejudge check maze.txt my-output.txt
  mazejudge solve maze.txt --draw
  mazejudge hunt MySolution.zip

With no command, mazejudge runs the tournament.
Exit codes: 0 done, 1 what was examined is at fault, 2 the job was not done.";

/// Grades and ranks maze assignments: character grids, graphs, the hare and the prison
#[derive(Parser)]
#[command(name = "mazejudge", version, after_help = EXAMPLES, max_term_width = 80)]
pub(super) struct Arguments {
    #[command(subcommand)]
    pub(super) command: Command,
    /// The config file [default: ./config.toml, if there is one]
    #[arg(long, global = true, value_name = "FILE", display_order = 900)]
    pub(super) config: Option<PathBuf>,
    /// The `-o` of whichever command it is.
    #[arg(skip)]
    pub(super) output: Option<PathBuf>,
    /// Every other path that the command is given.
    #[arg(skip)]
    pub(super) inputs: Vec<PathBuf>,
}

#[derive(Subcommand)]
pub(super) enum Command {
    /// Run the tournament: judge every entrant on every maze, and rank them
    Run(run::Options),
    /// Judge output files or programs, of one student or of many
    Check(check::Options),
    /// Print a shortest path through a maze
    Solve(solve::Options),
    /// Find errors in mazes, and what makes a contest unfair
    Lint(lint::Options),
    /// Generate a maze, or a set that catches every known mistake
    Gen(generate::Options),
    /// Say which known mistakes a maze set catches
    Audit(audit::Options),
    /// Find the smallest maze that a submission gets wrong
    Hunt(hunt::Options),
    /// List the grades that are held for a person, and how to settle each
    Review(review::Options),
    /// Settle a shared prize, on fresh mazes of growing size
    Playoff(playoff::Options),
    /// Make tables, pages and gradebooks from stored results
    Export(export::Options),
    /// Tell and draw one entrant's results
    Explain(explain::Options),
    /// Join the shards of a run
    Merge(merge::Options),
    /// Start a course folder, a Slurm job array or a Gradescope autograder
    Init(init::Options),
    /// Show what this machine can build and confine
    Doctor,
    /// List the strategies
    Strategies,
    /// Print completions for a shell
    Completions {
        /// The shell
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man {
        /// Write a page for each command into this folder instead
        #[arg(short, long, value_name = "DIR")]
        output: Option<PathBuf>,
    },
}

impl Arguments {
    /// `run` may be left out, unless the first word looks like a misspelled command.
    pub(super) fn read(words: &[OsString]) -> Result<Self, clap::Error> {
        let parse = |prefix: &[&str]| {
            let all = prefix.iter().map(OsString::from).chain(words.iter().cloned());
            Self::of(&Self::command().try_get_matches_from(all)?)
        };
        let has_command =
            || words.iter().any(|word| Self::command().find_subcommand(word).is_some());
        let is_for_run = words.first().is_none_or(|first| {
            first.to_string_lossy().starts_with('-') || Path::new(first).exists()
        });
        match parse(&["mazejudge"]) {
            Err(error) if error.use_stderr() && is_for_run && !has_command() => {
                parse(&["mazejudge", "run"])
            }
            parsed => parsed,
        }
    }

    fn of(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut arguments = Self::from_arg_matches(matches)?;
        let Some((_, options)) = matches.subcommand() else { return Ok(arguments) };
        for id in options.ids() {
            let Ok(Some(mut paths)) = options.try_get_many::<PathBuf>(id.as_str()) else {
                continue;
            };
            if id == "output" {
                arguments.output = paths.next().cloned();
            } else {
                arguments.inputs.extend(paths.cloned());
            }
        }
        Ok(arguments)
    }
}

/// Refuses a flag that would do nothing. `place` says what it is for.
pub(super) fn check_flag(flag: &str, is_given: bool, applies: bool, place: &str) -> Fallible<()> {
    if is_given && !applies {
        let cause = format!("{flag} does not apply here: it is for {place}");
        return Err(Problem::new(cause, "leave it out"));
    }
    Ok(())
}
