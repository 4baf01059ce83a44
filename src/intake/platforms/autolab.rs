//! Autolab puts the address before the last two words of `<version>_<the assessment's file name>`.
//! That gives `a@x.edu_2_solver.py`, but `2_a@x.edu_maze_solver.py`.

use std::sync::LazyLock;

use regex::Regex;

use super::Label;
use super::label::shared_opening;
use crate::intake::Platform;
use crate::intake::item::Item;

pub(super) fn fits(name: &str) -> bool {
    address_first(name).or_else(|| version_first(name)).is_some()
}

pub(super) fn labels(items: &[Item]) -> Vec<Option<Label>> {
    let mut labels: Vec<_> = items.iter().map(|item| version_first(&item.name)).collect();
    // In `2_my_a@x.edu_maze_solver.py`, only the other students show that `my_` is the file's.
    let addresses: Vec<&str> = labels.iter().flatten().map(|one| &*one.student.id).collect();
    let opening = shared_opening(&addresses);
    if addresses.iter().any(|address| *address != addresses[0]) {
        for Label { student, file, .. } in labels.iter_mut().flatten() {
            student.id.drain(..opening.len());
            student.name.clone_from(&student.id);
            file.insert_str(0, &opening);
        }
    }
    items.iter().zip(labels).map(|(item, label)| address_first(&item.name).or(label)).collect()
}

fn address_first(name: &str) -> Option<Label> {
    static ADDRESS: LazyLock<Regex> = pattern!(r"^[^@\s]+@[^@\s_]+_");
    static FORMS: [LazyLock<Regex>; 2] = [
        pattern!(r"^([^@\s]+@[^@\s_]+)_([0-9]{1,4})_(.+)$"),
        pattern!(r"^(\S+)_([0-9]{1,3})_(handin(?:\..+)?)$"),
    ];
    // A file that was stored under the address has it twice.
    let address = ADDRESS.find(name).map_or("", |found| found.as_str());
    let name = address.to_owned() + &name[address.len()..].replacen(address, "", 1);
    let (_, [email, version, file]) = FORMS.iter().find_map(|form| form.captures(&name))?.extract();
    Some(Label::new(Platform::Autolab, email, email, file).of_attempt(version))
}

fn version_first(name: &str) -> Option<Label> {
    static FORM: LazyLock<Regex> = pattern!(r"^([0-9]{1,4})_([^@\s]+@[^@\s_]+)_(.+)$");
    let (_, [version, email, file]) = FORM.captures(name)?.extract();
    Some(Label::new(Platform::Autolab, email, email, file).of_attempt(version))
}
