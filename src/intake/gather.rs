//! Collects one entrant's files from its folders and archives.

use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::archive::Quota;
use super::bundle::{Content, Entry};
use super::grouping::{Body, PendingSubmission};
use super::{Bundle, Failure, Store, Submission, archive, junk};
use crate::text::files::{base_name, folder_name, relative_name, split_extension};
use crate::text::safe;

/// How many archives may lie one inside another.
const DEEPEST: usize = 4;
/// A bad archive can cost its whole size limit before it fails.
const MOST_FAILURES: usize = 4;

struct Gatherer<'a> {
    store: &'a Store<'a>,
    quota: Quota,
    bundle: Bundle,
}

pub(super) fn submission(pending: PendingSubmission, store: &Store<'_>) -> Submission {
    let mut gatherer = Gatherer { store, quota: Quota::submission(), bundle: Bundle::default() };
    for repair in pending.repairs {
        gatherer.bundle.note(repair);
    }
    let origin = pending.items.iter().map(|(_, item)| safe::line(&item.name)).collect();
    for (file, item) in pending.items {
        match item.body {
            Body::File(entry) => gatherer.add_handed_in(if file.is_empty() { item.name } else { file }, entry),
            Body::Folder(path) => gatherer.add_folder(&path),
            Body::Entries(entries) => {
                for (name, entry) in entries {
                    gatherer.add(name, entry, 0);
                }
            }
        }
    }
    gatherer.open_lone_jar();
    gatherer.drop_scripts_of_pages();
    Submission { name: pending.name, student: pending.student, late: pending.late, origin, bundle: gatherer.bundle }
}

impl Gatherer<'_> {
    /// A jar, or a zip without an extension, is opened when it is what was handed in.
    fn add_handed_in(&mut self, name: String, entry: Entry) {
        let is_zip = |content: &Content| content.read(4).is_ok_and(|head| infer::archive::is_zip(&head));
        match &entry {
            Ok(content) if matches!(split_extension(&name).1.as_str(), "" | "jar") && is_zip(content) => {
                self.add_archive(&name, content, 0)
            }
            _ => self.add(name, entry, 0),
        }
    }

    /// Beside Java sources a jar is a library. Without them it may be an IDE's export that holds them.
    fn open_lone_jar(&mut self) {
        let named = |bundle: &Bundle, extension: &str| -> Vec<String> {
            bundle.files.keys().filter(|name| split_extension(name).1 == extension).cloned().collect()
        };
        if let ([jar], []) = (&named(&self.bundle, "jar")[..], &named(&self.bundle, "java")[..]) {
            let closed = self.bundle.clone();
            self.add_archive(jar, &closed.files[jar], 0);
            if named(&self.bundle, "java").is_empty() {
                self.bundle = closed;
                self.bundle.note(format!("found no sources in {jar}"));
            }
        }
    }

    /// The scripts of generated documentation would pass for a program in JavaScript.
    fn drop_scripts_of_pages(&mut self) {
        let files = &mut self.bundle.files;
        let folders: Vec<String> =
            files.keys().filter_map(|name| junk::folder_of_pages(name)).map(str::to_owned).collect();
        let before = files.len();
        files.retain(|name, _| !name.ends_with(".js") || !folders.iter().any(|folder| name.starts_with(folder)));
        if files.len() < before {
            self.bundle.note("passed over the scripts of generated documentation");
        }
    }

    /// Links are not followed: one could lead to another student's answers.
    fn add_folder(&mut self, root: &Path) {
        let mut walk = WalkDir::new(root).min_depth(1).into_iter();
        let mut files = Vec::new();
        while let Some(entry) = walk.next() {
            match entry {
                Err(error) => self.bundle.failures.push(Failure::Ours(format!("cannot read the submission: {error}"))),
                Ok(entry) if entry.file_type().is_file() => files.push(entry.into_path()),
                Ok(entry) if !entry.file_type().is_dir() => {
                    self.bundle.note(format!("passed over the link {}", relative_name(entry.path(), root)))
                }
                Ok(entry) if junk::is_tool_folder(&entry.file_name().to_string_lossy()) => {
                    self.bundle.note(format!("passed over {}", entry.file_name().to_string_lossy()));
                    walk.skip_current_dir();
                }
                Ok(_) => {}
            }
        }
        files.sort();
        self.bundle.repairs.sort();
        for path in files {
            // Some unzip programs leave a Windows zip's backslashes in the names.
            let name = relative_name(&path, root);
            let parts: Vec<&str> = name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
            self.add(parts.join("/").nfc().collect(), Ok(Content::File(path)), 0);
        }
    }

    fn add(&mut self, name: String, entry: Entry, depth: usize) {
        if let Some(label) = junk::label(&name) {
            return self.bundle.note(format!("passed over {label}"));
        }
        match entry {
            Err(failure) => self.fail(&name, failure),
            Ok(content) if archive::is_named_as_one(&name) => self.add_archive(&name, &content, depth),
            Ok(content) => {
                self.bundle.files.insert(name, content);
            }
        }
    }

    /// An archive unpacks into a folder of its own name, beside it.
    fn add_archive(&mut self, name: &str, content: &Content, depth: usize) {
        if self.bundle.failures.len() >= MOST_FAILURES {
            return self.bundle.note("passed over further archives, after so many that were bad");
        } else if depth == DEEPEST {
            let cause = format!("archives lie inside each other deeper than the limit of {DEEPEST}");
            return self.fail(name, Failure::Theirs(cause));
        }
        let unpacked = match archive::unpack(name, content, self.store, &mut self.quota) {
            Ok(unpacked) => unpacked,
            Err(failure) => return self.fail(name, failure),
        };
        self.bundle.note(format!("unpacked {name}"));
        for repair in unpacked.repairs {
            self.bundle.note(repair);
        }
        let folder = format!("{}/{}", folder_name(name), base_name(name).replace('.', "_"));
        for (inner, entry) in unpacked.entries {
            self.add(format!("{}/{inner}", folder.trim_start_matches('/')), entry, depth + 1);
        }
    }

    fn fail(&mut self, name: &str, failure: Failure) {
        let name = safe::shortened(name, 120);
        self.bundle.note(format!("could not open {name}: {}", failure.message()));
        self.bundle.failures.push(match failure {
            Failure::Theirs(cause) => Failure::Theirs(format!("{name}: {cause}")),
            ours @ Failure::Ours(_) => ours,
        });
    }
}
