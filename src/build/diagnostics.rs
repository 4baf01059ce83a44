//! Reads what compilers print.

use std::sync::LazyLock;

use regex::Regex;

/// An error at a line of a file.
pub(super) struct Diagnostic<'a> {
    pub(super) file: &'a str,
    /// Counted from 0.
    pub(super) row: usize,
    /// The whole line of output.
    pub(super) text: &'a str,
}

/// The errors, in the forms of gcc and javac, of Go, and of Python.
pub(super) fn errors(output: &str) -> impl Iterator<Item = Diagnostic<'_>> {
    static PLACE: LazyLock<Regex> = pattern!(
        r#"(?x)^(?:\./)*([^\s:][^:]*):([0-9]+):(?:[0-9]+:)?\ (?:fatal\ )?error
        | ^(?:\./)*([^\s:][^:]*\.go):([0-9]+):
        | ^\ \ File\ "(?:\./)*([^"]+)",\ line\ ([0-9]+)"#
    );
    output.lines().filter_map(|text| {
        let (_, [file, line]) = PLACE.captures(text)?.extract();
        Some(Diagnostic { file, row: line.parse::<usize>().ok()?.checked_sub(1)?, text })
    })
}

/// An error, for a reader.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Located<'a> {
    pub(super) file: &'a str,
    /// Counted from 1.
    pub(super) line: usize,
    pub(super) words: &'a str,
}

/// Rust names the place below the words, and Python and Node.js above them.
pub(super) fn located(output: &str) -> Vec<Located<'_>> {
    static PLACE: LazyLock<Regex> =
        pattern!(r"^ *(?:--> )?(?:file://)?(\S[^:]*\.(?:rs|[cm]?js)):([0-9]+)(?::[0-9]+)?$");
    static RAISED: LazyLock<Regex> = pattern!(r"^\w*Error\b");
    let lines: Vec<&str> = output.lines().collect();
    let at_line = |at: usize| {
        let raised = || lines[at..].iter().take(8).copied().find(|below| RAISED.is_match(below));
        if let Some(Diagnostic { file, row, text }) = errors(lines[at]).next() {
            let words = text.split_once(": ").map(|(_, words)| words).or_else(raised);
            return Some(Located { file, line: row + 1, words: words.unwrap_or(text) });
        }
        let (_, [file, line]) = PLACE.captures(lines[at])?.extract();
        let above = lines[..at].last().copied().filter(|above| above.starts_with("error"));
        Some(Located { file, line: line.parse().ok()?, words: above.or_else(raised)? })
    };
    (0..lines.len()).filter_map(at_line).collect()
}

/// The file, the line and the words of each error.
pub(crate) fn located_errors(output: &str) -> Vec<(&str, usize, &str)> {
    located(output).iter().map(|error| (error.file, error.line, error.words)).collect()
}

/// Whether the file has an error, or includes a header that has one.
pub(super) fn is_blamed(file: &str, output: &str) -> bool {
    static INCLUDER: LazyLock<Regex> = pattern!(r"^(?:In file included| +) from (?:\./)*([^:]+):");
    let mut includer = None;
    for line in output.lines() {
        if let Some(found) = INCLUDER.captures(line) {
            includer = Some(found.extract::<1>().1[0]);
        } else if let Some(error) = errors(line).next() {
            if error.file == file || includer.take() == Some(file) {
                return true;
            }
        } else if line.contains(": warning: ") {
            includer = None;
        }
    }
    false
}

/// The line that best says why a build failed. The linker names the fault before its own line of
/// error.
pub(super) fn first_error(output: &str) -> Option<&str> {
    static FAULT: LazyLock<Regex> = pattern!(
        r"(?xi)\berror(\[\w+\])?: | ^\w+Error\b | undefined\ reference | multiple\ definition
        | \.go:[0-9]+:"
    );
    output.lines().find(|line| FAULT.is_match(line)).or(output.lines().next())
}

/// How many errors there are, apart from warnings that we made errors.
pub(super) fn count(output: &str) -> usize {
    output
        .lines()
        .filter(|line| {
            line.contains("error") && !line.contains("-Werror") && !line.contains("as errors")
        })
        .count()
}

/// The names that nothing declares or defines, without what qualifies them.
pub(super) fn missing_names(output: &str) -> impl Iterator<Item = &str> {
    static UNKNOWN: LazyLock<Regex> = pattern!(
        r"(?x)symbol:\ +\w+\ (\w+) | package\ (\w+)\ does\ not\ exist | undefined:\ ([\w.]+)
        | (?:undefined\ reference\ to|unknown\ type\ name|cannot\ find\ \w+)\ [`‘'](?:\w+::~?)*(\w+)
        | (\w+)[’']\ (?:undeclared|(?:was|has)\ not\ |does\ not\ name|is\ not\ a\ member)"
    );
    UNKNOWN.captures_iter(output).map(|found| found.extract::<1>().1[0])
}

/// A header that is not found.
pub(super) fn missing_file(output: &str) -> Option<&str> {
    static ABSENT: LazyLock<Regex> = pattern!(r"fatal error: (.+): No such file");
    Some(ABSENT.captures(output)?.extract::<1>().1[0])
}
