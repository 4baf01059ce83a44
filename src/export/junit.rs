//! JUnit XML: a suite for each entrant, and a case for each maze.

use std::time::Duration;

use quick_junit::{NonSuccessKind, Report, TestCase, TestCaseStatus, TestSuite};

use crate::record::{Attempt, EntrantResults, Record};
use crate::referee::Verdict;
use crate::text::{Fallible, Problem, safe};

pub(crate) fn render(record: &Record) -> Fallible<String> {
    let mut report = Report::new(safe::line(record.title()));
    report.add_test_suites(record.by_rank().iter().map(suite));
    report.to_string().map_err(|error| Problem::new(format!("cannot make the XML: {error}"), "please report this"))
}

fn suite(results: &EntrantResults<'_>) -> TestSuite {
    let name = safe::line(&format!("{}.{}", results.entrant.game, results.entrant.name));
    let mut suite = TestSuite::new(&name);
    for (_, attempt) in &results.attempts {
        let mut case = TestCase::new(safe::line(&attempt.maze), status(attempt));
        case.set_classname(&name)
            .set_time(Duration::from_micros(attempt.time_us))
            .add_property(("verdict", attempt.verdict.name()));
        if !attempt.verdict.is_solved() {
            let shown = |text: &str| (!text.is_empty()).then(|| safe::block(text).into());
            (case.system_out, case.system_err) = (shown(&attempt.output), shown(&attempt.errors));
        }
        suite.add_test_case(case);
    }
    suite
}

/// A solved maze passes. A `judge-error` is an error, and every other verdict a failure.
fn status(attempt: &Attempt) -> TestCaseStatus {
    if attempt.verdict.is_solved() {
        return TestCaseStatus::success();
    }
    let kind = if attempt.verdict == Verdict::JudgeError { NonSuccessKind::Error } else { NonSuccessKind::Failure };
    let mut status = TestCaseStatus::non_success(kind);
    status.set_type(attempt.verdict.name()).set_message(safe::line(&attempt.message));
    status
}
