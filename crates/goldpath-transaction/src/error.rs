//! Why a file could not be read or written.

use std::io;

use serde::Deserialize;

use crate::path::FOLDER;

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
    pub(crate) fn io(path: &str) -> impl FnOnce(io::Error) -> Self {
        move |source| Self::Io { path: if path.is_empty() { "." } else { path }.to_owned(), source }
    }
}

/// A lock record that the original awf wrote. It is honoured and never removed.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct AwfLock {
    pub path: String,
    /// `None` when the record is not valid.
    pub owner: Option<Owner>,
}

/// The record's token is never read, so it cannot reach any output.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
pub struct Owner {
    pub pid: u32,
    pub acquired_at: String,
}
