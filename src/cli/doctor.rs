//! `mazejudge doctor`: builds and runs a sample in each language, confined.

use rayon::prelude::*;

use super::{Config, Outcome, Status, console};
use crate::execute::Workshop;
use crate::export::terminal::{paint, style_of};
use crate::export::wording::wrapped;
use crate::referee::Verdict;
use crate::sandbox::Sandbox;
use crate::tournament;

fn line(name: &str, finding: Result<String, String>) -> String {
    let (word, verdict) = if finding.is_ok() { ("ready  ", Verdict::Optimal) } else { ("missing", Verdict::Illegal) };
    let indent = " ".repeat(21);
    let detail = wrapped(&finding.unwrap_or_else(|cause| cause), &indent, &indent);
    format!("{name:11} {}  {}", paint(word, style_of(verdict)), detail.get(indent.len()..).unwrap_or("\n"))
}

pub(super) fn run(config: &Config) -> Outcome {
    let (scratch, languages, confined) = (tournament::scratch()?, config.languages()?, tournament::sandbox(true));
    console::print(&line("confinement", confined.as_ref().map(Sandbox::describe).map_err(ToString::to_string)))?;
    // The samples are our own, so they may run unconfined.
    let workshop = Workshop::new(
        confined.unwrap_or_else(|_| Sandbox::unconfined()),
        &scratch,
        config.limits(None),
        Default::default(),
    );
    let examine = |language: &&std::sync::Arc<crate::language::Language>| {
        line(&language.name, workshop.examine(language).map_err(|failure| failure.message().to_owned()))
    };
    let lines: String = languages.iter().collect::<Vec<_>>().par_iter().map(examine).collect();
    console::print(&lines)?;
    Ok(Status::Done)
}
