//! Brightspace: `<student>-<assignment> - <name> - <date>`, as a folder or before ` - <file>`.

use std::sync::LazyLock;

use regex::Regex;

use super::Label;
use super::label::numbers_in;
use crate::intake::Platform;

/// How the months begin in English, French, Spanish, Portuguese, Dutch and German.
const MONTHS: [&str; 12] = [
    "jan ene",
    "feb fév fev",
    "mar maa mrt mär",
    "apr avr abr",
    "may mai mei",
    "jun juin",
    "jul juil",
    "aug aoû ago",
    "sep set",
    "oct okt out",
    "nov",
    "dec déc dic dez",
];

pub(super) fn label(name: &str) -> Option<Label> {
    static NAME: LazyLock<Regex> = pattern!(concat!(
        r"^([0-9]+)-[0-9]+ - (.+?) ?- ",
        r"((?:[^-]|\S-\S)*?\b20[0-9]{2}\b(?:[^-]|-[0-9])*?[0-9](?: ?[AaPp]\.? ?[Mm]\.?)?)",
        r"((?: ?- .+)?)$"
    ));
    let (_, [id, student, date, file]) = NAME.captures(name)?.extract();
    let file = file.split_once("- ").map_or("", |(_, file)| file);
    let label = Label::new(Platform::Brightspace, id, student, file);
    Some(Label { attempt: date.to_owned(), when: moment(date).unwrap_or_default(), ..label })
}

/// The year, month, day and minute of a date such as `Oct 5, 2026 1159 PM` or `5 octobre 2026 23 h
/// 59`.
fn moment(date: &str) -> Option<Vec<u64>> {
    let date = date.to_lowercase();
    let numbers = numbers_in(&date);
    let words: Vec<&str> = date.split(|c: char| !c.is_alphabetic()).collect();
    let is_named = |month: &str| {
        month.split(' ').any(|start| words.iter().any(|word| word.starts_with(start)))
    };
    let (day, clock) = match (MONTHS.into_iter().position(is_named), &numbers[..]) {
        (Some(month), [day @ 1..=31, year, clock @ ..]) => ([*year, month as u64 + 1, *day], clock),
        (None, [year @ 2000..=2999, month @ 1..=12, day @ 1..=31, clock @ ..]) => {
            ([*year, *month, *day], clock)
        }
        _ => return None,
    };
    let (hour, minute) = match clock {
        [both] => (both / 100, both % 100),
        [hour, minute, ..] => (*hour, *minute),
        [] => return None,
    };
    let hour = match date.replace(['.', ' '], "") {
        date if date.ends_with("pm") => hour % 12 + 12,
        date if date.ends_with("am") => hour % 12,
        _ => hour,
    };
    Some([&day[..], &[hour, minute]].concat())
}
