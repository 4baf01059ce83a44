//! A file for Canvas's gradebook import.

use std::collections::BTreeMap;

use super::worksheet::Worksheet;
use super::{Gradebook, by_id, graded, points};
use crate::export::csv::{cell, table};
use crate::intake::Platform;
use crate::record::{EntrantResults, Record};
use crate::text::{Fallible, Problem};

const COLUMNS: [&str; 5] = ["Student", "ID", "SIS User ID", "SIS Login ID", "Section"];

type Identity = [String; 5];

/// `roster` is a gradebook that Canvas exported. It supplies the real names, and shows who is missing.
pub(crate) fn render(record: &Record, title: Option<&str>, roster: Option<&[u8]>) -> Fallible<Gradebook> {
    let (entrants, mut warnings) = (graded(record)?, Vec::new());
    let known = by_id(&entrants, Platform::Canvas, &mut warnings);
    let mut students = match roster {
        Some(roster) => from_roster(&Worksheet::read(roster)?, known, &mut warnings)?,
        None => known
            .into_iter()
            .map(|(id, results)| ([&results.entrant.name, id, "", "", ""].map(String::from), results))
            .collect(),
    };
    students.sort_by(|a, b| a.0.cmp(&b.0));
    let title = title.or(record.setup.title.as_deref()).unwrap_or(entrants[0].entrant.game.title());
    let row = |identity: [&str; 5], last: String| identity.map(cell).into_iter().chain([last]).collect::<Vec<_>>();
    let total = format!("{:.2}", record.scheme.points.total);
    let mut rows = vec![row(COLUMNS, cell(title)), row(["Points Possible", "", "", "", ""], total)];
    for (identity, results) in &students {
        let grade = points(results, &mut warnings).map_or(String::new(), |points| format!("{points:.2}"));
        rows.push(row(identity.each_ref().map(String::as_str), grade));
    }
    Ok(Gradebook { content: table(rows.into_iter()), warnings })
}

fn from_roster<'s, 'r>(
    roster: &Worksheet,
    mut known: BTreeMap<&str, &'s EntrantResults<'r>>,
    warnings: &mut Vec<String>,
) -> Fallible<Vec<(Identity, &'s EntrantResults<'r>)>> {
    roster.column(&["ID"]).ok_or_else(|| {
        Problem::new("the worksheet has no ID column", "export the gradebook from Canvas, and name that file")
    })?;
    let columns = COLUMNS.map(|name| roster.column(&[name]));
    let mut students = Vec::new();
    for row in roster.body() {
        let identity = columns.map(|column| column.map(|column| roster.cell(row, column)).unwrap_or_default());
        let [name, id, ..] = &identity;
        match known.remove(id.as_str()) {
            Some(results) => students.push((identity, results)),
            None if id.is_empty() => {}
            None => warnings.push(format!("not matched: {name} ({id}) is in the gradebook and has no submission")),
        }
    }
    for (id, results) in known {
        warnings.push(format!("not matched: {} ({id}) is not in the gradebook", results.entrant.name));
    }
    Ok(students)
}
