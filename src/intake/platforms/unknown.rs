//! Signs that a system which we do not know has named the files.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use crate::intake::item::Item;

/// Whether most names hold ids or dates, or loose files come in sets with one beginning each.
pub(in crate::intake) fn looks_machine_made(items: &[&Item]) -> bool {
    static IDS: LazyLock<Regex> = pattern!(concat!(
        r"(^|[\W_])(\d{4,}[\W_](.*[\W_])?\d+|\d+[\W_](.*[\W_])?\d{4,})($|[\W_])",
        r"|, .*\([\w.-]{3,}\)$|@.*\.[a-z]+_"
    ));
    let mut sets: BTreeMap<&str, usize> = BTreeMap::new();
    for item in items.iter().filter(|item| !item.is_container()) {
        if let Some((owner, _)) = item.name.rsplit_once(" - ").or(item.name.rsplit_once('_')) {
            *sets.entry(owner).or_default() += 1;
        }
    }
    sets.retain(|_, files| *files > 1);
    let in_sets = if sets.len() > 1 { sets.values().sum() } else { 0 };
    let with_ids = items.iter().filter(|item| IDS.is_match(&item.name)).count();
    items.len() > 1 && with_ids.max(in_sets) * 2 > items.len()
}
