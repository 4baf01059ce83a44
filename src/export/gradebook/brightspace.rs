//! Fills in the grades that Brightspace exports.
//!
//! The number in a download's names is Brightspace's own and stands in no export, so students are
//! matched by name, and only where that leaves no doubt.

use std::sync::LazyLock;

use regex::Regex;

use super::column::{Column, decimal};
use super::matching::{Keyed, Person, name_of, words};
use super::{Gradebook, Request, graded};
use crate::intake::Platform;
use crate::record::{EntrantResults, Record};
use crate::text::{Fallible, Problem, Worksheet};

pub(super) fn render(record: &Record, request: &Request<'_>) -> Fallible<Gradebook> {
    let (entrants, worksheet, mut warnings) =
        (graded(record)?, Worksheet::read(request.worksheet.unwrap_or_default())?, Vec::new());
    let columns: Vec<Column> = (0..worksheet.width())
        .filter_map(|index| grade_item(index, worksheet.cell(0, index)))
        .collect();
    let column = Column::choose(&columns, request, record, &mut warnings)?;
    let key_of = |results: &EntrantResults<'_>| {
        Some(key(results.entrant.details.gradebook_id.as_deref().unwrap_or(name_of(results))))
    };
    let rows = Keyed::new(&entrants, Platform::Brightspace, key_of, &mut warnings).rows(
        &people(&worksheet)?,
        false,
        &mut warnings,
    );
    let (changes, entries) = column.fill(&worksheet, &rows, request.overwrite, &mut warnings)?;
    Ok(Gradebook { content: worksheet.with(&changes), warnings, entries })
}

/// Downloads put the family name first or last, as the instructor's settings say.
fn key(name: &str) -> String {
    let mut words = words(name);
    words.sort();
    words.join(" ")
}

fn people(worksheet: &Worksheet) -> Fallible<Vec<Person>> {
    let columns = ["OrgDefinedId", "Username", "First Name", "Last Name"]
        .map(|heading| worksheet.column(&[heading]));
    if columns[..2] == [None, None] {
        let remedy = "export the grades from Brightspace with a key field, and with the first and last names";
        return Err(Problem::new(
            "the worksheet has neither an OrgDefinedId nor a Username column",
            remedy,
        ));
    }
    let person = |row: usize| {
        let [id, user, first, last] = columns
            .map(|column| column.map(|column| worksheet.cell(row, column)).unwrap_or_default());
        let keys = [&id, &user, &format!("{first} {last}")]
            .map(|text| key(text))
            .into_iter()
            .filter(|key| !key.is_empty())
            .collect();
        Person {
            row,
            label: format!("{first} {last} ({})", if user.is_empty() { id } else { user }),
            keys,
        }
    };
    Ok(worksheet.body().map(person).collect())
}

/// A heading such as `Maze Points Grade <Numeric MaxPoints:100 Weight:10>`.
fn grade_item(index: usize, heading: String) -> Option<Column> {
    static HEADING: LazyLock<Regex> = pattern!(
        r"^(.+?) (Points Grade|Text Grade|Grade Symbol|Scheme Symbol)(?: *<(\w*)(?:[^>]*?MaxPoints:([0-9.,]+))?[^>]*>)?$"
    );
    let found = HEADING.captures(&heading)?;
    let (name, maximum) =
        (found[1].to_owned(), found.get(4).and_then(|most| decimal(most.as_str())));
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
