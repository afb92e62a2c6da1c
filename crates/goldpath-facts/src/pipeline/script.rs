//! Files that hold steps, and the scripts in them with their templates filled in.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use goldpath_document::{Document, LineIndex, Lines, Node, locate_in_string};

use super::limits;
use super::unknown::{UNKNOWN, is_known};
use crate::FileId;
use crate::scalar::scalar;

#[derive(Debug)]
pub struct Source {
    pub id: FileId,
    pub path: String,
    /// With `\n` at the end of each line, which moves no line or column.
    pub text: String,
    pub document: Option<Arc<Document>>,
    lines: OnceLock<LineIndex>,
}

impl Source {
    pub fn new(id: FileId, path: String, text: String, document: Option<Arc<Document>>) -> Self {
        Self { id, path, text, document, lines: OnceLock::new() }
    }

    pub fn lines(&self) -> Lines<'_> {
        Lines::indexed(&self.text, self.lines.get_or_init(|| LineIndex::of(&self.text)))
    }

    pub fn root(&self) -> Option<Node<'_>> {
        self.document.as_deref().map(Document::root)
    }
}

/// The text that a shell gets, and the way back from each part of it to the file.
#[derive(Clone, Debug)]
pub struct Script {
    pub source: Arc<Source>,
    /// Where it stands in the source.
    pub written: Range<usize>,
    form: Form,
    /// What `text` was before something was filled in.
    unfilled: Option<String>,
    pub text: String,
    /// What was filled in: its place in `text`, and what it replaced in `value`.
    fills: Vec<(Range<usize>, Range<usize>)>,
}

#[derive(Clone, Copy, Debug)]
enum Form {
    /// The source's own bytes.
    Verbatim,
    /// A string of a document, without its quotes, escapes and indentation.
    Decoded,
    /// Put together here. Every part of it points at all that was written.
    Derived,
}

impl Script {
    fn new(source: &Arc<Source>, written: Range<usize>, form: Form, value: &str) -> Self {
        let (source, text) = (source.clone(), value.to_owned());
        Self { source, written, form, unfilled: None, text, fills: Vec::new() }
    }

    fn value(&self) -> &str {
        self.unfilled.as_ref().unwrap_or(&self.text)
    }

    /// `None` for a list or a mapping.
    pub fn of(source: &Arc<Source>, node: Node<'_>) -> Option<Self> {
        Some(Self::new(source, node.value_range(), Form::Decoded, &scalar(node)?))
    }

    /// A string, or a list of them nested to any depth.
    pub fn each(source: &Arc<Source>, node: Node<'_>) -> Vec<Self> {
        match node.value.is_array() {
            true => node.items().flat_map(|item| Self::each(source, item)).collect(),
            false => Vec::from_iter(Self::of(source, node)),
        }
    }

    pub fn verbatim(source: &Arc<Source>, bytes: Range<usize>) -> Self {
        Self::new(source, bytes.clone(), Form::Verbatim, source.text.get(bytes).unwrap_or_default())
    }

    pub fn whole(source: &Arc<Source>) -> Self {
        Self::verbatim(source, 0..source.text.len())
    }

    pub fn derived(source: &Arc<Source>, written: Range<usize>, text: &str) -> Self {
        Self::new(source, written, Form::Derived, text)
    }

    /// A part of a script that has nothing filled in yet.
    pub fn part(&self, part: Range<usize>) -> Self {
        Self::new(&self.source, self.bytes_of(part.clone()), self.form, &self.text[part])
    }

    /// Replaces parts, given in order, of a script that has nothing filled in yet.
    pub fn filled(
        mut self,
        replacements: impl IntoIterator<Item = (Range<usize>, String)>,
    ) -> Self {
        let value = self.unfilled.take().unwrap_or(self.text);
        let (mut text, mut from) = (String::new(), 0);
        for (replaced, with) in replacements {
            text += &value[from..replaced.start];
            self.fills.push((text.len()..text.len() + with.len(), replaced.clone()));
            text += &with;
            from = replaced.end;
            // The reader refuses it, so the rest would be wasted.
            if text.len() > limits::SCRIPT_BYTES {
                break;
            }
        }
        Self { text: text + &value[from..], unfilled: Some(value), ..self }
    }

