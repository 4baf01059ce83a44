//! Reads every download of a course into one list, in which each student stands once.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use rayon::prelude::*;

use super::grouping::{Grouper, PendingSubmission};
use super::item::Item;
use super::platforms::gradescope::METADATA;
use super::platforms::looks_machine_made;
use super::sections::{Finder, Section};
use super::{Download, PassedOver, Platform, Store, Student, Submission, gather};
use crate::language::Languages;
use crate::text::files::split_extension;
use crate::text::{Fallible, Problem, listed};

#[derive(Default)]
pub(crate) struct Intake {
    /// In order of name.
    pub(crate) submissions: Vec<Submission>,
    pub(crate) downloads: Vec<Download>,
    pub(crate) warnings: Vec<String>,
}

pub(crate) fn read(
    paths: &[PathBuf],
    finder: &Finder<'_>,
    languages: &Languages,
) -> Fallible<Intake> {
    let grouper = Grouper { store: finder.store, languages };
    let mut intake = Intake::default();
    let mut pending = Vec::new();
    for path in paths {
        let extension = split_extension(&path.to_string_lossy()).1;
        if path.is_file()
            && (languages.has_extension(&extension) || ["txt", "out"].contains(&&*extension))
        {
            pending.push(grouper.alone(Item::on_disk(path.clone())));
            continue;
        }
        for section in finder.sections(path)? {
            let checked = section.reading.check(&section.items);
            checked.map_err(|problem| problem.in_file(Path::new(&section.path)))?;
            let is_named = finder.platform.is_some();
            pending.extend(intake.add(section, &grouper, is_named));
        }
    }
    let pending = intake.each_student_once(pending);
    intake.submissions = pending
        .into_par_iter()
        .map(|one| gather::submission(one, finder.store, languages))
        .collect();
    intake.submissions.sort_by(|a, b| (&a.name, &a.origin).cmp(&(&b.name, &b.origin)));
    intake.warn_of_shared_ids();
    Ok(intake)
}

/// A file, a folder or an archive as one submission.
pub(crate) fn read_one(
    path: &Path,
    store: &Store<'_>,
    languages: &Languages,
) -> Fallible<Submission> {
    let real =
        path.canonicalize().map_err(|error| Problem::io("read this submission", path, &error))?;
    Ok(gather::submission(
        Grouper { store, languages }.alone(Item::on_disk(real)),
        store,
        languages,
    ))
}

impl From<Submission> for Intake {
    fn from(submission: Submission) -> Self {
        Self { submissions: vec![submission], ..Self::default() }
    }
}

impl Intake {
    /// `is_named` says that the instructor has named the system.
    fn add(
        &mut self,
        section: Section,
        grouper: &Grouper<'_>,
        is_named: bool,
    ) -> Vec<PendingSubmission> {
        self.warnings.extend(doubts_about(&section, is_named));
        let Section { path, items, mut reading, mut passed_over, mut is_worth_a_warning } = section;
        let mut labelled = Vec::new();
        let mut pending = Vec::new();
        for (item, label) in items.into_iter().zip(std::mem::take(&mut reading.labels)) {
            if let Some(label) = label {
                labelled.push((label, item));
            } else if reading.is_paperwork(&item) {
                is_worth_a_warning |= !["index.html", METADATA].contains(&item.name.as_str());
                passed_over.push(PassedOver::new(item.name, "a list or a table"));
            } else {
                pending.push(grouper.alone(item));
            }
        }
        pending.extend(grouper.by_student(labelled));
        if is_worth_a_warning {
            let names =
                listed(passed_over.iter().map(|one| format!("{} ({})", one.name, one.reason)), 10);
            self.warnings
                .push(format!("passed over what is nobody's submission in {path}: {names}"));
        }
        let students = brightspace_ids(&pending);
        let platform = reading.platform;

        let submissions = pending.len();
        self.downloads.push(Download { path, platform, submissions, students, passed_over });
        pending
    }

    /// Of a student who is in two downloads the later work counts, or else that in the later
    /// download.
    fn each_student_once(&mut self, all: Vec<PendingSubmission>) -> Vec<PendingSubmission> {
        let mut unknown = Vec::new();
        let mut students = BTreeMap::<Student, PendingSubmission>::new();
        for mut pending in all {
            let Some(student) = pending.student.clone().filter(|student| !student.id.is_empty())
            else {
                unknown.push(pending);
                continue;
            };
            if let Some(mut other) = students.remove(&student) {
                if other.when > pending.when {
                    std::mem::swap(&mut other, &mut pending);
                }
                let names = listed(other.parts.iter().map(|part| &part.item.name), 10);
                let which = if other.when == pending.when {
                    "the one that was read last"
                } else {
                    "the later work"
                };
                self.warnings
                    .push(format!("{} is in two downloads; {which} is judged", pending.name));
                pending.repairs.push(format!("passed over {names}, from another download"));
            }
            students.insert(student, pending);
        }
        unknown.into_iter().chain(students.into_values()).collect()
    }

    fn warn_of_shared_ids(&mut self) {
        let mut names: BTreeMap<(Platform, &str), Vec<&str>> = BTreeMap::new();
        for student in self.submissions.iter().filter_map(|submission| submission.student.as_ref())
        {
            names.entry((student.platform, &student.id)).or_default().push(&student.name);
        }
        for ((_, id), names) in
            names.into_iter().filter(|((_, id), names)| !id.is_empty() && names.len() > 1)
        {
            let names = listed(names, 9);
            self.warnings.push(format!(
                "the id {id} has several names, so each is an entrant of its own: {names}"
            ));
        }
    }
}

fn brightspace_ids(pending: &[PendingSubmission]) -> Vec<String> {
    let students = pending.iter().flat_map(|one| &one.student);
    students.filter(|one| one.platform == Platform::Brightspace).map(|one| one.id.clone()).collect()
}

/// What the instructor should know about the way in which a download's names were read.
fn doubts_about(section: &Section, is_named: bool) -> Option<String> {
    let Section { path, items, reading, .. } = section;
    let unlabelled = items
        .iter()
        .zip(&reading.labels)
        .filter(|(item, label)| label.is_none() && !reading.is_paperwork(item));
    let strays: Vec<&Item> = unlabelled.map(|(item, _)| item).collect();
    let ids: Vec<&str> = reading.labels.iter().flatten().map(|label| &*label.student.id).collect();
    let is_one_student = ids.len() > 1 && ids.iter().all(|id| *id == ids[0]);
    Some(match reading.platform {
        Platform::Plain if is_named || !looks_machine_made(&strays) => return None,
        Platform::Plain => format!(
            "{path} looks like a download from a course system that mazejudge does not know, so \
             each file or folder is an entrant; put each student's files into one folder, or if \
             this is right set `platform = \"plain\"`"
        ),
        platform if !strays.is_empty() => format!(
            "in {path}, these are not named as {} names files, so each is an entrant without an \
             id: {}",
            platform.title(),
            listed(strays.iter().map(|item| &item.name), 10)
        ),
        Platform::Gradescope if reading.may_be_chance => {
            format!("{path} has no {METADATA}, so its students have no names; export it again")
        }
        Platform::Canvas if !is_named && reading.may_be_chance && is_one_student => format!(
            "all files of {path} were read as one Canvas student's; if each is another student's, \
             set `platform = \"plain\"`"
        ),
        _ => return None,
    })
}
