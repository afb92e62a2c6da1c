//! Parses within the limits, and lends our grammars to ast-grep.

use std::borrow::Cow;

use ast_grep_core::matcher::PatternBuilder;
use ast_grep_core::tree_sitter::{LanguageExt, StrDoc, TSLanguage};
use ast_grep_core::{Pattern, PatternError};
use tree_sitter::Tree;

use crate::language::dialect::Dialect;

pub fn parse(dialect: &Dialect, text: &str) -> Option<Tree> {
    goldpath_facts::grammar::parse(&(dialect.grammar)(), text)
}

/// Stands in for `$`, which most grammars refuse in an identifier.
const VARIABLE_MARK: char = 'µ';

#[derive(Clone)]
pub struct Grammar(pub &'static Dialect);

impl ast_grep_core::Language for Grammar {
    fn pre_process_pattern<'q>(&self, query: &'q str) -> Cow<'q, str> {
        Cow::Owned(mark_variables(query))
    }

    fn expando_char(&self) -> char {
        VARIABLE_MARK
    }

    fn kind_to_id(&self, kind: &str) -> u16 {
        self.get_ts_language().id_for_node_kind(kind, true)
    }

    fn field_to_id(&self, field: &str) -> Option<u16> {
        self.get_ts_language().field_id_for_name(field).map(u16::from)
    }

    fn build_pattern(&self, builder: &PatternBuilder<'_>) -> Result<Pattern, PatternError> {
        builder.build(|text| StrDoc::try_new(text, self.clone()))
    }
}

impl LanguageExt for Grammar {
    fn get_ts_language(&self) -> TSLanguage {
        (self.0.grammar)()
    }
}

/// Leaves the `$` of `$"…"` and `${…}` alone.
pub fn mark_variables(pattern: &str) -> String {
    let pattern = pattern.replace("$$$", &VARIABLE_MARK.to_string().repeat(3));
    let mark = |(at, c): (usize, char)| {
        let starts_name = |next: char| next.is_ascii_uppercase() || next == '_';
        if c == '$' && pattern[at + 1..].starts_with(starts_name) { VARIABLE_MARK } else { c }
    };
    pattern.char_indices().map(mark).collect()
}
