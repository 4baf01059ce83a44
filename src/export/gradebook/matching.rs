//! Which row of a gradebook gets which entrant's grade. In any doubt, none does.

use std::collections::BTreeMap;

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use crate::export::wording;
use crate::intake::Platform;
use crate::record::EntrantResults;

pub(super) struct Person {
    pub(super) row: usize,
    /// How a warning names the person.
    pub(super) label: String,
    /// An entrant that has any of these is this person, or this person's team.
    pub(super) keys: Vec<String>,
}

/// The submissions by a key, such as an id.
pub(super) struct Keyed<'s, 'r> {
    pub(super) entrants: BTreeMap<String, &'s EntrantResults<'r>>,
}

/// The id that the config gives an entrant, or else its download from this system.
pub(super) fn id_of(results: &EntrantResults<'_>, platform: Platform) -> Option<String> {
    let details = &results.entrant.details;
    let student = details
        .student
        .as_ref()
        .filter(|student| student.platform == platform && !student.id.is_empty());
    details.gradebook_id.clone().or(student.map(|student| student.id.clone()))
}

/// The name in the download, which has nothing added to tell it from another.
pub(super) fn name_of<'r>(results: &EntrantResults<'r>) -> &'r str {
    results.entrant.details.student.as_ref().map_or(&results.entrant.name, |student| &student.name)
}

/// A name's words, without what a download does to case, accents and punctuation.
pub(super) fn words(name: &str) -> Vec<String> {
    let plain: String = name
        .to_lowercase()
        .nfd()
        .filter(|c| !is_combining_mark(*c) && !"'’/:\"".contains(*c))
        .collect();
    plain
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_owned)
        .collect()
}

fn not_matched(results: &EntrantResults<'_>, reason: &str) -> String {
    let grade = results.grade.map(wording::grade).unwrap_or_default();
    format!(
        "not matched: {} {reason} ({grade}); enter it by hand, or set its `id` in the config",
        results.entrant.name
    )
}

impl<'s, 'r> Keyed<'s, 'r> {
    pub(super) fn new(
        entrants: &'s [EntrantResults<'r>],
        platform: Platform,
        key_of: impl Fn(&EntrantResults<'r>) -> Option<String>,
        warnings: &mut Vec<String>,
    ) -> Self {
        let mut all: BTreeMap<String, Vec<&EntrantResults<'_>>> = BTreeMap::new();
        for results in entrants {
            match key_of(results) {
                Some(key) => all.entry(key).or_default().push(results),
                None => warnings.push(not_matched(
                    results,
                    &format!("has no {} id in the name of its download", platform.title()),
                )),
            }
        }
        for (key, several) in all.iter().filter(|(_, several)| several.len() > 1) {
            warnings.extend(several.iter().map(|results| {
                not_matched(results, &format!("shares \"{key}\" with another entrant"))
            }));
        }
        if entrants.iter().any(|results| {
            results.standing.is_some_and(|standing| standing.provisional && standing.prize)
        }) {
            warnings.push("the prize is provisional while a judge-error stands".to_owned());
        }
        Self {
            entrants: all
                .into_iter()
                .filter(|(_, one)| one.len() == 1)
                .map(|(key, one)| (key, one[0]))
                .collect(),
        }
    }

    /// Each row that has a submission, in order. Whoever is on one side only gets a warning.
    pub(super) fn rows(
        &self,
        people: &[Person],
        are_teams: bool,
        warnings: &mut Vec<String>,
    ) -> Vec<(usize, &'s EntrantResults<'r>)> {
        let mut claims: BTreeMap<usize, Vec<&EntrantResults<'_>>> = BTreeMap::new();
        for (key, results) in &self.entrants {
            match &people.iter().filter(|person| person.keys.contains(key)).collect::<Vec<_>>()[..]
            {
                [] => warnings
                    .push(not_matched(results, &format!("is not in the worksheet as \"{key}\""))),
                [_, _, ..] if !are_teams => {
                    warnings.push(not_matched(results, "fits several rows of the worksheet"))
                }
                members => members
                    .iter()
                    .for_each(|person| claims.entry(person.row).or_default().push(results)),
            }
        }
        let mut rows = Vec::new();
        for Person { row, label, .. } in people {
            match claims.get(row).map_or(&[][..], Vec::as_slice) {
                [] => warnings.push(format!(
                    "not matched: {label} is in the worksheet and has no submission"
                )),
                [results] => rows.push((*row, *results)),
                several => warnings.extend(several.iter().map(|results| {
                    not_matched(results, &format!("is one of several that fit {label}"))
                })),
            }
        }
        rows
    }
}
