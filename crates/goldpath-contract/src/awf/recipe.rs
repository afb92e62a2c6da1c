//! Recipe schema 4, as `show` and `list` print it.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::patterns::{DURATION, KEBAB_CASE, SHA256, semver};
use super::{
    AgentId, CapabilityStatus, Category, Compatibility, Difficulty, ExecutionMode, RiskLevel,
    StageStatus,
};

const CAPABILITIES: &[&str] = &[
    "repository-read",
    "repository-write",
    "shell",
    "git",
    "github",
    "network",
    "browser",
    "test-execution",
    "database",
    "production-access",
    "persistent-execution",
    "subagent-orchestration",
    "distributed-coordination",
];
const STRUCTURAL_CHECKS: &[&str] =
    &["schema", "required-files", "content", "evidence-ids", "relative-links", "output-contract"];

/// The result of `show`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Recipe {
    #[serde(flatten)]
    pub metadata: Metadata,
    #[schemars(extend("required" = AgentId::ALL))]
    pub agents: BTreeMap<AgentId, AgentSupport>,
    pub verification: DeclaredVerification,
}

/// One element of the result of `list`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct CatalogEntry {
    #[serde(flatten)]
    pub metadata: Metadata,
    #[schemars(extend("required" = AgentId::ALL))]
    pub agents: BTreeMap<AgentId, ListedAgent>,
    pub verification: ListedVerification,
}

/// The fields that `show` and `list` share.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Metadata {
    /// Always 4.
    #[schemars(extend("const" = 4))]
    pub schema_version: u32,
    #[schemars(pattern(KEBAB_CASE))]
    pub id: String,
    #[schemars(length(min = 4, max = 100))]
    pub title: String,
    #[schemars(length(min = 20, max = 240))]
    pub summary: String,
    #[schemars(pattern(semver()))]
    pub version: String,
    pub category: Category,
    pub execution_mode: ExecutionMode,
    pub difficulty: Difficulty,
    pub risk_level: RiskLevel,
    /// Such as `30m` or `2h`.
    #[schemars(pattern(DURATION))]
    pub estimated_duration: String,
    #[schemars(length(min = 1), inner(pattern(KEBAB_CASE)))]
    pub tags: Vec<String>,
    pub inputs: Inputs,
    #[schemars(length(min = 1))]
    pub outputs: Vec<String>,
    #[schemars(length(min = 1))]
    pub prerequisites: Vec<String>,
    pub safety: Safety,
    pub effects: Effects,
    pub agent_requirements: AgentRequirements,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Autonomy")]
    pub autonomy: Option<Autonomy>,
    pub output_contract: OutputContract,
    pub canonical: Canonical,
    #[schemars(length(min = 1))]
    pub maintainers: Vec<String>,
    pub license: String,
}

/// What the user supplies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Inputs {
    #[schemars(length(min = 1))]
    pub required: Vec<String>,
    pub optional: Vec<String>,
}

/// The limits that the agent works within.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Safety {
    pub destructive: bool,
    pub requires_human_approval: Vec<String>,
    #[schemars(length(min = 1))]
    pub forbidden_actions: Vec<String>,
}

/// What a run may change.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Effects {
    pub writes_code: bool,
    pub writes_configuration: bool,
    pub writes_documentation: bool,
    pub changes_dependencies: bool,
    pub changes_database: bool,
    pub changes_issue_tracker: bool,
    pub changes_production_traffic: bool,
    pub deletes_state: bool,
    pub publishes_artifacts: bool,
}

/// What the agent must be able to do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AgentRequirements {
    #[schemars(length(min = 1), extend("items" = {"type": "string", "enum": CAPABILITIES}))]
    pub capabilities: Vec<String>,
    #[schemars(extend("const" = true))]
    pub manual_invocation_required: bool,
}

/// The terms of an unattended run. Only `failure_policy` varies.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Autonomy {
    #[schemars(extend("const" = true))]
    pub unattended_execution: bool,
    #[schemars(extend("const" = "upfront"))]
    pub authorization: String,
    #[schemars(extend("const" = "not-required"))]
    pub mid_run_human_input: String,
    #[schemars(extend("const" = "required"))]
    pub user_stop_signal: String,
    #[schemars(extend("const" = "required"))]
    pub hard_deadline: String,
    #[schemars(extend("const" = "required"))]
    pub durable_checkpoints: String,
    #[schemars(extend("const" = "required"))]
    pub resume: String,
    #[schemars(extend("enum" = ["fail-closed", "defer-and-continue"]))]
    pub failure_policy: String,
}

/// The file that describes a run's output.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct OutputContract {
    #[schemars(extend("const" = "output.schema.json"))]
    pub schema: String,
}

/// The file that holds the procedure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Canonical {
    #[schemars(extend("const" = "workflow.md"))]
    pub file: String,
}

/// How well a recipe suits an agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AgentSupport {
    pub bundle_compatibility: Compatibility,
    pub capability_status: CapabilityStatus,
    pub limitations: Vec<String>,
}

/// The verification stages as the recipe declares them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DeclaredVerification {
    pub structural: StructuralDeclaration,
    pub installation: DeclaredStage,
    pub execution: DeclaredStage,
    pub outcome: DeclaredStage,
}

/// A recipe cannot vouch for its own structure.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StructuralDeclaration {
    /// Always `derived`.
    #[schemars(extend("const" = "derived"))]
    pub status: String,
}

/// A stage that needs evidence from outside the recipe.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DeclaredStage {
    /// `untested` or `not-applicable`.
    #[schemars(extend("enum" = ["untested", "not-applicable"]))]
    pub status: StageStatus,
}

/// An agent in a catalog entry.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ListedAgent {
    #[serde(flatten)]
    pub support: AgentSupport,
    pub verification: AgentVerification,
}

/// What has been shown with one agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct AgentVerification {
    pub installation: Stage,
    pub execution: Stage,
    pub outcome: Stage,
}

/// A verification stage and the records behind it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Stage {
    pub status: StageStatus,
    pub evidence: Vec<String>,
    pub stale_records: usize,
}

/// What holds for every agent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ListedVerification {
    pub structural: StructuralVerification,
}

/// The checks that a bundle has passed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct StructuralVerification {
    /// Always `passing`.
    #[schemars(extend("const" = "passing"))]
    pub status: StageStatus,
    /// Always `derived`.
    #[schemars(extend("const" = "derived"))]
    pub source: String,
    #[schemars(length(min = 1), extend("items" = {"type": "string", "enum": STRUCTURAL_CHECKS}))]
    pub checks: Vec<String>,
    #[schemars(pattern(SHA256))]
    pub recipe_content_sha256: String,
}
