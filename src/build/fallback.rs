//! Tries a submission's other entry points when the one that we chose does not build.

use super::{Build, Program, entry};
use crate::intake::Failure;
use crate::language::Doubt;

/// Each try may take a whole build's time.
const MOST_TRIES: usize = 6;

/// The first entry point that builds, or else the failure of our first choice.
pub(crate) fn build_any(
    program: &Program,
    build: impl Fn(&Program) -> Result<Build, Failure>,
) -> Result<Build, Failure> {
    let mut first = build(program)?;
    let Some(failure) = &first.report.failure else { return Ok(first) };
    if program.is_settled() {
        return Ok(first);
    }
    let entries = other_entries(program);
    let doubt = Doubt::other_entry(failure);
    let mut is_each_broken = entries.len() <= MOST_TRIES;
    for (index, entry) in entries.iter().enumerate().take(MOST_TRIES) {
        match build(&program.with_main(entry)) {
            Ok(mut other) if other.report.failure.is_none() => {
                let report = &mut other.report;
                let broken = &first.report.entry;
                report.repairs.push(format!("started from {entry}, as {broken} does not build"));
                report.output = format!("{}\n{}", first.report.output, report.output);
                report.doubt = Some(doubt);
                report.taken_instead = Some(entry.clone());
                report.other_entries = entries[index + 1..].to_vec();
                return Ok(other);
            }
            Ok(other) => is_each_broken &= other.report.doubt.is_none(),
            Err(_) => is_each_broken = false,
        }
    }
    if !is_each_broken {
        first.report.doubt.get_or_insert(doubt);
    }
    Ok(first)
}

fn other_entries(program: &Program) -> Vec<String> {
    let mut entries = entry::entries(program);
    if let Some(chosen) = entry::candidates(&program.language, &program.sources).first() {
        entries.retain(|entry| *entry != chosen.source.name);
    }
    [entries, program.entries_elsewhere()].concat()
}
