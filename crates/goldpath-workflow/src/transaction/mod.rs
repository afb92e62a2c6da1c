//! Every write to a project: all files land, or none.
//!
//! 1. New contents and a journal are written and synced under [`FOLDER`].
//! 2. Each old file is moved there and compared with what was planned; each new one is linked in.
//! 3. Renaming the journal is the commit point.
//! 4. The old files and the journal are deleted.
//!
//! Whoever takes the lock next undoes a journal that was not committed and finishes one that was.

mod disk;
mod folder;
mod journal;
mod lock;
#[cfg(test)]
mod tests;
mod writer;

use std::io;

#[cfg(test)]
pub(crate) use disk::faults;
pub use folder::{Folder, Links, is_plain_path};
pub use lock::{AwfLock, Condition, Owner};
pub use writer::Writer;

/// Exists only while a transaction runs, or after a crash.
pub const FOLDER: &str = ".goldpath/transaction";

/// One file's planned change. `None` is a file that does not exist.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    pub path: String,
    /// The commit fails if the file no longer holds this.
    pub before: Option<Vec<u8>>,
    pub after: Option<Vec<u8>>,
    pub access: Access,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    /// What the user's umask gives.
    Ordinary,
    Executable,
    /// For the owner alone.
    Private,
}

#[derive(Debug, thiserror::Error)]
pub enum FileError {
    #[error("{path} leads outside the project or into .git")]
    Outside { path: String },
    #[error("{path} is a symbolic link")]
    Link { path: String },
    #[error("{path} is not the kind of file or folder that belongs there")]
    WrongType { path: String },
    #[error("{path} is larger than the limit of {limit} bytes")]
    TooLarge { path: String, limit: u64 },
    #[error("{path}: {source}")]
    Io { path: String, source: io::Error },
    #[error("another goldpath command is writing to this project")]
    Busy,
    #[error("awf holds the lock {}", .0.path)]
    AwfLocked(AwfLock),
    #[error("{path} changed while the command ran")]
    Changed { path: String },
    #[error("cancelled")]
    Cancelled,
    #[error("the journal in {FOLDER} cannot be used: {cause}")]
    Journal { cause: String },
}

impl FileError {
    fn io(path: &str) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: if path.is_empty() { "." } else { path }.to_owned(), source }
    }
}

fn parent(path: &str) -> &str {
    path.rsplit_once('/').map_or("", |(parent, _)| parent)
}

/// The folders above a path, innermost first, without the root.
fn folders_above(path: &str) -> impl Iterator<Item = &str> {
    std::iter::successors(Some(parent(path)), |folder| Some(parent(folder)))
        .take_while(|folder| !folder.is_empty())
}
