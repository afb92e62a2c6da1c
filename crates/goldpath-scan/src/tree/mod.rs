//! Where files come from.

mod checkout;
mod exclusions;
mod folder;
mod ignores;
mod memory;
mod revision;

pub use exclusions::Exclusions;
pub use folder::{FolderTree, RootError};
pub use memory::MemoryTree;
pub use revision::{RevisionError, RevisionTree};

use crate::Problem;

/// A read-only set of files. Paths are relative and use `/`.
pub trait Tree: Sync {
    fn list(&self) -> Listing;

    /// Reads a listed file, up to [`FILE_BYTES`](crate::limits::FILE_BYTES).
    fn read(&self, path: &str) -> Result<Vec<u8>, Problem>;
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

pub(crate) fn too_large(path: &str, limit: u64) -> Problem {
    Problem::new(path, format!("is larger than the limit of {} MiB", limit >> 20))
}

const NAME_IS_NOT_TEXT: &str = "has a name that is not UTF-8";

fn too_deep(folder: &str) -> Problem {
    Problem::new(
        folder,
        format!("is nested more than {} folders deep", crate::limits::FOLDER_DEPTH),
    )
}

fn too_many(folder: &str) -> Problem {
    Problem::new(folder, format!("is past the limit of {} files", crate::limits::FILES))
}
