//! Decides where a program starts and which sources go to the compiler, the same way every time.

mod c;
mod java;
mod python;

use std::collections::HashSet;

pub(super) use java::main_class;
pub(super) use python::is_package;

use crate::build::{Program, Source};
use crate::intake::Failure;
use crate::language::syntax::Syntax;
use crate::text::files::{base_name, folder_name, split_extension};
use crate::text::listed;

pub(super) struct BuildPlan {
    /// What to write into the build folder.
    pub(super) files: Vec<Source>,
    /// The names to hand to the compiler. The first holds the entry point.
    pub(super) compiled: Vec<String>,
    /// A Python module, where the entry file can only be started as one.
    pub(super) module: Option<String>,
    pub(super) repairs: Vec<String>,
}

pub(super) fn plan(program: &Program) -> Result<BuildPlan, Failure> {
    let language = &program.language;
    let sources: Vec<&Source> =
        program.sources.iter().filter(|source| language.is_source(&split_extension(&source.name).1)).collect();
    let mut plan =
        BuildPlan { files: program.sources.clone(), compiled: Vec::new(), module: None, repairs: Vec::new() };
    let starters: Vec<&Source> = sources.iter().copied().filter(|source| can_start(language.syntax, source)).collect();
    let Some(main) = choose(program, &sources, &starters)? else { return Ok(plan) };
    if starters.len() > 1 && program.main.is_none() && language.syntax != Some(Syntax::Java) {
        plan.repairs.push(format!(
            "chose {} as the entry among {}",
            main.name,
            listed(starters.iter().map(|source| &source.name), 5)
        ));
    }
    plan.compiled.push(main.name.clone());
    let helpers = sources
        .iter()
        .copied()
        .filter(|source| !starters.iter().chain([&main]).any(|starter| starter.name == source.name));
    match language.syntax {
        Some(Syntax::Java) => java::arrange(main, &sources, &mut plan),
        Some(Syntax::Python) => plan.module = python::module_name(main),
        Some(Syntax::Rust) => {}
        Some(Syntax::C | Syntax::Cpp) => c::arrange(main, helpers, &mut plan),
        None => plan
            .compiled
            .extend(sources.iter().filter(|source| source.name != main.name).map(|source| source.name.clone())),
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

/// Prefers, in this order: no test or backup, not imported by another file, reads standard input,
/// named `main`, near the top, first by name.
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
        (
            is_aside(&source.name),
            imported.contains(stem(source)),
            !readers.contains(source.name.as_str()),
            !is_main,
            source.name.matches('/').count(),
            &source.name,
        )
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

fn stem(source: &Source) -> &str {
    split_extension(base_name(&source.name)).0
}

/// Tests, backups and tools, by their names.
fn is_aside(name: &str) -> bool {
    const WORDS: [&str; 14] = [
        "test",
        "tests",
        "tester",
        "copy",
        "backup",
        "bak",
        "old",
        "scratch",
        "debug",
        "setup",
        "gen",
        "generate",
        "generator",
        "demo",
    ];
    let spaced: String = name.chars().flat_map(|c| if c.is_uppercase() { vec![' ', c] } else { vec![c] }).collect();
    spaced.split(|c: char| !c.is_alphabetic()).any(|word| WORDS.iter().any(|aside| word.eq_ignore_ascii_case(aside)))
}

/// The sources that read standard input, or name another source that does.
fn readers_of_input<'a>(program: &Program, sources: &[&'a Source]) -> HashSet<&'a str> {
    let mut readers: Vec<&Source> = sources
        .iter()
        .copied()
        .filter(|source| program.language.reads_input.iter().any(|sign| source.text.contains(sign)))
        .collect();
    let mut names: HashSet<&str> = readers.iter().map(|source| source.name.as_str()).collect();
    let words: Vec<HashSet<&str>> =
        sources.iter().map(|source| source.text.split(|c: char| !c.is_alphanumeric() && c != '_').collect()).collect();
    while let Some(reader) = readers.pop() {
        let users = sources.iter().zip(&words).filter(|(source, words)| {
            words.contains(stem(reader)) && !stem(reader).eq_ignore_ascii_case("main") && stem(source) != stem(reader)
        });
        readers.extend(users.map(|(source, _)| *source).filter(|source| names.insert(&source.name)));
    }
    names
}

/// How far a file is from the main one. Of two versions of a project, that keeps to one.
fn distance(main: &Source, other: &Source) -> (bool, std::cmp::Reverse<usize>, usize) {
    let shared =
        folder_name(&main.name).split('/').zip(folder_name(&other.name).split('/')).take_while(|(a, b)| a == b).count();
    (main.name != other.name, std::cmp::Reverse(shared), usize::from(is_aside(&other.name)) * 1000 + other.name.len())
}
