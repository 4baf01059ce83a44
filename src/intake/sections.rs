//! Finds the downloads in a folder or an archive: the levels at which each item belongs to one
//! entrant.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use regex::Regex;

use super::item::Item;
use super::platforms::{Reading, may_be_from_a_download};
use super::{PassedOver, Platform, Store, junk, own_files};
use crate::text::files::{is_readme, split_extension};
use crate::text::{Fallible, Problem};

/// How many folders and archives may lie around a download.
const DEEPEST: usize = 4;

/// The items of one download, or of one folder of submissions.
pub(super) struct Section {
    pub(super) path: String,
    pub(super) items: Vec<Item>,
    pub(super) reading: Reading,
    pub(super) passed_over: Vec<PassedOver>,
    /// Some of what was passed over might have been meant as a submission.
    pub(super) is_worth_a_warning: bool,
}

pub(crate) struct Finder<'a> {
    pub(crate) store: &'a Store<'a>,
    /// The system that the instructor names.
    pub(crate) platform: Option<Platform>,
    /// The course's own files and folders, with links resolved, and what each is.
    pub(crate) reserved: Vec<(PathBuf, &'static str)>,
}

impl Finder<'_> {
    pub(super) fn sections(&self, path: &Path) -> Fallible<Vec<Section>> {
        path.metadata().map_err(|error| Problem::io("read the submissions", path, &error))?;
        let root = Item::on_disk(path.to_owned());
        let remedy = "name a folder of submissions, or a zip or tar.gz download; if this is \
             one, download it again";
        let unreadable =
            |failure: super::Failure| Problem::new(failure.message(), remedy).in_file(path);
        let section = self.open(&root, path.display().to_string()).map_err(unreadable)?;
        Ok(self.split(&root, section, 0))
    }

    fn open(&self, container: &Item, path: String) -> Result<Section, super::Failure> {
        let mut items = Vec::new();
        let mut passed_over = Vec::new();
        let mut is_worth_a_warning = false;
        let is_output = container.path().is_some_and(own_files::is_output_folder);
        let children = container.children(self.store)?;
        let reason = |item| self.reason_to_pass_over(item, &children, is_output);
        let reasons: Vec<_> = children.iter().map(reason).collect();
        for (item, reason) in children.into_iter().zip(reasons) {
            match reason {
                Some((reason, is_surprising)) => {
                    passed_over.push(PassedOver::new(item.name, reason));
                    is_worth_a_warning |= is_surprising;
                }
                None => items.push(item),
            }
        }
        let reading = Reading::of(&container.name, &items, self.platform);
        Ok(Section { path, items, reading, passed_over, is_worth_a_warning })
    }

    /// The reason, and whether it could surprise the instructor.
    fn reason_to_pass_over(
        &self,
        item: &Item,
        siblings: &[Item],
        is_in_output: bool,
    ) -> Option<(&'static str, bool)> {
        let real = item.path().and_then(|path| path.canonicalize().ok());
        let is_document = ["", "md", "txt", "rst", "pdf", "html"]
            .contains(&split_extension(&item.name).1.as_str());
        if let Some((_, what)) = self.reserved.iter().find(|(path, _)| Some(path) == real.as_ref())
        {
            Some((what, false))
        } else if junk::is_hidden(&item.name) && !is_a_students(item, siblings) {
            Some(("hidden, or a system's own", may_hold_work(item)))
        } else if is_readme(&item.name)
            && item.is_file()
            && is_document
            && !may_be_from_a_download(&item.name)
        {
            Some(("a README", false))
        } else if is_in_output && own_files::is_ours(&item.name) {
            Some(("written by mazejudge", false))
        } else {
            item.path()
                .filter(|path| own_files::holds_only_output(path))
                .map(|_| ("an output folder of mazejudge", true))
        }
    }

    /// The section itself, or the downloads inside it and whatever lies beside them.
    fn split(&self, container: &Item, mut section: Section, depth: usize) -> Vec<Section> {
        let inner = if depth < DEEPEST {
            self.downloads_in(container, &section, depth)
        } else {
            Vec::new()
        };
        if inner.iter().all(Option::is_none) {
            return vec![section];
        }
        let mut sections = Vec::new();
        for (item, inner) in std::mem::take(&mut section.items).into_iter().zip(inner) {
            match inner {
                Some(inner) => sections.extend(inner),
                None => section.items.push(item),
            }
        }
        section.reading = Reading::of(&container.name, &section.items, self.platform);
        if !section.items.is_empty() || !section.passed_over.is_empty() {
            sections.push(section);
        }
        sections
    }

    /// For each item, the downloads that it is or holds. `None` if it is one entrant's.
    fn downloads_in(
        &self,
        container: &Item,
        section: &Section,
        depth: usize,
    ) -> Vec<Option<Vec<Section>>> {
        let items = &section.items;
        let labels = &section.reading.labels;
        let is_a_class = |item: &Item| is_named_as_a_class(item, container, items.len());
        let are_all_classes = items.iter().filter(|item| item.is_container()).all(is_a_class);
        let is_zipped_folder = depth == 0 && container.is_file() && items.len() == 1;
        let mut found = Vec::new();
        for (item, label) in items.iter().zip(labels) {
            let may_be = label.is_none()
                && item.is_container()
                && (items.len() == 1 || is_a_class(item) || item.holds(may_be_from_a_download));
            let path = format!("{}/{}", section.path, item.name);
            // One that cannot be opened stays an entrant, which is told why it fails.
            let Some(Ok(inner)) = may_be.then(|| self.open(item, path)) else {
                found.push(None);
                continue;
            };
            let wraps = are_all_classes || is_zipped_folder && holds_only_containers(&inner);
            let inner = self.split(item, inner, depth + 1);
            let is_a_download = inner.iter().any(|one| one.reading.count() > 0);
            found.push((wraps || is_a_download).then_some((wraps, inner)));
        }
        let are_credible = are_different_students(items, &found);
        let is_sure = |one: &Section| one.reading.count() > 0 && !one.reading.may_be_chance;
        let keep = |(wraps, inner): (bool, Vec<Section>)| {
            (wraps || are_credible || inner.iter().any(is_sure)).then_some(inner)
        };
        found.into_iter().map(|inner| inner.and_then(keep)).collect()
    }
}

