//! Ways around a syntax tree that need to know no language.

use tree_sitter::Node;

/// A syntax tree and the text that it was parsed from.
#[derive(Clone, Copy)]
pub struct Code<'s> {
    pub text: &'s str,
    pub root: Node<'s>,
}

impl<'s> Code<'s> {
    pub fn text_of(self, node: Node<'_>) -> &'s str {
        self.text.get(node.byte_range()).unwrap_or_default()
    }

    /// The nodes from the root down to `node`.
    pub fn ancestry(self, node: Node<'s>) -> Vec<Node<'s>> {
        let step =
            |above: &Node<'s>| (*above != node).then(|| above.child_with_descendant(node))?;
        std::iter::successors(Some(self.root), step).collect()
    }

    /// The nodes of these kinds, in order, looking only inside `containers` when they are given.
    pub fn find(self, kinds: &[&str], containers: Option<&[&str]>) -> Vec<Node<'s>> {
        let (mut found, mut pending) = (Vec::new(), vec![self.root]);
        while let Some(node) = pending.pop() {
            if kinds.contains(&node.kind()) {
                found.push(node);
            }
            if containers.is_none_or(|containers| containers.contains(&node.kind())) {
                pending.extend(named_children(node).into_iter().rev());
            }
        }
        found
    }
}

pub fn line_of(node: Node<'_>) -> u32 {
    node.start_position().row as u32 + 1
}

/// The named children of a node, without comments.
pub fn named_children(node: Node<'_>) -> Vec<Node<'_>> {
    node.named_children(&mut node.walk()).filter(|child| !child.is_extra()).collect()
}

pub fn last_named_child(node: Node<'_>) -> Option<Node<'_>> {
    named_children(node).pop()
}
