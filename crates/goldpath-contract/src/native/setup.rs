//! `data` of the commands that look at the installation and its surroundings.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// `data` of `context`. The keys are snake case, like those of its awf counterpart.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Context {
    #[schemars(extend("const" = 1))]
    pub schema_version: u32,
    pub project_root: String,
    pub selection_source: RootSource,
    /// No marker was found, so the working directory is used.
    pub project_root_fallback: bool,
    pub reason: String,
}

/// What decided the root.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum RootSource {
    Explicit,
    Config,
    Git,
    Package,
    Cwd,
}

/// `data` of `doctor`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Diagnosis {
    /// No required check fails.
    pub ok: bool,
    pub checks: Vec<HealthCheck>,
}

/// One thing that `doctor` looked at. Ids, labels and details may change in any release.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct HealthCheck {
    pub id: String,
    pub label: String,
    pub status: CheckStatus,
    pub detail: String,
    pub required: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hint: Option<String>,
}

/// The outcome of a health check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum CheckStatus {
    Pass,
    Fail,
    Warn,
    Skip,
}

/// `data` of `completion`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Completion {
    pub shell: String,
    pub script: String,
}

/// `data` of `manual`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Manual {
    pub folder: String,
    /// The names of the files written, sorted.
    pub pages: Vec<String>,
}
