//! Classes, and whether their fields are private.

use tree_sitter::Node;

use crate::language::syntax::{Parsed, Syntax, children, descendants};

const KINDS: [&str; 7] = [
    "class_declaration",
    "record_declaration",
    "class_definition",
    "class_specifier",
    "struct_specifier",
    "struct_item",
    "struct_type",
];

/// The classes that are defined here. A mention such as `struct maze *m` has no body, and does not
/// count.
fn classes<'a>(parsed: &'a Parsed<'_>) -> impl Iterator<Item = Node<'a>> {
    descendants(parsed.root()).filter(|node| {
        KINDS.contains(&node.kind())
            && (node.child_by_field_name("body").is_some()
                || matches!(node.kind(), "struct_item" | "struct_type"))
    })
}

pub(super) fn count(parsed: &Parsed<'_>) -> usize {
    classes(parsed).count()
}

/// Each field that is not private, as its line and a message. Constants may be public, and C,
/// Python and Go have no way to say "private" to their own program. In JavaScript it is seldom
/// said.
pub(super) fn exposed_fields(parsed: &Parsed<'_>, syntax: Syntax) -> Vec<(usize, String)> {
    let of_class = |class: Node<'_>| {
        let members = class.child_by_field_name("body").map(children).unwrap_or_default();
        let exposed = match syntax {
            Syntax::Java => {
                members.into_iter().filter(|member| is_exposed_in_java(*member)).collect()
            }
            Syntax::Rust => {
                members.into_iter().filter(|member| is_exposed_in_rust(*member)).collect()
            }
            Syntax::Cpp => exposed_in_cpp(parsed, members, class.kind() == "class_specifier"),
            Syntax::C | Syntax::Python | Syntax::Go | Syntax::Javascript => Vec::new(),
        };
        let message = |field: Node<'_>| match parsed.name(field) {
            "" => format!("a field of `{}` is not private", parsed.name(class)),
            name => format!("the field `{name}` of `{}` is not private", parsed.name(class)),
        };
        exposed
            .into_iter()
            .map(|field| (field.start_position().row + 1, message(field)))
            .collect::<Vec<_>>()
    };
    classes(parsed).flat_map(of_class).collect()
}

fn is_exposed_in_java(member: Node<'_>) -> bool {
    let modifiers = member
        .child(0)
        .filter(|first| first.kind() == "modifiers")
        .map(children)
        .unwrap_or_default();
    let has = |word: &str| modifiers.iter().any(|modifier| modifier.kind() == word);
    member.kind() == "field_declaration" && !has("private") && !(has("static") && has("final"))
}

fn is_exposed_in_rust(member: Node<'_>) -> bool {
    member.kind() == "visibility_modifier"
        || member.kind() == "field_declaration"
            && member.child(0).is_some_and(|first| first.kind() == "visibility_modifier")
}

fn exposed_in_cpp<'a>(
    parsed: &Parsed<'_>,
    members: Vec<Node<'a>>,
    mut is_private: bool,
) -> Vec<Node<'a>> {
    let mut exposed = Vec::new();
    for member in members {
        if member.kind() == "access_specifier" {
            is_private = parsed.text(member).starts_with("private");
        }
        let is_data = member.kind() == "field_declaration"
            && member.child_by_field_name("declarator").is_some_and(|declarator| {
                descendants(declarator).all(|part| part.kind() != "function_declarator")
            });
        let has = |word: &str| children(member).iter().any(|part| parsed.text(*part) == word);
        if !is_private && is_data && !(has("static") && (has("const") || has("constexpr"))) {
            exposed.push(member);
        }
    }
    exposed
}
