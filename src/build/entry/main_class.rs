//! Java: the class to start. It is read from the class files, so it is right whatever the files are
//! called.

use std::path::Path;

use walkdir::WalkDir;

use super::class_file::{ABSTRACT, ClassFile, Member, PRIVATE, PUBLIC, STATIC};
use super::plan::{is_aside, is_extra};
use crate::intake::Failure;
use crate::text::files::base_name;
use crate::text::listed;

/// From this release a main method need not be public or static, nor take arguments.
const RELAXED: u16 = 25;
const WITH_ARGUMENTS: &str = "([Ljava/lang/String;)V";

/// Where a class gets its main method, the surest first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Origin {
    /// Its own, or an inherited one that runs on an object of this class.
    Own,
    /// A static method of its parent, so starting the parent does the same.
    Inherited,
    /// Its parent is in a library, and may have one.
    Library,
}

pub(crate) struct MainClasses {
    /// The likeliest first.
    found: Vec<(String, Origin)>,
    /// Whether the first comes from the main file.
    is_from_main_file: bool,
    /// Java 25 or later could start one, if this one cannot.
    pub(crate) is_too_new: bool,
}

impl MainClasses {
    /// With `is_asked`, the assignment names that file.
    pub(crate) fn in_folder(folder: &Path, main_file: &str, is_asked: bool) -> Self {
        let entries = WalkDir::new(folder).sort_by_file_name().into_iter().flatten();
        let files = entries
            .filter(|entry| entry.path().extension().is_some_and(|extension| extension == "class"));
        let classes: Vec<ClassFile> =
            files.filter_map(|file| ClassFile::read(&std::fs::read(file.path()).ok()?)).collect();
        let origin_in = |class, release| Some((class, origin(class, &classes, release)?));
        let mut found: Vec<(&ClassFile, Origin)> =
            classes.iter().filter_map(|class| origin_in(class, class.release)).collect();
        found.sort_by_key(|(class, origin)| {
            let name = simple(&class.name);
            let is_elsewhere = class.source_file != base_name(main_file);
            let is_by_folder =
                main_file.ends_with(&format!("{}.java", class.name.replace('.', "/")));
            (
                is_elsewhere && is_asked,
                *origin,
                is_elsewhere,
                !is_by_folder,
                is_aside(name),
                is_extra(name),
                name != "Main",
            )
        });
        Self {
            is_from_main_file: found
                .first()
                .is_some_and(|(class, _)| class.source_file == base_name(main_file)),
            is_too_new: classes.iter().any(|class| origin_in(class, RELAXED).is_some()),
            found: found.into_iter().map(|(class, origin)| (class.name.clone(), origin)).collect(),
        }
    }

    /// The assignment's `main`, for which no other class may stand in.
    pub(crate) fn only(self, wanted: &str) -> Result<(String, Vec<String>), Failure> {
        let is_there = self.is_from_main_file || !wanted.ends_with(".java");
        match self.choose(Some(wanted)) {
            Ok((class, _)) if is_there => Ok((class, Vec::new())),
            _ => Err(Failure::Theirs(format!(
                "there is no {wanted} with a method `public static void main(String[] args)`"
            ))),
        }
    }

    /// The class to start, and the others that have a main method of their own.
    pub(crate) fn choose(mut self, wanted: Option<&str>) -> Result<(String, Vec<String>), Failure> {
        let names = || self.found.iter().map(|(name, _)| name.as_str());
        let chosen = match wanted.filter(|wanted| !wanted.ends_with(".java")) {
            Some(wanted) => names()
                .position(|class| class == wanted)
                .or(names().position(|class| simple(class) == wanted)),
            None => names().next().map(|_| 0),
        };
        match (chosen, wanted) {
            (Some(index), _) => {
                let (class, _) = self.found.remove(index);
                let others = self.found.into_iter().filter(|(_, origin)| *origin == Origin::Own);
                Ok((class, others.map(|(name, _)| name).collect()))
            }
            (None, Some(wanted)) if !self.found.is_empty() => Err(Failure::Ours(format!(
                "config.toml names `{wanted}` as the main class, but those with a main method \
                 are {}",
                listed(names(), 8)
            ))),
            (None, _) => Err(Failure::Theirs(
                "no class has a method `public static void main(String[] args)`".to_owned(),
            )),
        }
    }
}

/// `None` if this release of Java cannot start the class.
fn origin(class: &ClassFile, all: &[ClassFile], release: u16) -> Option<Origin> {
    const MOST_ANCESTORS: usize = 32;
    let mut names = vec![&class.name];
    let mut is_from_library = false;
    for index in 0..MOST_ANCESTORS {
        let Some(name) = names.get(index) else { break };
        let Some(ancestor) = all.iter().find(|other| other.name == **name) else {
            is_from_library |= !name.starts_with("java") && !name.starts_with("jdk.");
            continue;
        };
        match ancestor.methods.iter().find(|method| is_main(method, release)) {
            Some(main) if main.flags & STATIC != 0 => {
                return Some(if index == 0 { Origin::Own } else { Origin::Inherited });
            }
            Some(_) => {
                return (class.flags & ABSTRACT == 0 && !class.name.contains('$'))
                    .then_some(Origin::Own);
            }
            None => names.extend(&ancestor.parents),
        }
    }
    (is_from_library && class.flags & (PUBLIC | ABSTRACT) == PUBLIC).then_some(Origin::Library)
}

fn is_main(method: &Member, release: u16) -> bool {
    let is_classic =
        method.flags & (PUBLIC | STATIC) == PUBLIC | STATIC && method.descriptor == WITH_ARGUMENTS;
    let is_relaxed = method.flags & PRIVATE == 0
        && [WITH_ARGUMENTS, "()V"].contains(&method.descriptor.as_str());
    method.name == "main" && (is_classic || is_relaxed && release >= RELAXED)
}

/// The class's name without its package.
fn simple(class: &str) -> &str {
    class.rsplit('.').next().unwrap_or(class)
}
