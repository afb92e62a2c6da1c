//! How an installed file differs from its manifest.

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Drift {
    /// Relative to the target.
    pub path: String,
    pub state: State,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum State {
    Modified,
    /// Modified as far as awf's contract goes, but only by a conversion to CRLF.
    LineEndings,
    Missing,
}

impl Drift {
    /// The end of a message, for drift that nobody would recognise as an edit.
    pub(super) fn cause(files: &[Self]) -> &'static str {
        let is_conversion = files.iter().all(|drift| drift.state == State::LineEndings);
        if is_conversion { ", but only in its line endings, which are now CRLF" } else { "" }
    }
}
