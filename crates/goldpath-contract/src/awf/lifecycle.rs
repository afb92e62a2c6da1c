//! Manifests, and the plans of dry runs.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::patterns::{INSTANT, KEBAB_CASE, SHA256, semver};
use super::{AgentId, InvocationControl, InvocationMode, Operation, Role};

/// The record of one installation: the result of `manifest` and of an applied `install`, `update` or `remove`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Manifest {
    /// Always 2.
    #[schemars(extend("const" = 2))]
    pub schema_version: u32,
    #[schemars(pattern(KEBAB_CASE))]
    pub recipe: String,
    #[schemars(pattern(semver()))]
    pub recipe_version: String,
    pub adapter: Adapter,
    pub entrypoint: String,
    pub invocation: Invocation,
    /// UTC, with milliseconds.
    #[schemars(pattern(INSTANT), extend("format" = "date-time"))]
    pub installed_at: String,
    /// Always `.`, since paths are relative to the target.
    #[schemars(extend("const" = "."))]
    pub target: String,
    #[schemars(length(min = 1))]
    pub files: Vec<ManagedFile>,
    pub migration: Option<Migration>,
    #[schemars(pattern(semver()))]
    pub cli_version: String,
}

/// The adapter that rendered an installation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Adapter {
    pub id: AgentId,
    #[schemars(pattern(semver()))]
    pub version: String,
}

/// How an installed workflow is started.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Invocation {
    pub mode: InvocationMode,
    pub command: Option<String>,
    pub implicit_invocation_control: InvocationControl,
    pub warning: Option<String>,
}

/// A file that belongs to an installation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ManagedFile {
    pub path: String,
    /// SHA-256 of the bytes, in lowercase hexadecimal.
    #[schemars(pattern(SHA256))]
    pub hash: String,
    pub role: Role,
}

/// What the latest update came from, if it changed a version or the set of files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Migration {
    #[schemars(extend("enum" = [1, 2]))]
    pub from_schema_version: u32,
    #[schemars(pattern(semver()))]
    pub from_recipe_version: String,
    pub from_adapter: FormerAdapter,
    pub created_files: Vec<String>,
    pub retired_files: Vec<String>,
}

/// The adapter before a migration.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FormerAdapter {
    pub id: AgentId,
    #[schemars(pattern(semver()))]
    pub version: Option<String>,
}

/// The `plan` of a dry run.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct LifecyclePlan {
    /// Always 1.
    #[schemars(extend("const" = 1))]
    pub schema_version: u32,
    pub operation: Operation,
    /// Always true.
    pub dry_run: bool,
    pub requires_force: bool,
    /// Sorted paths by kind of change, such as `create` or `modifiedManagedFiles`.
    pub changes: BTreeMap<String, Vec<String>>,
    /// Present with `--show-content`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<ProposedFile>")]
    pub proposed_files: Option<Vec<ProposedFile>>,
}

/// A file as it would be written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ProposedFile {
    pub path: String,
    /// Usually a [`Role`], though the contract allows any word.
    pub role: String,
    #[schemars(length(min = 0))]
    pub content: String,
}

/// The result of `install --dry-run`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct InstallPreview {
    #[serde(flatten)]
    pub manifest: Manifest,
    pub plan: LifecyclePlan,
}

/// The result of `update --dry-run` and `remove --dry-run`. The middle fields repeat the plan's.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ChangePreview {
    pub manifest: Manifest,
    pub requires_force: bool,
    pub changes: BTreeMap<String, Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub proposed_files: Option<Vec<ProposedFile>>,
    pub plan: LifecyclePlan,
}
