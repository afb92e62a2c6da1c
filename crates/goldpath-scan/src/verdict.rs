//! Answers, with what supports them.

use std::ops::Range;

use goldpath_document::{Lines, Position, Site, Span};
use goldpath_tree::{Problem, paths};

use crate::subject::Subject;

/// The answer for one signal.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Verdict {
    /// `None` when a file that could decide it was unreadable, malformed or past a limit.
    pub truth: Option<bool>,
    pub found: Vec<Finding>,
    /// What was looked for and is not there.
    pub searched: Vec<String>,
    /// Why the answer is unknown, or why `found` may be incomplete.
    pub doubts: Vec<Problem>,
    /// What would have been found but for one thing, which its text names.
    pub missed: Vec<Finding>,
    pub progress: Vec<Progress>,
    /// The parts of an `all` that are missing, by [`Scan::parts`](crate::Scan::parts)' names.
    pub lacking: Vec<String>,
    /// Those of `doubts` that may hide a violation in the repository's own files.
    pub hiding: Vec<Problem>,
}

/// How many of some things are findings.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Progress {
    pub found: usize,
    pub total: usize,
    /// What follows "3 of 41".
    pub says: String,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub path: String,
    /// The line that matters most. It lies within `span`.
    pub line: u32,
    /// The source line, or what the file shows.
    pub text: String,
    /// Empty when the file as a whole is meant, or the text is redacted.
    pub span: Span,
    /// The JSON pointer, in a document.
    pub pointer: Option<String>,
    /// The text of `span`, if that is a short part of one line.
    pub snippet: Option<String>,
    /// The text by which fingerprints and baselines of format 1 know it, where that is not `text`.
    pub known_as: Option<String>,
    /// A later match in a script, which a baseline of format 1 counts with the first.
    pub is_repeat: bool,
    /// At least one. A line can hold several.
    pub occurrences: Vec<Occurrence>,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Occurrence {
    pub at: Position,
    pub subject: Subject,
}

impl Finding {
    pub(crate) fn new(path: &str, site: Site, text: &str) -> Self {
        let text = shortened(text);
        let Site { span, pointer, snippet } = site;
        Self {
            path: path.to_owned(),
            line: span.start.line,
            text,
            span,
            pointer,
            snippet,
            known_as: None,
            is_repeat: false,
            occurrences: vec![Occurrence { at: span.start, subject: Subject::default() }],
        }
    }

    /// A file as a whole. It stays the same failure under another name with its extension.
    pub(crate) fn of_file(path: &str, text: &str) -> Self {
        let kind = match paths::name(path).rsplit_once('.') {
            Some((_, extension)) => format!("*.{}", extension.to_lowercase()),
            None => String::new(),
        };
        Self::new(path, Site::WHOLE_FILE, text).naming(&kind)
    }

    /// Without a subject, a gate only counts it.
    pub(crate) fn about(self, subject: Subject) -> Self {
        Self { occurrences: vec![Occurrence { at: self.span.start, subject }], ..self }
    }

    pub(crate) fn naming(self, name: &str) -> Self {
        self.about(Subject::named(name))
    }

    pub(crate) fn known_as(self, text: &str) -> Self {
        Self { known_as: Some(shortened(text)).filter(|it| *it != self.text), ..self }
    }

    /// A range of bytes, shown as the line that it starts on.
    pub(crate) fn in_text(path: &str, lines: &Lines<'_>, range: Range<usize>) -> Self {
        let site = Site::in_text(lines, range);
        let text = lines.text(site.span.start.line);
        Self::new(path, site, text)
    }

    pub(crate) fn on_line(self, line: u32) -> Self {
        Self { line, ..self }
    }

    /// Keeps only where it starts: a secret may be a key in the pointer, and its length is a clue.
    pub(crate) fn redact(&mut self, label: &str) {
        let start = self.span.start;
        let start =
            if start.line == self.line { start } else { Position { line: self.line, column: 1 } };
        (self.text, self.span) = (label.into(), Span { start, end: start });
        (self.pointer, self.snippet, self.known_as) = (None, None, None);
        self.occurrences.iter_mut().for_each(|it| it.subject.redact());
    }
}

fn shortened(text: &str) -> String {
    const LONGEST: usize = 200;
    let text = text.trim();
    text.char_indices()
        .nth(LONGEST)
        .map_or_else(|| text.to_owned(), |(cut, _)| format!("{}…", &text[..cut]))
}

impl Verdict {
    /// Joins verdicts of which one with the `deciding` truth settles the whole: true for `any`,
    /// false for `all`. It stops at the first such verdict unless `keep_going`.
    pub fn join(
        verdicts: impl IntoIterator<Item = Self>,
        deciding: bool,
        keep_going: bool,
    ) -> Self {
        // What was gathered for each truth.
        let [mut decided, mut unknown, mut opposite] = [None::<Self>, None, None];
        for mut verdict in verdicts {
            match verdict.truth {
                None => unknown.get_or_insert_default().absorb(verdict),
                Some(truth) if truth == deciding => {
                    decided.get_or_insert_default().absorb(verdict);
                    if !keep_going {
                        break;
                    }
                }
                Some(_) => {
                    // An alternative that fails for want of something fails whatever else is unread.
                    if deciding && verdict.found.is_empty() {
                        verdict.doubts.clear();
                    }
                    // Of several ways to hold, a part is missing only if each way lacks it.
                    if let Some(earlier) = &mut opposite {
                        earlier.lacking.retain(|part| verdict.lacking.contains(part));
                        verdict.lacking.clear();
                    }
                    opposite.get_or_insert_default().absorb(verdict);
                }
            }
        }
        match (decided, unknown) {
            (Some(mut whole), unknown) => {
                unknown.into_iter().filter(|_| keep_going).for_each(|it| whole.absorb(it));
                Self { truth: Some(deciding), ..whole }
            }
            (None, Some(whole)) => whole,
            (None, None) => Self { truth: Some(!deciding), ..opposite.unwrap_or_default() },
        }
    }

    /// Takes over all but its truth.
    fn absorb(&mut self, part: Self) {
        fn append<T>(own: &mut Vec<T>, mut more: Vec<T>) {
            if own.is_empty() { *own = more } else { own.append(&mut more) }
        }
        append(&mut self.found, part.found);
        append(&mut self.missed, part.missed);
        append(&mut self.doubts, part.doubts);
        append(&mut self.hiding, part.hiding);
        append(&mut self.lacking, part.lacking);
        for count in part.progress {
            match self.progress.iter_mut().find(|it| it.says == count.says) {
                Some(sum) => {
                    (sum.found, sum.total) = (sum.found + count.found, sum.total + count.total)
                }
                None => self.progress.push(count),
            }
        }
        for phrase in part.searched {
            if !self.searched.contains(&phrase) {
                self.searched.push(phrase);
            }
        }
    }

    /// Puts evidence in reading order, each line once.
    pub fn tidy(mut self) -> Self {
        self.found.sort();
        self.found.dedup_by(|later, first| {
            let is_same =
                (&later.path, later.line, &later.text) == (&first.path, first.line, &first.text);
            if is_same {
                first.occurrences.append(&mut later.occurrences);
            }
            is_same
        });
        self.found.iter_mut().for_each(|it| each_once(&mut it.occurrences));
        each_once(&mut self.missed);
        each_once(&mut self.doubts);
        each_once(&mut self.hiding);
        each_once(&mut self.lacking);
        self
    }
}

fn each_once<T: Ord>(items: &mut Vec<T>) {
    items.sort();
    items.dedup();
}
