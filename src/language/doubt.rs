//! Evidence that a failure may be this machine's and not the student's.

use std::collections::HashMap;
use std::sync::{Arc, LazyLock, Mutex, PoisonError};

use regex::RegexBuilder;
use serde::{Deserialize, Serialize};

use super::syntax::Syntax;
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

const IN_CONFIG: &str = "in the game's table of config.toml, and run again";
const BY_HAND: &str = "try it with the student's own tools, and set the grade";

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

    fn about(self, subject: &str) -> Self {
        Self { subject: safe::shortened(subject, 80), ..self }
    }

    /// `name` is what the program imports, includes or links.
    pub(crate) fn missing_library(syntax: Option<Syntax>, name: &str, evidence: &str) -> Self {
        let fetch = match syntax {
            Some(Syntax::Java) => "put its jar into a folder `lib`",
            Some(Syntax::Python) => "fetch it with `python3 -m pip install --target lib NAME`",
            Some(Syntax::C | Syntax::Cpp) => "put its headers and .a files into a folder `lib`",
            Some(Syntax::Javascript) => "put its package's folder into a folder `lib`",
            Some(Syntax::Rust | Syntax::Go) | None => "",
        };
        let remedy = match syntax {
            Some(Syntax::Rust | Syntax::Go) => BY_HAND.to_owned(),
            None => "install the library, and run again".to_owned(),
            Some(_) => format!("{fetch}, set `libraries = [\"lib\"]` {IN_CONFIG}"),
        };
        Self::new("it needs a library that this machine lacks", evidence, remedy)
            .about(&library_of(syntax, name))
    }

    pub(crate) fn missing_file(name: &str, evidence: &str) -> Self {
        let remedy = provide("that file");
        Self::new("it includes a file that was not handed in", evidence, remedy).about(name)
    }

    pub(crate) fn missing_tool(tool: &str, file: &str) -> Self {
        let cause = format!("it is built by {tool}, which this machine lacks");
        let evidence = format!("{file}: {tool} was not found");
        Self::new(cause, &evidence, format!("install {tool}, and run again")).about(tool)
    }

    pub(crate) fn no_main(evidence: &str) -> Self {
        Self::new("it has no `main`", evidence, provide("`main`"))
    }

    /// `name` is a file, a class or a function.
    pub(crate) fn not_as_asked(name: &str, evidence: &str) -> Self {
        let remedy = "if it is only misnamed, mend that in the submission and run again; or \
                      accept the verdicts";
        Self::new("it lacks something that the assignment asks for", evidence, remedy).about(name)
    }

    pub(crate) fn other_version(evidence: &str) -> Self {
        let remedy = "if the other is meant, remove the first from the submission and run again; \
                      or accept the verdicts";
        Self::new("it has two versions of a file that is asked for", evidence, remedy)
    }

    pub(crate) fn unknown_name(name: &str, evidence: &str, compiler: &str) -> Self {
        let cause = "it uses a name that is not known here";
        Self::new(cause, evidence, with_another(compiler)).about(name)
    }

    pub(crate) fn other_grammar(evidence: &str, compiler: &str) -> Self {
        let cause = "it may be written for another compiler or version than this machine has";
        Self::new(cause, evidence, with_another(compiler))
    }

    pub(crate) fn unbuilt(evidence: &str, compiler: &str) -> Self {
        let cause = "it does not build here, and may do so elsewhere";
        Self::new(cause, evidence, with_another(compiler))
    }

    pub(crate) fn other_entry(evidence: &str) -> Self {
        let cause = "it has several entry points, and the likeliest does not build";
        Self::new(cause, evidence, "read which is meant, and accept the verdicts or set the grade")
    }

    pub(super) fn window(evidence: &str) -> Self {
        let cause = "it opens a dialog box or a window, which nobody can answer here";
        Self::new(cause, evidence, "run it by hand on a desktop, and set the grade")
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

fn provide(what: &str) -> String {
    format!(
        "if the course supplies {what}, put it into a folder `provided`, set \
         `provided = \"provided\"` {IN_CONFIG}"
    )
}

fn with_another(compiler: &str) -> String {
    format!(
        "if it is too new for {compiler}, put a later one first on PATH and run again; or {BY_HAND}"
    )
}

/// The same for every part of one library: `numpy` for `numpy.linalg`, `SDL2` for `SDL2/SDL.h`.
fn library_of(syntax: Option<Syntax>, name: &str) -> String {
    match syntax {
        Some(Syntax::Java) => {
            let parts: Vec<&str> = name.split(['.', '/']).collect();
            let is_package = |part: &&&str| part.starts_with(char::is_lowercase);
            // Most begin with a publisher's domain, such as `org.junit`.
            let most = if parts[0].len() <= 3 { 2 } else { 1 };
            parts[..parts.iter().take(most).take_while(is_package).count().max(1)].join(".")
        }
        Some(Syntax::Go) => name.split('/').take(3).collect::<Vec<_>>().join("/"),
        _ => name.split(['.', '/']).next().unwrap_or(name).to_owned(),
    }
}

/// What a pattern found in a program's output.
pub(super) struct Found<'a> {
    /// The whole lines that hold the match.
    pub(super) lines: &'a str,
    /// Its first group, if it has one.
    pub(super) name: &'a str,
}

/// In a pattern of the table, `^` and `$` stand for the ends of a line.
pub(super) fn compiled(pattern: &str) -> Result<regex::Regex, regex::Error> {
    RegexBuilder::new(pattern).multi_line(true).build()
}

/// The match of the first pattern that has one.
pub(super) fn find<'a>(patterns: &[String], text: &'a str) -> Option<Found<'a>> {
    static COMPILED: LazyLock<Mutex<HashMap<String, Option<Arc<regex::Regex>>>>> =
        LazyLock::new(Mutex::default);
    let once = |pattern: &String| {
        let mut known = COMPILED.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(pattern.clone()).or_insert_with(|| compiled(pattern).ok().map(Arc::new)).clone()
    };
    let groups = patterns.iter().find_map(|pattern| once(pattern)?.captures(text))?;
    let found = groups.get(0)?;
    let start = text[..found.start()].rfind('\n').map_or(0, |newline| newline + 1);
    let end = text[found.end()..].find('\n').map_or(text.len(), |newline| found.end() + newline);
    Some(Found { lines: &text[start..end], name: groups.get(1).map_or("", |name| name.as_str()) })
}
