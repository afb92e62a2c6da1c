use goldpath_transaction::FileError;
use goldpath_transaction::stored::Fault;

use super::drift::Drift;
use super::home::CONFIG;
use super::manifest::ManifestError;
use crate::agent::Refusal;

/// Paths start at the project root, except in a [`Drift`], which repeats its manifest's.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error("{path} {fault}")]
    Manifest { path: String, fault: Fault },
    #[error("{CONFIG} {fault}")]
    Config { fault: Fault },
    #[error("{CONFIG} already exists")]
    ConfigExists,
    #[error("the target {target} does not exist")]
    NoTarget { target: String },
    #[error("{id} is not installed in this target")]
    NotInstalled { id: String },
    #[error("{id} is already installed in this target")]
    AlreadyInstalled { id: String },
    #[error("{id} was installed by the original awf, and goldpath's text for it is different")]
    Foreign { id: String },
    #[error("{id} is managed by `goldpath workflow`")]
    Native { id: String, command: &'static str },
    #[error(transparent)]
    Ledger(crate::native::Error),
    #[error("{path} exists and belongs to no installation")]
    Unmanaged { path: String },
    #[error("{id} has been edited{}", Drift::cause(files))]
    Edited { id: String, files: Vec<Drift> },
    #[error("{id} differs from its manifest{}", Drift::cause(files))]
    Drifted { id: String, files: Vec<Drift> },
}

impl From<ManifestError> for Error {
    fn from(error: ManifestError) -> Self {
        match error {
            ManifestError::File(error) => Self::File(error),
            ManifestError::Invalid { path, fault } => Self::Manifest { path, fault },
        }
    }
}
