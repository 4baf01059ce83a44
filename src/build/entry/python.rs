//! Python: which file starts the program.

use std::collections::HashSet;

use super::plan::{is_aside, stem};
use crate::build::Source;
use crate::language::syntax::{Parsed, children, descendants};
use crate::text::files::split_extension;

/// Whether running the file calls anything, and does not just define things.
pub(super) fn does_something(parsed: &Parsed<'_>) -> bool {
    let statements = children(parsed.root()).into_iter().filter(|node| !node.kind().ends_with("_definition"));
    statements.into_iter().any(|statement| descendants(statement).any(|node| node.kind() == "call"))
}

fn import_lines(source: &Source) -> impl Iterator<Item = &str> {
    source.text.lines().map(str::trim_start).filter(|line| line.starts_with("import ") || line.starts_with("from "))
}

/// The module names that the program's own files import. What its tests import does not count.
pub(super) fn imported<'a>(sources: &[&'a Source]) -> HashSet<&'a str> {
    let names = |source: &'a Source| {
        let modules = import_lines(source)
            .map(|line| if line.starts_with("from . ") { line } else { line.split(" import ").next().unwrap_or(line) });
        modules.flat_map(|line| line.split([' ', ',', '.'])).filter(move |name| *name != stem(source))
    };
    sources.iter().copied().filter(|source| !is_aside(&source.name)).flat_map(names).collect()
}

/// A file with relative imports only runs as a module of its package.
pub(super) fn module_name(main: &Source) -> Option<String> {
    let is_relative = import_lines(main).any(|line| line.starts_with("from ."));
    (is_relative && main.name.contains('/')).then(|| split_extension(&main.name).0.replace('/', "."))
}
