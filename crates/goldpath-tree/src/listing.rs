//! Where files come from.

use crate::limits;
use crate::problem::Problem;

/// A read-only set of files. Paths are relative and use `/`.
pub trait Tree: Sync {
    fn list(&self) -> Listing;

    /// Reads a listed file, up to [`FILE_BYTES`](limits::FILE_BYTES).
    fn read(&self, path: &str) -> Result<Vec<u8>, Problem>;

    /// Reads at most `length` bytes from `start` on.
    fn read_part(&self, path: &str, start: u64, length: usize) -> Result<Vec<u8>, Problem> {
        let mut bytes = self.read(path)?;
        bytes.drain(..bytes.len().min(start as usize));
        bytes.truncate(length);
        Ok(bytes)
    }

    /// A whole file of at most `most` bytes, for a caller who may never use it. `None` from a
    /// tree in which a read is dear or leaves a trace.
    fn peek(&self, _path: &str, _most: u64) -> Option<Vec<u8>> {
        None
    }

    /// The workflow `OWNER/REPOSITORY/PATH@REF` of another repository, if the tree knows that one.
    /// An error is the rest of a sentence about the workflow.
    fn shared_workflow(&self, _reference: &str) -> Option<Result<Vec<u8>, String>> {
        None
    }
}

/// The contents of a tree, in any order.
#[derive(Debug, Default)]
pub struct Listing {
    pub entries: Vec<Entry>,
    pub submodules: Vec<String>,
    /// Folders that could not be listed, and so may hold anything.
    pub blind_spots: Vec<Problem>,
    /// Faults that hide no file.
    pub problems: Vec<Problem>,
}

#[derive(Debug)]
pub struct Entry {
    pub path: String,
    pub kind: EntryKind,
}

#[derive(Debug)]
pub enum EntryKind {
    File,
    /// A symbolic link, with its target as written.
    Link(Box<str>),
    /// Something that cannot be opened as a file, with the reason.
    Unusable(&'static str),
}

pub(crate) const NAME_IS_NOT_TEXT: &str = "has a name that is not UTF-8";

pub(crate) fn too_deep(folder: &str) -> Problem {
    Problem::new(folder, format!("is nested more than {} folders deep", limits::FOLDER_DEPTH))
}

/// Which files came before the limit is a matter of chance, so none is kept.
pub(crate) fn too_many() -> Listing {
    let whole = Problem::new("", format!("is past the limit of {} files", limits::FILES));
    Listing { blind_spots: vec![whole], ..Listing::default() }
}

pub(crate) fn too_many_patterns(folder: &str) -> Problem {
    let (patterns, mebibytes) = (limits::IGNORE_PATTERNS, limits::IGNORE_BYTES >> 20);
    let reason = format!(
        "has untracked files under an ignore file past the limit of {patterns} patterns or {mebibytes} MiB"
    );
    Problem::new(folder, reason)
}
