//! Where a fact was written, in the form that reports show.

use std::ops::Range;

use crate::lines::{Lines, Span};

const LONGEST_SNIPPET: usize = 200;

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Site {
    pub span: Span,
    /// The JSON pointer, in a document.
    pub pointer: Option<String>,
    /// The text of a short span within one line. A longer one could show what a report never
    /// meant to quote, such as the secrets in a job.
    pub snippet: Option<String>,
}

impl Site {
    /// A file as a whole.
    pub const WHOLE_FILE: Self = Self { span: Span::START, pointer: None, snippet: None };

    /// A range of bytes, without the line endings that it closes with.
    pub fn in_text(lines: &Lines<'_>, range: Range<usize>) -> Self {
        let text = lines.source().get(range.clone()).unwrap_or_default();
        let text = text.trim_end_matches(['\r', '\n']);
        Self::of_span(lines.span(range.start..range.start + text.len()), text)
    }

    /// A span and what it holds. A text that escapes made shorter than its span is no snippet.
    pub fn of_span(span: Span, text: &str) -> Self {
        let width = span.end.column.saturating_sub(span.start.column) as usize;
        let is_quoted = span.start.line == span.end.line
            && (1..=LONGEST_SNIPPET).contains(&width)
            && text.chars().count() == width;
        Self { span, pointer: None, snippet: is_quoted.then(|| text.to_owned()) }
    }

    /// Where `part` first stands in a line, without the blanks around it; else the whole line.
    pub fn on_line(lines: &Lines<'_>, line: u32, part: &str) -> Self {
        let (start, text) = (lines.start(line), lines.text(line));
        let part = if text.contains(part) { part } else { text }.trim();
        let start = start + text.find(part).unwrap_or(0);
        Self::in_text(lines, start..start + part.len())
    }
}
