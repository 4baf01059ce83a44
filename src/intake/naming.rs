//! How Canvas, Moodle, Blackboard and Gradescope name what is in a bulk download.

use std::collections::HashMap;

use yaml_rust2::{Yaml, YamlLoader};

use crate::intake::{Platform, Student};

pub(super) const GRADESCOPE_METADATA: &str = "submission_metadata.yml";

/// What the name of one item says.
pub(super) struct Label {
    pub(super) student: Student,
    pub(super) late: bool,
    /// Only the items of a student's greatest attempt are judged.
    pub(super) attempt: String,
    /// Among files of one name, the greatest is the latest.
    pub(super) upload: u64,
    /// The student's own name for the file. Empty for a folder, and for Blackboard's receipt.
    pub(super) file: String,
}

pub(super) fn parse(name: &str) -> Option<Label> {
    moodle(name).or_else(|| blackboard(name)).or_else(|| gradescope(name)).or_else(|| canvas(name))
}

fn label(platform: Platform, id: &str, name: &str, file: &str) -> Label {
    let student = Student { platform, id: id.to_owned(), name: name.to_owned() };
    Label { student, late: false, attempt: String::new(), upload: 0, file: file.to_owned() }
}

fn is_id(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `Full Name_<id>_assignsubmission_file[_[<file>]]`
fn moodle(name: &str) -> Option<Label> {
    let (who, rest) = name.split_once("_assignsubmission_")?;
    let (full_name, id) = who.rsplit_once('_').filter(|(_, id)| is_id(id))?;
    Some(label(Platform::Moodle, id, full_name, rest.split_once('_').map_or("", |(_, file)| file)))
}

/// `<assignment>_<user>_attempt_YYYY-MM-DD-HH-MM-SS_<file>`, and the same with `.txt` for the receipt.
fn blackboard(name: &str) -> Option<Label> {
    let (who, rest) = name.split_once("_attempt_")?;
    let (time, file) =
        rest.split_at_checked(19).filter(|(time, _)| time.split('-').filter(|part| is_id(part)).count() == 6)?;
    let user = who.rsplit('_').next()?;
    // The id keeps the assignment in front until `grouping` has seen what all the names share.
    Some(Label {
        attempt: time.to_owned(),
        ..label(Platform::Blackboard, who, user, file.strip_prefix('_').unwrap_or(""))
    })
}

/// `submission_<id>`
fn gradescope(name: &str) -> Option<Label> {
    name.strip_prefix("submission_").filter(|id| is_id(id)).map(|id| label(Platform::Gradescope, id, name, ""))
}

/// `lastfirst[_LATE]_<user id>_<attachment id>_<file>`, or `[LATE_]anon_<id>_<attachment id>_<file>`.
/// A text entry or a link has `text.html` or `link.html` in place of the last two.
fn canvas(name: &str) -> Option<Label> {
    let parts: Vec<&str> = name.split('_').collect();
    let is_upload = |at: usize| parts.get(at).is_some_and(|id| is_id(id)) && at + 1 < parts.len();
    let is_entry = |at: usize| matches!(parts.get(at..), Some(["text.html" | "link.html"]));
    let is_anonymous = matches!(parts[..], ["anon", ..] | ["LATE", "anon", ..]);
    let is_user = |at: &usize| if is_anonymous { parts[at - 1] == "anon" } else { is_id(parts[*at]) };
    let at = (1..parts.len()).find(|at| is_user(at) && (is_upload(at + 1) || is_entry(at + 1)))?;
    let late = parts[..at].iter().any(|part| part.eq_ignore_ascii_case("late") && (is_anonymous || at > 1));
    let (platform, who) = match is_anonymous {
        true => (Platform::CanvasAnonymous, format!("anon_{}", parts[at])),
        false => (Platform::Canvas, parts[..at - usize::from(late)].join("_")),
    };
    let file = parts[at + 1 + usize::from(is_upload(at + 1))..].join("_");
    Some(Label { late, upload: parts[at + 1].parse().unwrap_or(0), ..label(platform, parts[at], &who, &file) })
}

/// The name without the `-1` that Canvas adds to a file that is handed in again.
pub(crate) fn without_resubmission_mark(name: &str) -> Option<String> {
    let stem = crate::text::files::split_extension(name).0;
    let (base, _) = stem.rsplit_once('-').filter(|(base, mark)| is_id(mark) && mark.len() <= 2 && !base.is_empty())?;
    Some(format!("{base}{}", &name[stem.len()..]))
}

/// For each folder of a Gradescope export, who handed it in and when.
pub(super) fn gradescope_submitters(metadata: &str) -> HashMap<String, (Student, String)> {
    let text = |value: &Yaml| {
        value
            .as_str()
            .map(str::to_owned)
            .or(value.as_i64().map(|number| number.to_string()))
            .filter(|text| !text.is_empty())
    };
    let field = |map: &Yaml, key: &str| {
        [&map[format!(":{key}").as_str()], &map[key]]
            .into_iter()
            .find(|value| !value.is_badvalue())
            .cloned()
            .unwrap_or(Yaml::Null)
    };
    let read = |(folder, entry): (&Yaml, &Yaml)| {
        let (folder, people) = (text(folder)?, field(entry, "submitters").into_vec()?);
        let names: Vec<String> = people.iter().filter_map(|person| text(&field(person, "name"))).collect();
        let ids: Vec<String> = people
            .iter()
            .filter_map(|person| text(&field(person, "sid")).or_else(|| text(&field(person, "email"))))
            .collect();
        let id = if ids.is_empty() { folder.trim_start_matches("submission_").to_owned() } else { ids.join(" & ") };
        let student = Student { platform: Platform::Gradescope, id, name: names.join(" & ") };
        (!names.is_empty()).then(|| (folder, (student, text(&field(entry, "created_at")).unwrap_or_default())))
    };
    let documents = YamlLoader::load_from_str(metadata).unwrap_or_default();
    documents.first().and_then(Yaml::as_hash).into_iter().flatten().filter_map(read).collect()
}
