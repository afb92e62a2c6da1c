//! Code patterns, matched by ast-grep on our own grammars.

use std::ops::Range;

use ast_grep_core::matcher::{Matcher, MatcherExt};
use ast_grep_core::{NodeMatch, Pattern};
use tree_sitter::Node;

use super::parser::{Grammar, mark_variables, parse};
use super::source::Source;
use crate::language::dialect::Dialect;

pub struct CodePattern(Pattern);

/// A node that matched, with what each wanted variable stood for.
pub struct PatternMatch<'s> {
    pub node: Node<'s>,
    pub variables: Vec<Option<Node<'s>>>,
}

impl CodePattern {
    pub fn compile(dialect: &'static Dialect, written: &str) -> Result<Self, String> {
        let pattern = mark_variables(written.trim());
        let in_context = |(before, after): &(&str, &str)| {
            let text = [before, pattern.as_str(), after].concat();
            let tree = parse(dialect, &text).filter(|tree| !tree.root_node().has_error())?;
            let span = before.len()..before.len() + pattern.len();
            let node = tree.root_node().named_descendant_for_byte_range(span.start, span.end)?;
            let is_one_node = node.byte_range() == span && node != tree.root_node();
            is_one_node.then(|| Pattern::contextual(&text, node.kind(), Grammar(dialect)).ok())?
        };
        dialect.pattern_contexts.iter().find_map(in_context).map(Self).ok_or_else(|| {
            format!(
                "`{written}` does not parse as one {} expression, statement or declaration",
                dialect.language.title
            )
        })
    }

    pub fn defines(&self, variable: &str) -> bool {
        self.0.defined_vars().contains(variable)
    }

    /// Each match, outer ones first, with what `to` makes of it.
    pub fn replacements(&self, source: &Source, to: &str) -> Vec<(Range<usize>, String)> {
        let replacement = |found: NodeMatch<'_, _>| {
            (
                found.range(),
                String::from_utf8_lossy(&found.replace_by(to).inserted_text).into_owned(),
            )
        };
        source.ast.root().find_all(&self.0).map(replacement).collect()
    }

    /// With `offsets`, which are in order, only the matches that hold one of them.
    pub fn matches<'s>(
        &self,
        source: &'s Source,
        variables: &[&str],
        offsets: Option<&[usize]>,
    ) -> impl Iterator<Item = PatternMatch<'s>> {
        let holds_one = |Range { start, end }| {
            offsets.is_none_or(|all| {
                all.get(all.partition_point(|&it| it < start)).is_some_and(|&it| it < end)
            })
        };
        let (kinds, mut candidates) = (self.0.potential_kinds(), Vec::new());
        let mut pending = vec![source.ast.root()];
        while let Some(node) = pending.pop() {
            let first = pending.len();
            pending.extend(node.children().filter(|it| holds_one(it.range())));
            pending[first..].reverse();
            if kinds.as_ref().is_none_or(|kinds| kinds.contains(node.kind_id().into())) {
                candidates.push(node);
            }
        }
        candidates.into_iter().filter_map(move |node| {
            let found = self.0.match_node(node)?;
            let variable = |name: &&str| Some(found.get_env().get_match(name)?.get_inner_node());
            Some(PatternMatch {
                node: found.get_inner_node(),
                variables: variables.iter().map(variable).collect(),
            })
        })
    }
}
