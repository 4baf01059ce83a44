//! An error for a person: the file, the place, the cause and the remedy.

use std::fmt;
use std::io::{self, ErrorKind};
use std::ops::Range;
use std::path::Path;

use super::safe;

pub(crate) type Fallible<T> = Result<T, Problem>;

#[derive(Clone, Debug)]
pub(crate) struct Problem {
    pub(crate) file: Option<String>,
    pub(crate) excerpt: Option<Box<Excerpt>>,
    pub(crate) cause: String,
    pub(crate) remedy: String,
    /// Lines to print below it, already safe for a terminal.
    pub(crate) evidence: Box<str>,
}

/// The part of a source line that a message is about, with a little of its surroundings.
#[derive(Clone, Debug)]
pub(crate) struct Excerpt {
    pub(crate) line: usize,
    pub(crate) column: usize,
    pub(crate) text: String,
    pub(crate) marked: Range<usize>,
}

impl Excerpt {
    /// `span` is a byte range of `source`, which is line `line`, counted from 1.
    pub(crate) fn new(line: usize, source: &str, span: Range<usize>) -> Self {
        const AROUND: usize = 36;
        let boundary = |at: usize| safe::boundary(source, at);
        let start = boundary(span.start);
        let end = boundary(span.end.clamp(start, start + 2 * AROUND));
        let from = boundary(start.saturating_sub(AROUND));
        let to = boundary(end + AROUND);
        let mut text = String::from(if from > 0 { "..." } else { "" });
        text += &safe::block(&source[from..start]);
        let marked_from = text.len();
        text += &safe::block(&source[start..end]);
        let marked = marked_from..text.len();
        text += &safe::block(&source[end..to]);
        text += if to < source.len() { "..." } else { "" };
        Self { line, column: source[..start].chars().count() + 1, text, marked }
    }

    /// The excerpt for a byte range of a whole text.
    pub(crate) fn within(text: &str, span: Range<usize>) -> Self {
        let start = safe::boundary(text, span.start);
        let line_start = text[..start].rfind('\n').map_or(0, |at| at + 1);
        let source = text[line_start..].split('\n').next().unwrap_or_default();
        let line = memchr::memchr_iter(b'\n', &text.as_bytes()[..start]).count() + 1;
        Self::new(line, source, start - line_start..span.end.max(start) - line_start)
    }
}

impl Problem {
    pub(crate) fn new(cause: impl Into<String>, remedy: impl Into<String>) -> Self {
        let evidence = Box::default();
        Self { file: None, excerpt: None, cause: cause.into(), remedy: remedy.into(), evidence }
    }

    /// A failed file operation. `action` completes "cannot ...".
    pub(crate) fn io(action: &str, path: &Path, error: &io::Error) -> Self {
        let remedy = match error.kind() {
            ErrorKind::NotFound => "check the spelling, and the folder that you are in",
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => {
                "change its permissions, or choose another place"
            }
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => {
                "free some disk space and run the command again"
            }
            ErrorKind::IsADirectory => "name a file, not a folder",
            ErrorKind::NotADirectory | ErrorKind::AlreadyExists => {
                "a file is in the way: move it, or choose another place"
            }
            _ => "check the path and run the command again",
        };
        Self::new(format!("cannot {action}: {error}"), remedy).in_file(path)
    }

    pub(crate) fn in_file(mut self, path: &Path) -> Self {
        self.file = Some(path.display().to_string());
        self
    }

    pub(crate) fn at(mut self, excerpt: Excerpt) -> Self {
        self.excerpt = Some(Box::new(excerpt));
        self
    }
}

impl fmt::Display for Problem {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (&self.file, &self.excerpt) {
            (Some(file), Some(at)) => write!(out, "{file}:{}:{}: ", at.line, at.column)?,
            (Some(file), None) => write!(out, "{file}: ")?,
            (None, Some(at)) => write!(out, "line {}: ", at.line)?,
            (None, None) => {}
        }
        write!(out, "{}; {}", self.cause, self.remedy)
    }
}

/// Everything that is wrong at once, so that nobody fixes faults one run at a time.
#[derive(Clone, Debug, Default)]
pub(crate) struct Problems(Vec<Problem>);

impl Problems {
    /// A reader stops after this many errors in one file.
    const CAP: usize = 20;

    pub(crate) fn push(&mut self, problem: Problem) {
        if self.is_full() {
            return;
        }
        self.0.push(problem);
        if self.is_full() {
            let cause = format!("stopped after {} errors", Self::CAP);
            self.0.push(Problem::new(cause, "fix these and look again"));
        }
    }

    pub(crate) fn is_full(&self) -> bool {
        self.0.len() >= Self::CAP
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Problem> {
        self.0.iter()
    }

    pub(crate) fn in_file(self, path: &Path) -> Self {
        self.0.into_iter().map(|problem| problem.in_file(path)).collect()
    }

    pub(crate) fn into_result(self) -> Result<(), Self> {
        if self.is_empty() { Ok(()) } else { Err(self) }
    }
}

impl From<Problem> for Problems {
    fn from(problem: Problem) -> Self {
        Self(vec![problem])
    }
}

impl FromIterator<Problem> for Problems {
    fn from_iter<I: IntoIterator<Item = Problem>>(problems: I) -> Self {
        Self(problems.into_iter().collect())
    }
}

impl fmt::Display for Problems {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.iter().map(Problem::to_string).collect();
        out.write_str(&lines.join("\n"))
    }
}
