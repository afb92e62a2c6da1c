//! Where a variable was declared, and where the receiver of a call comes from.

use std::ops::Range;
use std::sync::{Arc, PoisonError};

use tree_sitter::Node;

use super::source::{Declarations, Declared, Mention, Source};
use crate::language::dialect::Shapes;
use crate::language::nodes::named_children;
use crate::matching::names::Wildcard;
use crate::matching::words::occurrences;

/// The declaration of a variable, a constant or a parameter.
pub struct Binding<'s> {
    pub declaration: Node<'s>,
    pub scope: Node<'s>,
    name: Node<'s>,
    shapes: &'static Shapes,
}

impl Declarations {
    fn of(source: &Source, name: &str) -> Arc<[Declared]> {
        let declared = |word: Range<usize>| {
            Some(Declared { scope: Binding::at(source, &word)?.scope.byte_range(), word })
        };
        let find = || {
            occurrences(source.text(), &Wildcard(name.to_owned())).filter_map(declared).collect()
        };
        let mut known = source.declarations.0.lock().unwrap_or_else(PoisonError::into_inner);
        known.entry(name.to_owned()).or_insert_with(find).clone()
    }
}

impl<'s> Binding<'s> {
    fn at(source: &'s Source, word: &Range<usize>) -> Option<Self> {
        let (shapes, mention) = (&source.dialect.shapes, source.mention(word.clone())?);
        let (declaration, name) = (mention.parent()?, mention.whole_name());
        shapes.bindings.iter().find(|slot| slot.holds(declaration, name))?;
        let scope = mention.ancestry.iter().rfind(|node| shapes.scopes.contains(&node.kind()));
        Some(Self { declaration, name, shapes, scope: scope.copied().unwrap_or(source.root()) })
    }

    pub fn all(source: &'s Source, name: &str) -> Vec<Self> {
        Declarations::of(source, name).iter().filter_map(|it| Self::at(source, &it.word)).collect()
    }

    /// The innermost binding that `usage` can see.
    pub fn seen_from(source: &'s Source, usage: Node<'s>) -> Option<Self> {
        Self::seen_at(source, source.text_of(usage), usage.start_byte())
    }

    pub fn seen_at(source: &'s Source, name: &str, offset: usize) -> Option<Self> {
        let declared = Declarations::of(source, name);
        let visible = declared.iter().filter(|it| it.scope.contains(&offset));
        Self::at(source, &visible.min_by_key(|it| it.scope.len())?.word)
    }

    /// The expression that it is initialised with.
    pub fn value(&self) -> Option<Node<'s>> {
        if let Some(initializer) = self.shapes.initializer {
            return initializer(self.declaration);
        }
        if self.declaration == self.scope || self.declaration.kind().ends_with("parameters") {
            return None;
        }
        let by_field =
            ["value", "right"].iter().find_map(|f| self.declaration.child_by_field_name(f));
        let declared_type = self.declaration.child_by_field_name("type");
        let last = named_children(self.declaration).pop();
        by_field.or(last.filter(|last| *last != self.name && Some(*last) != declared_type))
    }

    fn declared_type(&self) -> Option<Node<'s>> {
        let holders = [Some(self.declaration), self.declaration.parent()];
        let by_field = holders.into_iter().flatten().find_map(|it| it.child_by_field_name("type"));
        let is_type = |child: &Node<'_>| self.shapes.types.contains(&child.kind());
        by_field.or_else(|| named_children(self.declaration).into_iter().find(is_type))
    }
}

/// The names that tell what a call is made on: the calls earlier in its chain, and for the
/// variable at the chain's start its type, its initialiser or the call that supplies it to a lambda.
pub fn origins_of_receiver<'s>(call: &Mention<'s>) -> Vec<&'s str> {
    const MOST_STEPS: usize = 4;
    let source = call.source;
    let mut origins = Vec::new();
    let mut chain = identifiers_in(source, call.with_receiver());
    chain.retain(|identifier| identifier.start_byte() < call.identifier.start_byte());
    for _ in 0..MOST_STEPS {
        origins.extend(chain.iter().copied());
        let Some(binding) = chain.first().and_then(|&first| Binding::seen_from(source, first))
        else {
            break;
        };
        origins.extend(binding.declared_type().into_iter().flat_map(|t| identifiers_in(source, t)));
        if source.dialect.shapes.lambdas.contains(&binding.scope.kind()) {
            origins.extend(supplier_of(source, binding.scope));
        }
        chain = binding.value().map(|value| identifiers_in(source, value)).unwrap_or_default();
    }
    origins.into_iter().map(|identifier| source.text_of(identifier)).collect()
}

/// For a lambda passed to `a.B<T>().C(…)`: `C`, and the type arguments along the chain.
fn supplier_of<'s>(source: &'s Source, lambda: Node<'s>) -> Vec<Node<'s>> {
    let shapes = &source.dialect.shapes;
    let mut above = source.code().ancestry(lambda).into_iter().rev().skip(1);
    let list = above.find(|node| !shapes.wrappers.contains(&node.kind()));
    let call =
        above.next().filter(|_| list.is_some_and(|l| shapes.argument_lists.contains(&l.kind())));
    let is_type_argument = |identifier: &Node<'_>| {
        let mut above = source.code().ancestry(*identifier).into_iter().rev().take(3);
        above.any(|node| shapes.type_argument_lists.contains(&node.kind()))
    };
    let chain = call.map(|call| identifiers_in(source, call)).unwrap_or_default();
    let (mut origins, mut names): (Vec<_>, Vec<_>) = chain.into_iter().partition(is_type_argument);
    origins.extend(names.pop());
    origins
}

/// The identifiers of an expression in order, outside arguments and lambdas.
pub(super) fn identifiers_in<'s>(source: &Source, expression: Node<'s>) -> Vec<Node<'s>> {
    let shapes = &source.dialect.shapes;
    let (mut identifiers, mut pending) = (Vec::new(), vec![expression]);
    while let Some(node) = pending.pop() {
        let kind = node.kind();
        if shapes.identifiers.contains(&kind) {
            identifiers.push(node);
        } else if !shapes.argument_lists.contains(&kind) && !shapes.lambdas.contains(&kind) {
            pending.extend(named_children(node).into_iter().rev());
        }
    }
    identifiers
}
