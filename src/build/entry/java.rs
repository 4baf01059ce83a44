//! Java: file names that javac accepts, and the main class.

use std::collections::HashSet;
use std::path::Path;

use cafebabe::attributes::AttributeData;
use walkdir::WalkDir;

use super::BuildPlan;
use super::plan::{distance, is_aside, stem};
use crate::build::Source;
use crate::intake::Failure;
use crate::language::syntax::{Syntax, children};
use crate::text::files::{base_name, folder_name};
use crate::text::listed;

/// What a source declares at its top level.
#[derive(Default)]
struct Declared {
    package: String,
    types: Vec<String>,
    public: Option<String>,
}

fn declared(source: &Source) -> Declared {
    let mut declared = Declared::default();
    let Some(parsed) = Syntax::Java.parse(&source.text) else { return declared };
    for node in children(parsed.root()) {
        if node.kind() == "package_declaration" {
            declared.package = parsed.text(node).split_whitespace().collect();
        } else if matches!(node.kind().strip_suffix("_declaration"), Some("class" | "interface" | "enum" | "record")) {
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
pub(super) fn arrange(main: &Source, sources: &[&Source], plan: &mut BuildPlan) {
    let (mut taken, mut names) = (HashSet::new(), HashSet::new());
    plan.files.clear();
    for (source, declared) in likeliest_first(main, sources) {
        let classes = declared.types.iter().map(|class| (declared.package.clone(), class.clone()));
        if let Some((_, twice)) = classes.clone().find(|class| taken.contains(class)) {
            plan.repairs.push(format!("left out {}, a second copy of the class {twice}", source.name));
            continue;
        }
        taken.extend(classes);
        let name = file_name(source, &declared, &mut names);
        if name != source.name {
            plan.repairs.push(format!("renamed {} to {name}, after its public class", source.name));
        }
        plan.files.push(Source { name, text: source.text.clone() });
    }
    plan.compiled = plan.files.iter().map(|file| file.name.clone()).collect();
}

/// Of two copies of a class, the one that is named rightly and lies nearer to the main file comes first.
fn likeliest_first<'a>(main: &Source, sources: &[&'a Source]) -> Vec<(&'a Source, Declared)> {
    let classes = sources.iter().filter(|source| stem(source) != "module-info");
    let mut sources: Vec<(&Source, Declared)> = classes.map(|source| (*source, declared(source))).collect();
    sources.sort_by_key(|(source, declared)| {
        let is_misnamed = declared.public.as_ref().is_some_and(|class| class != stem(source));
        (source.name != main.name, is_misnamed, distance(main, source))
    });
    sources
}

fn file_name(source: &Source, declared: &Declared, taken: &mut HashSet<String>) -> String {
    let base = declared.public.as_ref().map_or(base_name(&source.name).to_owned(), |class| format!("{class}.java"));
    let in_folder = |folder: String| format!("{folder}/{base}").trim_start_matches('/').to_owned();
    let name = in_folder(folder_name(&source.name).to_owned());
    if taken.insert(name.clone()) { name } else { in_folder(format!("{}/{}", folder_name(&source.name), taken.len())) }
}

/// The class to start, and the others that have a main method too.
///
/// It is read from the class files, so it is right whatever the files and packages are called.
pub(crate) fn main_class(
    classes: &Path,
    main_file: &str,
    wanted: Option<&str>,
) -> Result<(String, Vec<String>), Failure> {
    let mut mains = main_classes(classes, main_file);
    let chosen = match wanted.filter(|wanted| !wanted.ends_with(".java")) {
        Some(wanted) => {
            let exact = mains.iter().position(|class| class == wanted);
            exact.or_else(|| mains.iter().position(|class| simple(class) == wanted))
        }
        None => (!mains.is_empty()).then_some(0),
    };
    match (chosen, wanted) {
        (Some(index), _) => Ok((mains.remove(index), mains)),
        (None, Some(wanted)) if !mains.is_empty() => Err(Failure::Ours(format!(
            "config.toml names `{wanted}` as the main class, but those with a main method are {}",
            listed(mains, 8)
        ))),
        (None, _) => Err(Failure::Theirs("no class has a method `public static void main(String[] args)`".to_owned())),
    }
}

/// The name of a class that has a main method, and whether it was compiled from `main_file`.
fn read_main(bytes: &[u8], main_file: &str) -> Option<(String, bool)> {
    /// From Java 25 a main method need be neither static nor take arguments.
    const JAVA_25: u16 = 69;
    let class =
        cafebabe::parse_class_with_options(bytes, cafebabe::ParseOptions::default().parse_bytecode(false)).ok()?;
    let is_main = |method: &cafebabe::MethodInfo<'_>| {
        let is_classic = method.access_flags.contains(cafebabe::MethodAccessFlags::STATIC)
            && method.descriptor.to_string() == "([Ljava/lang/String;)V";
        method.name == "main" && (is_classic || class.major_version >= JAVA_25)
    };
    let is_source = |data: &AttributeData<'_>| matches!(data, AttributeData::SourceFile(file) if file == main_file);
    let is_from_main_file = class.attributes.iter().any(|attribute| is_source(&attribute.data));
    class.methods.iter().any(is_main).then(|| (class.this_class.to_string().replace('/', "."), is_from_main_file))
}

/// Every class with a main method, the likeliest first.
fn main_classes(classes: &Path, main_file: &str) -> Vec<String> {
    let entries = WalkDir::new(classes).into_iter().flatten();
    let files = entries.filter(|entry| entry.path().extension().is_some_and(|extension| extension == "class"));
    let mut mains: Vec<(String, bool)> =
        files.filter_map(|entry| read_main(&std::fs::read(entry.path()).ok()?, base_name(main_file))).collect();
    let is_by_folder = |class: &str| main_file.ends_with(&format!("{}.java", class.replace('.', "/")));
    mains.sort_by_key(|(class, is_from_main_file)| {
        (!is_from_main_file, !is_by_folder(class), is_aside(simple(class)), simple(class) != "Main", class.clone())
    });
    mains.into_iter().map(|(class, _)| class).collect()
}

/// The class's name without its package.
fn simple(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}
