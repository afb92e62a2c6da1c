//! Installations as the native front keeps them: several agents for each workflow, recorded in
//! `goldpath.lock`, with one pristine copy of each source under `.goldpath/`.

mod installed;
mod ledger;
mod plan;
mod reconcile;
mod status;
#[cfg(test)]
mod tests;

pub use installed::{Installed, installed_ids};
pub use ledger::{LEDGER, Placement, Source};
pub use plan::{Action, Outcome, Plan, Request, plan};
pub use status::{Drift, Health, health};

use crate::agent::{Agent, Refusal};
use crate::awf::manifest::ManifestError;
use crate::recipe::RecipeError;
use crate::stored::Fault;
use crate::transaction::FileError;

/// The largest installed file that is read.
const FILE_BYTES: u64 = 4 << 20;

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
    #[error("the copy of {0} under .goldpath is missing or changed, and its catalog was not given")]
    NoSource(String),
}

/// A hash that ignores line endings, which git may convert on checkout.
fn fingerprint(content: &[u8]) -> String {
    let lines = content.split_inclusive(|&byte| byte == b'\n');
    let pieces = lines.flat_map(|line| match line.strip_suffix(b"\r\n") {
        Some(text) => [text, b"\n"],
        None => [line, b""],
    });
    crate::sha256_hex(&pieces.collect::<Vec<_>>().concat())
}

/// An awf manifest holds the hash of the raw bytes.
fn has_hash(content: &[u8], recorded: &str) -> bool {
    fingerprint(content) == recorded || crate::sha256_hex(content) == recorded
}

pub fn lock_schema() -> schemars::Schema {
    schemars::schema_for!(ledger::Ledger)
}
