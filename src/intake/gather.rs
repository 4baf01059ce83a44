//! Collects one entrant's files from its folders and archives.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use regex::Regex;
use unicode_normalization::UnicodeNormalization;
use walkdir::WalkDir;

use super::archive::Quota;
use super::bundle::{Content, Entry};
use super::grouping::{Part, PendingSubmission};
use super::item::Body;
use super::platforms::Role;
use super::platforms::label::numbers_in;
use super::{Bundle, Failure, Store, Submission, archive, junk, own_files, typed};
use crate::language::{Doubt, Languages};
use crate::text::files::{base_name, folder_name, is_readme, relative_name, split_extension};
use crate::text::{free_name, safe};

/// How many archives may lie one inside another.
const DEEPEST: usize = 4;
/// A bad archive can cost its whole size limit before it fails.
const MOST_FAILURES: usize = 4;

struct Gatherer<'a> {
    store: &'a Store<'a>,
    quota: Quota,
    bundle: Bundle,
}

pub(super) fn submission(
    pending: PendingSubmission,
    store: &Store<'_>,
    languages: &Languages,
) -> Submission {
    let PendingSubmission { name, student, late, parts, repairs, wrong_version, .. } = pending;
    let mut gatherer = Gatherer { store, quota: Quota::submission(), bundle: Bundle::default() };
    for repair in repairs {
        gatherer.bundle.note(repair);
    }
    let origin = parts.iter().map(|part| safe::line(&part.item.name)).collect();
    let (files, others): (Vec<Part>, Vec<Part>) =
        parts.into_iter().partition(|part| part.role == Role::Work);
    for part in files {
        gatherer.add_part(part);
    }
    gatherer.open_lone_jar();
    gatherer.drop_scripts_of_pages();
    gatherer.drop_earlier_deliveries();
    let not_a_file = others.iter().filter_map(|part| gatherer.add_typed(part, languages)).last();
    Submission { name, student, late, origin, bundle: gatherer.bundle, wrong_version, not_a_file }
}

