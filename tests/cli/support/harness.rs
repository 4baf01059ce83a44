//! Runs the tests. The built-in runner would count one that lacks a program as passed.

use std::cell::Cell;
use std::process::ExitCode;

use libtest_mimic::{Arguments, Completion, Trial};

pub(crate) struct Test {
    pub module: &'static str,
    pub name: &'static str,
    pub is_ignored: bool,
    pub run: fn(),
}

inventory::collect!(Test);

thread_local! {
    static LACKING: Cell<Option<String>> = const { Cell::new(None) };
}

/// The running test ends as ignored, unless it fails. Under `CI=true` it fails here.
pub(crate) fn lacks(what: &str) {
    let is_ci = std::env::var("CI").as_deref() == Ok("true");
    assert!(!is_ci, "{what} is absent, and CI must run every test");
    LACKING.set(Some(format!("skipped: {what} is absent")));
}

fn trial(test: &'static Test) -> Trial {
    let name = format!("{}::{}", test.module.trim_start_matches("cli::"), test.name);
    let run = || {
        LACKING.take();
        (test.run)();
        Ok(LACKING.take().map_or(Completion::Completed, Completion::ignored_with))
    };
    Trial::ignorable_test(name, run).with_ignored_flag(test.is_ignored)
}

pub(crate) fn run() -> ExitCode {
    let mut trials: Vec<Trial> = inventory::iter::<Test>().map(trial).collect();
    trials.sort_by(|a, b| a.name().cmp(b.name()));
    // The runner takes one filter, and the built-in one takes any number.
    let (filters, options) = filters_and_options();
    let arguments = Arguments::from_iter(options);
    let is_wanted = |trial: &Trial| {
        let by = |filter: &String| Arguments { filter: Some(filter.clone()), ..arguments.clone() };
        filters.is_empty() || filters.iter().any(|filter| !by(filter).is_filtered_out(trial))
    };
    trials.retain(is_wanted);
    libtest_mimic::run(&arguments, trials).exit_code()
}

fn filters_and_options() -> (Vec<String>, Vec<String>) {
    const WITH_A_VALUE: [&str; 6] =
        ["--skip", "--test-threads", "--color", "--format", "--logfile", "-Z"];
    let mut filters = Vec::new();
    let mut options: Vec<String> = Vec::new();
    for word in std::env::args() {
        let is_value = options.last().is_none_or(|last| WITH_A_VALUE.contains(&last.as_str()));
        if is_value || word.starts_with('-') {
            options.push(word);
        } else {
            filters.push(word);
        }
    }
    (filters, options)
}
