//! Parses students' sources with tree-sitter, for the builder and the rubric.

use std::ops::ControlFlow;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use tree_sitter::{Node, ParseOptions, ParseState, Parser, Tree};

/// Larger sources are generated, not written, and are left unparsed.
const LARGEST_SOURCE: usize = 1 << 20;
/// A source of that size takes a few tenths of it.
const BUDGET: Duration = Duration::from_secs(2);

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
    /// `None` if the source is too large or too slow to parse.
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
        let read = if self == Self::Python { without_walls_of_comment(text) } else { text.into() };
        let began = Instant::now();
        let mut watch = |_: &ParseState| {
            if began.elapsed() < BUDGET {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        };
        let options = ParseOptions::new().progress_callback(&mut watch);
        let tree = parser.parse_with_options(
            &mut |at, _| read.get(at..).unwrap_or_default(),
            None,
            Some(options),
        )?;
        Some(Parsed { text, tree })
    }
}

/// Python's grammar reads to the end of a block of comments from each of its lines. So the later
/// lines of a long block become spaces. One with three quotes stays, because it may end a string.
fn without_walls_of_comment(text: &str) -> Vec<u8> {
    let mut bytes = Vec::with_capacity(text.len());
    let mut in_a_row = 0;
    for line in text.split_inclusive('\n') {
        let is_comment = line.trim_start().starts_with('#');
        in_a_row = if is_comment || line.trim().is_empty() { in_a_row + 1 } else { 0 };
        let is_dropped =
            is_comment && in_a_row > 50 && !line.contains("\"\"\"") && !line.contains("'''");
        bytes
            .extend(line.bytes().map(|byte| if is_dropped && byte != b'\n' { b' ' } else { byte }));
    }
    bytes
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
            if node.kind() == "reference_declarator" {
                return node.named_child(0);
            }
            node.child_by_field_name("name").or_else(|| node.child_by_field_name("declarator"))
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
        descendants(self.root()).filter(|node| {
            KINDS.contains(&node.kind()) && node.child_by_field_name("body").is_some()
        })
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
