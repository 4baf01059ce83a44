//! How likely each source is to be where a program starts.

use std::collections::HashSet;

use tree_sitter::Node;

use super::plan::{is_aside, is_extra, stem};
use super::python;
use crate::build::Source;
use crate::language::Language;
use crate::language::syntax::{Parsed, Syntax, children, descendants};
use crate::text::files::{base_name, split_extension};

pub(crate) struct Candidate<'a> {
    pub(crate) source: &'a Source,
    pub(crate) can_start: bool,
    pub(crate) is_aside: bool,
    is_imported: bool,
    pub(crate) reads_input: bool,
    pub(crate) is_named_main: bool,
}

impl<'a> Candidate<'a> {
    fn rank(&self) -> impl Ord + use<'a> {
        let name = self.source.name.as_str();
        let flaws = [
            !self.can_start,
            self.is_aside,
            self.is_imported,
            !self.reads_input,
            is_extra(name),
            !self.is_named_main,
        ];
        (flaws, name.matches('/').count(), name)
    }

    /// Whether it could be the program. A module may call things too, but only to set itself up.
    pub(crate) fn is_entry(&self) -> bool {
        self.can_start && (!self.is_imported || python::has_guard(self.source))
    }
}

/// The language's sources, the likeliest entry first. In order of weight, that is one that can
/// start, is no test or backup, is not imported by another, reads standard input, is not for extra
/// credit, is named `main`, and lies near the top.
pub(crate) fn candidates<'a>(language: &Language, files: &'a [Source]) -> Vec<Candidate<'a>> {
    let sources: Vec<&Source> =
        files.iter().filter(|file| language.is_source(&split_extension(&file.name).1)).collect();
    let readers = readers_of_input(language, &sources);
    let imported = match language.syntax {
        Some(Syntax::Python) => python::imported(&sources),
        Some(Syntax::Javascript) => required(&sources),
        _ => HashSet::new(),
    };
    let describe = |source: &'a Source| Candidate {
        source,
        can_start: can_start(language.syntax, source),
        is_aside: is_aside(&source.name),
        is_imported: imported.contains(stem(source)),
        reads_input: readers.contains(source.name.as_str()),
        is_named_main: ["main", "__main__"].contains(&stem(source).to_lowercase().as_str()),
    };
    let mut candidates: Vec<Candidate<'a>> = sources.iter().copied().map(describe).collect();
    candidates.sort_by_cached_key(Candidate::rank);
    candidates
}

/// Whether a program in this language runs from its first line, with no function to start it.
pub(crate) fn is_script(syntax: Option<Syntax>) -> bool {
    matches!(syntax, None | Some(Syntax::Python | Syntax::Javascript))
}

pub(super) fn can_start(syntax: Option<Syntax>, source: &Source) -> bool {
    let Some(parsed) = syntax.and_then(|syntax| syntax.parse(&source.text)) else { return true };
    if is_script(syntax) {
        // A syntax error may hide the call.
        return does_something(&parsed) || python::has_guard(source) && parsed.root().has_error();
    }
    let mains: Vec<Node<'_>> =
        parsed.functions().filter(|function| parsed.name(*function) == "main").collect();
    if mains.is_empty() {
        return parsed.root().has_error() && source.text.contains("main(");
    }
    // A library may keep a test of its own behind `#ifdef TEST`.
    let is_switched_off = |block: Node<'_>| {
        block.kind().starts_with("preproc_if")
            && ["#ifdef", "#if 0", "#if defined"]
                .iter()
                .any(|test| parsed.text(block).starts_with(test))
    };
    mains.iter().any(|main| !main.parent().is_some_and(is_switched_off))
}

/// Whether running a script calls anything, and does not just define things.
fn does_something(parsed: &Parsed<'_>) -> bool {
    let defines = |node: &Node<'_>| {
        node.kind().ends_with("_definition")
            || matches!(node.kind(), "function_declaration" | "class_declaration")
    };
    let statements = children(parsed.root()).into_iter().filter(|node| !defines(node));
    statements.flat_map(descendants).any(|node| matches!(node.kind(), "call" | "call_expression"))
}

/// The stems of the JavaScript files that the program's own files name by a relative path.
fn required<'a>(sources: &[&'a Source]) -> HashSet<&'a str> {
    let lines = sources
        .iter()
        .filter(|source| !is_aside(&source.name))
        .flat_map(|source| source.text.lines());
    let imports = lines.filter(|line| line.contains("require(") || line.contains("from "));
    let paths =
        imports.flat_map(|line| line.split(['"', '\''])).filter(|text| text.starts_with('.'));
    paths.map(|path| split_extension(base_name(path)).0).collect()
}

/// The sources that read standard input, or name another source that does.
fn readers_of_input<'a>(language: &Language, sources: &[&'a Source]) -> HashSet<&'a str> {
    let reads =
        |source: &&Source| language.reads_input.iter().any(|sign| source.text.contains(sign));
    let mut readers: Vec<&Source> = sources.iter().copied().filter(reads).collect();
    let mut names: HashSet<&str> = readers.iter().map(|source| source.name.as_str()).collect();
    let words: Vec<HashSet<&str>> = sources
        .iter()
        .map(|source| source.text.split(|c: char| !c.is_alphanumeric() && c != '_').collect())
        .collect();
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
