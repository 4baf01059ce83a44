//! Blackboard: `<assignment>_<user>_attempt_<time>_<file>`, and the same with `.txt` for the
//! receipt.
//! The word `attempt` and the receipt's headings are in the course's language.

use std::collections::HashMap;
use std::sync::LazyLock;

use regex::Regex;

use super::label::shared_opening;
use super::{Label, Role};
use crate::intake::Platform;
use crate::intake::item::Item;

static NAME: LazyLock<Regex> =
    pattern!(r"^(.+?_.+?)_[^_0-9]+_([0-9]{4}(?:-[0-9]{2}){5})(\.txt|_.+|)$");

pub(super) fn fits(name: &str) -> bool {
    NAME.is_match(name)
}

pub(super) fn labels(items: &[Item]) -> Vec<Option<Label>> {
    let mut labels: Vec<Option<Label>> = items.iter().map(|item| label(&item.name)).collect();
    let mut receipts = HashMap::new();
    for (item, label) in items.iter().zip(&labels) {
        if let Some(label) = label.as_ref().filter(|label| label.role == Role::Receipt) {
            receipts.extend(
                read_receipt(item, &label.student.id)
                    .map(|found| (label.student.id.clone(), found)),
            );
        }
    }
    let mut assignments: Vec<String> = receipts
        .iter()
        .map(|(both, (_, user))| both[..both.len() - user.len()].to_owned())
        .collect();
    assignments.sort();
    // Without a receipt, the assignment is what all names share.
    assignments.push(shared_opening(
        &labels.iter().flatten().map(|label| &*label.student.id).collect::<Vec<_>>(),
    ));
    for student in labels.iter_mut().flatten().map(|label| &mut label.student) {
        let user = assignments.iter().find_map(|assignment| student.id.strip_prefix(assignment));
        let user = user.unwrap_or(&student.id).to_owned();
        (student.name, student.id) =
            receipts.get(&student.id).cloned().unwrap_or((user.clone(), user));
    }
    labels
}

/// Both the assignment and the user may hold underscores, so the id is both for now.
fn label(name: &str) -> Option<Label> {
    let (_, [both, time, rest]) = NAME.captures(name)?.extract();
    let role = if rest == ".txt" { Role::Receipt } else { Role::Work };
    let label = Label::new(Platform::Blackboard, both, both, rest.strip_prefix('_').unwrap_or(""));
    Some(Label { role, ..label.of_attempt(time) })
}

/// The full name and the user, from a first line such as `Name: Full Name (user)`.
fn read_receipt(receipt: &Item, both: &str) -> Option<(String, String)> {
    static OPENING: LazyLock<Regex> =
        pattern!(r"^[^:：\n]*[:：]\s*(.*?)\s*[(（]([^()（）\n]+)[)）][ \t]*(?:\r|\n|$)");
    let text = receipt.text()?;
    let (_, [full_name, user]) = OPENING.captures(&text)?.extract();
    both.ends_with(&format!("_{user}")).then(|| (full_name.to_owned(), user.to_owned()))
}
