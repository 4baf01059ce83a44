//! Whether a path holds one student's work or a class's.
//!
//! Splitting one student in two shows at once. Mixing two students passes one's work for the
//! other's, so a folder is one submission only if its parts are seen to belong together.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::build::Supplies;
use crate::intake::{self, Finder, Intake, Platform, Submission};
use crate::judge::MazeNames;
use crate::language::Languages;
use crate::text::files::{base_name, split_extension};
use crate::text::{Fallible, decode_lossy};

const MOST_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Whose {
    #[default]
    Classes,
    /// Each path is one submission.
    OneEach,
    /// It is told from each path's content.
    Unknown,
}

pub(super) struct Reader<'a> {
    pub(super) finder: &'a Finder<'a>,
    pub(super) languages: &'a Languages,
    pub(super) mazes: &'a MazeNames<'a>,
    pub(super) supplies: Vec<Arc<Supplies>>,
}

/// A child of a folder, read as if it were a student's.
struct Part {
    name: String,
    is_a_file: bool,
    /// The name without its extension and the text of each source.
    sources: Vec<(String, String)>,
    /// The mazes that it has a file for.
    answers: Vec<String>,
}

impl Reader<'_> {
    pub(super) fn read(&self, paths: &[PathBuf], whose: Whose) -> Fallible<Intake> {
        if whose == Whose::Classes {
            return intake::read(paths, self.finder, self.languages);
        }
        let mut all = Intake::default();
        for path in paths {
            let class = if whose == Whose::Unknown { self.class_in(path)? } else { None };
            if let Some(mut class) = class {
                all.submissions.append(&mut class.submissions);
                all.downloads.append(&mut class.downloads);
                all.warnings.append(&mut class.warnings);
            } else {
                all.submissions.push(intake::read_one(path, self.finder.store, self.languages)?);
            }
        }
        Ok(all)
    }

    fn class_in(&self, path: &Path) -> Fallible<Option<Intake>> {
        if !path.is_dir() && !intake::is_named_as_an_archive(&path.to_string_lossy()) {
            return Ok(None);
        }
        let class = match intake::read(&[path.to_owned()], self.finder, self.languages) {
            Ok(class) if class.submissions.len() > 1 => class,
            // A damaged archive is then one student's failure.
            Err(problem) if path.is_dir() => return Err(problem),
            _ => return Ok(None),
        };
        let is_a_download = class.downloads.iter().any(|one| one.platform != Platform::Plain);
        let parts: Vec<Part> = class.submissions.iter().map(|one| self.part(one)).collect();
        Ok((is_a_download || !self.belong_together(&parts)).then_some(class))
    }

    fn part(&self, submission: &Submission) -> Part {
        let files = &submission.bundle.files;
        let mut sources = Vec::new();
        for (name, content) in files {
            let (stem, extension) = split_extension(base_name(name));
            if self
                .languages
                .iter()
                .any(|one| one.is_source(&extension) || one.is_header(&extension))
            {
                let bytes = content.read(MOST_BYTES).unwrap_or_default();
                sources.push((format!("{stem}.{extension}"), decode_lossy(&bytes).into_owned()));
            }
        }
        let answered = self.mazes.files_in(&submission.bundle, false).into_iter();
        Part {
            name: submission.name.clone(),
            is_a_file: submission.origin.iter().all(|name| files.contains_key(base_name(name))),
            answers: answered
                .filter(|(_, own)| own.has_named())
                .map(|(maze, _)| maze.to_string())
                .collect(),
            sources,
        }
    }

    fn belong_together(&self, parts: &[Part]) -> bool {
        let (programs, others): (Vec<&Part>, Vec<&Part>) =
            parts.iter().partition(|part| !part.sources.is_empty());
        if programs.is_empty() {
            return self.are_one_set_of_answers(parts);
        } else if self.shows_two_students(&programs, &others) {
            return false;
        }
        let is_used = |part: &&Part| programs.iter().any(|user| user.uses(part));
        let has_a_helper = programs.iter().any(|part| is_used(part) || part.is_only_a_helper());
        // Beside a lone program lie its data and its reports. Another folder may be a student's.
        let is_alone = programs.len() == 1
            && (programs[0].is_a_file || others.iter().all(|part| part.is_a_file));
        let is_of_the_assignment = |part: &&Part| {
            let is_known = |name: &str| self.supplies.iter().any(|one| one.knows(name));
            part.is_a_file && part.sources.iter().any(|(name, _)| is_known(name))
        };
        is_alone
            || programs.iter().any(is_of_the_assignment)
            || has_a_helper && programs.len() > 1
            || programs.iter().any(|part| part.name == "src")
    }

    /// Two folders have a source of one name, or a folder that the mazes do not name has answers.
    fn shows_two_students(&self, programs: &[&Part], others: &[&Part]) -> bool {
        let mut seen = HashSet::new();
        for folder in programs.iter().filter(|part| !part.is_a_file) {
            let mut names = HashSet::<&str>::from_iter(folder.sources.iter().map(|one| &*one.0));
            names.remove("__init__.py");
            if !names.into_iter().all(|name| seen.insert(name)) {
                return true;
            }
        }
        programs.iter().all(|part| part.is_a_file)
            && others.iter().any(|part| self.is_a_stranger(part) && !part.answers.is_empty())
    }

    /// A folder that the mazes do not lie in.
    fn is_a_stranger(&self, part: &Part) -> bool {
        !part.is_a_file && !self.mazes.has_folder(&part.name)
    }

    /// No maze is answered twice, and any folders are those that the mazes lie in.
    fn are_one_set_of_answers(&self, parts: &[Part]) -> bool {
        let mut answered = HashSet::new();
        let is_each_once =
            parts.iter().flat_map(|part| &part.answers).all(|maze| answered.insert(maze));
        let has_no_stranger = !parts.iter().any(|part| self.is_a_stranger(part));
        !answered.is_empty() && is_each_once && has_no_stranger
    }
}

impl Part {
    /// Whether it names a source of the other's that it lacks itself, as a class or in an import.
    fn uses(&self, other: &Self) -> bool {
        const IMPORTS: [&str; 6] = ["import", "from", "include", "mod", "use", "require"];
        let names = |name: &str, line: &str| {
            let (stem, extension) = split_extension(name);
            let mut words = line.split(|c: char| !c.is_alphanumeric() && c != '_');
            words.clone().any(|word| word == stem)
                && (extension == "java" || words.any(|word| IMPORTS.contains(&word)))
        };
        let mut lacking = other
            .sources
            .iter()
            .filter(|(name, _)| self.sources.iter().all(|(own, _)| own != name));
        lacking.any(|(name, _)| {
            self.sources.iter().flat_map(|(_, text)| text.lines()).any(|line| names(name, line))
        })
    }

    /// A loose file that cannot start a program in a language that needs a `main`.
    fn is_only_a_helper(&self) -> bool {
        let needs_main =
            |name: &str| !["py", "js", "mjs", "ipynb"].contains(&&*split_extension(name).1);
        self.is_a_file
            && self.sources.iter().all(|(name, text)| needs_main(name) && !text.contains("main"))
    }
}
