//! Fills in the grades that Brightspace exports.
//!
//! The number in a download's names is Brightspace's own and stands in no export, so students are
//! matched by name, and only where that leaves no doubt.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use regex::Regex;

use super::column::{Column, decimal};
use super::matching::{self, Row, claim_of, downloaded_name};
use super::{Gradebook, Request};
use crate::intake::{Download, Platform};
use crate::record::{Entrant, EntrantResults};
use crate::text::{Fallible, Name, Problem, Worksheet};

const KEYS: [&str; 2] = ["Username", "OrgDefinedId"];

pub(super) fn render(
    entrants: &[EntrantResults<'_>],
    downloads: &[Download],
    request: &Request<'_>,
) -> Fallible<Gradebook> {
    let mut sheet = request.read_worksheet(&KEYS)?;
    let mut warnings = Vec::new();
    let columns: Vec<Column> =
        (0..sheet.width()).filter_map(|index| grade_item(index, sheet.cell(0, index))).collect();
    let title = entrants[0].setup.title.as_deref();
    let column = Column::choose(&columns, request, title, &mut warnings)?;
    let rows = students(&sheet)?;
    let sections = sections_in(&rows, entrants, downloads);
    let rows_of = |entrant: &Entrant| {
        let has_id = claim_of(entrant, Platform::Brightspace).has_id();
        // A folder that is named after a user name says as much as an id.
        let is_own =
            |row: &Row| entrant.details.student.is_none() && row.person.has_id(&entrant.name);
        if !has_id && let Some(own) = rows.iter().position(is_own) {
            return Ok(vec![own]);
        }
        let found = matching::find(entrant, Platform::Brightspace, &rows)?;
        if !has_id && !sections.contains(&section_of(entrant, downloads)) {
            let label = &rows[found].label;
            return Err(format!("may be from another section than its namesake {label}"));
        }
        Ok(vec![found])
    };
    let matches = matching::pair(entrants, &rows, rows_of, &mut warnings);
    let entries = column.fill(&mut sheet, &matches, request.overwrite, &mut warnings)?;
    Ok(Gradebook { content: sheet.to_bytes(), warnings, entries })
}

/// The index of the download that an entrant came in.
fn section_of(entrant: &Entrant, downloads: &[Download]) -> Option<usize> {
    let id = &entrant.details.student.as_ref()?.id;
    downloads.iter().position(|download| download.students.contains(id))
}

/// The downloads that the worksheet is for: those that have most of their names in it. The names
/// of any other are there by chance.
fn sections_in(
    rows: &[Row],
    entrants: &[EntrantResults<'_>],
    downloads: &[Download],
) -> Vec<Option<usize>> {
    let mut sections: BTreeMap<Option<usize>, Vec<bool>> = BTreeMap::new();
    for EntrantResults { entrant, .. } in entrants {
        let name = Name::new(downloaded_name(entrant));
        let is_there = rows.iter().any(|row| row.person.is_named(&name))
            || matching::find(entrant, Platform::Brightspace, rows).is_ok();
        sections.entry(section_of(entrant, downloads)).or_default().push(is_there);
    }
    let found = |names: &[bool]| names.iter().filter(|is_there| **is_there).count();
    // With no other section to mix it up with, half is enough.
    let benefit = usize::from(sections.len() == 1);
    sections.retain(|_, names| 2 * found(names) + benefit > names.len());
    // Beside another section, a single name proves nothing.
    if sections.len() > 1 {
        sections.retain(|_, names| found(names) > 1);
    }
    sections.into_keys().collect()
}

fn students(sheet: &Worksheet) -> Fallible<Vec<Row>> {
    if sheet.column(&KEYS).is_none() {
        return Err(Problem::new(
            "the worksheet has neither an OrgDefinedId nor a Username column",
            "export the grades from Brightspace with a key field, and with the first and last \
             names",
        ));
    }
    let mut rows = Vec::new();
    for index in sheet.body() {
        let ids = KEYS.map(|key| sheet.under(index, &[key]).trim_start_matches('#').to_owned());
        let id = ids.iter().find(|id| !id.is_empty()).cloned().unwrap_or_default();
        let name = ["First Name", "Last Name"].map(|part| sheet.under(index, &[part])).join(" ");
        let email = sheet.under(index, &["Email address", "Email"]);
        rows.push(Row { email, ..Row::new(index, id, name, &ids) });
    }
    Ok(rows)
}

/// A heading such as `Maze Points Grade <Numeric MaxPoints:100 Weight:10>`.
fn grade_item(index: usize, heading: String) -> Option<Column> {
    static HEADING: LazyLock<Regex> = pattern!(concat!(
        r"^(.+?) (Points Grade|Text Grade|Grade Symbol|Scheme Symbol)",
        r"(?: *<(\w*)(?:[^>]*?MaxPoints:([0-9.,]+))?[^>]*>)?$"
    ));
    let found = HEADING.captures(&heading)?;
    let name = found[1].to_owned();
    let maximum = found.get(4).and_then(|most| decimal(most.as_str()));
    let kind = found.get(3).map(|kind| kind.as_str()).filter(|kind| *kind != "Numeric");
    let other_kind = kind
        .or(Some(&found[2]).filter(|form| *form != "Points Grade"))
        .map(|kind| format!("of the kind {kind}"));
    // A scheme's symbols only repeat a column of points.
    (&found[2] != "Scheme Symbol").then(|| Column {
        index,
        heading: heading.clone(),
        name,
        maximum,
        other_kind,
        ..Column::default()
    })
}
