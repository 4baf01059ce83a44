//! Sorts the items of a download by student, and keeps each student's latest attempt.

use std::collections::BTreeMap;
use std::path::PathBuf;

use unicode_normalization::UnicodeNormalization;

use super::bundle::Entry;
use super::naming::{GRADESCOPE_METADATA, Label};
use super::{Platform, Student, archive, naming};
use crate::language::Languages;
use crate::text;
use crate::text::files::split_extension;
use crate::text::safe;

/// One child of the submissions folder, or one top-level entry of a download.
pub(super) struct Item {
    pub(super) name: String,
    pub(super) body: Body,
}

pub(super) enum Body {
    File(Entry),
    Folder(PathBuf),
    /// A folder of an archive, as its entries.
    Entries(Vec<(String, Entry)>),
}

impl Item {
    pub(super) fn is_file(&self) -> bool {
        matches!(self.body, Body::File(_))
    }
}

/// What one entrant handed in, before the files are gathered.
#[derive(Default)]
pub(super) struct PendingSubmission {
    pub(super) name: String,
    pub(super) student: Option<Student>,
    pub(super) late: bool,
    /// Each item, with the name that the student gave it.
    pub(super) items: Vec<(String, Item)>,
    pub(super) repairs: Vec<String>,
}

/// The entrants, and the names of the loose files that a download carries beside them.
pub(super) fn group(items: Vec<Item>, languages: &Languages) -> (Vec<PendingSubmission>, Vec<String>) {
    let labels = labels(&items);
    let is_download = labels.iter().any(Option::is_some);
    let (mut pending, mut passed_over) = (Vec::new(), Vec::new());
    let mut by_student: BTreeMap<(Platform, String), Vec<(Label, Item)>> = BTreeMap::new();
    for (item, label) in items.into_iter().zip(labels) {
        let is_paperwork =
            is_download && ["yml", "csv", "html", "xlsx"].contains(&split_extension(&item.name).1.as_str());
        match label {
            Some(label) => {
                by_student.entry((label.student.platform, label.student.id.clone())).or_default().push((label, item))
            }
            None if item.name == GRADESCOPE_METADATA => {}
            None if is_paperwork => passed_over.push(item.name),
            None => pending.push(alone(item, languages)),
        }
    }
    pending.extend(by_student.into_values().filter_map(|items| of_student(items, languages)));
    (pending, passed_over)
}

fn labels(items: &[Item]) -> Vec<Option<Label>> {
    let metadata = items.iter().find(|item| item.name == GRADESCOPE_METADATA).and_then(text_of);
    let submitters = naming::gradescope_submitters(&metadata.unwrap_or_default());
    let label = |item: &Item| {
        let label = naming::parse(&item.name).filter(|label| match label.student.platform {
            Platform::Canvas | Platform::CanvasAnonymous => item.is_file(),
            Platform::Gradescope => !item.is_file(),
            Platform::Moodle | Platform::Blackboard => true,
        })?;
        Some(match submitters.get(&item.name).cloned() {
            Some((student, attempt)) => Label { student, attempt, ..label },
            None => label,
        })
    };
    let mut labels: Vec<Option<Label>> = items.iter().map(label).collect();
    let students = labels.iter_mut().flatten().map(|label| &mut label.student);
    name_blackboard_users(students.filter(|student| student.platform == Platform::Blackboard).collect());
    labels
}

/// Both the assignment and the user may hold underscores. The assignment is what all names share.
fn name_blackboard_users(students: Vec<&mut Student>) {
    let Some(first) = students.first().map(|student| student.id.clone()) else { return };
    let is_shared = |length: &usize| students.iter().all(|student| student.id.starts_with(&first[..*length]));
    let shared = first.match_indices('_').map(|(at, _)| at + 1).take_while(is_shared).last().unwrap_or(0);
    for student in students {
        student.id.drain(..shared);
        student.name = student.id.clone();
    }
}

fn text_of(item: &Item) -> Option<String> {
    let Body::File(Ok(content)) = &item.body else { return None };
    Some(text::decode_lossy(&content.read(64 << 20).ok()?).into_owned())
}

fn entrant_name(name: &str) -> String {
    let name: String = safe::line(name).trim().nfc().collect();
    if name.is_empty() { "unnamed".to_owned() } else { name }
}

/// An item that is named after its entrant. A known extension is left out of a file's name, but not a folder's.
pub(super) fn alone(item: Item, languages: &Languages) -> PendingSubmission {
    let (stem, extension) = split_extension(&item.name);
    let is_known = archive::is_named_as_one(&item.name)
        || languages.has_extension(&extension)
        || ["txt", "out", "ans", "jar"].contains(&extension.as_str());
    let name = match split_extension(stem) {
        _ if !item.is_file() || !is_known => &item.name,
        (inner, extension) if extension == "tar" => inner,
        _ => stem,
    };
    let file = if item.is_file() { item.name.clone() } else { String::new() };
    PendingSubmission { name: entrant_name(name), items: vec![(file, item)], ..Default::default() }
}

fn of_student(mut items: Vec<(Label, Item)>, languages: &Languages) -> Option<PendingSubmission> {
    items.sort_by(|(a, _), (b, _)| (&b.attempt, b.upload).cmp(&(&a.attempt, a.upload)));
    let (latest, _) = items.first()?;
    let (name, attempt) = (entrant_name(&latest.student.name), latest.attempt.clone());
    let mut pending =
        PendingSubmission { name, student: Some(latest.student.clone()), late: latest.late, ..Default::default() };
    for (label, item) in items {
        if label.attempt == attempt {
            pending.add(label, item, languages);
        } else {
            pending.repairs.push(format!("passed over the earlier attempt of {}", label.attempt));
        }
    }
    Some(pending)
}

impl PendingSubmission {
    /// The items must be added with the latest first.
    fn add(&mut self, label: Label, item: Item, languages: &Languages) {
        if label.student.platform == Platform::Blackboard && label.file.is_empty() && item.is_file() {
            return self.read_receipt(&item);
        }
        // An answer keeps its name, because `maze-1.out` may well answer `maze-1.txt`.
        let is_code = languages.has_extension(&split_extension(&label.file).1) || archive::is_named_as_one(&label.file);
        let mut file = label.file.clone();
        if is_code && label.student.platform.is_canvas() {
            while let Some(unmarked) = naming::without_resubmission_mark(&file) {
                file = unmarked;
            }
        }
        if !file.is_empty() && self.items.iter().any(|(taken, _)| *taken == file) {
            return self.repairs.push(format!("passed over {}, an earlier upload of {file}", label.file));
        } else if file != label.file {
            self.repairs.push(format!("renamed {} to {file}: Canvas adds the number", label.file));
        }
        self.items.push((file, item));
    }

    /// Takes the student's name from Blackboard's receipt, which opens with `Name: Full Name (user)`.
    fn read_receipt(&mut self, receipt: &Item) {
        let text = text_of(receipt).unwrap_or_default();
        let full_name = text.lines().next().and_then(|line| line.strip_prefix("Name: ")?.rsplit_once(" ("));
        if let Some((student, (full_name, _))) = self.student.as_mut().zip(full_name) {
            student.name = entrant_name(full_name);
        }
    }
}
