//! Parses students' sources with tree-sitter, for the builder and the rubric.

use serde::{Deserialize, Serialize};
use tree_sitter::{Node, Parser, Tree};

/// Larger sources are generated, not written, and are left unparsed.
const LARGEST_SOURCE: usize = 1 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Syntax {
    Java,
    Python,
    C,
    Cpp,
    Rust,
    Go,
    Javascript,
}

pub(crate) struct Parsed<'a> {
    text: &'a str,
    tree: Tree,
}

impl Syntax {
    pub(crate) fn parse(self, text: &str) -> Option<Parsed<'_>> {
        let grammar = match self {
            _ if text.len() > LARGEST_SOURCE => return None,
            Self::Java => tree_sitter_java::LANGUAGE,
            Self::Python => tree_sitter_python::LANGUAGE,
            Self::C => tree_sitter_c::LANGUAGE,
            Self::Cpp => tree_sitter_cpp::LANGUAGE,
            Self::Rust => tree_sitter_rust::LANGUAGE,
            Self::Go => tree_sitter_go::LANGUAGE,
            Self::Javascript => tree_sitter_javascript::LANGUAGE,
        };
        let mut parser = Parser::new();
        parser.set_language(&grammar.into()).ok()?;
        Some(Parsed { text, tree: parser.parse(text, None)? })
    }
}

impl Parsed<'_> {
    pub(crate) fn root(&self) -> Node<'_> {
        self.tree.root_node()
    }

    pub(crate) fn text(&self, node: Node<'_>) -> &str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// What a declaration declares. In C and C++ the name lies inside nested declarators.
    pub(crate) fn name(&self, node: Node<'_>) -> &str {
        fn inner<'tree>(node: &Node<'tree>) -> Option<Node<'tree>> {
            let by_reference = || node.named_child(0).filter(|_| node.kind() == "reference_declarator");
            node.child_by_field_name("name").or_else(|| node.child_by_field_name("declarator")).or_else(by_reference)
        }
        std::iter::successors(inner(&node), inner).last().map_or("", |name| self.text(name))
    }

    /// Functions, methods and constructors that have a body.
    pub(crate) fn functions(&self) -> impl Iterator<Item = Node<'_>> {
        const KINDS: [&str; 6] = [
            "method_declaration",
            "constructor_declaration",
            "function_definition",
            "function_item",
            "function_declaration",
            "method_definition",
        ];
        descendants(self.root())
            .filter(|node| KINDS.contains(&node.kind()) && node.child_by_field_name("body").is_some())
    }
}

pub(crate) fn children<'tree>(node: Node<'tree>) -> Vec<Node<'tree>> {
    node.children(&mut node.walk()).collect()
}

/// The node and all below it, in source order and without recursion.
pub(crate) fn descendants(node: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    let mut cursor = node.walk();
    std::iter::successors(Some(node), move |_| {
        if !cursor.goto_first_child() {
            while !cursor.goto_next_sibling() {
                if !cursor.goto_parent() {
                    return None;
                }
            }
        }
        Some(cursor.node())
    })
}
