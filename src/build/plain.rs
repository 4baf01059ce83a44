//! The plain build: the language's own command, tried again without what the program does not need.

use std::collections::HashSet;

use super::attempt::{Workshop, is_final};
use super::entry::BuildPlan;
use super::imports::Dropped;
use super::runtime::Said;
use super::{diagnostics, imports};
use crate::intake::Failure;
use crate::language::Doubt;
use crate::text::listed;

const MOST_ATTEMPTS: usize = 8;

pub(super) struct Plain {
    /// The success, or the failure that is most to the point.
    pub(super) said: Said,
    /// What was left out, if it succeeded.
    pub(super) repairs: Vec<String>,
    /// A library that it uses and cannot find.
    pub(super) doubt: Option<Doubt>,
}

/// A student's IDE builds only what `main` needs. So the build is tried again without imports that do not
/// resolve, and without other files that have errors (unit tests, a draft).
pub(super) fn build(workshop: Workshop<'_>, mut plan: BuildPlan) -> Result<Plain, Failure> {
    let syntax = workshop.program.language.syntax;
    let (mut names, mut dropped, mut failure) = (plan.compiled.clone(), Vec::new(), None);
    let mut said = workshop.attempt(&names, &plan)?;
    for _ in 1..MOST_ATTEMPTS {
        if is_final(&said) {
            break;
        }
        let blamed = blamed_among(names.get(1..).unwrap_or_default(), &said.output);
        let unresolved = imports::drop_unresolved(syntax, &mut plan.files, &said.output);
        if !unresolved.is_empty() {
            dropped.extend(unresolved);
            workshop.lay_out(&plan.files)?;
        } else if blamed.iter().any(|name| plan.spare.contains(name)) {
            names.retain(|name| !(blamed.contains(name) && plan.spare.contains(name)));
        } else if blamed.is_empty() {
            break;
        } else {
            // What goes wrong from here on may come from leaving out a file that is needed.
            failure.get_or_insert_with(|| failed(workshop, said.clone(), &dropped, &plan, &names));
            names.retain(|name| !blamed.contains(name));
        }
        said = workshop.attempt(&names, &plan)?;
    }
    if said.is_success() {
        return Ok(Plain {
            said,
            repairs: left_out(&plan.compiled, &names, &dropped),
            doubt: None,
        });
    }
    Ok(failure.unwrap_or_else(|| failed(workshop, said, &dropped, &plan, &names)))
}

fn blamed_among(names: &[String], output: &str) -> Vec<String> {
    let blamed: HashSet<&str> = diagnostics::errors(output).map(|error| error.file).collect();
    names.iter().filter(|name| blamed.contains(name.as_str())).cloned().collect()
}

/// If the program turns out to use an import that was taken out, the error about that import comes first.
fn failed(
    workshop: Workshop<'_>,
    mut said: Said,
    dropped: &[Dropped],
    plan: &BuildPlan,
    names: &[String],
) -> Plain {
    let is_left_out = |file: &String| plan.compiled.contains(file) && !names.contains(file);
    let is_missed = |one: &&Dropped| {
        !is_left_out(&one.file) && one.is_missed_in(workshop.program.language.syntax, &said.output)
    };
    let missed: Vec<&Dropped> = dropped.iter().filter(is_missed).collect();
    let errors: String = missed.iter().map(|one| format!("{}\n", one.error)).collect();
    let doubt = (!missed.is_empty() && missed.iter().all(|one| one.is_library))
        .then(|| Doubt::missing_library(&errors));
    said.output.insert_str(0, &errors);
    Plain { said, repairs: Vec::new(), doubt }
}

fn left_out(planned: &[String], compiled: &[String], dropped: &[Dropped]) -> Vec<String> {
    let files: Vec<&String> = planned.iter().filter(|name| !compiled.contains(name)).collect();
    let kept = dropped.iter().filter(|one| !files.contains(&&one.file));
    let imports: Vec<String> = kept.map(|one| format!("{} in {}", one.name, one.file)).collect();
    let mut repairs = Vec::new();
    if !imports.is_empty() {
        repairs.push(format!(
            "left out the import of {}, which is not found and is not needed",
            listed(imports, 5)
        ));
    }
    if !files.is_empty() {
        repairs.push(format!(
            "left out {}, which does not compile and is not needed",
            listed(files, 5)
        ));
    }
    repairs
}
