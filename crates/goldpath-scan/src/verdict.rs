//! Answers, with what supports them.

use goldpath_tree::Problem;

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
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Finding {
    pub path: String,
    pub line: u32,
    /// The source line, or what the file shows.
    pub text: String,
}

impl Finding {
    pub(crate) fn new(path: &str, line: u32, text: &str) -> Self {
        const LONGEST: usize = 200;
        let text = text.trim();
        let text = match text.char_indices().nth(LONGEST) {
            Some((cut, _)) => format!("{}…", &text[..cut]),
            None => text.to_owned(),
        };
        Self { path: path.to_owned(), line, text }
    }
}

impl Verdict {
    /// Joins verdicts of which one with the `deciding` truth settles the whole: true for `any`,
    /// false for `all`. It stops at the first such verdict unless `keep_going`.
    pub fn join(
        verdicts: impl IntoIterator<Item = Self>,
        deciding: bool,
        keep_going: bool,
    ) -> Self {
        let (mut decided, mut unknown, mut opposite) = (Vec::new(), Vec::new(), Vec::new());
        for verdict in verdicts {
            match verdict.truth {
                None => unknown.push(verdict),
                Some(truth) if truth != deciding => opposite.push(verdict),
                Some(_) => {
                    decided.push(verdict);
                    if !keep_going {
                        break;
                    }
                }
            }
        }
        if !decided.is_empty() {
            decided.extend(unknown.into_iter().filter(|_| keep_going));
            Self::merge(Some(deciding), decided)
        } else if !unknown.is_empty() {
            Self::merge(None, unknown)
        } else {
            Self::merge(Some(!deciding), opposite)
        }
    }

    fn merge(truth: Option<bool>, parts: Vec<Self>) -> Self {
        let mut whole = Self { truth, ..Self::default() };
        for part in parts {
            whole.found.extend(part.found);
            whole.doubts.extend(part.doubts);
            for phrase in part.searched {
                if !whole.searched.contains(&phrase) {
                    whole.searched.push(phrase);
                }
            }
        }
        whole
    }

    /// Puts evidence in reading order, each place once.
    pub fn tidy(mut self) -> Self {
        self.found.sort();
        self.found.dedup();
        self.doubts.sort();
        self.doubts.dedup();
        self
    }
}
