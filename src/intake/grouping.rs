//! Sorts the items of a download by student, and settles which of each student's files count.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;

use super::item::Item;
use super::platforms::canvas::without_resubmission_mark;
use super::platforms::{Label, Role};
use super::{Platform, Store, Student, archive};
use crate::language::{Doubt, Languages};
use crate::text::files::{is_readme, split_extension};
use crate::text::{listed, safe};

const ANSWERS: [&str; 4] = ["txt", "out", "ans", "jar"];

/// One item, with the name that the student gave it.
pub(super) struct Part {
    pub(super) file: String,
    pub(super) role: Role,
    pub(super) item: Item,
}

/// What one entrant handed in, before the files are gathered.
#[derive(Default)]
pub(super) struct PendingSubmission {
    pub(super) name: String,
    pub(super) student: Option<Student>,
    pub(super) late: bool,
    /// The greatest is the latest, among one student's submissions in several downloads.
    pub(super) when: (Vec<u64>, u64),
    pub(super) parts: Vec<Part>,
    pub(super) repairs: Vec<String>,
    pub(super) wrong_version: Option<Doubt>,
}

pub(super) struct Grouper<'a> {
    pub(super) store: &'a Store<'a>,
    pub(super) languages: &'a Languages,
}

fn entrant_name(name: &str) -> String {
    let name: String = safe::line(name).trim().nfc().collect();
    if name.is_empty() { "unnamed".to_owned() } else { name }
}

