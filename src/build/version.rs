//! Tells a program that is too new for the compiler from one that is wrong.

use std::sync::LazyLock;

use regex::Regex;
use tree_sitter::Node;

use super::Source;
use super::diagnostics::{Diagnostic, errors};
use crate::language::syntax::{Parsed, Syntax, children, descendants};
use crate::language::{Doubt, Language, lines_matching};

pub(super) fn is_newer(version: &str, installed: &str) -> bool {
    let numbers = |version: &str| {
        version.split('.').map_while(|part| part.parse().ok()).collect::<Vec<u32>>()
    };
    numbers(version) > numbers(installed)
}

pub(super) fn too_old(language: &Language, installed: &str, needed: &str, evidence: &str) -> Doubt {
    let name = match language.syntax {
        Some(Syntax::Java) => "Java",
        Some(Syntax::Python) => "Python",
        Some(Syntax::Go) => "Go",
        _ => language.version.first().unwrap_or(&language.name),
    };
    let cause =
        format!("it needs {name} {needed} or later, and this machine has {name} {installed}");
    Doubt::new(cause, evidence, format!("install {name} {needed} or later, and run again"))
}

/// Whether the compiler failed on something that a later version has.
pub(super) fn doubt(
    language: &Language,
    installed: &str,
    files: &[Source],
    output: &str,
) -> Option<Doubt> {
    let mut needs = new_grammar(language, files, output);
    for (version, patterns) in &language.needs_version {
        needs.extend(lines_matching(patterns, output).map(|evidence| (version.as_str(), evidence)));
    }
    let (needed, evidence) = needs
        .into_iter()
        .reduce(|most, need| if is_newer(need.0, most.0) { need } else { most })?;
    is_newer(needed, installed).then(|| too_old(language, installed, needed, evidence))
}

/// The version of each piece of grammar that holds an error, with that error. Our own parser knows the
/// latest grammar, so if it finds a fault too, the program is wrong for any version.
fn new_grammar<'a>(
    language: &'a Language,
    files: &[Source],
    output: &'a str,
) -> Vec<(&'a str, &'a str)> {
    // This is the one piece of Java 25 that the parser lacks.
    static MODULE_IMPORT: LazyLock<Regex> = pattern!(r"(?m)^import module ");
    let Some(syntax @ (Syntax::Java | Syntax::Python)) = language.syntax else { return Vec::new() };
    let (errors, mut needs): (Vec<Diagnostic<'_>>, _) = (errors(output).collect(), Vec::new());
    for file in files.iter().filter(|file| errors.iter().any(|error| error.file == file.name)) {
        let text = MODULE_IMPORT.replace_all(&file.text, "import module.");
        let Some(parsed) = syntax.parse(&text).filter(|parsed| !parsed.root().has_error()) else {
            return Vec::new();
        };
        for node in descendants(parsed.root()) {
            let since = if syntax == Syntax::Java {
                in_java_since(&parsed, node)
            } else {
                in_python_since(&parsed, node)
            };
            let Some(since) = since else { continue };
            let rows = node.start_position().row..=node.end_position().row;
            let inside =
                errors.iter().find(|error| error.file == file.name && rows.contains(&error.row));
            needs.extend(
                inside.map(|error| {
                    (since, if syntax == Syntax::Python { output } else { error.text })
                }),
            );
        }
    }
    needs
}

fn in_java_since(parsed: &Parsed<'_>, node: Node<'_>) -> Option<&'static str> {
    let is_main =
        |member: &Node<'_>| member.kind() == "method_declaration" && parsed.name(*member) == "main";
    Some(match node.kind() {
        "switch_rule" | "yield_statement" => "14",
        "switch_label" if node.named_child_count() > 1 => "14",
        "string_literal" if parsed.text(node).starts_with("\"\"\"") => "15",
        "record_declaration" => "16",
        "instanceof_expression" if node.child_by_field_name("name").is_some() => "16",
        "sealed" | "non-sealed" | "permits" => "17",
        "pattern" | "record_pattern" => "21",
        "underscore_pattern" => "22",
        "import_declaration" if parsed.text(node).starts_with("import module.") => "25",
        "program" if children(node).iter().any(is_main) => "25",
        _ => return None,
    })
}

fn in_python_since(parsed: &Parsed<'_>, node: Node<'_>) -> Option<&'static str> {
    let reuses_quote = || {
        let quote = node
            .prev_sibling()
            .and(node.parent())
            .and_then(|string| string.child(0))
            .map(|start| parsed.text(start));
        quote.is_some_and(|quote| {
            parsed.text(node).contains(quote.trim_start_matches(char::is_alphabetic))
        })
    };
    Some(match node.kind() {
        "named_expression" => "3.8",
        "match" => "3.10",
        "except" if node.next_sibling().is_some_and(|next| next.kind() == "*") => "3.11",
        "type_alias_statement" => "3.12",
        "type_parameter"
            if node.parent().is_some_and(|parent| parent.kind().ends_with("_definition")) =>
        {
            "3.12"
        }
        "interpolation" if parsed.text(node).contains('\\') || reuses_quote() => "3.12",
        _ => return None,
    })
}
