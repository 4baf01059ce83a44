//! Java: file names that javac accepts.

use std::collections::HashSet;

use super::BuildPlan;
use super::plan::{distance, stem};
use crate::build::supplies::words;
use crate::build::{Program, Source};
use crate::language::syntax::{Syntax, children, descendants};
use crate::text::files::{base_name, folder_name};

/// What a source declares at its top level.
#[derive(Default)]
struct Declared {
    /// The whole statement, and then the name in it.
    statement: String,
    package: String,
    types: Vec<String>,
    public: Option<String>,
}

fn declared(source: &Source) -> Declared {
    let mut declared = Declared::default();
    let Some(parsed) = Syntax::Java.parse(&source.text) else { return declared };
    for node in children(parsed.root()) {
        if node.kind() == "package_declaration" {
            declared.statement = parsed.text(node).to_owned();
            declared.package = node.named_child(0).map_or("", |name| parsed.text(name)).to_owned();
        } else if matches!(
            node.kind().strip_suffix("_declaration"),
            Some("class" | "interface" | "enum" | "record")
        ) {
            let modifiers = node.child(0).map(children).unwrap_or_default();
            if declared.public.is_none() && modifiers.iter().any(|word| word.kind() == "public") {
                declared.public = Some(parsed.name(node).to_owned());
            }
            declared.types.push(parsed.name(node).to_owned());
        }
    }
    declared
}

/// Names each file after its public class, and keeps one copy of each class: the nearest to `main`.
///
/// Folders need not match packages, because javac is given every file by name.
pub(super) fn arrange(program: &Program, main: &Source, sources: &[&Source], plan: &mut BuildPlan) {
    let mut taken = HashSet::new();
    let mut names = HashSet::new();
    plan.files.clear();
    let sources = in_the_provided_package(program, main, sources, &mut plan.repairs);
    for (source, declared) in likeliest_first(program, main, &sources) {
        let classes = declared.types.iter().map(|class| (declared.package.clone(), class.clone()));
        if let Some((_, twice)) = classes.clone().find(|class| taken.contains(class)) {
            plan.repairs
                .push(format!("left out {}, a second copy of the class {twice}", source.name));
            continue;
        }
        taken.extend(classes);
        // The class files will show the entry points of what is compiled.
        plan.other_entries.retain(|other| *other != source.name);
        let name = file_name(source, &declared, &mut names);
        if name != source.name {
            plan.repairs.push(format!("renamed {} to {name}, after its public class", source.name));
        }
        plan.files.push(Source { name, text: source.text.clone() });
    }
    plan.compiled = plan.files.iter().map(|file| file.name.clone()).collect();
    plan.spare = unreached(&plan.files);
}

/// An IDE puts the student's classes into a package of its own choosing, with their copy of the
/// provided `main`. Ours would not find them there.
fn in_the_provided_package(
    program: &Program,
    main: &Source,
    sources: &[&Source],
    repairs: &mut Vec<String>,
) -> Vec<Source> {
    let mut sources: Vec<Source> = sources.iter().copied().cloned().collect();
    if !program.is_provided(&main.name) {
        return sources;
    }
    let home = declared(main);
    let text = &program.supplies.text;
    let is_known = |own: &Declared| {
        own.package == home.package
            || [";", "."].iter().any(|end| text.contains(&format!(" {}{end}", own.package)))
                && !own.package.is_empty()
    };
    let is_used = |own: &Declared| words(text).any(|word| own.types.iter().any(|one| one == word));
    let used: Vec<Declared> = program.own_sources().map(declared).filter(is_used).collect();
    if used.is_empty() || used.iter().any(is_known) {
        return sources;
    }
    for source in sources.iter_mut().filter(|source| !program.is_provided(&source.name)) {
        let own = declared(source);
        if own.package == used[0].package {
            source.text = source.text.replacen(&own.statement, &home.statement, 1);
            repairs.push(format!("moved {} into the package of {}", source.name, main.name));
        }
    }
    sources
}

/// Of two copies of a class, the one that is provided, is named rightly and lies nearer to the main
/// file comes first.
fn likeliest_first<'a>(
    program: &Program,
    main: &Source,
    sources: &'a [Source],
) -> Vec<(&'a Source, Declared)> {
    let classes = sources.iter().filter(|source| stem(source) != "module-info");
    let mut sources: Vec<(&Source, Declared)> =
        classes.map(|source| (source, declared(source))).collect();
    sources.sort_by_key(|(source, declared)| {
        let is_misnamed = declared.public.as_ref().is_some_and(|class| class != stem(source));
        let is_own = !program.is_provided(&source.name);
        (source.name != main.name, is_own, is_misnamed, distance(main, source))
    });
    sources
}

fn file_name(source: &Source, declared: &Declared, taken: &mut HashSet<String>) -> String {
    let base = declared
        .public
        .as_ref()
        .map_or(base_name(&source.name).to_owned(), |class| format!("{class}.java"));
    let in_folder = |folder: String| format!("{folder}/{base}").trim_start_matches('/').to_owned();
    let name = in_folder(folder_name(&source.name).to_owned());
    if taken.insert(name.clone()) {
        name
    } else {
        in_folder(format!("{}/{}", folder_name(&source.name), taken.len()))
    }
}

/// The files that the first does not name, directly or through others.
fn unreached(files: &[Source]) -> Vec<String> {
    let mut rest: Vec<(&Source, Vec<String>)> =
        files.iter().skip(1).map(|file| (file, declared(file).types)).collect();
    let mut reached: Vec<&Source> = files.iter().take(1).collect();
    while let Some(file) = reached.pop() {
        let Some(parsed) = Syntax::Java.parse(&file.text) else { return Vec::new() };
        let names = descendants(parsed.root()).filter(|node| node.kind().ends_with("identifier"));
        let names: HashSet<&str> = names.map(|node| parsed.text(node)).collect();
        let is_named = |file: &Source, types: &[String]| {
            names.contains(stem(file)) || types.iter().any(|name| names.contains(name.as_str()))
        };
        reached.extend(
            rest.extract_if(.., |(file, types)| is_named(file, types)).map(|(file, _)| file),
        );
    }
    rest.into_iter().map(|(file, _)| file.name.clone()).collect()
}
