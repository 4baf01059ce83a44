//! Whether a failed build shows that the fault is the student's. Only a syntax error does.

use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::Source;
use super::diagnostics::{located, missing_names};
use super::entry::stem;
use crate::language::syntax::{Syntax, descendants};

/// How many lines a C compiler and our parser may be apart on one fault.
const NEAR: usize = 3;

/// Whether the compiler's first complaint is about grammar, be it wrong or only too new.
pub(super) fn is_about_grammar(syntax: Syntax, output: &str) -> bool {
    // Of C only lost punctuation counts. A word out of place may be another compiler's keyword, or
    // a macro from a header that we lack.
    static IN_C: LazyLock<Regex> = pattern!(
        r"(?x)expected\ (.,.\ or\ )?.[;)\]}].\ (before|after) | at\ end\ of\ input
        | expected\ (primary-expression|expression|declaration|identifier\ or\ ...)
            \ before\ .[;,)\]}].\ token
        | missing\ terminating | unterminated"
    );
    static ELSEWHERE: LazyLock<Regex> = pattern!(
        r"(?x)^(Syntax|Indentation|Tab)Error | ^syntax\ error | not\ terminated
        | ^error:\ (.*expected | illegal\ start | reached\ end | not\ a\ statement | orphaned
            | .*unclosed | .*'\ without\ ' | unterminated | mismatched\ closing
            | invalid\ method\ declaration)"
    );
    let grammar = if matches!(syntax, Syntax::C | Syntax::Cpp) { &IN_C } else { &ELSEWHERE };
    located(output).first().is_some_and(|error| grammar.is_match(error.words))
}

/// The file in which the compiler found a syntax error first. Our own parser knows the latest
/// grammar and common extensions, so it must find a fault there too.
pub(super) fn broken_file<'a>(
    syntax: Option<Syntax>,
    files: &'a [Source],
    output: &str,
) -> Option<&'a Source> {
    // This is the one piece of Java 25 that the parser lacks.
    static MODULE_IMPORT: LazyLock<Regex> = pattern!(r"(?m)^import module ");
    let syntax = syntax.filter(|syntax| is_about_grammar(*syntax, output))?;
    let error = *located(output).first()?;
    let file = files.iter().find(|file| file.name == error.file)?;
    let text = MODULE_IMPORT.replace_all(&file.text, "import module.");
    let parsed = syntax.parse(&text)?;
    let is_near = |node: Node<'_>| {
        let first = node.start_position().row.saturating_sub(NEAR);
        (first..=node.end_position().row + NEAR).contains(&error.line)
    };
    let is_broken = match syntax {
        // Macros make the parser see faults in right programs, so the two must agree on the place.
        Syntax::C | Syntax::Cpp => descendants(parsed.root())
            .any(|node| (node.is_error() || node.is_missing()) && is_near(node)),
        // The parser forgives indentation that no Python does.
        _ => parsed.root().has_error() || error.words.starts_with("IndentationError"),
    };
    is_broken.then_some(file)
}

/// Whether a build without the file lacked a name that it defines, as a line at the margin does.
pub(super) fn is_missed(file: &Source, output: &str) -> bool {
    let at_margin = file.text.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let words = at_margin.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let defined: Vec<&str> = words.chain([stem(file)]).collect();
    missing_names(output).any(|name| defined.contains(&name))
}