impl Grouper<'_> {
    /// An item that is named after its entrant. A known extension is left out of a file's name, but
    /// not a folder's.
    pub(super) fn alone(&self, item: Item) -> PendingSubmission {
        let name = match split_extension(split_extension(&item.name).0) {
            _ if !item.is_file() || !self.has_known_extension(&item.name) => &item.name,
            (inner, extension) if extension == "tar" => inner,
            _ => split_extension(&item.name).0,
        };
        let name = entrant_name(name);
        let file = if item.is_file() { item.name.clone() } else { String::new() };
        PendingSubmission {
            name,
            parts: vec![Part { file, role: Role::Work, item }],
            ..Default::default()
        }
    }

    /// One id with two names is two students.
    pub(super) fn by_student(&self, items: Vec<(Label, Item)>) -> Vec<PendingSubmission> {
        let mut students: BTreeMap<Student, Vec<(Label, Item)>> = BTreeMap::new();
        for (mut label, item) in items {
            label.student.name = entrant_name(&label.student.name);
            students.entry(label.student.clone()).or_default().push((label, item));
        }
        students.into_iter().map(|(student, items)| self.of_student(student, items)).collect()
    }

    fn of_student(&self, student: Student, mut items: Vec<(Label, Item)>) -> PendingSubmission {
        items.sort_by(|(a, _), (b, _)| {
            (&b.when, &b.attempt, b.upload).cmp(&(&a.when, &a.attempt, a.upload))
        });
        let name = entrant_name(if student.platform == Platform::Blackboard {
            &student.id
        } else {
            &student.name
        });
        let mut pending =
            PendingSubmission { name, wrong_version: unknown_order(&items), ..Default::default() };
        let mut attempts: Vec<(String, Vec<Part>)> = Vec::new();
        for (label, item) in items {
            if attempts.is_empty() {
                pending.late = label.late;
                pending.when = (label.when.clone(), label.upload);
            }
            let parts = self.parts_of(&label, item);
            match attempts.last_mut().filter(|(attempt, _)| *attempt == label.attempt) {
                Some((_, known)) => known.extend(parts),
                None => attempts.push((label.attempt, parts)),
            }
        }
        for (index, (attempt, mut parts)) in attempts.into_iter().enumerate() {
            if student.platform.is_canvas() {
                self.take_off_marks(&mut parts, &mut pending.repairs);
            }
            if index == 0 {
                pending.add_latest(parts)
            } else {
                self.add_earlier(&mut pending, &attempt, parts)
            }
        }
        PendingSubmission { student: Some(student), ..pending }
    }

    /// A folder of Brightspace's is taken apart, so that its files can be compared with another
    /// attempt's.
    fn parts_of(&self, label: &Label, item: Item) -> Vec<Part> {
        let is_an_attempt = label.student.platform == Platform::Brightspace && !item.is_file();
        match is_an_attempt.then(|| item.children(self.store).ok()).flatten() {
            Some(files)
                if !files.is_empty()
                    && files.iter().all(|file| file.is_file() && !file.is_link()) =>
            {
                let part = |file: Item| Part {
                    file: file.name.clone(),
                    role: Role::Work,
                    item: Item { name: format!("{}/{}", item.name, file.name), ..file },
                };
                files.into_iter().map(part).collect()
            }
            _ if label.role == Role::Receipt => Vec::new(),
            _ => vec![Part { file: label.file.clone(), role: label.role, item }],
        }
    }

    /// Students upload a report afterwards, or only the file that they have mended. Otherwise the
    /// latest attempt is all.
    fn add_earlier(&self, pending: &mut PendingSubmission, attempt: &str, parts: Vec<Part>) {
        let is_work = |part: &&Part| {
            self.is_code(&part.file) || !part.item.is_file() || self.is_answer(&part.file)
        };
        let replaces = |part: &Part| {
            part.item.is_file() && parts.iter().any(|earlier| earlier.file == part.file)
        };
        let is_only_a_part = pending.parts.iter().filter(is_work).all(replaces);
        for part in parts {
            let name = if part.file.is_empty() { &part.item.name } else { &part.file };
            if is_only_a_part && pending.parts.iter().all(|later| later.file != part.file) {
                pending.repairs.push(format!(
                    "took {name} from the earlier attempt {attempt}: no later one has it"
                ));
                pending.parts.push(part);
            } else {
                pending
                    .repairs
                    .push(format!("passed over {name} of the earlier attempt {attempt}"));
            }
        }
    }

    /// A mark stays if it tells two files apart, as in `part-1.py` and `part-2.py`, or if a source
    /// names the file so.
    /// An answer keeps its name too, because `maze-1.out` may well answer `maze-1.txt`.
    fn take_off_marks(&self, parts: &mut [Part], repairs: &mut Vec<String>) {
        let is_source = |part: &&Part| self.languages.has_extension(&split_extension(&part.file).1);
        if parts.iter().all(|part| without_resubmission_mark(&part.file).is_none()) {
            return;
        }
        let sources: String =
            parts.iter().filter(is_source).filter_map(|part| part.item.text()).collect();
        let unmarked = |name: &String| {
            let stays = !self.is_code(name) || sources.contains(&format!("{name}\""));
            if stays { None } else { without_resubmission_mark(name) }
        };
        let forms: Vec<Vec<String>> = parts
            .iter()
            .map(|part| std::iter::successors(Some(part.file.clone()), unmarked).collect())
            .collect();
        for (part, own) in parts.iter_mut().zip(&forms) {
            let is_free = |name: &&String| {
                forms.iter().any(|other| other[0] == **name)
                    || forms.iter().filter(|other| other.contains(name)).count() == 1
            };
            if let Some(name) = own[1..].iter().take_while(is_free).last() {
                repairs.push(format!("renamed {} to {name}: Canvas adds the ending", part.file));
                part.file.clone_from(name);
            }
        }
    }

    fn is_code(&self, name: &str) -> bool {
        self.languages.has_extension(&split_extension(name).1) || archive::is_named_as_one(name)
    }

    fn is_answer(&self, name: &str) -> bool {
        ANSWERS.contains(&split_extension(name).1.as_str()) && !is_readme(name)
    }

    fn has_known_extension(&self, name: &str) -> bool {
        self.is_code(name) || ANSWERS.contains(&split_extension(name).1.as_str())
    }
}

impl PendingSubmission {
    /// The parts must come with the latest upload first.
    fn add_latest(&mut self, parts: Vec<Part>) {
        for part in parts {
            let Some(later) =
                self.parts.iter().find(|later| !part.file.is_empty() && later.file == part.file)
            else {
                self.parts.push(part);
                continue;
            };
            self.repairs.push(format!(
                "passed over {}, an earlier upload of {}",
                part.item.name, part.file
            ));
            let evidence = format!("{}\n{}", later.item.name, part.item.name);
            let remedy = "if the other upload is the one to grade, or is another student's, enter \
                 it as a file of its own";
            self.wrong_version = Some(Doubt::new(
                "two uploads have one name, and the later was judged",
                &evidence,
                remedy,
            ));
        }
    }
}

/// Set if there are several attempts, and the date of one cannot be read.
fn unknown_order(items: &[(Label, Item)]) -> Option<Doubt> {
    let mut attempts: Vec<&str> = items.iter().map(|(label, _)| label.attempt.as_str()).collect();
    attempts.dedup();
    let is_unknown = attempts.len() > 1 && items.iter().any(|(label, _)| label.when.is_empty());
    let remedy = "unpack the download, delete the earlier attempts, and run again";
    is_unknown.then(|| {
        Doubt::new("it is not known which attempt is the latest", &listed(attempts, 9), remedy)
    })
}
