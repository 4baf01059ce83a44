//! Java's imports and C's includes, which the compiler says that it cannot find.

use std::sync::LazyLock;

use regex::Regex;

use crate::build::Source;
use crate::build::diagnostics::{self, Diagnostic};
use crate::language::syntax::Syntax;

/// An import that was taken out.
pub(crate) struct Dropped {
    pub(crate) file: String,
    pub(crate) name: String,
    /// The compiler's line about it.
    pub(crate) error: String,
}

impl Dropped {
    /// Whether the errors of a build without it may come from its absence.
    pub(crate) fn is_missed_in(&self, syntax: Option<Syntax>, output: &str) -> bool {
        if syntax != Some(Syntax::Java) {
            return !["stdafx.h", "pch.h"].contains(&self.name.as_str());
        }
        let (package, last) = self.name.rsplit_once('.').unwrap_or_default();
        let is_of_a_class = package.contains(char::is_uppercase);
        let could_be_its = |name: &str| {
            name == last || last == "*" && (is_of_a_class || name.starts_with(char::is_uppercase))
        };
        diagnostics::is_blamed(&self.file, output)
            && diagnostics::missing_names(output).any(could_be_its)
    }

    /// Whether it is named like a part of the language's own library, which a later one may have.
    pub(crate) fn is_standard(&self) -> bool {
        self.name.starts_with("java.") || !self.name.contains(['.', '/'])
    }
}

/// Takes out each import that has an error. The lines keep their numbers.
pub(crate) fn drop_unresolved(
    syntax: Option<Syntax>,
    files: &mut [Source],
    output: &str,
) -> Vec<Dropped> {
    let mut dropped = Vec::new();
    for error in diagnostics::errors(output).take(200) {
        let Some(index) = files.iter().position(|file| file.name == error.file) else { continue };
        let line = files[index].text.lines().nth(error.row).unwrap_or_default();
        let found = match syntax {
            Some(Syntax::Java) => java_import(line, &error),
            Some(Syntax::C | Syntax::Cpp) => c_include(line, &error),
            _ => None,
        };
        let Some((statement, name)) = found else { continue };
        let shorter = line.replacen(statement, "", 1);
        dropped.push(Dropped {
            file: error.file.to_owned(),
            name: name.to_owned(),
            error: error.text.to_owned(),
        });
        let lines = files[index]
            .text
            .lines()
            .enumerate()
            .map(|(row, line)| if row == error.row { &shorter } else { line });
        files[index].text = lines.flat_map(|line| [line, "\n"]).collect();
    }
    dropped
}

/// The statement, and what it imports.
fn java_import<'a>(line: &'a str, error: &Diagnostic<'_>) -> Option<(&'a str, &'a str)> {
    static IMPORT: LazyLock<Regex> = pattern!(r"^\s*import\s+(?:static\s+)?([\w.]+\*?)\s*;");
    let (statement, [name]) = IMPORT.captures(line)?.extract();
    let is_unresolved = ["does not exist", "cannot find symbol", "is not visible"]
        .iter()
        .any(|sign| error.text.contains(sign));
    is_unresolved.then_some((statement, name))
}

/// A header in quotes is the student's own, apart from those that Visual Studio adds to every file.
fn c_include<'a>(line: &'a str, error: &Diagnostic<'_>) -> Option<(&'a str, &'a str)> {
    static INCLUDE: LazyLock<Regex> =
        pattern!(r#"^\s*#\s*include\s*(?:<([^>]+)>|"(stdafx\.h|pch\.h)")"#);
    let (statement, [name]) = INCLUDE.captures(line)?.extract();
    error.text.contains("No such file").then_some((statement, name))
}
