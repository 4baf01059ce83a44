//! Brings stored results up to date when they are opened. Nothing else knows of earlier releases.

use super::{Details, Fix, Record};
use crate::intake::is_marked_late;

pub(super) fn to_today(record: &mut Record) {
    if record.setup.revision >= Record::REVISION {
        return;
    }
    for entrant in &mut record.entrants {
        update_details(&mut entrant.details);
    }
    // Programs may have been tried on a hidden maze.
    record.keep_notes_hidden();
    record.setup.revision = Record::REVISION;
}

fn update_details(details: &mut Details) {
    // Only Canvas's names told of lateness, and they were read again at each regrade.
    let by_name = details.origin.iter().any(|name| is_marked_late(name));
    details.marked_late.get_or_insert(by_name);
    // A hold had lines to paste.
    if let Some(hold) = details.hold.as_mut().filter(|hold| !hold.config.is_empty()) {
        let lines = std::mem::take(&mut hold.config);
        hold.fixes.push(Fix::for_all("To do that, and then run again", lines));
    }
}

#[cfg(test)]
mod tests {
    use serde_json::Value;

    use crate::record::store;

    /// The places at which `new` lacks what `old` holds.
    fn lost(old: &Value, new: &Value, place: String) -> Vec<String> {
        let inner = |key: String, old, new| lost(old, new, format!("{place}/{key}"));
        match old {
            Value::Object(keys) => {
                keys.iter().flat_map(|(key, old)| inner(key.clone(), old, &new[key])).collect()
            }
            Value::Array(items) => items
                .iter()
                .enumerate()
                .flat_map(|(at, old)| inner(at.to_string(), old, &new[at]))
                .collect(),
            _ if old == new || old.as_f64().is_some_and(|old| new.as_f64() == Some(old)) => {
                Vec::new()
            }
            _ if new.is_null() && (old == false || old == "") => Vec::new(),
            _ => vec![place],
        }
    }

    #[test]
    fn only_what_is_migrated_changes() {
        let cases = [
            ("format-1.json", &[][..]),
            ("format-1-with-holds.json", &["/entrants/5/hold/config", "/results/7/notes/0"]),
        ];
        for (name, moved) in cases {
            let path =
                std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name);
            let old: Value = serde_json::from_slice(&std::fs::read(&path).unwrap()).unwrap();
            let new = serde_json::to_value(store::load(&path).unwrap()).unwrap();
            assert_eq!(lost(&old, &new, String::new()), moved, "{name}");
        }
    }
}
