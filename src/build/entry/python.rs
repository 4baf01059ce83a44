//! Python: which file starts the program.

use std::collections::HashSet;

use super::plan::{BuildPlan, is_aside, is_extra, stem};
use crate::build::{PRODUCTS, Placement, Source, notebook};
use crate::language::syntax::{Syntax, children};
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

/// Says how the file is started, and has the modules that it cannot start without checked too.
pub(super) fn arrange(main: &Source, plan: &mut BuildPlan) {
    plan.is_notebook = main.text.starts_with(notebook::CELL_MARK);
    if plan.is_notebook {
        let name = format!("{PRODUCTS}/notebook_cells.py");
        plan.files.push(Source { name, text: include_str!("notebook.py").to_owned() });
        plan.start =
            vec!["-m".into(), "notebook_cells".into(), format!("{{folder}}/{}", main.name)];
    } else if main.name.contains('/') && import_lines(main).any(|line| line.starts_with("from .")) {
        // A file with relative imports only runs as a module of its package.
        plan.start = vec!["-m".to_owned(), split_extension(&main.name).0.replace('/', ".")];
    }
    let beside = Placement::beside(&main.name);
    let mut pending = vec![main];
    while let Some(source) = pending.pop() {
        for module in always_imported(source) {
            let name = beside.of(&format!("{}.py", module.replace('.', "/")));
            if let Some(file) = plan.files.iter().find(|file| file.name == name)
                && !plan.compiled.contains(&name)
            {
                plan.compiled.push(name);
                pending.push(file);
            }
            plan.imports.push(module);
        }
    }
}

/// The modules that a source imports outside any function, `if` or `try`.
fn always_imported(source: &Source) -> Vec<String> {
    let Some(parsed) = Syntax::Python.parse(&source.text) else { return Vec::new() };
    let mut modules = Vec::new();
    for statement in children(parsed.root()) {
        if !matches!(statement.kind(), "import_statement" | "import_from_statement") {
            continue;
        }
        let from = statement.child_by_field_name("module_name").map(|name| parsed.text(name));
        modules.extend(from.map(str::to_owned));
        // What is imported from a package may be a module too.
        let package = from.map_or(String::new(), |from| format!("{from}."));
        for name in statement.children_by_field_name("name", &mut statement.walk()) {
            let name = parsed.text(name).split_whitespace().next().unwrap_or_default();
            modules.push(format!("{package}{name}"));
        }
    }
    modules
}
