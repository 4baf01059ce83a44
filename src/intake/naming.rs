//! How Canvas, Moodle, Blackboard and Gradescope name what is in a bulk download.

use std::collections::HashMap;

use yaml_rust2::{Yaml, YamlLoader};

use super::{Platform, Student};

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
    let file = file.strip_prefix('_').unwrap_or("");
    Some(Label { attempt: time.to_owned(), ..label(Platform::Blackboard, who, user, file) })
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
    let documents = YamlLoader::load_from_str(metadata).unwrap_or_default();
    let folders = documents.first().and_then(Yaml::as_hash).into_iter().flatten();
    folders.filter_map(|(folder, entry)| gradescope_submitter(text(folder)?, entry)).collect()
}

fn gradescope_submitter(folder: String, entry: &Yaml) -> Option<(String, (Student, String))> {
    let people = field(entry, "submitters").as_vec()?;
    let names: Vec<String> = people.iter().filter_map(|person| text(field(person, "name"))).collect();
    let id_of = |person| text(field(person, "sid")).or_else(|| text(field(person, "email")));
    let ids: Vec<String> = people.iter().filter_map(id_of).collect();
    let id = if ids.is_empty() { folder.trim_start_matches("submission_").to_owned() } else { ids.join(" & ") };
    let student = Student { platform: Platform::Gradescope, id, name: names.join(" & ") };
    (!names.is_empty()).then(|| (folder, (student, text(field(entry, "created_at")).unwrap_or_default())))
}

/// Gradescope writes its keys as Ruby symbols, with a colon in front. Plain keys are accepted too.
fn field<'a>(map: &'a Yaml, key: &'a str) -> &'a Yaml {
    let symbol = map.as_hash().and_then(|map| map.get(&Yaml::String(format!(":{key}"))));
    symbol.unwrap_or(&map[key])
}

fn text(value: &Yaml) -> Option<String> {
    let number = value.as_i64().map(|number| number.to_string());
    value.as_str().filter(|text| !text.is_empty()).map(str::to_owned).or(number)
}
