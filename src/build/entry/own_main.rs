//! C and C++: the student's files that have a `main`, beside the provided one.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex::Regex;

use super::plan::{BuildPlan, is_aside};
use super::rank::can_start;
use crate::build::supplies::words;
use crate::build::{Program, Source};
use crate::language::syntax::Syntax;
use crate::text::files::split_extension;

/// Adds those that are needed to the `helpers`, and takes the student's `main` out of the plan.
pub(super) fn join<'a>(
    program: &'a Program,
    syntax: Syntax,
    main: &'a Source,
    helpers: &mut Vec<&'a Source>,
    plan: &mut BuildPlan,
) {
    // The empty file of another part may define the very function that this part asks for.
    let defined = |source: &Source| functions(syntax, source).unwrap_or_default();
    let own: HashSet<String> = program.own_sources().flat_map(defined).collect();
    helpers.retain(|file| {
        let is_a_stub =
            program.is_provided(&file.name) && program.supplies.is_of_a_part(&file.name);
        !is_a_stub || !defined(file).iter().any(|name| own.contains(name))
    });
    helpers.extend(needed(program, syntax, &[&helpers[..], &[main]].concat()));
    for file in plan.files.iter_mut().filter(|file| !program.is_provided(&file.name)) {
        if remove(syntax, file) {
            plan.repairs.push(format!("left out the `main` of {}, as one is provided", file.name));
        }
    }
}

/// Those to compile: each that is asked for, or defines what the `compiled` files lack. The rest
/// are tests and drafts.
fn needed<'a>(program: &'a Program, syntax: Syntax, compiled: &[&'a Source]) -> Vec<&'a Source> {
    let mut rest: Vec<&Source> =
        program.own_sources().filter(|source| can_start(Some(syntax), source)).collect();
    rest.retain(|source| !program.language.is_header(&split_extension(&source.name).1));
    rest.sort_by_key(|source| (!program.supplies.is_asked(&source.name), is_aside(&source.name)));
    let mut rest: Vec<_> = rest.into_iter().map(|one| (one, functions(syntax, one))).collect();
    let mut defined: HashSet<String> =
        compiled.iter().flat_map(|source| functions(syntax, source).unwrap_or_default()).collect();
    let mut named: HashSet<&str> = compiled.iter().flat_map(|one| words(&one.text)).collect();
    let mut needed = Vec::new();
    while let Some(index) = rest.iter().position(|(source, functions)| {
        let is_lacking = |name: &String| named.contains(name.as_str()) && !defined.contains(name);
        // The compiler should speak of a file that cannot be parsed.
        program.supplies.is_asked(&source.name)
            || functions.as_ref().is_none_or(|names| names.iter().any(is_lacking))
    }) {
        let (source, functions) = rest.remove(index);
        defined.extend(functions.unwrap_or_default());
        named.extend(words(&source.text));
        needed.push(source);
    }
    needed
}

/// `None` if it has a syntax error.
fn functions(syntax: Syntax, source: &Source) -> Option<Vec<String>> {
    let parsed = syntax.parse(&source.text).filter(|parsed| !parsed.root().has_error())?;
    let names = parsed.functions().map(|function| parsed.name(function).to_owned());
    Some(names.filter(|name| name != "main").collect())
}

/// Takes `main` out, and keeps the numbers of the lines. Where its end is not sure, it is renamed.
/// Says whether there was one.
fn remove(syntax: Syntax, file: &mut Source) -> bool {
    static MAIN: LazyLock<Regex> = pattern!(r"\b(int|void)(\s+)main(\s*\()");
    let mut text = file.text.clone();
    if let Some(parsed) = syntax.parse(&file.text) {
        let mains = parsed.functions().filter(|function| parsed.name(*function) == "main");
        let mains: Vec<_> = mains.filter(|main| !main.has_error()).collect();
        for main in mains.into_iter().rev() {
            let blank = "\n".repeat(parsed.text(main).matches('\n').count());
            text.replace_range(main.byte_range(), &blank);
        }
    }
    let text = MAIN.replace_all(&text, "static $1${2}own_main$3").into_owned();
    std::mem::replace(&mut file.text, text) != file.text
}
