//! The command line: the config, and one file for each command. Only this module prints.

mod args;
mod audit;
mod check;
mod command;
mod console;
mod doctor;
mod explain;
mod export;
mod generate;
mod guard;
mod hand_out;
mod hunt;
mod init;
mod like;
mod lint;
mod manual;
mod merge;
mod pack;
mod pages;
mod playoff;
mod previous;
mod progress;
mod protocol;
mod publish;
mod review;
mod run;
mod solve;
mod strategies;

use std::ffi::OsString;
use std::fmt;
use std::process::ExitCode;
use std::sync::Arc;

use args::{Arguments, Command};
use command::{Outcome, Status};
use strategies::Strategies;

use crate::config::Config;
use crate::maze::{Strategy, strategy};

/// The `mazejudge` command line, with the built-in strategies and any that you enter.
pub struct Tournament {
    strategies: Vec<Arc<dyn Strategy>>,
}

impl Tournament {
    /// With the built-in strategies.
    pub fn new() -> Self {
        Self { strategies: strategy::built_ins() }
    }

    /// Enters a strategy. Its name must differ from the others', or running fails with exit code 2.
    #[must_use]
    pub fn enter(mut self, strategy: impl Strategy + 'static) -> Self {
        self.strategies.push(Arc::new(strategy));
        self
    }

    /// Does what this process's arguments say, as `mazejudge` would.
    pub fn run(self) -> ExitCode {
        self.run_with(std::env::args_os().skip(1))
    }

    /// The same with other arguments, such as `["run", "mazes", "--seed", "7"]`.
    ///
    /// Once it has run a student's program, this process handles Ctrl-C and adopts orphans.
    pub fn run_with(self, arguments: impl IntoIterator<Item = impl Into<OsString>>) -> ExitCode {
        let words: Vec<OsString> =
            arguments.into_iter().map(Into::into).map(protocol::respelled).collect();
        let failure = protocol::failure_code(&words);
        let code = match Arguments::read(&words).map(|arguments| self.dispatch(arguments)) {
            Ok(Ok(Status::Done)) => 0,
            Ok(Ok(Status::Fault)) => 1,
            Ok(Ok(Status::Code(code))) => code,
            Ok(Err(problems)) => {
                console::errors(&problems);
                crate::sandbox::interruption().map_or(failure, |signal| 128 + signal)
            }
            Err(usage) => {
                let _ = usage.print();
                if usage.use_stderr() { failure } else { 0 }
            }
        };
        ExitCode::from(code)
    }

    fn dispatch(self, arguments: Arguments) -> Outcome {
        guard::check_output(&arguments)?;
        let strategies = Strategies::new(self.strategies)?;
        let config = || Config::load(arguments.config.as_deref());
        match &arguments.command {
            Command::Run(options) => run::run(options, config()?, &strategies),
            Command::Check(options) => check::run(options, config()?),
            Command::Solve(options) => solve::run(options, config()?, &strategies),
            Command::Lint(options) => lint::run(options, &config()?),
            Command::Gen(options) => generate::run(options, config),
            Command::Audit(options) => audit::run(options, &config()?),
            Command::Hunt(options) => hunt::run(options, config()?),
            Command::Playoff(options) => playoff::run(options, &config()?),
            Command::Review(options) => review::run(options, &config()?),
            Command::Export(options) => export::run(options, &config()?),
            Command::Explain(options) => explain::run(options, &config()?),
            Command::Merge(options) => merge::run(options, &config()?),
            Command::Init(options) => init::run(options, config),
            Command::Doctor => doctor::run(&config()?),
            Command::Strategies => strategies.list(&config()?),
            Command::Completions { shell } => manual::completions(*shell),
            Command::Man { output } => manual::man(output.as_deref()),
        }
    }
}

impl Default for Tournament {
    fn default() -> Self {
        Self::new()
    }
}

impl fmt::Debug for Tournament {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.debug_list().entries(self.strategies.iter().map(|strategy| strategy.name())).finish()
    }
}