    /// Replaces each `open…close` for which `fill` has a value.
    pub fn filled_between(
        self,
        marks: [&str; 2],
        fill: impl FnMut(&str) -> Option<String>,
    ) -> Self {
        if !self.value().contains(marks[0]) {
            return self;
        }
        let value = self.value().to_owned();
        self.filled(replacements(&value, marks, fill))
    }

    /// Swaps a mark for another of its length, which moves nothing.
    pub fn respelled(mut self, mark: &str, other: &str) -> Self {
        let text = self.text.replace(mark, other);
        self.unfilled.get_or_insert(self.text);
        Self { text, ..self }
    }

    /// Adds words to its last command.
    pub fn with_arguments(mut self, words: &[String]) -> Self {
        if !words.is_empty() {
            let written = self.unfilled.get_or_insert_with(|| self.text.clone()).len();
            let end = self.text.trim_end().len();
            self.text.replace_range(end.., &format!(" {}", quoted(words)));
            self.fills.push((end..self.text.len(), written..written));
        }
        self
    }

    /// Where a part of the text is written in the source.
    pub fn bytes_of(&self, part: Range<usize>) -> Range<usize> {
        let in_value = |offset: usize, is_end: bool| {
            let before =
                self.fills.iter().rfind(|(fill, _)| fill.start + usize::from(is_end) <= offset);
            let offset = match before {
                None => offset,
                Some((fill, replaced)) if offset < fill.end && !is_end => replaced.start,
                Some((fill, replaced)) => replaced.end + offset.saturating_sub(fill.end),
            };
            offset.min(self.value().len())
        };
        let part = in_value(part.start, false)..in_value(part.end, true);
        match self.form {
            Form::Verbatim => self.written.start + part.start..self.written.start + part.end,
            Form::Decoded => {
                locate_in_string(&self.source.text, self.written.clone(), self.value(), part)
            }
            Form::Derived => self.written.clone(),
        }
    }

    /// A part of the text for a reader: on one line, with what is unknown left as it was written.
    pub fn shown(&self, part: Range<usize>) -> String {
        let (mut shown, mut from) = (String::new(), part.start);
        let inside =
            self.fills.iter().filter(|(fill, _)| part.start <= fill.start && fill.end <= part.end);
        for (fill, replaced) in inside.filter(|(fill, _)| !is_known(&self.text[fill.clone()])) {
            shown.extend([&self.text[from..fill.start], &self.value()[replaced.clone()]]);
            from = fill.end;
        }
        shown += &self.text[from..part.end];
        let shown = shown.replace("\\\n", " ").replace(UNKNOWN, "…");
        shown.split_whitespace().collect::<Vec<_>>().join(" ")
    }
}

/// Each `open…close` in a text for which `fill` has a value, with that value.
fn replacements(
    text: &str,
    [open, close]: [&str; 2],
    mut fill: impl FnMut(&str) -> Option<String>,
) -> impl Iterator<Item = (Range<usize>, String)> {
    let mut from = 0;
    std::iter::from_fn(move || {
        loop {
            let start = from + text[from..].find(open)?;
            let inside = start + open.len();
            let end = inside + text[inside..].find(close)?;
            from = end + close.len();
            if let Some(value) = fill(text[inside..end].trim()) {
                return Some((start..from, value));
            }
        }
    })
}

/// [`Script::filled_between`] for a plain value, which is unknown past the limit on its size.
pub fn filled(text: &str, marks: [&str; 2], fill: impl FnMut(&str) -> Option<String>) -> String {
    let (mut result, mut from) = (String::new(), 0);
    for (replaced, with) in replacements(text, marks, fill) {
        result.extend([&text[from..replaced.start], &with]);
        from = replaced.end;
        if result.len() > limits::SCRIPT_BYTES {
            return UNKNOWN.into();
        }
    }
    result + &text[from..]
}

/// Words as a line of shell.
pub fn quoted(words: &[impl AsRef<str>]) -> String {
    shlex::Quoter::new().allow_nul(true).join(words.iter().map(AsRef::as_ref)).unwrap_or_default()
}
