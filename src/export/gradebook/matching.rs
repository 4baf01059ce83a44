//! Which row of a gradebook gets which entrant's grade. In any doubt, none does.

use crate::export::wording;
use crate::intake::{Platform, Student};
use crate::record::identity::{Claim, Mismatch, Person};
use crate::record::{Entrant, EntrantResults};
use crate::text::{id_key, listed};

/// One student's row of a worksheet.
#[derive(Default)]
pub(super) struct Row {
    pub(super) index: usize,
    /// How a warning names the student.
    pub(super) label: String,
    /// The id that the course system imports by.
    pub(super) id: String,
    pub(super) name: String,
    pub(super) email: String,
    pub(super) person: Person,
}

impl Row {
    /// `others` are further ids, such as a student number, by which a roster may know the student.
    pub(super) fn new(index: usize, id: String, name: String, others: &[String]) -> Self {
        let person = Person::new(others.iter().chain([&id]), &[&name]);
        Self { index, label: format!("{name} ({id})"), id, name, email: String::new(), person }
    }
}

/// A row, and the submission whose grade it gets.
pub(super) type Match<'a, 'r> = (&'a Row, &'a EntrantResults<'r>);

/// What the entrant's download says of the student, if it comes from this system.
pub(super) fn student_of(entrant: &Entrant, platform: Platform) -> Option<&Student> {
    let student = entrant.details.student.as_ref();
    student.filter(|student| student.platform == platform && !student.id.is_empty())
}

/// The name in the download, which has nothing added to tell it from another.
pub(super) fn downloaded_name(entrant: &Entrant) -> &str {
    entrant.details.student.as_ref().map_or(&entrant.name, |student| &student.name)
}

pub(super) fn listed_name(entrant: &Entrant) -> Option<&str> {
    entrant.details.listed.as_ref().map(|listed| &*listed.name).filter(|name| !name.is_empty())
}

/// The ids that must all be the student's. The config's replaces the others.
fn ids_of(entrant: &Entrant, platform: Platform) -> Vec<&str> {
    if let Some(id) = &entrant.details.gradebook_id {
        return vec![id];
    }
    let listed = entrant.details.listed.as_ref().map(|listed| listed.id.as_str());
    // The number in a Brightspace download stands in no gradebook. Gradescope's student id does.
    let downloaded = if platform == Platform::Brightspace {
        student_of(entrant, Platform::Gradescope).filter(|student| !student.id.contains('@'))
    } else {
        student_of(entrant, platform)
    };
    let downloaded = downloaded.map(|student| student.id.as_str());
    [listed, downloaded].into_iter().flatten().filter(|id| !id.is_empty()).collect()
}

/// Where the instructor has stated an id, a download's name may be a team's or an old one.
pub(super) fn claim_of(entrant: &Entrant, platform: Platform) -> Claim {
    let ids = ids_of(entrant, platform);
    let details = &entrant.details;
    let is_stated = details.gradebook_id.is_some()
        || details.listed.as_ref().is_some_and(|listed| !listed.id.is_empty());
    let name = downloaded_name(entrant);
    match listed_name(entrant) {
        Some(listed) => Claim::new(ids, listed),
        // Without its receipts, a Blackboard download has only the user names.
        None if is_stated || ids.contains(&name) => Claim::new(ids, "").with_hint(name),
        None => Claim::new(ids, name),
    }
}

pub(super) fn not_matched(results: &EntrantResults<'_>, reason: &str) -> String {
    let name = &results.entrant.name;
    let grade = results.grade.map(wording::grade).unwrap_or_default();
    format!(
        "not matched: {name} {reason} ({grade}); enter it by hand, or give the student's id in the \
         roster or as `id` under [entrants.{}]",
        toml::Value::from(&**name)
    )
}

/// Without a worksheet: each submission that has one id in this system, which no other has.
pub(super) fn by_id<'a, 'r>(
    entrants: &'a [EntrantResults<'r>],
    platform: Platform,
    warnings: &mut Vec<String>,
) -> Vec<(String, &'a EntrantResults<'r>)> {
    let mut known = Vec::new();
    for results in with_own_id(entrants, platform, warnings) {
        match ids_of(results.entrant, platform)[..] {
            [listed, own] if id_key(listed) != id_key(own) => {
                let reason =
                    format!("has the id {listed} in the roster, and {own} in its download");
                warnings.push(not_matched(results, &reason));
            }
            [.., id] => known.push((id.to_owned(), results)),
            [] => {}
        }
    }
    known
}

