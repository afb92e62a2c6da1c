//! Syntax trees, and the questions that every language answers in the same way.

mod bindings;
pub(crate) mod excerpt;
mod pattern;
mod source;
mod strings;
pub(crate) mod words;

pub(crate) use bindings::origins_of_receiver;
pub(crate) use pattern::{CodePattern, Grammar};
pub(crate) use source::{Focus, Mention, Source, Sources};
pub(crate) use strings::{ConstantIndex, Strings};
use tree_sitter::Node;

pub(crate) fn line_of(node: Node<'_>) -> u32 {
    node.start_position().row as u32 + 1
}

/// The named children of a node, without comments.
pub(crate) fn named_children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

pub(crate) fn last_named_child(node: Node<'_>) -> Option<Node<'_>> {
    named_children(node).pop()
}
