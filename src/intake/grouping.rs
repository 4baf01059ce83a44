//! Sorts the items of a download by student, and keeps each student's latest attempt.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::naming::{self, GRADESCOPE_METADATA, Label};
use super::{Body, Item, archive};
use crate::intake::{Platform, Student};
use crate::language::Languages;
use crate::text::files::split_extension;
use crate::text::{self, safe};

/// One entrant, before its files are gathered.
pub(super) struct Group {
    pub(super) name: String,
    pub(super) student: Option<Student>,
    pub(super) late: bool,
    /// Each item, with the name that the student gave it.
    pub(super) items: Vec<(String, Item)>,
    pub(super) repairs: Vec<String>,
}

/// The entrants, and the names of the loose files that a download carries beside them.
pub(super) fn group(items: Vec<Item>, languages: &Languages) -> (Vec<Group>, Vec<String>) {
    let labels = labels(&items);
    let is_download = labels.iter().any(Option::is_some);
    let (mut groups, mut passed_over) = (Vec::new(), Vec::new());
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
            None => groups.push(alone(item, languages)),
        }
    }
    groups.extend(by_student.into_values().filter_map(|items| of_student(items, languages)));
    (groups, passed_over)
}

fn labels(items: &[Item]) -> Vec<Option<Label>> {
    let submitters = items
        .iter()
        .find(|item| item.name == GRADESCOPE_METADATA)
        .and_then(text_of)
        .map(|text| naming::gradescope_submitters(&text));
    let label = |item: &Item| {
        let is_file = matches!(item.body, Body::File(_));
        let fits = |label: &Label| match label.student.platform {
            Platform::Canvas | Platform::CanvasAnonymous => is_file,
            Platform::Gradescope => !is_file,
            Platform::Moodle | Platform::Blackboard => true,
        };
        let label = naming::parse(&item.name).filter(fits)?;
        Some(match submitters.as_ref().and_then(|submitters| submitters.get(&item.name)).cloned() {
            Some((student, attempt)) => Label { student, attempt, ..label },
            None => label,
        })
    };
    let mut labels: Vec<Option<Label>> = items.iter().map(label).collect();
    name_blackboard_users(
        labels
            .iter_mut()
            .flatten()
            .map(|label| &mut label.student)
            .filter(|student| student.platform == Platform::Blackboard)
            .collect(),
    );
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
    Some(safe::line(name).trim().nfc().collect::<String>())
        .filter(|name| !name.is_empty())
        .unwrap_or_else(|| "unnamed".to_owned())
}

/// An item that is named after its entrant. A file loses a known extension, a folder nothing.
pub(super) fn alone(item: Item, languages: &Languages) -> Group {
    let (stem, extension) = split_extension(&item.name);
    let is_known = archive::is_named_as_one(&item.name)
        || languages.has_extension(&extension)
        || ["txt", "out", "ans", "jar"].contains(&extension.as_str());
    let (name, file) = match item.body {
        Body::File(_) if is_known => {
            (if split_extension(stem).1 == "tar" { split_extension(stem).0 } else { stem }, item.name.clone())
        }
        Body::File(_) => (item.name.as_str(), item.name.clone()),
        _ => (item.name.as_str(), String::new()),
    };
    Group { name: entrant_name(name), student: None, late: false, repairs: Vec::new(), items: vec![(file, item)] }
}

fn of_student(mut items: Vec<(Label, Item)>, languages: &Languages) -> Option<Group> {
    items.sort_by(|(a, _), (b, _)| (&b.attempt, b.upload).cmp(&(&a.attempt, a.upload)));
    let (latest, _) = items.first()?;
    let (student, attempt) = (latest.student.clone(), latest.attempt.clone());
    let mut group = Group {
        name: entrant_name(&student.name),
        student: Some(student),
        late: latest.late,
        items: Vec::new(),
        repairs: Vec::new(),
    };
    for (label, item) in items {
        if label.attempt == attempt {
            group.add(label, item, languages);
        } else {
            group.repairs.push(format!("passed over the earlier attempt of {}", label.attempt));
        }
    }
    Some(group)
}

impl Group {
    /// Items come latest first.
    fn add(&mut self, label: Label, item: Item, languages: &Languages) {
        let is_receipt = label.student.platform == Platform::Blackboard
            && label.file.is_empty()
            && matches!(item.body, Body::File(_));
        if is_receipt {
            return self.read_receipt(&item);
        }
        // An answer keeps its name, because `maze-1.out` may well answer `maze-1.txt`.
        let is_code = languages.has_extension(&split_extension(&label.file).1) || archive::is_named_as_one(&label.file);
        let plain = std::iter::successors(naming::without_resubmission_mark(&label.file), |name| {
            naming::without_resubmission_mark(name)
        })
        .last()
        .filter(|_| is_code && label.student.platform.is_canvas());
        let file = plain.clone().unwrap_or(label.file.clone());
        if !file.is_empty() && self.items.iter().any(|(taken, _)| *taken == file) {
            return self.repairs.push(format!("passed over {}, an earlier upload of {file}", label.file));
        }
        self.repairs.extend(plain.map(|plain| format!("renamed {} to {plain}: Canvas adds the number", label.file)));
        self.items.push((file, item));
    }

    /// It opens with `Name: Full Name (user)`.
    fn read_receipt(&mut self, receipt: &Item) {
        let text = text_of(receipt).unwrap_or_default();
        let full_name = text.lines().next().and_then(|line| line.strip_prefix("Name: ")?.rsplit_once(" ("));
        if let Some((student, (full_name, _))) = self.student.as_mut().zip(full_name) {
            student.name = entrant_name(full_name);
        }
    }
}
