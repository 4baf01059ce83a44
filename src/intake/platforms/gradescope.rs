//! Gradescope: `submission_<id>/`, and a file that says who handed each in.

use std::collections::HashMap;

use yaml_rust2::{ScanError, Yaml, YamlLoader};

use super::Label;
use super::label::is_number;
use crate::intake::Platform;
use crate::intake::item::Item;
use crate::text::{Fallible, Problem, listed};

pub(super) const FOLDER: &str = "submission_";
pub(in crate::intake) const METADATA: &str = "submission_metadata.yml";

/// A folder that the metadata does not name is called by its own name.
pub(super) fn labels(items: &[Item]) -> Vec<Option<Label>> {
    let mut known = metadata(items).and_then(Result::ok).unwrap_or_default();
    let label = |item: &Item| {
        let number = number_of(item)?;
        let unnamed = || Label::new(Platform::Gradescope, number, &item.name, "");
        Some(known.remove(&item.name).unwrap_or_else(unnamed))
    };
    items.iter().map(label).collect()
}

/// Metadata that is there must say whose each folder is.
pub(super) fn check(items: &[Item]) -> Fallible<()> {
    let cause = match metadata(items) {
        None => return Ok(()),
        Some(Err(error)) => format!("{METADATA} cannot be read ({error})"),
        Some(Ok(known)) => {
            let folders = items.iter().filter(|item| number_of(item).is_some());
            let mut unnamed: Vec<&String> = folders.map(|item| &item.name).collect();
            unnamed.retain(|name| !known.contains_key(*name));
            if unnamed.is_empty() {
                return Ok(());
            }
            format!("{METADATA} does not say who handed in {}", listed(unnamed, 5))
        }
    };
    let remedy =
        "export the submissions again, or pass `--platform plain` and name them in a roster";
    Err(Problem::new(cause, remedy))
}

fn number_of(item: &Item) -> Option<&str> {
    item.name.strip_prefix(FOLDER).filter(|number| is_number(number) && !item.is_file())
}

/// By the name of the folder. `None` if the download has no metadata.
fn metadata(items: &[Item]) -> Option<Result<HashMap<String, Label>, ScanError>> {
    let file = items.iter().find(|item| item.name == METADATA)?;
    let label = |(folder, entry): (&Yaml, &Yaml)| {
        let folder = text(folder)?;
        let label = submitters(folder.strip_prefix(FOLDER)?, entry)?;
        Some((folder, label))
    };
    let documents = YamlLoader::load_from_str(&file.text().unwrap_or_default());
    Some(
        documents
            .map(|all| all.iter().filter_map(Yaml::as_hash).flatten().filter_map(label).collect()),
    )
}

fn submitters(submission: &str, entry: &Yaml) -> Option<Label> {
    let people = field(entry, "submitters").as_vec()?;
    let names: Vec<String> =
        people.iter().filter_map(|person| text(field(person, "name"))).collect();
    let id_of = |person| text(field(person, "sid")).or_else(|| text(field(person, "email")));
    let ids: Vec<String> = people.iter().filter_map(id_of).collect();
    let id = if ids.is_empty() { submission.to_owned() } else { ids.join(" & ") };
    let label = Label::new(Platform::Gradescope, &id, &names.join(" & "), "");
    (!names.is_empty()).then(|| {
        label.of_attempt(&text(field(entry, "created_at")).unwrap_or(submission.to_owned()))
    })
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
