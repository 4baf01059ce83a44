//! Java's imports and C's includes, which the compiler says that it cannot find.

use std::sync::LazyLock;

use regex::Regex;

use crate::build::diagnostics::Diagnostic;
use crate::build::entry::stem;
use crate::build::{Source, diagnostics};
use crate::language::syntax::Syntax;
use crate::text::files::split_extension;

/// A header whose name is one slip away from these is a spelling mistake.
const STANDARD_HEADERS: &str = "stdio.h stdlib.h string.h stdbool.h stdint.h limits.h ctype.h math.h time.h assert.h \
    iostream fstream sstream iomanip string vector queue stack algorithm utility unordered_map unordered_set climits";
/// How the packages of published libraries begin. Any other is taken for the student's own.
const PUBLISHERS: &str =
    "org com net io edu javafx javax jakarta junit lombok processing acm stdlib";

/// An import that was taken out.
pub(crate) struct Dropped {
    pub(crate) file: String,
    pub(crate) name: String,
    /// The compiler's line about it.
    pub(crate) error: String,
    /// It is not one of the student's own files.
    pub(crate) is_library: bool,
}

impl Dropped {
    /// Whether the errors of a build without it may come from its absence.
    pub(crate) fn is_missed_in(&self, syntax: Option<Syntax>, output: &str) -> bool {
        static UNKNOWN: LazyLock<Regex> =
            pattern!(r"symbol: +(?:class|variable|method) (\w+)|package (\w+) does not exist");
        if syntax != Some(Syntax::Java) {
            return diagnostics::is_unknown_name(output);
        }
        let (package, last) = self.name.rsplit_once('.').unwrap_or_default();
        let is_of_a_class = package.contains(char::is_uppercase);
        let could_be_its = |name: &str| {
            name == last || last == "*" && (is_of_a_class || name.starts_with(char::is_uppercase))
        };
        let mut unknown = UNKNOWN.captures_iter(output).map(|found| found.extract::<1>().1[0]);
        diagnostics::is_blamed(&self.file, output) && unknown.any(could_be_its)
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
            Some(Syntax::Java) => java_import(line, &error, files),
            Some(Syntax::C | Syntax::Cpp) => c_include(line, &error, files),
            _ => None,
        };
        let Some((statement, name, is_library)) = found else { continue };
        let shorter = line.replacen(statement, "", 1);
        dropped.push(Dropped {
            file: error.file.to_owned(),
            name: name.to_owned(),
            error: error.text.to_owned(),
            is_library,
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

/// The statement, what it imports, and whether that is a library.
fn java_import<'a>(
    line: &'a str,
    error: &Diagnostic<'_>,
    files: &[Source],
) -> Option<(&'a str, &'a str, bool)> {
    static IMPORT: LazyLock<Regex> = pattern!(r"^\s*import\s+(?:static\s+)?([\w.]+\*?)\s*;");
    let (statement, [name]) = IMPORT.captures(line)?.extract();
    let is_unresolved = ["does not exist", "cannot find symbol", "is not visible"]
        .iter()
        .any(|sign| error.text.contains(sign));
    let owner: Vec<&str> = name.split('.').take(2).collect();
    let is_own =
        files.iter().any(|file| file.text.contains(&format!("package {}", owner.join("."))));
    let is_published =
        PUBLISHERS.split(' ').any(|publisher| name.split('.').next() == Some(publisher));
    let is_library = is_published && !is_own && !error.text.contains("cannot find symbol");
    is_unresolved.then_some((statement, name, is_library))
}

/// A header in quotes is the student's own, apart from those that Visual Studio adds to every file.
fn c_include<'a>(
    line: &'a str,
    error: &Diagnostic<'_>,
    files: &[Source],
) -> Option<(&'a str, &'a str, bool)> {
    static INCLUDE: LazyLock<Regex> =
        pattern!(r#"^\s*#\s*include\s*(?:<([^>]+)>|"(stdafx\.h|pch\.h)")"#);
    let (statement, [name]) = INCLUDE.captures(line)?.extract();
    let is_misspelled = STANDARD_HEADERS
        .split_whitespace()
        .any(|known| strsim::damerau_levenshtein(known, name) <= 1);
    let is_own =
        statement.ends_with('"') || files.iter().any(|file| stem(file) == split_extension(name).0);
    (error.text.contains("No such file") && !is_misspelled).then_some((statement, name, !is_own))
}
