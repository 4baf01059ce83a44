//! Evidence that a failure may be this machine's and not the student's.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use regex::RegexBuilder;
use serde::{Deserialize, Serialize};

use crate::text::files::split_extension;
use crate::text::safe;

/// Languages that students write, by their extensions.
const OTHER_LANGUAGES: [(&str, &str); 24] = [
    ("Ada", "adb"),
    ("C#", "cs"),
    ("Clojure", "clj"),
    ("Dart", "dart"),
    ("Elixir or Erlang", "ex exs erl"),
    ("F#", "fs fsx"),
    ("Fortran", "f90 f95"),
    ("Groovy", "groovy"),
    ("Haskell", "hs lhs"),
    ("Julia", "jl"),
    ("Kotlin", "kt"),
    ("Lisp, Racket or Scheme", "lisp rkt scm"),
    ("Lua", "lua"),
    ("MATLAB or Objective-C", "m mm mlx"),
    ("Nim or Zig", "nim zig"),
    ("OCaml", "ml"),
    ("Pascal", "pas"),
    ("Perl or Prolog", "pl"),
    ("PHP", "php"),
    ("R", "r rmd"),
    ("Ruby", "rb"),
    ("Scala", "scala"),
    ("Swift", "swift"),
    ("TypeScript", "ts tsx"),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Doubt {
    /// A clause in lower case. Students see it, so it holds nothing that a program printed.
    pub(crate) cause: String,
    /// What is missing, such as a library's name, if that is known. Only staff see it.
    pub(crate) subject: String,
    /// The lines of output that show it.
    pub(crate) evidence: String,
    /// An imperative clause, for the instructor.
    pub(crate) remedy: String,
}

impl Doubt {
    pub(crate) fn new(cause: impl Into<String>, evidence: &str, remedy: impl Into<String>) -> Self {
        Self {
            cause: cause.into(),
            subject: String::new(),
            evidence: safe::clipped(evidence.trim(), 600),
            remedy: remedy.into(),
        }
    }

    pub(crate) fn missing_library(evidence: &str) -> Self {
        Self::new(
            "it needs a library that this machine lacks",
            evidence,
            "install the library, and run again",
        )
    }

    pub(super) fn window(evidence: &str) -> Self {
        let remedy = "run it by hand on a desktop, and set the grade";
        Self::new(
            "it opens a dialog box or a window, which nobody can answer here",
            evidence,
            remedy,
        )
    }

    /// If the file is source in a language that is not built in.
    pub(super) fn unknown_language(file: &str) -> Option<Self> {
        let extension = split_extension(file).1;
        let (language, _) = OTHER_LANGUAGES
            .iter()
            .find(|(_, known)| known.split(' ').any(|one| one == extension))?;
        let remedy = format!(
            "add a `[languages.NAME]` table for .{extension} files to config.toml, and run again"
        );
        Some(Self::new(
            format!("it seems to be written in {language}, which is not set up here"),
            file,
            remedy,
        ))
    }
}

/// In a pattern of the table, `^` and `$` stand for the ends of a line.
pub(super) fn compiled(pattern: &str) -> Result<regex::Regex, regex::Error> {
    RegexBuilder::new(pattern).multi_line(true).build()
}

/// The whole lines that hold a match of the first pattern that has one.
pub(crate) fn lines_matching<'a>(patterns: &[String], text: &'a str) -> Option<&'a str> {
    static COMPILED: LazyLock<Mutex<HashMap<String, Option<Arc<regex::Regex>>>>> =
        LazyLock::new(Mutex::default);
    let once = |pattern: &String| {
        let mut known = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(pattern.clone()).or_insert_with(|| compiled(pattern).ok().map(Arc::new)).clone()
    };
    let found = patterns.iter().find_map(|pattern| once(pattern)?.find(text))?;
    let start = text[..found.start()].rfind('\n').map_or(0, |newline| newline + 1);
    let end = text[found.end()..].find('\n').map_or(text.len(), |newline| found.end() + newline);
    Some(&text[start..end])
}
