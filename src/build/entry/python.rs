//! Python: which file starts the program.

use std::collections::HashSet;

use super::plan::{is_aside, is_extra, stem};
use crate::build::Source;
use crate::text::files::split_extension;

fn import_lines(source: &Source) -> impl Iterator<Item = &str> {
    source
        .text
        .lines()
        .map(str::trim_start)
        .filter(|line| line.starts_with("import ") || line.starts_with("from "))
}

/// Whether the file is written to be run as well as imported.
pub(super) fn has_guard(source: &Source) -> bool {
    source.text.contains("__main__")
}

/// The module names that the program's own files import. What its tests import does not count, nor
/// a whole program that the version for extra credit builds on.
pub(super) fn imported<'a>(sources: &[&'a Source]) -> HashSet<&'a str> {
    let programs: HashSet<&str> =
        sources.iter().filter(|source| has_guard(source)).map(|source| stem(source)).collect();
    let programs = &programs;
    let names = |source: &'a Source| {
        let is_extra = is_extra(&source.name);
        let modules = import_lines(source).map(|line| {
            if line.starts_with("from . ") {
                line
            } else {
                line.split(" import ").next().unwrap_or(line)
            }
        });
        modules
            .flat_map(|line| line.split([' ', ',', '.']))
            .filter(move |name| *name != stem(source) && !(is_extra && programs.contains(name)))
    };
    sources.iter().copied().filter(|source| !is_aside(&source.name)).flat_map(names).collect()
}

/// A file with relative imports only runs as a module of its package.
pub(super) fn module_name(main: &Source) -> Option<String> {
    let is_relative = import_lines(main).any(|line| line.starts_with("from ."));
    (is_relative && main.name.contains('/'))
        .then(|| split_extension(&main.name).0.replace('/', "."))
}
