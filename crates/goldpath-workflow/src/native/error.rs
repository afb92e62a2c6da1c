//! Why an installation cannot be read or changed.

use goldpath_transaction::FileError;
use goldpath_transaction::stored::Fault;

use super::paths::LEDGER;
use crate::agent::{Agent, Refusal};
use crate::awf::manifest::ManifestError;
use crate::recipe::RecipeError;
use crate::source::SourceError;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    File(#[from] FileError),
    #[error(transparent)]
    Recipe(#[from] RecipeError),
    #[error(transparent)]
    Refused(#[from] Refusal),
    #[error(transparent)]
    Manifest(#[from] ManifestError),
    #[error("{LEDGER} {0}")]
    Ledger(#[from] Fault),
    #[error("{LEDGER} names {path}, which is no place for a file of the workflow {id}")]
    StrayRecord { id: String, path: String },
    #[error("{id} is not installed{}", .agent.map(|agent| format!(" for {agent}")).unwrap_or_default())]
    NotInstalled { id: String, agent: Option<Agent>, nearest: Option<String> },
    #[error("{path} is in the way, and goldpath did not write it")]
    Unmanaged { path: String },
    #[error("local edits would be lost in {}", .0.join(", "))]
    Edited(Vec<String>),
    #[error("{0} was installed by awf, whose text of that name is different")]
    Foreign(String),
    #[error("the copy of {0} under .goldpath is missing, or no longer matches its hashes")]
    NoSource(String),
    #[error(transparent)]
    Source(#[from] SourceError),
    #[error("the name {id} is taken by the workflow from {holder}")]
    NameTaken { id: String, holder: String },
    #[error("{0} did not come from git, so it has no ref")]
    NoRef(String),
    #[error("{0} cannot be made again as {LEDGER} records it")]
    Unreproducible(String),
    #[error("local edits conflict with the new version in {}", .0.join(", "))]
    Conflicts(Vec<String>),
    #[error("{0} brings text that an agent would execute, or hidden characters")]
    NotAllowed(String),
}