/// A course system puts a student's name first, even if it begins with a dot.
fn is_a_students(hidden: &Item, siblings: &[Item]) -> bool {
    // Editors name their swap files after another file, as macOS does its own.
    let is_its_original = |other: &Item| {
        other.name != hidden.name
            && hidden.name.contains(&other.name)
            && may_be_from_a_download(&other.name)
    };
    let is_apple_double = || hidden.text().is_some_and(|text| text.starts_with("\0\x05"));
    may_be_from_a_download(&hidden.name)
        && !siblings.iter().any(is_its_original)
        && !is_apple_double()
}

/// As `.team/` and `.team.py` may, unlike `.gitignore` and the files of macOS, git and mazejudge.
fn may_hold_work(hidden: &Item) -> bool {
    let name = &hidden.name;
    let is_a_tools = name == ".git" || name.starts_with("._") || name.starts_with(".mazejudge");
    name.starts_with('.')
        && !is_a_tools
        && (!hidden.is_file() || !split_extension(name).1.is_empty())
}

fn is_named_as_a_class(item: &Item, container: &Item, siblings: usize) -> bool {
    static CLASS: LazyLock<Regex> =
        pattern!(r"(?i)(^|[-_ ])submissions([-_ .(]|$)|^section[-_ ]?\w{1,3}(\.|$)");
    let name = split_extension(&item.name).0.to_lowercase();
    let outer = split_extension(&container.name).0.to_lowercase();
    let is_zipped_folder =
        container.is_file() && siblings == 1 && (name == outer || name.contains("export"));
    is_zipped_folder || CLASS.is_match(&item.name)
}

fn holds_only_containers(section: &Section) -> bool {
    section.items.len() > 1
        && section.items.iter().all(|item| item.is_container() && item.name != "src")
}

/// Names that may be chance count if every container has such names, each with other students.
fn are_different_students(items: &[Item], found: &[Option<(bool, Vec<Section>)>]) -> bool {
    let mut seen = BTreeSet::new();
    for (_, inner) in items.iter().zip(found).filter(|(item, _)| item.is_container()) {
        let Some((_, sections)) = inner else { return false };
        let labels = sections.iter().flat_map(|section| section.reading.labels.iter().flatten());
        let names: BTreeSet<&str> = labels.map(|label| label.student.name.as_str()).collect();
        if !names.into_iter().all(|name| seen.insert(name)) {
            return false;
        }
    }
    true
}
