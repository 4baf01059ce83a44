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
        r#"^(?:\./)*([^\s:][^:]*):([0-9]+):(?:[0-9]+:)? (?:fatal )?error|^(?:\./)*([^\s:][^:]*\.go):([0-9]+):|^  File "(?:\./)*([^"]+)", line ([0-9]+)"#
    );
    output.lines().filter_map(|text| {
        let (_, [file, line]) = PLACE.captures(text)?.extract();
        Some(Diagnostic { file, row: line.parse::<usize>().ok()?.checked_sub(1)?, text })
    })
}

/// The file, the line and the words of each error, for a reader. Rust names the place below the words, and Python and
/// Node.js above them.
pub(crate) fn located_errors(output: &str) -> Vec<(&str, usize, &str)> {
    static PLACE: LazyLock<Regex> =
        pattern!(r"^ *(?:--> )?(?:file://)?(\S[^:]*\.(?:rs|[cm]?js)):([0-9]+)(?::[0-9]+)?$");
    static RAISED: LazyLock<Regex> = pattern!(r"^\w*Error\b");
    let (lines, mut found): (Vec<&str>, _) = (output.lines().collect(), Vec::new());
    for (at, line) in lines.iter().enumerate() {
        let raised = || lines[at..].iter().take(8).copied().find(|below| RAISED.is_match(below));
        if let Some(Diagnostic { file, row, text }) = errors(line).next() {
            let words = text.split_once(": ").map(|(_, words)| words).or_else(raised);
            found.push((file, row + 1, words.unwrap_or(text)));
        } else if let Some((_, [file, number])) = PLACE.captures(line).map(|place| place.extract())
        {
            let above = lines[..at].last().copied().filter(|above| above.starts_with("error"));
            found.extend(
                above
                    .or_else(raised)
                    .zip(number.parse().ok())
                    .map(|(words, number)| (file, number, words)),
            );
        }
    }
    found
}

pub(super) fn is_blamed(file: &str, output: &str) -> bool {
    errors(output).any(|error| error.file == file)
}

/// The line that best says why a build failed. The linker names the fault before its own line of error.
pub(super) fn first_error(output: &str) -> Option<&str> {
    static FAULT: LazyLock<Regex> = pattern!(
        r"(?i)\berror(\[\w+\])?:|^\w+Error\b|undefined reference|multiple definition|\.go:[0-9]+:"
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

/// Whether the first thing that a C compiler found is a mistake of grammar.
pub(super) fn is_syntax_error(output: &str) -> bool {
    static GRAMMAR: LazyLock<Regex> =
        pattern!("error: (expected|stray|missing terminating|unterminated)");
    first_error(output).is_some_and(|line| GRAMMAR.is_match(line))
}

/// Whether a C or C++ build failed first on a name that nothing declares or defines.
pub(super) fn is_unknown_name(output: &str) -> bool {
    static UNKNOWN: LazyLock<Regex> = pattern!(
        "undeclared|unknown type name|not (been )?declared|does not name a|is not a (member of|namespace)|undefined reference|storage size of|(incomplete|undefined) type"
    );
    first_error(output).is_some_and(|line| UNKNOWN.is_match(line))
}
