//! Whether a failed build shows that the fault is the student's: no library, compiler or file of
//! the course's could mend it.

use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::Source;
use super::diagnostics::{Located, located, missing_names};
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
        | expected\ declaration\ specifiers\ or\ .{5}\ before\ .[;{].\ token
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

/// The file of the compiler's first error, if that is surely the student's mistake.
pub(super) fn broken_file<'a>(
    syntax: Option<Syntax>,
    files: &'a [Source],
    output: &str,
) -> Option<&'a Source> {
    let syntax = syntax?;
    let error = *located(output).first()?;
    let file = files.iter().find(|file| file.name == error.file)?;
    let is_broken = if is_about_grammar(syntax, output) {
        does_the_parser_agree(syntax, file, error)
    } else {
        syntax == Syntax::Java && is_each_out_of_scope(file, output)
    };
    is_broken.then_some(file)
}

/// Whether each error is the use of a variable that the file declares, but in another scope. In C
/// and C++ that is no proof, since compilers differ on the scope of a loop's variable.
fn is_each_out_of_scope(file: &Source, output: &str) -> bool {
    static UNKNOWN: LazyLock<Regex> = pattern!(r"(?m)^ +symbol: +variable (\w+)$");
    let Some(parsed) = Syntax::Java.parse(&file.text) else { return false };
    let declares =
        |node: &Node<'_>| matches!(node.kind(), "variable_declarator" | "formal_parameter");
    let declared: Vec<&str> =
        descendants(parsed.root()).filter(declares).map(|node| parsed.name(node)).collect();
    // `double TAU = Math.TAU` only needs a later Java.
    let is_own = |name: &&str| declared.contains(name) && !file.text.contains(&format!(".{name}"));
    let unknown = UNKNOWN.captures_iter(output).map(|found| found.extract::<1>().1[0]);
    let errors = located(output);
    errors.iter().all(|error| error.file == file.name)
        && unknown.filter(is_own).count() == errors.len()
}

/// Our own parser knows the latest grammar and common extensions, so it must find a fault too.
fn does_the_parser_agree(syntax: Syntax, file: &Source, error: Located<'_>) -> bool {
    // This is the one piece of Java 25 that the parser lacks.
    static MODULE_IMPORT: LazyLock<Regex> = pattern!(r"(?m)^import module ");
    let text = MODULE_IMPORT.replace_all(&file.text, "import module.");
    let Some(parsed) = syntax.parse(&text) else { return false };
    let is_near = |node: Node<'_>| {
        let first = node.start_position().row.saturating_sub(NEAR);
        (first..=node.end_position().row + NEAR).contains(&error.line)
    };
    match syntax {
        // Macros make the parser see faults in right programs, so the two must agree on the place.
        Syntax::C | Syntax::Cpp => descendants(parsed.root())
            .any(|node| (node.is_error() || node.is_missing()) && is_near(node)),
        // The parser forgives indentation that no Python does.
        _ => parsed.root().has_error() || error.words.starts_with("IndentationError"),
    }
}

/// Whether a build without the file lacked a name that it defines, as a line at the margin does.
pub(super) fn is_missed(file: &Source, output: &str) -> bool {
    let at_margin = file.text.lines().filter(|line| line.starts_with(char::is_alphabetic));
    let words = at_margin.flat_map(|line| line.split(|c: char| !c.is_alphanumeric() && c != '_'));
    let defined: Vec<&str> = words.chain([stem(file)]).collect();
    missing_names(output).any(|name| defined.contains(&name))
}
