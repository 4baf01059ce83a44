//! What the name of one item of a download says.

use std::sync::LazyLock;

use regex::Regex;

use crate::intake::{Platform, Student};

#[derive(Clone)]
pub(in crate::intake) struct Label {
    pub(in crate::intake) student: Student,
    pub(in crate::intake) late: bool,
    /// Which attempt it belongs to, as the name has it.
    pub(in crate::intake) attempt: String,
    /// The greatest is the latest attempt. Empty if there is none, or it cannot be read.
    pub(in crate::intake) when: Vec<u64>,
    /// Among files of one name, the greatest is the latest.
    pub(in crate::intake) upload: u64,
    /// The student's own name for the file. Empty for a folder.
    pub(in crate::intake) file: String,
    pub(in crate::intake) role: Role,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(in crate::intake) enum Role {
    Work,
    /// What was typed into the page, as HTML.
    Text,
    Link,
    /// The system's own note of what was handed in.
    Receipt,
}

impl Label {
    pub(super) fn new(platform: Platform, id: &str, name: &str, file: &str) -> Self {
        let student = Student { platform, id: id.to_owned(), name: name.to_owned() };
        let attempt = String::new();
        let when = Vec::new();
        let file = file.to_owned();
        Self { student, late: false, attempt, when, upload: 0, file, role: Role::Work }
    }

    /// For an attempt whose numbers stand with the most significant first.
    pub(super) fn of_attempt(self, attempt: &str) -> Self {
        Self { attempt: attempt.to_owned(), when: numbers_in(attempt), ..self }
    }
}

pub(in crate::intake) fn numbers_in(text: &str) -> Vec<u64> {
    text.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok()).collect()
}

pub(super) fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// The words that all names begin with, but for a letter that marks the users, as `s_` does.
pub(super) fn shared_opening(names: &[&str]) -> String {
    static MARK: LazyLock<Regex> = pattern!(r"(^|_)[a-z]_$");
    let first = names.first().copied().unwrap_or_default();
    let is_shared = |length: &usize| names.iter().all(|name| name.starts_with(&first[..*length]));
    let length =
        first.match_indices('_').map(|(at, _)| at + 1).take_while(is_shared).last().unwrap_or(0);
    MARK.replace(&first[..length], "$1").into_owned()
}
