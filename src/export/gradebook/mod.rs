//! Grades in the forms that Canvas, Moodle and Gradescope import.

pub(crate) mod canvas;
pub(crate) mod gradescope;
pub(crate) mod moodle;
mod worksheet;

use std::collections::BTreeMap;

use super::wording;
use crate::intake::Platform;
use crate::record::{Record, Sheet};
use crate::text::{Fallible, Problem};

/// A file to import, and what the instructor must know about it.
pub(crate) struct Gradebook {
    pub(crate) content: Vec<u8>,
    pub(crate) warnings: Vec<String>,
}

/// The submissions, which must all be of one game.
fn graded(record: &Record) -> Fallible<Vec<Sheet<'_>>> {
    if let Some(shard) = record.setup.shard {
        return Err(Problem::new(
            format!("these results are only shard {shard}"),
            "join the shards with `mazejudge merge` first",
        ));
    }
    let mut sheets = record.sheets();
    sheets.retain(|sheet| sheet.grade.is_some());
    match sheets.first() {
        None => Err(Problem::new(
            "these results hold no submissions, and strategies are never graded",
            "run with --submissions",
        )),
        Some(first) if sheets.iter().any(|sheet| sheet.entrant.game != first.entrant.game) => Err(Problem::new(
            "these results hold grades for both games, and a gradebook column holds one",
            "choose one with --game hare or --game prison",
        )),
        Some(_) => Ok(sheets),
    }
}

/// The submissions by the id that their download gave them. Names are never matched.
fn by_id<'s, 'r>(
    sheets: &'s [Sheet<'r>],
    platform: Platform,
    warnings: &mut Vec<String>,
) -> BTreeMap<&'r str, &'s Sheet<'r>> {
    let mut known = BTreeMap::new();
    for sheet in sheets {
        let name = &sheet.entrant.name;
        match sheet.entrant.details.student.as_ref().filter(|student| student.platform == platform) {
            Some(student) => drop(known.insert(student.id.as_str(), sheet)),
            None => warnings.push(format!(
                "not matched: {name} has no {platform:?} id in the name of its download ({}); enter it by hand",
                sheet.grade.map(wording::grade).unwrap_or_default()
            )),
        }
    }
    if sheets.iter().any(|sheet| sheet.standing.is_some_and(|standing| standing.provisional && standing.prize)) {
        warnings.push("the prize is provisional while a judge-error stands".to_owned());
    }
    known
}

/// The points, or a warning that the cell stays empty.
fn points(sheet: &Sheet<'_>, warnings: &mut Vec<String>) -> Option<f64> {
    let grade = sheet.grade?;
    warnings.extend(
        grade
            .points
            .is_none()
            .then(|| format!("{} has {}, so no grade is written", sheet.entrant.name, wording::grade(grade))),
    );
    grade.points
}