/// The index of the entrant's row, or why it has none.
pub(super) fn find(entrant: &Entrant, platform: Platform, rows: &[Row]) -> Result<usize, String> {
    let claim = claim_of(entrant, platform);
    let ids = ids_of(entrant, platform).join("\" and \"");
    let people: Vec<&Person> = rows.iter().map(|row| &row.person).collect();
    let found = claim.find(&people).map_err(|mismatch| match mismatch {
        Mismatch::Nobody if claim.has_id() => format!("is not in the worksheet as \"{ids}\""),
        Mismatch::Nobody => "is not in the worksheet".to_owned(),
        Mismatch::OtherName(at) => {
            let name = listed_name(entrant).unwrap_or(downloaded_name(entrant));
            format!("is named {name}, and {} has that id and another name", rows[at].label)
        }
        Mismatch::OtherId(at) => {
            let label = &rows[at].label;
            format!("is not in the worksheet as \"{ids}\": {label} has that name and another id")
        }
        Mismatch::Several(all) => {
            let labels = listed(all.iter().map(|at| &rows[*at].label), 4);
            format!("fits several rows of the worksheet: {labels}")
        }
    })?;
    let email = entrant.details.listed.as_ref().map_or("", |listed| &listed.email);
    let has_email = |row: &Row| !email.is_empty() && row.email.eq_ignore_ascii_case(email);
    match rows.iter().find(|row| has_email(row)) {
        Some(other) if !has_email(&rows[found]) => {
            Err(format!("has the address of {} in the roster", other.label))
        }
        _ => Ok(found),
    }
}

/// For a system whose downloads have ids, so that a name alone is not enough.
pub(super) fn with_ids<'a, 'r>(
    entrants: &'a [EntrantResults<'r>],
    platform: Platform,
    rows: &'a [Row],
    warnings: &mut Vec<String>,
) -> Vec<Match<'a, 'r>> {
    let known = with_own_id(entrants, platform, warnings);
    pair(known, rows, |entrant| Ok(vec![find(entrant, platform, rows)?]), warnings)
}

/// Of two entrants with one id, neither is trusted, whichever name the worksheet has.
fn with_own_id<'a, 'r>(
    entrants: &'a [EntrantResults<'r>],
    platform: Platform,
    warnings: &mut Vec<String>,
) -> Vec<&'a EntrantResults<'r>> {
    let key = |results: &EntrantResults<'_>| ids_of(results.entrant, platform).pop().map(id_key);
    let keys: Vec<Option<String>> = entrants.iter().map(key).collect();
    let mut known = Vec::new();
    for (results, key) in entrants.iter().zip(&keys) {
        let reason = match key {
            None => format!("has no {} id in the name of its download", platform.title()),
            Some(id) if keys.iter().filter(|other| *other == key).count() > 1 => {
                format!("shares \"{id}\" with another entrant")
            }
            Some(_) => {
                known.push(results);
                continue;
            }
        };
        warnings.push(not_matched(results, &reason));
    }
    known
}

/// Each row that has one submission, in order. Whoever is left on either side gets a warning.
pub(super) fn pair<'a, 'r>(
    entrants: impl IntoIterator<Item = &'a EntrantResults<'r>>,
    rows: &'a [Row],
    rows_of: impl Fn(&Entrant) -> Result<Vec<usize>, String>,
    warnings: &mut Vec<String>,
) -> Vec<Match<'a, 'r>> {
    let mut claims = vec![Vec::new(); rows.len()];
    for results in entrants {
        match rows_of(results.entrant) {
            Ok(found) => found.into_iter().for_each(|at| claims[at].push(results)),
            Err(reason) => warnings.push(not_matched(results, &reason)),
        }
    }
    let mut matches = Vec::new();
    for (row, claimants) in rows.iter().zip(claims) {
        let label = &row.label;
        match claimants[..] {
            [] => warnings
                .push(format!("not matched: {label} is in the worksheet and has no submission")),
            [results] => matches.push((row, results)),
            _ => {
                let reason = format!("is one of several that fit {label}");
                warnings.extend(claimants.iter().map(|results| not_matched(results, &reason)));
            }
        }
    }
    matches
}
