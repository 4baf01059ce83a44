//! Lays the provided files over a submission, and takes from it what the course asks for.
//!
//! The provided files keep their names, and the student's move to fit them.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, HashSet};

use super::entry::is_aside;
use super::source::is_makefile;
use super::supplies::{Supplies, ends_in, is_namesake, words};
use crate::intake::Bundle;
use crate::language::{Doubt, Languages};
use crate::text::files::{base_name, folder_name, split_extension};
use crate::text::{listed, safe};

/// Where a submission is not what was asked for.
#[derive(Clone, Debug, Default)]
pub(super) struct Gaps {
    /// The sources that are asked for, and absent.
    pub(super) missing: Vec<String>,
    /// The student's sources that are not asked for.
    pub(super) others: Vec<String>,
    /// Set if we chose among several versions of a file.
    pub(super) doubt: Option<Doubt>,
}

impl Gaps {
    /// Says that these files are absent, and what they may have been called.
    pub(super) fn tell_of(&self, missing: &[String]) -> String {
        let mut text = format!("{} was not handed in", listed(missing, 5));
        if !self.others.is_empty() {
            let names = self.others.iter().map(|name| safe::shortened(base_name(name), 80));
            text += &format!(" (there is {})", listed(names, 4));
        }
        text
    }
}

pub(super) fn lay(bundle: &Bundle, supplies: &Supplies, languages: &Languages) -> (Bundle, Gaps) {
    let mut overlay =
        Overlay { bundle: bundle.clone(), gaps: Gaps::default(), supplies, languages };
    let root = overlay.root();
    overlay.drop_copies(&root);
    overlay.drop_what_is_not_asked();
    overlay.move_out_of(&root);
    for asked in &supplies.asked {
        overlay.take(asked);
    }
    overlay.bundle.files.extend(supplies.files.clone());
    (overlay.bundle, overlay.gaps)
}

struct Overlay<'a> {
    bundle: Bundle,
    gaps: Gaps,
    supplies: &'a Supplies,
    languages: &'a Languages,
}

