//! Decides where a program starts and which sources go to the compiler, the same way every time.

mod c;
mod class_file;
mod go;
mod java;
mod main_class;
mod own_main;
mod plan;
mod python;
mod rank;
#[cfg(test)]
mod tests;

pub(super) use c::STAND_IN_FOLDER;
pub(super) use go::lower_version;
pub(super) use main_class::MainClasses;
pub(super) use plan::{BuildPlan, is_aside, is_extra, stem};
pub(super) use rank::{Candidate, candidates, is_script};

use super::supplies::words;
use super::{Program, Source};
use crate::intake::Failure;
use crate::language::syntax::Syntax;
use crate::text::files::split_extension;
use crate::text::listed;

pub(super) fn plan(program: &Program) -> Result<BuildPlan, Failure> {
    let language = &program.language;
    let candidates = candidates(language, &program.sources);
    let mut plan = BuildPlan { files: program.sources.clone(), ..BuildPlan::default() };
    let Some(main) = named_in_config(program, &candidates)?.or(candidates.first()) else {
        return Ok(plan);
    };
    if program.main.is_none() {
        note_rivals(language.syntax, &candidates, &mut plan);
    }
    plan.can_start = main.can_start;
    let main = main.source;
    plan.compiled.push(main.name.clone());
    arrange(program, main, &mut plan)?;
    Ok(plan)
}

/// Does what the language needs, and adds the other sources that go to the compiler.
fn arrange(program: &Program, main: &Source, plan: &mut BuildPlan) -> Result<(), Failure> {
    let language = &program.language;
    let sources = program
        .sources
        .iter()
        .filter(|source| language.is_source(&split_extension(&source.name).1));
    let mixed = program
        .sources
        .iter()
        .filter(|source| language.is_mixed_in(&split_extension(&source.name).1));
    let is_helper =
        |source: &&Source| source.name != main.name && !rank::can_start(language.syntax, source);
    plan.spare =
        sources.clone().map(|source| source.name.clone()).filter(|name| is_aside(name)).collect();
    match language.syntax {
        Some(Syntax::Java) => java::arrange(program, main, &Vec::from_iter(sources), plan),
        Some(Syntax::Python) => python::arrange(main, plan),
        Some(Syntax::Rust | Syntax::Javascript) => {}
        Some(syntax @ (Syntax::C | Syntax::Cpp)) => {
            let mut helpers: Vec<&Source> = sources.chain(mixed).filter(is_helper).collect();
            if program.is_provided(&main.name) {
                own_main::join(program, syntax, main, &mut helpers, plan);
            }
            c::arrange(language, main, helpers.into_iter(), plan)
        }
        Some(Syntax::Go) => go::arrange(main, sources.filter(is_helper), &program.data, plan)?,
        None => plan
            .compiled
            .extend(sources.map(|source| source.name.clone()).filter(|name| *name != main.name)),
    }
    Ok(())
}

/// The files that could start the program, the likeliest first.
pub(super) fn entries(program: &Program) -> Vec<String> {
    let candidates = candidates(&program.language, &program.sources);
    let entries = candidates.iter().filter(|candidate| candidate.is_entry());
    entries.map(|entry| entry.source.name.clone()).collect()
}

/// The provided entry point that calls the student's code, and is not a library's own
/// demonstration.
pub(super) fn provided_driver(program: &Program) -> Option<String> {
    let names = |user: &Source, other: &Source| {
        !stem(other).eq_ignore_ascii_case("main")
            && words(&user.text).any(|word| word == stem(other))
    };
    // There a file's name says nothing of its functions, and only one `main` can be linked.
    let is_c = matches!(program.language.syntax, Some(Syntax::C | Syntax::Cpp));
    let drives = |entry: &Source| {
        is_c || program.own_sources().any(|own| names(entry, own))
            && !program.own_sources().any(|own| names(own, entry))
    };
    let candidates = candidates(&program.language, &program.sources);
    let mut entries = candidates.iter().filter(|one| one.is_entry()).map(|one| one.source);
    Some(entries.find(|entry| program.is_provided(&entry.name) && drives(entry))?.name.clone())
}

/// Records the other files that could have been chosen. Java's are told from its class files.
fn note_rivals(syntax: Option<Syntax>, candidates: &[Candidate<'_>], plan: &mut BuildPlan) {
    let starters: Vec<&Candidate<'_>> =
        candidates.iter().filter(|candidate| candidate.can_start).collect();
    let [chosen, others @ ..] = &starters[..] else { return };
    if !others.is_empty() && syntax != Some(Syntax::Java) {
        let mut names: Vec<&String> = starters.iter().map(|starter| &starter.source.name).collect();
        names.sort();
        plan.repairs.push(format!(
            "chose {} as the entry among {}",
            chosen.source.name,
            listed(names, 5)
        ));
    }
    let rivals = others.iter().filter(|other| other.is_entry());
    plan.other_entries = rivals.map(|other| other.source.name.clone()).collect();
}

/// The source that `main` in config.toml fits best. A Java class need not be named like any file.
fn named_in_config<'a>(
    program: &Program,
    candidates: &'a [Candidate<'a>],
) -> Result<Option<&'a Candidate<'a>>, Failure> {
    let Some(main) = &program.main else { return Ok(None) };
    let main = main.strip_suffix(".ipynb").map_or(main.clone(), |stem| format!("{stem}.py"));
    let is_path =
        |name: &str| name.ends_with(&format!("/{main}")) || main.ends_with(&format!("/{name}"));
    let is_near = |one: &&Candidate<'_>| {
        is_path(&one.source.name) || Some(stem(one.source)) == main.rsplit('.').next()
    };
    let is_provided = |one: &&Candidate<'_>| program.is_provided(&one.source.name);
    let named = candidates
        .iter()
        .find(|one| one.source.name == main)
        .or_else(|| candidates.iter().filter(is_provided).find(is_near))
        .or_else(|| candidates.iter().find(is_near));
    if named.is_none() && program.language.syntax != Some(Syntax::Java) {
        let names = listed(candidates.iter().map(|one| &one.source.name), 8);
        if program.has_asked_main() {
            return Err(Failure::Theirs(program.gaps.tell_of(&[main])));
        }
        return Err(Failure::Ours(format!(
            "config.toml names `{main}` as the main file, but the sources are {names}"
        )));
    }
    Ok(named)
}
