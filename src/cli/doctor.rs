//! `mazejudge doctor`: builds and runs a sample in each language, confined.

use std::sync::Arc;

use rayon::prelude::*;

use super::command::{Outcome, Status};
use super::console;
use crate::build::Located;
use crate::config::Config;
use crate::execute::Executor;
use crate::export::terminal::{paint, style_of};
use crate::export::wording::wrapped;
use crate::language::Language;
use crate::maze::Verdict;
use crate::text::Fallible;
use crate::tournament::scratch;

/// `word` is seven letters at most.
fn line(name: &str, word: &str, detail: &str) -> String {
    let verdict = if word == "ready" { Verdict::Optimal } else { Verdict::Illegal };
    let indent = " ".repeat(21);
    let detail = wrapped(detail, &indent, &indent);
    format!(
        "{name:11} {}  {}",
        paint(&format!("{word:7}"), style_of(verdict)),
        detail.get(indent.len()..).unwrap_or("\n")
    )
}

fn confinement(executor: &Fallible<Executor<'_>>) -> String {
    match executor.as_ref().map(|executor| &executor.host.sandbox) {
        Ok(sandbox) => {
            let gaps = sandbox.gaps().map(|gaps| format!("; {gaps}")).unwrap_or_default();
            line("confinement", "ready", &(sandbox.describe() + &gaps))
        }
        Err(problem) => line("confinement", "missing", &problem.to_string()),
    }
}

fn examine(language: &Arc<Language>, executor: &Executor<'_>) -> String {
    match executor.runtime(language).map(|runtime| (executor.check_machine(&runtime, ""), runtime))
    {
        Ok((Ok(()), runtime)) => line(&language.name, "ready", &runtime.toolchain.describe()),
        Ok((Err(failure), _)) => line(&language.name, "broken", failure.message()),
        Err(failure) => line(&language.name, "missing", failure.message()),
    }
}

pub(super) fn run(config: &Config) -> Outcome {
    let scratch = scratch()?;
    let languages = config.languages()?;
    let executor =
        |confine| Executor::new(confine, &scratch, config.limits.limits(), Located::default());
    let confined = executor(true);
    console::print(&confinement(&confined))?;
    // The samples are our own, so they may run unconfined.
    let executor = confined.or_else(|_| executor(false))?;
    if let Err(failure) = executor.host.check_folder() {
        console::print(&line("folder", "broken", failure.message()))?;
    }
    let languages: Vec<_> = languages.iter().collect();
    console::print(
        &languages.par_iter().map(|language| examine(language, &executor)).collect::<String>(),
    )?;
    Ok(Status::Done)
}
