//! Manifest 2: the record of one installed workflow in one target.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use goldpath_transaction::stored::Fault;
use goldpath_transaction::{FileError, Folder, is_plain_path};
use regex::Regex;
use serde::{Deserialize, Serialize};

pub use super::home::HOME;
use super::target;
use super::yaml::{self, Violation, require};
use crate::agent::{self, Agent, FileRole};
use crate::recipe::is_valid_id;

pub const SCHEMA_VERSION: u64 = 2;
/// Where a target keeps its manifests.
pub const FOLDER: &str = ".agentic-workflows/installations";
/// Our `cli_version`. Semver's build metadata tells our manifests from the original's.
pub const CLI_VERSION: &str = concat!(env!("CARGO_PKG_VERSION"), "+goldpath");
const MAX_BYTES: u64 = 1 << 20;
const REQUIRED_ROLES: [FileRole; 6] = [
    FileRole::Entrypoint,
    FileRole::Checklist,
    FileRole::ExampleInput,
    FileRole::ExampleOutput,
    FileRole::Metadata,
    FileRole::OutputSchema,
];

/// Every path in it is relative to the target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Manifest {
    pub schema_version: u64,
    pub recipe: String,
    pub recipe_version: String,
    pub adapter: Adapter,
    pub entrypoint: String,
    pub invocation: Invocation,
    pub installed_at: String,
    pub target: String,
    pub files: Vec<ManagedFile>,
    pub migration: Option<Migration>,
    pub cli_version: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Adapter {
    #[serde(with = "yaml::agent_id")]
    pub id: Agent,
    pub version: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Invocation {
    pub mode: Mode,
    pub command: Option<String>,
    pub implicit_invocation_control: Control,
    pub warning: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mode {
    Manual,
    Implicit,
}

/// Whether the agent is kept from starting the workflow by itself.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Control {
    Enforced,
    NotSupported,
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ManagedFile {
    pub path: String,
    pub hash: String,
    pub role: FileRole,
}

/// What the last update changed, if it changed a version or the set of files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Migration {
    pub from_schema_version: u64,
    pub from_recipe_version: String,
    pub from_adapter: FormerAdapter,
    pub created_files: Vec<String>,
    pub retired_files: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FormerAdapter {
    #[serde(with = "yaml::agent_id")]
    pub id: Agent,
    pub version: Option<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ManifestError {
    #[error(transparent)]
    File(#[from] FileError),
    #[error("{path} {fault}")]
    Invalid { path: String, fault: Fault },
}

/// The manifest's path from the project root. The target `""` is the root itself.
pub fn path(target: &str, id: &str) -> String {
    target::join(target, &format!("{FOLDER}/{id}.yml"))
}

/// The sorted names of a target's manifests, valid or not.
pub fn ids(folder: &Folder, target: &str) -> Result<Vec<String>, FileError> {
    let names = folder.list(&target::join(target, FOLDER))?;
    let stems = names.iter().filter_map(|name| name.strip_suffix(".yml"));
    let mut ids: Vec<String> = stems.filter(|id| !id.is_empty()).map(String::from).collect();
    ids.sort();
    Ok(ids)
}

/// The manifest and its stored bytes, if the workflow is installed.
pub fn read(
    folder: &Folder,
    target: &str,
    id: &str,
) -> Result<Option<(Manifest, Vec<u8>)>, ManifestError> {
    let path = path(target, id);
    let Some(bytes) = folder.read(&path, MAX_BYTES)? else { return Ok(None) };
    match yaml::parse(&bytes, SCHEMA_VERSION, |manifest: &Manifest| manifest.check(id)) {
        Ok(manifest) => Ok(Some((manifest, bytes))),
        Err(fault) => Err(ManifestError::Invalid { path, fault }),
    }
}

impl Manifest {
    /// Whether the original awf wrote it, so that the installed text is not ours.
    pub fn is_foreign(&self) -> bool {
        !self.cli_version.ends_with("+goldpath")
    }

    pub fn to_yaml(&self) -> String {
        yaml::to_yaml(self)
    }

    fn check(&self, id: &str) -> Result<(), Violation> {
        require(self.recipe == id, "/recipe", "recipe must equal the file's name")?;
        require(is_valid_id(id), "/recipe", "recipe must be lowercase kebab-case")?;
        require(self.target == ".", "/target", "target must be `.`")?;
        let is_time = TIME.is_match(&self.installed_at)
            && self.installed_at.parse::<jiff::Timestamp>().is_ok();
        require(is_time, "/installed_at", "installed_at must be an ISO date and time")?;
        check_version(&self.recipe_version, "/recipe_version")?;
        check_version(&self.adapter.version, "/adapter/version")?;
        check_version(&self.cli_version, "/cli_version")?;
        for text in [&self.invocation.command, &self.invocation.warning].into_iter().flatten() {
            let is_trimmed = !text.is_empty() && text.trim() == text;
            require(is_trimmed, "/invocation", "command and warning must not be empty or padded")?;
        }
        self.check_files()?;
        self.migration.as_ref().map_or(Ok(()), Migration::check)
    }

    fn check_files(&self) -> Result<(), Violation> {
        let agent = self.adapter.id;
        for (index, file) in self.files.iter().enumerate() {
            let at = format!("/files/{index}");
            // A manifest decides what gets deleted, so it may name only the workflow's own files.
            let stranger =
                format!("`{}` is not a file of {} for {}", file.path, self.recipe, agent.id());
            require(
                is_plain_path(&file.path) && agent.owns(&self.recipe, &file.path),
                &at,
                &stranger,
            )?;
            let is_hash = file.hash.len() == 64
                && file.hash.bytes().all(|digit| matches!(digit, b'0'..=b'9' | b'a'..=b'f'));
            require(is_hash, &at, "hash must be 64 lowercase hexadecimal digits")?;
            let repeats = |other: &ManagedFile| other.path == file.path || other.role == file.role;
            let is_first = !self.files[..index].iter().any(repeats);
            require(is_first, &at, "each path and each role may appear only once")?;
        }
        let path_of =
            |role| self.files.iter().find(|file| file.role == role).map(|file| &file.path);
        let is_complete = REQUIRED_ROLES.into_iter().all(|role| path_of(role).is_some());
        require(is_complete, "/files", "files must have one entry for every role but policy")?;
        require(
            path_of(FileRole::Entrypoint) == Some(&self.entrypoint),
            "/entrypoint",
            "entrypoint must be the file that has the entrypoint role",
        )
    }
}

impl From<agent::Invocation> for Invocation {
    fn from(agent::Invocation { command, is_enforced, warning }: agent::Invocation) -> Self {
        let control = if is_enforced { Control::Enforced } else { Control::NotSupported };
        Self { mode: Mode::Manual, command, implicit_invocation_control: control, warning }
    }
}

impl Migration {
    fn check(&self) -> Result<(), Violation> {
        let is_known = (1..=SCHEMA_VERSION).contains(&self.from_schema_version);
        require(is_known, "/migration", "from_schema_version must be 1 or 2")?;
        check_version(&self.from_recipe_version, "/migration/from_recipe_version")?;
        if let Some(version) = &self.from_adapter.version {
            check_version(version, "/migration/from_adapter/version")?;
        }
        [&self.created_files, &self.retired_files].into_iter().try_for_each(|paths| {
            let distinct: BTreeSet<_> = paths.iter().filter(|path| is_plain_path(path)).collect();
            let rule = "migrated paths must be relative and distinct";
            require(distinct.len() == paths.len(), "/migration", rule)
        })
    }
}

static TIME: LazyLock<Regex> = LazyLock::new(|| {
    let pattern = r"(?-u)^\d{4}-\d\d-\d\dT\d\d:\d\d(:[0-5]\d(\.\d+)?)?(Z|[+-]\d\d:\d\d)$";
    Regex::new(pattern).expect("the pattern is valid")
});

fn check_version(version: &str, pointer: &str) -> Result<(), Violation> {
    static SEMVER: LazyLock<Regex> = LazyLock::new(|| {
        let (number, word) = (r"(0|[1-9]\d*)", "[0-9A-Za-z-]+");
        let label = format!(r"({number}|\d*[A-Za-z-][0-9A-Za-z-]*)");
        let pattern = format!(
            r"(?-u)^{number}(\.{number}){{2}}(-{label}(\.{label})*)?(\+{word}(\.{word})*)?$"
        );
        Regex::new(&pattern).expect("the pattern is valid")
    });
    require(SEMVER.is_match(version), pointer, "a version must look like 1.2.3")
}