impl Overlay<'_> {
    fn is_code(&self, name: &str) -> bool {
        self.languages.has_extension(&split_extension(name).1)
    }

    /// The folders that the course's names lead to, and the top.
    fn folders(&self) -> BTreeSet<&str> {
        let Supplies { files, stubs, asked, .. } = self.supplies;
        files.keys().chain(stubs).chain(asked).map(|name| folder_name(name)).chain([""]).collect()
    }

    /// The student's folder, with its slash, that answers to the provided one: that by which most
    /// of the files that the course knows fall into place.
    fn root(&self) -> String {
        if self.supplies.files.is_empty() {
            return String::new();
        }
        let named: HashSet<&str> = words(&self.supplies.text).collect();
        let folders = self.folders();
        let mut known: BTreeMap<&str, usize> = BTreeMap::new();
        for (name, content) in self.bundle.files.iter().filter(|(name, _)| self.is_code(name)) {
            let is_work = || !self.supplies.is_unchanged(name, content);
            let is_named = named.contains(split_extension(base_name(name)).0);
            let is_known = (self.supplies.knows(name) || is_named) && is_work();
            for folder in &folders {
                let place = format!("{folder}/{}", base_name(name));
                let place = place.trim_start_matches('/');
                if ends_in(name, place) {
                    let root = &name[..name.len() - place.len()];
                    *known.entry(root).or_default() += usize::from(is_known);
                }
            }
        }
        known.retain(|root, _| !self.is_imported_package(root));
        let best = known.into_iter().max_by_key(|(root, count)| {
            (*count > 0, !is_aside(root), *count, Reverse(root.matches('/').count()))
        });
        best.map_or_else(|| self.above_packages(), |(root, _)| root.to_owned())
    }

    /// The folder that holds the first of the student's Python packages.
    fn above_packages(&self) -> String {
        let first = self.bundle.files.keys().find(|name| self.is_code(name));
        let package = first.map_or("", |name| folder_name(name));
        package[..package.len() - base_name(package).len()].to_owned()
    }

    /// Such a folder must keep its name.
    fn is_imported_package(&self, root: &str) -> bool {
        let folder = base_name(root.trim_end_matches('/'));
        let signs = [format!("from {folder}."), format!("from {folder} import")];
        let is_a_module = self.bundle.files.contains_key(&format!("{root}{folder}.py"));
        !folder.is_empty()
            && !is_a_module
            && signs.iter().any(|sign| self.supplies.text.contains(sign))
    }

    /// A module in a package of the student's own may share its name with a provided one.
    fn drop_copies(&mut self, root: &str) {
        let files = &self.bundle.files;
        let is_copy = |name: &&String| {
            let is_in_a_package = files.contains_key(&format!("{}/__init__.py", folder_name(name)));
            let inside = name.strip_prefix(root).unwrap_or(name);
            self.supplies.files.contains_key(inside)
                || self.supplies.has_namesake(name) && !is_in_a_package
        };
        let copies: Vec<String> = files.keys().filter(is_copy).cloned().collect();
        let mut changed = Vec::new();
        for name in copies {
            let copy = self.bundle.files.remove(&name);
            let is_changed = copy.is_some_and(|own| !self.supplies.is_unchanged(&name, &own));
            if is_changed && !self.supplies.is_of_a_part(&name) {
                changed.push(name);
            }
        }
        if !changed.is_empty() {
            let names = safe::shortened(&listed(changed, 8), 300);
            // It goes first, since the list of repairs has a limit.
            let repair = format!("used the provided file in place of {names}, which was changed");
            self.bundle.repairs.insert(0, repair);
        }
    }

    /// A jar or a Makefile could bring back what is left out.
    fn drop_what_is_not_asked(&mut self) {
        let Some(submit) = &self.supplies.submit else { return };
        let is_unasked = |name: &&String| {
            (self.is_code(name) || is_makefile(name) || name.ends_with(".jar"))
                && !submit.takes(name)
                && !self.supplies.is_asked(name)
        };
        let unasked: Vec<String> = self.bundle.files.keys().filter(is_unasked).cloned().collect();
        for name in &unasked {
            self.bundle.files.remove(name);
        }
        let mut in_no_part = unasked.clone();
        in_no_part.retain(|name| !self.supplies.is_of_a_part(name));
        self.bundle.note_unused(&in_no_part, "the assignment does not ask for it");
        self.gaps.others = unasked;
    }

    /// A file outside keeps its name, or goes into a folder if that is taken.
    fn move_out_of(&mut self, root: &str) {
        let all = std::mem::take(&mut self.bundle.files);
        for (name, content) in &all {
            let place = match name.strip_prefix(root) {
                Some(inside) => inside.to_owned(),
                None if all.contains_key(&format!("{root}{name}")) => format!("outside/{name}"),
                None => name.clone(),
            };
            self.bundle.files.insert(place, content.clone());
        }
        if !root.is_empty() {
            self.bundle.note(format!("laid the provided files over the folder {root}"));
        }
    }

    /// Keeps the likeliest file of this name, spelled and placed as the provided files expect.
    fn take(&mut self, asked: &str) {
        let mut found = Vec::from_iter(self.bundle.files.clone());
        found.retain(|(name, _)| is_namesake(name, asked));
        self.bundle.files.retain(|name, _| !is_namesake(name, asked));
        found.sort_by_cached_key(|(name, content)| {
            (self.supplies.is_unchanged(name, content), is_aside(name), name.matches('/').count())
        });
        let Some(((name, content), rivals)) = found.split_first() else {
            if self.is_code(asked) {
                self.gaps.missing.push(asked.to_owned());
            }
            return;
        };
        if base_name(name) != base_name(asked) {
            self.bundle.note(format!("renamed {name} to {}", base_name(asked)));
        }
        for (rival, other) in rivals {
            self.bundle.note(format!("took {name}, and not {rival}"));
            let is_the_same = other.read(u64::MAX).ok() == content.read(u64::MAX).ok();
            if !is_the_same && !self.supplies.is_unchanged(rival, other) {
                self.gaps.doubt = Some(Doubt::other_version(&format!("{name} and {rival}")));
            }
        }
        self.bundle.files.insert(self.place_for(name, asked), content.clone());
    }

    fn place_for(&self, name: &str, asked: &str) -> String {
        let is_in_place = self.folders().contains(folder_name(name)) && !asked.contains('/');
        match self.supplies.stubs.iter().find(|stub| ends_in(stub, asked)) {
            Some(stub) => stub.clone(),
            None if is_in_place || self.supplies.files.is_empty() => {
                format!("{}{}", &name[..name.len() - base_name(name).len()], base_name(asked))
            }
            None => asked.to_owned(),
        }
    }
}
