//! `check --protocol`: the referee as another judge's output validator. A failure of ours never
//! accepts, and never blames the contestant.

use std::ffi::OsString;
use std::path::Path;

use super::command::{Outcome, Status};
use super::console;
use crate::maze::Verdict;
use crate::text::{Problem, files, safe};

#[derive(Clone, Copy, clap::ValueEnum)]
pub(super) enum Protocol {
    /// Kattis and DOMjudge: INPUT ANSWER FEEDBACK_DIR < OUTPUT; exit 42 accepts and 43 rejects
    Kattis,
    /// INPUT OUTPUT ANSWER [REPORT]; exit 0 is right, 1 wrong, 2 unreadable, 3 our failure
    Testlib,
}

/// The exit code for a job that could not be done. To testlib, our usual 2 would blame the
/// contestant.
pub(super) fn failure_code(words: &[OsString]) -> u8 {
    let is_testlib = words.windows(2).any(|pair| pair == ["--protocol", "testlib"])
        || words.iter().any(|word| word == "--protocol=testlib");
    if is_testlib { 3 } else { 2 }
}

/// The team is told only the verdict, since the message would give the secret maze away.
pub(super) fn kattis(
    feedback: &Path,
    is_accepted: bool,
    verdict: Verdict,
    message: &str,
) -> Outcome {
    if !feedback.is_dir() {
        return Err(Problem::new(
            "the feedback folder does not exist",
            "the third argument must be a folder",
        )
        .in_file(feedback)
        .into());
    }
    files::write(&feedback.join("judgemessage.txt"), message)?;
    files::write(&feedback.join("teammessage.txt"), format!("{verdict}\n"))?;
    Ok(Status::Code(if is_accepted { 42 } else { 43 }))
}

pub(super) fn testlib(
    report: Option<&Path>,
    as_xml: bool,
    is_accepted: bool,
    verdict: Verdict,
    message: &str,
) -> Outcome {
    let (code, word, outcome) = match verdict {
        _ if is_accepted => (0, "ok", "accepted"),
        Verdict::Unreadable | Verdict::Missing => (2, "wrong output format", "presentation-error"),
        _ => (1, "wrong answer", "wrong-answer"),
    };
    if let Some(report) = report.filter(|report| *report != Path::new("require_optimal")) {
        let text = html_escape::encode_text(&safe::line(message.trim())).into_owned();
        let xml = format!(
            "<?xml version=\"1.0\" encoding=\"utf-8\"?><result \
             outcome=\"{outcome}\">{text}</result>\n"
        );
        files::write(report, if as_xml { &xml } else { message })?;
    }
    console::print_error(&format!("{word} {message}"));
    Ok(Status::Code(code))
}

/// testlib's `-appes` would be read as five short options.
pub(super) fn respelled(word: OsString) -> OsString {
    if word.eq_ignore_ascii_case("-appes") { "--appes".into() } else { word }
}
