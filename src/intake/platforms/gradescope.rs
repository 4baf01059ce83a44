//! Gradescope: `submission_<id>/`, and a file that says who handed each in.

use std::collections::HashMap;

use yaml_rust2::{Yaml, YamlLoader};

use super::Label;
use super::label::is_number;
use crate::intake::Platform;
use crate::intake::item::Item;

pub(super) const FOLDER: &str = "submission_";
pub(super) const METADATA: &str = "submission_metadata.yml";

pub(super) fn labels(items: &[Item]) -> Vec<Option<Label>> {
    let metadata = items.iter().find(|item| item.name == METADATA).and_then(Item::text);
    let documents = YamlLoader::load_from_str(&metadata.unwrap_or_default()).unwrap_or_default();
    let folders = documents.first().and_then(Yaml::as_hash).into_iter().flatten();
    let entries: HashMap<String, &Yaml> =
        folders.filter_map(|(folder, entry)| Some((text(folder)?, entry))).collect();
    let label = |item: &Item| {
        let id = item.name.strip_prefix(FOLDER).filter(|id| is_number(id) && !item.is_file())?;
        let known = entries.get(&item.name).and_then(|entry| submitters(id, entry));
        known.or_else(|| Some(Label::new(Platform::Gradescope, id, &item.name, "")))
    };
    items.iter().map(label).collect()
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
