//! Decides where a program starts and which sources go to the compiler, the same way every time.

mod c;
mod java;
mod plan;
mod python;
#[cfg(test)]
#[path = "../../../tests/unit/entry.rs"]
mod tests;

use std::collections::HashSet;

pub(super) use java::main_class;
pub(super) use plan::BuildPlan;
use plan::{is_aside, stem};

use super::{Program, Source};
use crate::intake::Failure;
use crate::language::syntax::Syntax;
use crate::text::files::split_extension;
use crate::text::listed;

pub(super) fn plan(program: &Program) -> Result<BuildPlan, Failure> {
    let language = &program.language;
    let sources: Vec<&Source> =
        program.sources.iter().filter(|source| language.is_source(&split_extension(&source.name).1)).collect();
    let mut plan = BuildPlan { files: program.sources.clone(), ..BuildPlan::default() };
    let starters: Vec<&Source> = sources.iter().copied().filter(|source| can_start(language.syntax, source)).collect();
    let Some(main) = choose(program, &sources, &starters)? else { return Ok(plan) };
    if starters.len() > 1 && program.main.is_none() && language.syntax != Some(Syntax::Java) {
        let names = listed(starters.iter().map(|source| &source.name), 5);
        plan.repairs.push(format!("chose {} as the entry among {names}", main.name));
    }
    plan.compiled.push(main.name.clone());
    let others = sources.iter().copied().filter(|source| source.name != main.name);
    let is_helper = |source: &&Source| starters.iter().all(|starter| starter.name != source.name);
    match language.syntax {
        Some(Syntax::Java) => java::arrange(main, &sources, &mut plan),
        Some(Syntax::Python) => plan.module = python::module_name(main),
        Some(Syntax::Rust) => {}
        Some(Syntax::C | Syntax::Cpp) => c::arrange(main, others.filter(is_helper), &mut plan),
        None => plan.compiled.extend(others.map(|source| source.name.clone())),
    }
    Ok(plan)
}

fn can_start(syntax: Option<Syntax>, source: &Source) -> bool {
    match syntax.and_then(|syntax| Some((syntax, syntax.parse(&source.text)?))) {
        Some((Syntax::Python, parsed)) => python::does_something(&parsed),
        Some((_, parsed)) => {
            parsed.functions().any(|function| parsed.name(function) == "main")
                || parsed.root().has_error() && source.text.contains("main(")
        }
        None => true,
    }
}

/// Chooses the entry file. In order of weight, it prefers one that is no test or backup, is not imported
/// by another file, reads standard input, is named `main`, lies near the top, and comes first by name.
fn choose<'a>(
    program: &Program,
    sources: &[&'a Source],
    starters: &[&'a Source],
) -> Result<Option<&'a Source>, Failure> {
    let named = named_in_config(program, sources)?;
    let readers = readers_of_input(program, sources);
    let imported =
        if program.language.syntax == Some(Syntax::Python) { python::imported(sources) } else { HashSet::new() };
    let rank = |source: &&'a Source| {
        let is_main = ["main", "__main__"].contains(&stem(source).to_lowercase().as_str());
        let (name, is_imported) = (source.name.as_str(), imported.contains(stem(source)));
        (is_aside(name), is_imported, !readers.contains(name), !is_main, name.matches('/').count(), name)
    };
    Ok([&named[..], starters, sources].into_iter().find_map(|candidates| candidates.iter().copied().min_by_key(rank)))
}

/// The sources that `main` in config.toml fits. A Java class need not be named like any file.
fn named_in_config<'a>(program: &Program, sources: &[&'a Source]) -> Result<Vec<&'a Source>, Failure> {
    let Some(main) = &program.main else { return Ok(Vec::new()) };
    let is_path =
        |name: &str| name == main || name.ends_with(&format!("/{main}")) || main.ends_with(&format!("/{name}"));
    let is_named = |source: &&Source| is_path(&source.name) || Some(stem(source)) == main.rsplit('.').next();
    let named: Vec<&Source> = sources.iter().copied().filter(is_named).collect();
    if named.is_empty() && program.language.syntax != Some(Syntax::Java) {
        let names = listed(sources.iter().map(|source| &source.name), 8);
        return Err(Failure::Ours(format!("config.toml names `{main}` as the main file, but the sources are {names}")));
    }
    Ok(named)
}

/// The sources that read standard input, or name another source that does.
fn readers_of_input<'a>(program: &Program, sources: &[&'a Source]) -> HashSet<&'a str> {
    let reads = |source: &&Source| program.language.reads_input.iter().any(|sign| source.text.contains(sign));
    let mut readers: Vec<&Source> = sources.iter().copied().filter(reads).collect();
    let mut names: HashSet<&str> = readers.iter().map(|source| source.name.as_str()).collect();
    let words: Vec<HashSet<&str>> =
        sources.iter().map(|source| source.text.split(|c: char| !c.is_alphanumeric() && c != '_').collect()).collect();
    while let Some(reader) = readers.pop() {
        for (source, words) in sources.iter().zip(&words) {
            let uses_it = words.contains(stem(reader)) && stem(source) != stem(reader);
            if uses_it && !stem(reader).eq_ignore_ascii_case("main") && names.insert(&source.name) {
                readers.push(source);
            }
        }
    }
    names
}
