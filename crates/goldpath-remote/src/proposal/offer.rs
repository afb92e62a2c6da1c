//! What a caller wants a repository to have, and how goldpath knows its own text again.

use std::collections::BTreeSet;

use sha2::{Digest, Sha256};

const MARK: &str = "<!-- goldpath ";

/// One topic in one repository.
pub struct Topic<'a> {
    pub branch: &'a str,
    /// The default branch's commit that it was worked out on.
    pub base: &'a str,
    /// `None` when there is nothing to change.
    pub offer: Option<&'a Offer>,
    /// The means that this run would have needed, in the words of [`Offer::means`].
    pub lacks: &'a BTreeSet<String>,
}

pub struct Offer {
    pub files: Vec<OfferedFile>,
    pub title: String,
    pub body: String,
    /// The commit's message.
    pub message: String,
    /// What it took, such as a flag, each on one line. A run that lacks one leaves the branch alone.
    pub means: BTreeSet<String>,
    /// A refusal holds for every offer of the same edition.
    pub edition: String,
}

pub struct OfferedFile {
    pub path: String,
    /// `None` removes it.
    pub content: Option<Vec<u8>>,
    /// Otherwise it keeps the mode that it has.
    pub makes_executable: bool,
}

/// The last line of a pull request's text. Forges change white space, and people add notes, so the
/// text itself cannot be compared.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct Mark {
    pub edition: String,
    text: String,
}

impl Mark {
    pub fn of(offer: &Offer) -> Self {
        let short = |text: &str| digest(text.as_bytes())[..16].to_owned();
        let text = short(&format!("{}\n{}", offer.title, offer.body));
        Self { edition: short(&offer.edition), text }
    }

    pub fn find(body: &str) -> Option<Self> {
        let words = body.lines().rev().find_map(|it| it.strip_prefix(MARK)?.split_once(" -->"))?.0;
        let (edition, text) = words.split_once(' ')?;
        Some(Self { edition: edition.into(), text: text.into() })
    }

    pub fn below(&self, body: &str) -> String {
        format!("{body}\n{MARK}{} {} -->", self.edition, self.text)
    }
}

pub(super) fn digest(bytes: &[u8]) -> String {
    faster_hex::hex_string(&Sha256::digest(bytes))
}
