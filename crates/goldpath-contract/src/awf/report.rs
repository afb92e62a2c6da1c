//! The results of `status`, `doctor` and `init`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use super::{CheckStatus, Filter, Health, RootSource};

/// The result of `status`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StatusReport {
    /// Always 1.
    #[schemars(extend("const" = 1))]
    pub schema_version: u32,
    pub target: String,
    pub project_context: StatusContext,
    pub filter: Filter,
    /// Counts every installation, whatever the filter.
    pub summary: StatusSummary,
    pub installations: Vec<InstallationStatus>,
}

/// The project root, as `status` reports it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StatusContext {
    pub project_root: String,
    pub selection_source: RootSource,
    pub project_root_fallback: bool,
    pub reason: String,
}

/// Installations by health.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StatusSummary {
    pub total: usize,
    pub healthy: usize,
    pub drifted: usize,
    pub invalid: usize,
}

/// One installation. Agent and version are null when its manifest cannot be read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct InstallationStatus {
    pub id: String,
    pub status: Health,
    pub agent: Option<String>,
    pub recipe_version: Option<String>,
    pub files: usize,
    pub issue: Option<Issue>,
}

/// Why an installation is not healthy.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Issue {
    pub code: String,
    pub message: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Vec<FileState>")]
    pub files: Option<Vec<FileState>>,
}

/// A file that differs from its manifest.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FileState {
    pub file: String,
    /// `modified` or `missing`.
    pub state: String,
}

/// The result of `doctor`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DoctorReport {
    /// Always 1.
    #[schemars(extend("const" = 1))]
    pub schema_version: u32,
    /// `pass` or `fail`.
    #[schemars(extend("enum" = ["pass", "fail"]))]
    pub status: CheckStatus,
    pub healthy: bool,
    #[schemars(range(max = 1))]
    pub exit_code: u8,
    #[serde(rename = "projectRoot")]
    pub project_root: String,
    pub filter: Filter,
    #[serde(rename = "projectContext")]
    pub project_context: ProjectContext,
    /// Counts every check, whatever the filter.
    pub summary: DoctorSummary,
    pub checks: Vec<Check>,
}

/// The project root, as `doctor` and `init` report it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ProjectContext {
    pub root: String,
    pub source: RootSource,
    pub reason: String,
}

/// Checks by result.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DoctorSummary {
    pub total: usize,
    pub pass: usize,
    pub warn: usize,
    pub fail: usize,
}

/// One diagnostic check.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Check {
    /// Always 1.
    #[schemars(extend("const" = 1))]
    pub schema_version: u32,
    pub check: String,
    pub status: CheckStatus,
    pub detail: String,
    pub remediation: Option<String>,
    pub data: Option<Map<String, Value>>,
}

/// The result of `init`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Initialization {
    /// Always 1.
    #[schemars(extend("const" = 1))]
    pub schema_version: u32,
    pub created: bool,
    pub replaced: bool,
    /// Always `.agentic-workflows/config.yml`.
    #[schemars(extend("const" = ".agentic-workflows/config.yml"))]
    pub config_path: String,
    pub project_context: ProjectContext,
    pub configuration: Configuration,
    /// The command to run next.
    pub next: String,
}

/// A project's defaults.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Configuration {
    /// Always 1.
    #[schemars(extend("const" = 1))]
    pub schema_version: u32,
    pub default_agent: String,
    pub default_target: String,
}
