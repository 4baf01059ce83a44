//! Python: which file starts the program.

use std::collections::HashSet;

use super::{is_aside, stem};
use crate::build::Source;
use crate::intake::Bundle;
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

/// Whether the sources need `folder` to keep its name, because they import from it.
pub(crate) fn is_package(bundle: &Bundle, folder: &str) -> bool {
    let signs =
        [format!("from {folder}."), format!("import {folder}."), format!("from {folder} import"), "from .".to_owned()];
    let is_module_too = bundle.files.keys().any(|name| name.ends_with(&format!("/{folder}.py")));
    let inside =
        bundle.files.iter().filter(|(name, _)| name.ends_with(".py") && name.rsplit('/').nth(1) == Some(folder));
    let mut texts = inside.filter_map(|(_, content)| content.read(1 << 16).ok());
    texts.any(|bytes| {
        String::from_utf8_lossy(&bytes)
            .lines()
            .any(|line| signs.iter().skip(if is_module_too { 3 } else { 0 }).any(|sign| line.starts_with(sign)))
    })
}
