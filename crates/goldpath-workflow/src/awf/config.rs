//! `config.yml`: the agent and the target that a command uses when it is given none.

use std::path::Path;
use std::time::Duration;

use goldpath_transaction::{Access, Change, Folder};
use serde::{Deserialize, Serialize};

pub use super::home::CONFIG as PATH;
use super::yaml::{self, Violation, require};
use super::{Error, target};
use crate::agent::Agent;

pub const SCHEMA_VERSION: u64 = 1;
const MAX_BYTES: u64 = 64 << 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Config {
    schema_version: u64,
    #[serde(with = "yaml::agent_id")]
    pub default_agent: Agent,
    /// As written. [`target::parse`] makes it a target.
    pub default_target: String,
}

impl Default for Config {
    fn default() -> Self {
        Self::new(Agent::Generic, "")
    }
}

impl Config {
    pub fn new(default_agent: Agent, target: &str) -> Self {
        // A name that starts or ends with a space must not be stored padded.
        let default_target = if target.trim() == target {
            target::display(target).into()
        } else {
            format!("./{target}/")
        };
        Self { schema_version: SCHEMA_VERSION, default_agent, default_target }
    }

    /// The project's configuration, if it has one.
    pub fn read(folder: &Folder) -> Result<Option<Self>, Error> {
        let Some(bytes) = folder.read(PATH, MAX_BYTES)? else { return Ok(None) };
        let config = yaml::parse(&bytes, SCHEMA_VERSION, Self::check);
        config.map(Some).map_err(|fault| Error::Config { fault })
    }

    /// Stores it, and tells whether that replaced another, which only `force` allows.
    pub fn write(
        &self,
        folder: &Folder,
        force: bool,
        cancelled: &dyn Fn() -> bool,
    ) -> Result<bool, Error> {
        let writer = folder.lock("", Duration::ZERO, cancelled)?;
        let before = folder.read(PATH, MAX_BYTES)?;
        let replaces = before.is_some();
        if replaces && !force {
            return Err(Error::ConfigExists);
        }
        let after = Some(yaml::to_yaml(self).into_bytes());
        writer
            .commit(&[Change { path: PATH.into(), before, after, access: Access::Private }], &[])?;
        Ok(replaces)
    }

    fn check(&self) -> Result<(), Violation> {
        let (text, at) = (&self.default_target, "/default_target");
        let is_trimmed = !text.is_empty() && text.trim() == text;
        require(is_trimmed, at, "default_target must not be empty or padded with spaces")?;
        let is_inside = target::relative(Path::new(text)).is_some();
        require(is_inside, at, "default_target must be a relative path inside the project")
    }
}
