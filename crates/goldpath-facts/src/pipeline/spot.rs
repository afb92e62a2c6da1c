//! Where something in a pipeline is written. Lines and columns are worked out only for evidence.

use std::ops::Range;
use std::sync::Arc;

use goldpath_document::{Lines, Node, Site};
use goldpath_tree::Problem;

use super::script::{Script, Source};
use crate::FileId;

#[derive(Clone, Debug)]
pub struct Spot(Holder, Range<usize>);

#[derive(Clone, Debug)]
enum Holder {
    File(Arc<Source>),
    Script(Arc<Script>),
}

impl Spot {
    pub(crate) fn of(source: &Arc<Source>, node: Node<'_>) -> Self {
        Self::at(source, node.range())
    }

    pub(crate) fn at(source: &Arc<Source>, bytes: Range<usize>) -> Self {
        Self(Holder::File(source.clone()), bytes)
    }

    pub(crate) fn in_script(script: &Arc<Script>, part: Range<usize>) -> Self {
        Self(Holder::Script(script.clone()), part)
    }

    pub(crate) fn source(&self) -> &Arc<Source> {
        match &self.0 {
            Holder::File(source) => source,
            Holder::Script(script) => &script.source,
        }
    }

    /// A script that this stands for, such as the text after `bash -c`.
    pub(crate) fn standing_for(&self, text: &str) -> Script {
        Script::derived(self.source(), self.bytes(), text)
    }

    /// Whether both are the same part of the same script.
    pub(crate) fn is(&self, other: &Self) -> bool {
        matches!((&self.0, &other.0), (Holder::Script(a), Holder::Script(b)) if Arc::ptr_eq(a, b))
            && self.1 == other.1
    }

    pub fn file(&self) -> FileId {
        self.source().id
    }

    pub fn path(&self) -> &str {
        &self.source().path
    }

    pub fn bytes(&self) -> Range<usize> {
        match &self.0 {
            Holder::File(_) => self.1.clone(),
            Holder::Script(script) => script.bytes_of(self.1.clone()),
        }
    }

    pub fn site(&self) -> Site {
        Site {
            pointer: self.pointer(),
            ..Site::in_text(&Lines::of(&self.source().text), self.bytes())
        }
    }

    pub fn line(&self) -> u32 {
        let before = self.source().text.as_bytes().get(..self.bytes().start).unwrap_or_default();
        memchr::memchr_iter(b'\n', before).count() as u32 + 1
    }

    /// In a document, the JSON pointer of the smallest value that holds it.
    fn pointer(&self) -> Option<String> {
        let (document, bytes) = (self.source().document.as_ref()?, self.bytes());
        let (mut smallest, mut pending) = (None::<Node<'_>>, vec![document.root()]);
        while let Some(node) = pending.pop() {
            let range = node.range();
            let holds_it = range.start <= bytes.start && bytes.end <= range.end;
            if holds_it && smallest.is_none_or(|it| range.len() <= it.range().len()) {
                smallest = Some(node);
            }
            match node.value.is_array() {
                true => pending.extend(node.items()),
                false => pending.extend(node.entries().map(|(_, value)| value)),
            }
        }
        document.pointer_to(smallest?)
    }

    /// A command on one line, or else the line on which this starts.
    pub fn text(&self) -> String {
        match &self.0 {
            Holder::Script(script) => script.shown(self.1.clone()),
            Holder::File(source) => Lines::of(&source.text).text(self.line()).trim().to_owned(),
        }
    }

    pub fn problem(&self, reason: impl Into<String>) -> Problem {
        Problem::new(self.path(), reason).on_line(self.line())
    }
}
