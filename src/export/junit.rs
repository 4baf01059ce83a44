//! JUnit XML: a suite for each entrant, and a case for each maze.
//!
//! It keeps to `junit-10.xsd`, by which Jenkins's xUnit refuses a file, so the verdicts are
//! properties of the suite and not of its cases.

use askama::Template;

use super::html;
use crate::maze::Verdict;
use crate::record::{Attempt, EntrantResults, MazeEntry, Record};
use crate::text::{Fallible, safe};

#[derive(Template)]
#[template(path = "junit.xml", whitespace = "preserve")]
struct Report<'a> {
    title: &'a str,
    suites: Vec<EntrantResults<'a>>,
}

pub(crate) fn render(record: &Record) -> Fallible<String> {
    html::render(&Report { title: record.title(), suites: record.by_rank() })
}

/// A solved maze passes, unless its count of nodes loses the marks. A `judge-error` is an error,
/// and every other verdict a failure.
fn element(
    suite: &EntrantResults<'_>,
    maze: &MazeEntry,
    attempt: &Attempt,
) -> Option<&'static str> {
    let element = if attempt.verdict == Verdict::JudgeError { "error" } else { "failure" };
    (!attempt.verdict.is_solved() || suite.work_fault(maze, attempt).is_some()).then_some(element)
}

/// The attributes that count the cases.
fn counts(suites: &[EntrantResults<'_>]) -> String {
    let mut cases = Vec::new();
    for suite in suites {
        cases.extend(suite.attempts.iter().map(|(maze, attempt)| element(suite, maze, attempt)));
    }
    let failures = cases.iter().filter(|case| **case == Some("failure")).count();
    let errors = cases.iter().filter(|case| **case == Some("error")).count();
    format!(r#"tests="{}"  failures="{failures}" errors="{errors}""#, cases.len())
}
