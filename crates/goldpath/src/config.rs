//! `goldpath.toml`: a team's choices for one project. No command needs it.

use std::path::Path;
use std::{fs, io};

use goldpath_document::{Document, Format, text};
use goldpath_workflow::agent::Agent;
use serde::Deserialize;

use crate::root::CONFIG_FILE;

const VERSION: u64 = 1;
const MAX_BYTES: u64 = 1 << 20;

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields, default)]
pub struct Config {
    #[serde(rename = "version")]
    _version: u64,
    /// The agents that workflows are installed for when none is named.
    pub agents: Vec<Agent>,
}

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error("{CONFIG_FILE} is not a regular file of at most 1 MiB")]
    NotAFile,
    #[error("{CONFIG_FILE} cannot be read: {0}")]
    Unreadable(#[from] io::Error),
    #[error("{CONFIG_FILE} has format version {0}, and this goldpath reads up to {VERSION}")]
    Newer(u64),
    #[error("{CONFIG_FILE}:{}:{}: {}", .0.position.line, .0.position.column, .0.message)]
    Invalid(#[from] goldpath_document::Error),
}

impl Config {
    /// `None` when the project has no such file.
    pub fn read(root: &Path) -> Result<Option<Self>, ConfigError> {
        let path = root.join(CONFIG_FILE);
        if path.symlink_metadata().is_err() {
            return Ok(None);
        }
        // Opening a FIFO would wait for ever.
        if !path.metadata().is_ok_and(|found| found.is_file() && found.len() <= MAX_BYTES) {
            return Err(ConfigError::NotAFile);
        }
        let document = Document::parse(&text(&fs::read(path)?), Format::Toml)?;
        match document.value.get("version").and_then(serde_json::Value::as_u64) {
            Some(version) if version > VERSION => Err(ConfigError::Newer(version)),
            _ => Ok(Some(document.decode()?)),
        }
    }

    /// The text of a new file.
    pub fn first_text(agents: &[Agent]) -> String {
        let names: Vec<_> = agents.iter().map(|agent| format!("\"{agent}\"")).collect();
        format!(
            "version = {VERSION}\n\n# The agents that `goldpath workflow install` serves when none is named.\nagents = [{}]\n",
            names.join(", ")
        )
    }
}