impl Gatherer<'_> {
    fn add_part(&mut self, Part { file, item, .. }: Part) {
        match item.body {
            Body::File(entry) => {
                self.add_handed_in(if file.is_empty() { item.name } else { file }, entry)
            }
            Body::Folder(path) => self.add_folder(&path),
            Body::Entries(entries) => {
                for (name, entry) in entries {
                    self.add(name, entry, 0);
                }
            }
        }
    }

    /// Beside a program or an answer, a text entry is only a comment. Otherwise it is the work.
    fn add_typed(&mut self, part: &Part, languages: &Languages) -> Option<Doubt> {
        let inside = if part.item.is_file() {
            Vec::new()
        } else {
            part.item.children(self.store).unwrap_or_default()
        };
        let pages = inside
            .iter()
            .filter(|page| page.name.ends_with(".html") && !page.is_link())
            .chain([&part.item]);
        let text = typed::text_of(&pages.filter_map(|page| page.text()).collect::<String>());
        let is_work = |name: &String| {
            let extension = split_extension(name).1;
            languages.has_extension(&extension)
                || ["txt", "out", "ans"].contains(&&*extension) && !is_readme(name)
        };
        if self.bundle.files.keys().any(is_work) || part.role == Role::Link {
            self.bundle.note(format!("passed over {}, a comment or a link", part.item.name));
            let remedy = "fetch the work, put it among the submissions, and run again";
            let doubt = Doubt::new("it is a link, and mazejudge fetches nothing", &text, remedy);
            return self.bundle.files.is_empty().then_some(doubt);
        }
        let name = typed::file_name(&text, languages);
        self.bundle.note(format!("read the text entry as {name}"));
        self.bundle.files.insert(name, Content::Bytes(text.as_bytes().into()));
        let remedy =
            "save what it holds as files among the submissions and run again, or set its grade";
        Some(Doubt::new(
            "it was typed into the page, and is not read as a whole program or answer",
            &text,
            remedy,
        ))
    }

    /// Of folders such as `delivery-1` and `delivery-2`, or folders named by their times, the last
    /// counts.
    fn drop_earlier_deliveries(&mut self) {
        static DELIVERY: LazyLock<Regex> = pattern!(concat!(
            r"(?i)^((?:.*?/)??)((?:delivery|attempt|submission|handin|upload)[-_ ]?[0-9]{1,3}",
            r"|20[0-9]{2}(?:[-_ T][0-9]{2}){4,5})/"
        ));
        let delivery = |name: &str| {
            let (_, [parent, folder]) = DELIVERY.captures(name)?.extract();
            Some((parent.to_owned(), (numbers_in(folder), folder.to_owned())))
        };
        let mut latest: BTreeMap<String, (Vec<u64>, String)> = BTreeMap::new();
        for (parent, folder) in self.bundle.files.keys().filter_map(|name| delivery(name)) {
            let known = latest.entry(parent).or_default();
            *known = folder.max(known.clone());
        }
        for (name, content) in std::mem::take(&mut self.bundle.files) {
            match delivery(&name).filter(|(parent, folder)| *folder != latest[parent]) {
                Some((parent, (_, folder))) => self.bundle.note(format!(
                    "passed over {parent}{folder}/, since {} is later",
                    latest[&parent].1
                )),
                None => _ = self.bundle.files.insert(name, content),
            }
        }
    }

    /// A jar, or a zip without an extension, is opened when it is what was handed in.
    fn add_handed_in(&mut self, name: String, entry: Entry) {
        let is_zip =
            |content: &Content| content.read(4).is_ok_and(|head| infer::archive::is_zip(&head));
        match &entry {
            Ok(content)
                if matches!(split_extension(&name).1.as_str(), "" | "jar") && is_zip(content) =>
            {
                self.add_archive(&name, content, 0)
            }
            _ => self.add(name, entry, 0),
        }
    }

    /// Beside Java sources a jar is a library. Without them it may be an IDE's export that holds
    /// them.
    fn open_lone_jar(&mut self) {
        let named = |bundle: &Bundle, extension: &str| -> Vec<String> {
            bundle
                .files
                .keys()
                .filter(|name| split_extension(name).1 == extension)
                .cloned()
                .collect()
        };
        if let [jar] = &named(&self.bundle, "jar")[..]
            && named(&self.bundle, "java").is_empty()
        {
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
        let folders: Vec<String> = files
            .keys()
            .filter_map(|name| junk::folder_of_pages(name))
            .map(str::to_owned)
            .collect();
        let before = files.len();
        files.retain(|name, _| {
            !name.ends_with(".js") || !folders.iter().any(|folder| name.starts_with(folder))
        });
        if files.len() < before {
            self.bundle.note("passed over the scripts of generated documentation");
        }
    }

    /// Links are not followed: one could lead to another student's answers.
    fn add_folder(&mut self, root: &Path) {
        let mut walk = WalkDir::new(root).min_depth(1).into_iter();
        let mut files = Vec::new();
        while let Some(entry) = walk.next() {
            let entry = match entry {
                Ok(entry) => entry,
                Err(error) => {
                    let cause = format!("cannot read the submission: {error}");
                    self.bundle.failures.push(Failure::Ours(cause));
                    continue;
                }
            };
            let name = relative_name(entry.path(), root);
            if entry.file_type().is_file() {
                files.push(entry.into_path());
            } else if !entry.file_type().is_dir() {
                self.bundle.note(format!("passed over the link {name}"));
            } else if junk::is_tool_folder(base_name(&name)) {
                self.bundle.note(format!("passed over {}", base_name(&name)));
                walk.skip_current_dir();
            } else if own_files::is_output_folder(entry.path()) {
                self.bundle.note(format!("passed over {name}, an output folder"));
                walk.skip_current_dir();
            }
        }
        files.sort();
        self.bundle.repairs.sort();
        for path in files {
            // Some unzip programs leave a Windows zip's backslashes in the names.
            let name = relative_name(&path, root);
            let parts: Vec<&str> =
                name.split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | "..")).collect();
            self.add(parts.join("/").nfc().collect(), Ok(Content::File(path)), 0);
        }
    }

    fn add(&mut self, name: String, entry: Entry, depth: usize) {
        if let Some(label) = junk::label(&name) {
            return self.bundle.note(format!("passed over {label}"));
        }
        match entry {
            Err(failure) => self.fail(&name, failure),
            Ok(content) if archive::is_named_as_one(&name) => {
                self.add_archive(&name, &content, depth)
            }
            Ok(content) => self.keep(name, content),
        }
    }

    /// A second file of one name gets a folder of its own.
    fn keep(&mut self, name: String, content: Content) {
        let is_free = |name: &String| !self.bundle.files.contains_key(name);
        let free = free_name(name.clone(), |number| format!("copy {number}/{name}"), is_free);
        if free != name {
            self.bundle.note(format!("kept a second {name} as {free}"));
        }
        self.bundle.files.insert(free, content);
    }

    /// An archive unpacks into a folder of its own name, beside it.
    fn add_archive(&mut self, name: &str, content: &Content, depth: usize) {
        if self.bundle.failures.len() >= MOST_FAILURES {
            return self.bundle.note("passed over further archives, after so many that were bad");
        } else if depth == DEEPEST {
            let cause =
                format!("archives lie inside each other deeper than the limit of {DEEPEST}");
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
