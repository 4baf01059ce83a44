//! Canvas: `<name>[_LATE]_<user>_<attachment>_<file>`, where an anonymous student is
//! `[LATE_]anon_<id>` and a text entry or a link has `text.html` or `link.html` in place of the
//! last two. A quiz has `<name><user>_question_<question>_<attachment>_<file>`.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::LazyLock;

use regex::Regex;

use super::label::is_number;
use super::{Label, Role};
use crate::intake::Platform;
use crate::intake::archive::is_named_as_one;
use crate::intake::item::Item;

pub(super) fn fits(name: &str) -> bool {
    !readings(name).is_empty()
}

/// In `team_1_112_9022_s.py` the first number may end a group's name, or the last may begin the
/// file's. The names that can be read in one way only show what the ids look like.
pub(super) fn labels(items: &[Item]) -> Vec<Option<Label>> {
    let all: Vec<Vec<Label>> = items
        .iter()
        .map(|item| if item.is_file() { readings(&item.name) } else { Vec::new() })
        .collect();
    let sure = || all.iter().filter(|readings| readings.len() == 1).flatten();
    let Some(user) = median(sure().filter_map(|label| label.student.id.parse().ok())) else {
        return all_in_one_way(&all);
    };
    let upload = median(sure().map(|label| label.upload).filter(|upload| *upload > 0));
    let oddness = |label: &&Label| {
        let uploads = match upload {
            Some(usual) if label.upload > 0 => distance(label.upload, usual),
            _ => 0.0,
        };
        // A group's number is small, so a first number as large as a user's is no sign of a group.
        let number =
            label.student.name.rsplit_once('_').and_then(|(_, number)| number.parse::<u64>().ok());
        let as_a_group = number.map_or(0.0, |number| if number < 100 { 0.0 } else { 1.0 });
        uploads + distance(label.student.id.parse().unwrap_or(user), user) + as_a_group
    };
    all.iter()
        .map(|readings| readings.iter().min_by(|a, b| oddness(a).total_cmp(&oddness(b))).cloned())
        .collect()
}

fn median(numbers: impl Iterator<Item = u64>) -> Option<u64> {
    let mut numbers: Vec<u64> = numbers.collect();
    numbers.sort_unstable();
    numbers.get(numbers.len() / 2).copied()
}

/// In powers of ten.
fn distance(a: u64, b: u64) -> f64 {
    ((a as f64 + 1.0) / (b as f64 + 1.0)).log10().abs()
}

/// With nothing to compare, all are students or all are groups: whichever gives fewer clashes.
fn all_in_one_way(all: &[Vec<Label>]) -> Vec<Option<Label>> {
    let students: Vec<Option<Label>> =
        all.iter().map(|readings| readings.first().cloned()).collect();
    let groups: Vec<Option<Label>> =
        all.iter().map(|readings| readings.get(1).or(readings.first()).cloned()).collect();
    let has_small_numbers = students.iter().flatten().all(|label| label.student.id.len() <= 2);
    if (clashes(&groups), !has_small_numbers) < (clashes(&students), true) {
        groups
    } else {
        students
    }
}

/// Students seldom share a name, and never an id or an attachment.
fn clashes(labels: &[Option<Label>]) -> usize {
    let count =
        |key: fn(&Label) -> String| labels.iter().flatten().map(key).collect::<BTreeSet<_>>().len();
    let people = count(|label| format!("{} {}", label.student.id, label.student.name));
    let uploads =
        count(|label| format!("{} {} {}", label.student.id, label.student.name, label.upload));
    let ids = count(|label| label.student.id.clone());
    let names = count(|label| label.student.name.clone());
    (people - ids) + (people - names) + (uploads - count(|label| label.upload.to_string()))
}

