//! Python's imports, which fail only when the program runs.

use std::collections::{BTreeSet, HashSet};
use std::sync::LazyLock;

use regex::Regex;

use crate::build::Source;

/// A plain import at the left margin, as one statement for each name that it binds.
fn statements(line: &str) -> Option<Vec<String>> {
    static IMPORT: LazyLock<Regex> =
        pattern!(r"^((?:from \w[\w.]* +)?import) +([\w., ]+?) *(?:#.*)?$");
    let (_, [opening, names]) = IMPORT.captures(line)?.extract();
    Some(names.split(',').map(|name| format!("{opening} {}", name.trim())).collect())
}

/// The statements that import a name that no source uses, from a module that is not the student's.
pub(crate) fn unused_statements(files: &[Source]) -> Vec<String> {
    let lines = || files.iter().flat_map(|file| file.text.lines());
    let code =
        lines().filter(|line| statements(line).is_none() && !line.trim_start().starts_with('#'));
    let used: HashSet<&str> =
        code.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_')).collect();
    let own: HashSet<&str> = files.iter().flat_map(|file| file.name.split(['/', '.'])).collect();
    let root = |word: Option<&str>| {
        word.and_then(|word| word.split('.').next()).unwrap_or_default().to_owned()
    };
    let is_unused = |statement: &String| {
        let module = root(statement.split(' ').nth(1));
        let bound = root(statement.rsplit(' ').next());
        !own.contains(module.as_str()) && !used.contains(bound.as_str())
    };
    let unused: BTreeSet<String> =
        lines().filter_map(statements).flatten().filter(is_unused).collect();
    unused.into_iter().take(50).collect()
}

/// Takes the statements out of every file. The lines keep their numbers.
pub(crate) fn drop_statements(files: &mut [Source], failing: &[String]) {
    let mended = |line: &str| match statements(line) {
        Some(all) if all.iter().any(|one| failing.contains(one)) => {
            all.into_iter().filter(|one| !failing.contains(one)).collect::<Vec<_>>().join("; ")
        }
        _ => line.to_owned(),
    };
    for file in files {
        file.text = file.text.lines().map(|line| mended(line) + "\n").collect();
    }
}
