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
use crate::referee::Verdict;
use crate::tournament::scratch;

fn line(name: &str, finding: Result<String, String>) -> String {
    let (word, verdict) = if finding.is_ok() { ("ready  ", Verdict::Optimal) } else { ("missing", Verdict::Illegal) };
    let indent = " ".repeat(21);
    let detail = wrapped(&finding.unwrap_or_else(|cause| cause), &indent, &indent);
    format!("{name:11} {}  {}", paint(word, style_of(verdict)), detail.get(indent.len()..).unwrap_or("\n"))
}

pub(super) fn run(config: &Config) -> Outcome {
    let (scratch, languages) = (scratch()?, config.languages()?);
    let executor = |confine| Executor::new(confine, &scratch, config.limits.limits(), Located::default());
    let confined = executor(true);
    console::print(&line(
        "confinement",
        confined.as_ref().map(|one| one.host.sandbox.describe()).map_err(ToString::to_string),
    ))?;
    // The samples are our own, so they may run unconfined.
    let executor = confined.or_else(|_| executor(false))?;
    let examine = |language: &&Arc<Language>| {
        let working =
            executor.runtime(language).and_then(|runtime| executor.check_machine(&runtime, "").map(|()| runtime));
        line(
            &language.name,
            working.map(|runtime| runtime.toolchain.describe()).map_err(|failure| failure.message().to_owned()),
        )
    };
    console::print(&languages.iter().collect::<Vec<_>>().par_iter().map(examine).collect::<String>())?;
    Ok(Status::Done)
}
