//! Gives each student their row of the marks sheet. A row that cannot be used is named.

use unicode_normalization::UnicodeNormalization;

use crate::config::{Config, Marks, MarksRow, Points, Sheet};
use crate::record::{Entrant, Record};
use crate::text::{listed, nearest};

/// Replaces the marks that the record has.
pub(crate) fn enter(record: &mut Record, sheet: &Sheet, config: &Config) {
    let (mut faults, mut warnings) =
        (Vec::from_iter(sheet.absence.clone()), Vec::from_iter(sheet.unread.clone()));
    let mut rows_of: Vec<Vec<&MarksRow>> = vec![Vec::new(); record.entrants.len()];
    let keys: Vec<Keys> = record.entrants.iter().map(Keys::of).collect();
    for row in &sheet.rows {
        let is_blank = row.marks == Marks::default();
        match whose(row, &record.entrants, &keys) {
            Ok(found) => {
                found.into_iter().filter(|_| !is_blank).for_each(|index| rows_of[index].push(row))
            }
            Err(_) if record.setup.shard.is_some() => {}
            Err(cause) if is_blank => warnings.push(format!("{}: {cause}", row.place)),
            Err(cause) => faults.push(format!("{}: {cause}", row.place)),
        }
    }
    for (entrant, rows) in record.entrants.iter_mut().zip(rows_of) {
        entrant.details.marks = checked(&rows, entrant, &record.scheme.points, config);
        faults.extend(entrant.details.marks.as_ref().and_then(|marks| marks.fault.clone()));
    }
    (record.marks_faults, record.marks_warnings) = (faults, warnings);
}

/// What a row may call a submission by.
struct Keys {
    name: String,
    ids: Vec<String>,
}

impl Keys {
    fn of(entrant: &Entrant) -> Self {
        let ids = entrant.details.student.iter().map(|student| &*student.id).chain(entrant.id());
        Self { name: key(&entrant.name), ids: ids.map(key).collect() }
    }
}

/// Without what a spreadsheet or a keyboard changes: case, how accents are composed, and a number's leading zeros.
fn key(text: &str) -> String {
    let text: String = text.trim().to_lowercase().nfc().collect();
    text.parse::<u128>().map_or(text, |number| number.to_string())
}

/// One student, in each game that the row is for.
fn whose(row: &MarksRow, entrants: &[Entrant], keys: &[Keys]) -> Result<Vec<usize>, String> {
    let plays =
        |entrant: &Entrant| row.game.is_empty() || entrant.game.to_string() == key(&row.game);
    let class = || {
        (0..entrants.len()).filter(|at| entrants[*at].kind.is_submission() && plays(&entrants[*at]))
    };
    let (id, name) = (key(&row.id), key(&row.entrant));
    let with_id = |id: &String| {
        class().filter(|at| !id.is_empty() && keys[*at].ids.contains(id)).collect::<Vec<_>>()
    };
    let with_name =
        |name: &String| class().filter(|at| keys[*at].name == *name).collect::<Vec<_>>();
    let names = |found: &[usize]| listed(found.iter().map(|at| &*entrants[*at].name), 4);
    let mut found = match (with_id(&id), with_name(&name)) {
        (by_id, by_name) if by_id.is_empty() && by_name.is_empty() => {
            [with_id(&name), with_name(&id)].concat()
        }
        (by_id, by_name) if by_id.is_empty() || by_name.is_empty() => [by_id, by_name].concat(),
        (by_id, by_name) if by_id.iter().any(|at| by_name.contains(at)) => {
            by_id.into_iter().filter(|at| by_name.contains(at)).collect()
        }
        (by_id, _) => {
            return Err(format!(
                "{} is the id of {}, not of {}; mend one",
                row.id,
                names(&by_id),
                row.entrant
            ));
        }
    };
    if found.iter().any(|at| *entrants[*at].name == row.entrant) {
        found.retain(|at| *entrants[*at].name == row.entrant);
    }
    match found.first() {
        None => Err(nobody(row, class().map(|at| &*entrants[at].name))),
        Some(first) if found.iter().all(|at| entrants[*at].name == entrants[*first].name) => {
            Ok(found)
        }
        Some(_) => {
            Err(format!("it fits each of {}; write one of these under entrant", names(&found)))
        }
    }
}

fn nobody<'a>(row: &MarksRow, names: impl Iterator<Item = &'a str>) -> String {
    let who = [&row.id, &row.entrant, &row.game].map(String::as_str).join(" ");
    let near = nearest(&row.entrant, names).filter(|_| !row.entrant.is_empty());
    let hint = near.map(|near| format!(" (the nearest is {near})")).unwrap_or_default();
    format!(
        "\"{}\" matches no submission{hint}; mend its id or entrant, or delete the row",
        who.trim()
    )
}

/// The marks of an entrant's one row, with whatever is wrong with them.
fn checked(
    rows: &[&MarksRow],
    entrant: &Entrant,
    points: &Points,
    config: &Config,
) -> Option<Marks> {
    let MarksRow { place, marks, .. } = rows.first()?;
    let repeated = rows
        .get(1)
        .map(|again| format!("{} is for the same student; keep one of the two", again.place));
    let fault = repeated
        .or(marks.fault.clone())
        .or_else(|| out_of_range(marks, entrant, points))
        .or_else(|| against_config(marks, entrant, config));
    Some(Marks {
        fault: fault.map(|fault| format!("{place} ({}): {fault}", entrant.name)),
        ..marks.clone()
    })
}

fn out_of_range(marks: &Marks, entrant: &Entrant, points: &Points) -> Option<String> {
    const YEAR: f64 = 366.0;
    let share =
        if points.manual > 0.0 { (0.0, points.manual) } else { (-points.total, points.total) };
    let cells = [
        ("points", marks.points, share),
        ("grade", marks.grade, (0.0, points.most(entrant.game))),
        ("late_days", marks.late_days, (0.0, YEAR)),
        ("slip_days", marks.slip_days, (0.0, YEAR)),
    ];
    for (heading, value, (least, most)) in cells {
        if let Some(value) = value.filter(|value| !(least..=most).contains(value)) {
            return Some(format!(
                "{value} under {heading} is out of range; write a number from {least} to {most}"
            ));
        }
    }
    None
}

fn against_config(marks: &Marks, entrant: &Entrant, config: &Config) -> Option<String> {
    let own = config.entrant(&entrant.name, entrant.details.student.as_ref());
    if let Some((sheet, set)) = marks.grade.zip(own.grade).filter(|(sheet, set)| sheet != set) {
        return Some(format!("its grade is {sheet}, and the config sets {set}; remove one"));
    }
    let (days, late) =
        marks.late_days.zip(own.late).filter(|(days, late)| (*days > 0.0) != *late)?;
    Some(format!("its late_days are {days}, and the config sets late = {late}; remove one"))
}
