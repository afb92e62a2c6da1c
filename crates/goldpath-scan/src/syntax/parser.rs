//! Parses within the limits, and lends our grammars to ast-grep.

use std::borrow::Cow;
use std::cell::Cell;
use std::ops::ControlFlow;

use ast_grep_core::matcher::PatternBuilder;
use ast_grep_core::tree_sitter::{LanguageExt, StrDoc, TSLanguage};
use ast_grep_core::{Pattern, PatternError};
use tree_sitter::{ParseOptions, Parser, Tree};

use crate::language::dialect::Dialect;
use crate::limits;

pub fn parse(dialect: &Dialect, text: &str) -> Option<Tree> {
    let mut parser = Parser::new();
    parser.set_language(&(dialect.grammar)()).ok()?;
    // The lexer reads to the end from every unclosed comment, so steps alone do not bound the work.
    const CHUNK: usize = 4096;
    let (chunks, most_chunks) = (Cell::new(0), limits::LEXER_PASSES * (text.len() / CHUNK + 32));
    let mut steps = (0..limits::PARSE_STEPS).take_while(|_| chunks.get() < most_chunks);
    let mut count =
        |_: &_| steps.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()));
    let options = ParseOptions::new().progress_callback(&mut count);
    let mut read = |offset: usize, _| {
        chunks.set(chunks.get() + 1);
        let rest = text.as_bytes().get(offset..).unwrap_or_default();
        &rest[..rest.len().min(CHUNK)]
    };
    parser.parse_with_options(&mut read, None, Some(options)).filter(|tree| !is_too_deep(tree))
}

/// Every look at a node costs its depth. Only subtrees with enough nodes to get too deep are entered.
fn is_too_deep(tree: &Tree) -> bool {
    let (mut cursor, mut depth) = (tree.walk(), 0);
    while depth <= limits::SYNTAX_DEPTH {
        if depth + cursor.node().descendant_count() > limits::SYNTAX_DEPTH
            && cursor.goto_first_child()
        {
            depth += 1;
            continue;
        }
        while !cursor.goto_next_sibling() {
            if !cursor.goto_parent() {
                return false;
            }
            depth -= 1;
        }
    }
    true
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
