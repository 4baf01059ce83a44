//! The length of functions, and comments.

use std::collections::BTreeSet;

use tree_sitter::Node;

use crate::language::syntax::{Parsed, descendants};

/// A string that stands as a statement of its own is Python's other kind of comment.
fn is_comment(node: Node<'_>) -> bool {
    let is_docstring = || {
        node.kind() == "expression_statement"
            && node.child_count() == 1
            && node.child(0).is_some_and(|child| child.kind() == "string")
    };
    node.kind().ends_with("comment") || is_docstring()
}

pub(super) fn has_comment(parsed: &Parsed<'_>) -> bool {
    descendants(parsed.root()).any(|node| is_comment(node) && !parsed.text(node).starts_with("#!"))
}

/// Each function that has more than `most` lines of code, as its line and a message.
pub(super) fn longer_than(parsed: &Parsed<'_>, most: usize) -> Vec<(usize, String)> {
    let code = code_lines(parsed);
    let measure = |function: Node<'_>| {
        let body = function.child_by_field_name("body")?;
        let first = body.start_position().row;
        let last = body.end_position().row;
        // The lines of a body's own braces belong to the signature and the end.
        let is_braced = parsed.text(body).starts_with('{');
        let lines = code
            .range(first..=last)
            .filter(|row| !is_braced || ![first, last].contains(row))
            .count();
        let line =
            function.child_by_field_name("name").unwrap_or(function).start_position().row + 1;
        (lines > most).then(|| {
            (
                line,
                format!(
                    "`{}` has {lines} lines of code; aim for about {most}",
                    parsed.name(function)
                ),
            )
        })
    };
    parsed.functions().filter_map(measure).collect()
}

/// The rows on which something other than a comment begins.
fn code_lines(parsed: &Parsed<'_>) -> BTreeSet<usize> {
    let mut rows = BTreeSet::new();
    let mut comment_end = 0;
    for node in descendants(parsed.root()) {
        if is_comment(node) {
            comment_end = comment_end.max(node.end_byte());
        } else if node.child_count() == 0
            && node.start_byte() >= comment_end
            && !parsed.text(node).trim().is_empty()
        {
            rows.insert(node.start_position().row);
        }
    }
    rows
}
