//! The value of a string expression, through concatenation, interpolation and constants.

use std::cmp::Reverse;
use std::sync::LazyLock;

use goldpath_facts::FileId;
use goldpath_facts::lexing::fixed_regex;
use goldpath_tree::Problem;
use regex::{Captures, Regex};
use tree_sitter::Node;

use super::bindings::{Binding, identifiers_in};
use super::constants::ConstantIndex;
use super::source::Source;
use super::sources::Sources;
use crate::language::nodes::{last_named_child, named_children};

/// Bounds the work on constants that refer to each other.
const MOST_STEPS: usize = 200;
/// How many of the nearest files that declare a name are parsed.
const MOST_FILES: usize = 16;

/// Works out one string. A part that is not constant stays as `{its source}`.
pub struct Strings<'s> {
    sources: &'s Sources<'s>,
    constants: &'s ConstantIndex,
    steps: usize,
    /// A file that may declare a needed constant, and could not be parsed.
    pub doubt: Option<Problem>,
}

impl<'s> Strings<'s> {
    pub fn new(sources: &'s Sources<'s>, constants: &'s ConstantIndex) -> Self {
        Self { sources, constants, steps: 0, doubt: None }
    }

    pub fn value(&mut self, source: &Source, node: Node<'_>) -> String {
        self.steps += 1;
        let known = (self.steps < MOST_STEPS).then(|| self.constant_value(source, node)).flatten();
        known.unwrap_or_else(|| {
            format!("{{{}}}", source.text_of(node).chars().take(80).collect::<String>())
        })
    }

    fn constant_value(&mut self, source: &Source, node: Node<'_>) -> Option<String> {
        let (shapes, kind) = (&source.dialect.shapes, node.kind());
        let field = |name| node.child_by_field_name(name);
        if shapes.strings.contains(&kind) {
            Some(self.literal(source, node))
        } else if shapes.wrappers.contains(&kind) {
            Some(self.value(source, last_named_child(node)?))
        } else if field("operator").is_some_and(|operator| source.text_of(operator) == "+") {
            Some(self.value(source, field("left")?) + &self.value(source, field("right")?))
        } else if shapes.identifiers.contains(&kind)
            || shapes.name_tails.iter().any(|s| s.0 == kind)
        {
            self.named(source, node)
        } else {
            None
        }
    }

    fn literal(&mut self, source: &Source, node: Node<'_>) -> String {
        const QUOTES: [char; 3] = ['"', '\'', '`'];
        let written = source.text_of(node);
        let opened = written.trim_start_matches(|c| !QUOTES.contains(&c));
        let Some(quote) = opened.chars().next() else { return written.to_owned() };
        let content = opened.trim_start_matches(quote);
        let mut from = node.end_byte() - content.len();
        let end = from + content.trim_end_matches('#').trim_end_matches(quote).len();
        let is_interpolated = written[..written.len() - opened.len()].contains(['$', 'f']);
        let piece = |strings: &mut Self, from, to| {
            let text: &str = source.text().get(from..to).unwrap_or_default();
            if is_interpolated {
                text.replace("{{", "{").replace("}}", "}")
            } else if source.dialect.shapes.interpolates_bare_names {
                strings.with_bare_names(source, text, from)
            } else {
                text.to_owned()
            }
        };
        let mut value = String::new();
        for hole in named_children(node) {
            if source.dialect.shapes.interpolations.contains(&hole.kind()) {
                value += &piece(self, from, hole.start_byte());
                let is_expression = |node: &Node<'_>| !source.text_of(*node).starts_with('{');
                let expression = named_children(hole).into_iter().find(is_expression);
                value += &self.value(source, expression.unwrap_or(hole));
                from = hole.end_byte();
            }
        }
        value + &piece(self, from, end)
    }

    /// A piece of a string at `offset`, with each `$name` in it resolved.
    fn with_bare_names(&mut self, source: &Source, text: &str, offset: usize) -> String {
        static NAME: LazyLock<Regex> = LazyLock::new(|| fixed_regex(r"\\.|\$([\pL_]\w*)"));
        let resolve = |found: &Captures<'_>| match found.get(1).map(|name| name.as_str()) {
            Some(name) => {
                self.steps += 1;
                let value =
                    (self.steps < MOST_STEPS).then(|| self.constant(source, &[], name, offset));
                value.flatten().unwrap_or_else(|| format!("{{{name}}}"))
            }
            None => found[0].replace("\\$", "$"),
        };
        NAME.replace_all(text, resolve).into_owned()
    }

    fn named(&mut self, source: &Source, node: Node<'_>) -> Option<String> {
        let mut parts = identifiers_in(source, node);
        let last = parts.pop()?;
        let owners: Vec<&str> = parts.iter().map(|part| source.text_of(*part)).collect();
        self.constant(source, &owners, source.text_of(last), last.start_byte())
    }

    fn constant(
        &mut self,
        source: &Source,
        owners: &[&str],
        name: &str,
        offset: usize,
    ) -> Option<String> {
        if owners.is_empty()
            && let Some(binding) = Binding::seen_at(source, name, offset)
        {
            return Some(self.value(source, binding.value()?));
        }
        // A field of a parameter is no constant, whatever else has its name.
        if let Some(owner) = owners.first().and_then(|it| Binding::seen_at(source, it, offset))
            && owner.declaration.kind().contains("parameter")
        {
            return None;
        }
        if let Some(value) = self.declared_in(source.file, owners, name) {
            return Some(value);
        }
        // Most constants sit in a file named after their type, which spares building the index.
        let inventory = self.sources.inventory;
        let namesakes = ConstantIndex::namesakes(inventory, source.dialect.language, owners);
        self.declared_in_any(source, namesakes, owners, name).or_else(|| {
            let declaring = self.constants.files(inventory, source.dialect.language, name);
            self.declared_in_any(source, declaring, owners, name)
        })
    }

    fn declared_in_any(
        &mut self,
        user: &Source,
        mut files: Vec<FileId>,
        owners: &[&str],
        name: &str,
    ) -> Option<String> {
        let shared_folders = |id: &FileId| {
            let other = self.sources.inventory.files()[*id].path.split('/');
            other.zip(user.path.split('/')).take_while(|(a, b)| a == b).count()
        };
        files.retain(|&id| id != user.file);
        files.sort_by_key(|id| Reverse(shared_folders(id)));
        files.into_iter().take(MOST_FILES).find_map(|id| self.declared_in(id, owners, name))
    }

    /// The value of `name`, as a member of the last of `owners` or at the top of the file.
    fn declared_in(&mut self, file: FileId, owners: &[&str], name: &str) -> Option<String> {
        let parsed = self.sources.around_definition(file, name);
        let source = &*parsed.map_err(|problem| self.doubt = Some(problem)).ok()??;
        let is_the_one = |binding: &Binding<'_>| {
            let owner = binding.scope.child_by_field_name("name").map(|name| source.text_of(name));
            binding.scope == source.root()
                || owner.is_some_and(|owner| owners.last().is_none_or(|wanted| *wanted == owner))
        };
        let bindings = Binding::all(source, name).into_iter().filter(is_the_one);
        let value = bindings.into_iter().find_map(|binding| binding.value())?;
        Some(self.value(source, value))
    }
}