/// Whether at least half of the ids have one name, and no two files of one name. Canvas never gives
/// less.
pub(super) fn is_consistent<'a>(labels: impl Iterator<Item = &'a Label>) -> bool {
    let mut by_id: BTreeMap<&str, Vec<&Label>> = BTreeMap::new();
    for label in labels {
        by_id.entry(&label.student.id).or_default().push(label);
    }
    let is_one_student = |labels: &&Vec<&Label>| {
        labels.iter().all(|label| label.student.name == labels[0].student.name)
            && labels.iter().map(|label| &label.file).collect::<BTreeSet<_>>().len() == labels.len()
    };
    by_id.values().filter(is_one_student).count() * 2 >= by_id.len()
}

/// The ways to read one name, with the shortest name of a student first.
fn readings(name: &str) -> Vec<Label> {
    static QUIZ: LazyLock<Regex> = pattern!(r"^(.*?)([0-9]+)_question_[0-9]+_([0-9]+)_(.+)$");
    if let Some((_, [who, id, upload, file])) = QUIZ.captures(name).map(|found| found.extract()) {
        let who = Some(who.trim_matches('_')).filter(|who| !who.is_empty()).unwrap_or(id);
        return vec![Label {
            upload: upload.parse().unwrap_or(0),
            ..Label::new(Platform::Canvas, id, who, file)
        }];
    }
    let parts: Vec<&str> = name.split('_').collect();
    let Some((at, first)) = (1..parts.len()).find_map(|at| Some((at, with_user_at(&parts, at)?)))
    else {
        return Vec::new();
    };
    // Canvas takes `_<number>_` out of a name, so only its last word can be one.
    let may_go_on = !first.late && first.student.platform == Platform::Canvas;
    let second = if may_go_on { with_user_at(&parts, at + 1) } else { None };
    [first].into_iter().chain(second).collect()
}

fn with_user_at(parts: &[&str], at: usize) -> Option<Label> {
    let (before, [user, after @ ..]) = parts.split_at_checked(at)? else { return None };
    let (role, upload, file) = match after {
        ["text.html"] => (Role::Text, "", after),
        ["link.html"] => (Role::Link, "", after),
        [upload, file @ ..] if is_number(upload) && !file.is_empty() => (Role::Work, *upload, file),
        _ => return None,
    };
    let (platform, who, late) = match before {
        ["anon"] | ["LATE", "anon"] => {
            (Platform::CanvasAnonymous, format!("anon_{user}"), before.len() == 2)
        }
        _ if !is_number(user) => return None,
        [name @ .., mark] if !name.is_empty() && mark.eq_ignore_ascii_case("late") => {
            (Platform::Canvas, name.join("_"), true)
        }
        _ => (Platform::Canvas, before.join("_"), false),
    };
    Some(Label {
        late,
        role,
        upload: upload.parse().unwrap_or(0),
        ..Label::new(platform, user, &who, &file.join("_"))
    })
}

/// The name without the `-1`, or from the eighth time on the `-<uuid>`, that Canvas adds to a file
/// that is handed in again.
pub(crate) fn without_resubmission_mark(name: &str) -> Option<String> {
    static MARKED: LazyLock<Regex> = pattern!(concat!(
        r"^(.+?)-(?:[0-9]{1,2}|[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12})",
        r"((?:\.tar)?\.[A-Za-z0-9]*|)$"
    ));
    let (_, [stem, extension]) = MARKED.captures(name)?.extract();
    Some(format!("{stem}{extension}"))
}

/// Whether a name in a download has Canvas's mark of lateness.
pub(crate) fn is_marked_late(name: &str) -> bool {
    readings(name).first().is_some_and(|label| label.late)
}

/// The id of one of the attachments that a user handed in under these names. Students see the
/// answer to it under its name, so one that is no archive goes first.
pub(crate) fn attachment(names: &[String], user: &str) -> Option<u64> {
    let labels =
        names.iter().filter(|name| !name.contains("_question_")).flat_map(|name| readings(name));
    let own = labels.filter(|label| label.student.id == user && label.upload > 0);
    own.max_by_key(|label| (!is_named_as_one(&label.file), label.upload)).map(|label| label.upload)
}
