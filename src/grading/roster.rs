//! Gives each entrant its row of the roster. A row that is in doubt is named, and not used.

use std::collections::{HashMap, HashSet};

use crate::config::Config;
use crate::config::roster::Roster;
use crate::record::identity::Listed;
use crate::record::{Entrant, Record};
use crate::text::{Fallible, id_key, listed};

/// Replaces what the record has from a roster, if the config names one.
pub(crate) fn enter(record: &mut Record, config: &Config) -> Fallible<()> {
    let Some(roster) = config.roster()? else { return Ok(()) };
    let mut class: Vec<&mut Entrant> =
        record.entrants.iter_mut().filter(|entrant| entrant.kind.is_submission()).collect();
    let mut warnings = Vec::new();
    for entrant in &mut class {
        entrant.details.listed = row_of(entrant, &roster).unwrap_or_else(|fault| {
            warnings.push(fault);
            None
        });
    }
    warnings.extend(withdraw_shared_ids(&mut class));
    if record.setup.shard.is_none() {
        warnings.extend(unused_rows(&class, &roster));
    }
    record.roster_warnings.clear();
    for warning in warnings {
        record.roster_warnings.push(format!("{}: {warning}", roster.file));
    }
    Ok(())
}

fn row_of(entrant: &Entrant, roster: &Roster) -> Result<Option<Listed>, String> {
    let Entrant { name, details, .. } = entrant;
    let Some(row) = roster.listed(name, details.student.as_ref()) else {
        let rows = roster.rows_for(name, details.student.as_ref());
        let numbers = listed(rows.iter().map(|row| row.number.to_string()), 9);
        return Err(if rows.is_empty() {
            format!("{name} has no row; add one")
        } else {
            format!("rows {numbers} are all for {name}, so none is used; keep one")
        });
    };
    match &details.gradebook_id {
        Some(set) if !row.id.is_empty() && id_key(set) != id_key(&row.id) => Err(format!(
            "{name} has the id {}, and the config sets {set}, so the row is not used; remove one",
            row.id
        )),
        _ => Ok(Some(row)),
    }
}

/// Of two entrants of a game that have one id, we cannot tell which is that student.
fn withdraw_shared_ids(class: &mut [&mut Entrant]) -> Vec<String> {
    let key = |entrant: &Entrant| {
        let id = id_key(&entrant.details.listed.as_ref()?.id);
        (!id.is_empty()).then_some((entrant.game, id))
    };
    let mut counts = HashMap::new();
    for key in class.iter().filter_map(|entrant| key(entrant)) {
        *counts.entry(key).or_insert(0) += 1;
    }
    let mut warnings = Vec::new();
    for entrant in class {
        if let Some((_, id)) = key(entrant).filter(|key| counts[key] > 1) {
            entrant.details.listed = None;
            warnings.push(format!(
                "{} shares the id {id} with another entrant, so its row is not used; give each a \
                 row and an id of its own",
                entrant.name
            ));
        }
    }
    warnings
}

fn unused_rows(class: &[&mut Entrant], roster: &Roster) -> Option<String> {
    let mut used = HashSet::new();
    for entrant in class {
        let rows = roster.rows_for(&entrant.name, entrant.details.student.as_ref());
        used.extend(rows.iter().map(|row| row.number));
    }
    let mut unused = Vec::new();
    for row in roster.rows.iter().filter(|row| !used.contains(&row.number)) {
        unused.push(format!("{} (row {})", row.entrant.as_str(), row.number));
    }
    (!unused.is_empty()).then(|| format!("there is no submission of {}", listed(unused, 20)))
}
