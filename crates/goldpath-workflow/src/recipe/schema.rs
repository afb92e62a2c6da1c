//! recipe.yml as types. What types cannot say is in `rules`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::vocabulary::*;
use crate::agent::Agent;

pub const SCHEMA_VERSION: u32 = 4;

/// The content of recipe.yml, schema 4.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Recipe {
    /// Always 4.
    pub schema_version: u32,
    /// Lowercase kebab-case, and the name of the bundle's folder.
    pub id: String,
    /// 4 to 100 UTF-16 units.
    pub title: String,
    /// 20 to 240 UTF-16 units.
    pub summary: String,
    /// A semantic version.
    pub version: String,
    pub category: Category,
    pub execution_mode: ExecutionMode,
    pub difficulty: Difficulty,
    pub risk_level: RiskLevel,
    /// Minutes or hours, such as `30m` or `2h`.
    pub estimated_duration: String,
    pub tags: Vec<String>,
    pub inputs: Inputs,
    pub outputs: Vec<String>,
    pub prerequisites: Vec<String>,
    pub safety: Safety,
    pub effects: Effects,
    pub agent_requirements: AgentRequirements,
    /// Present exactly when the recipe is autonomous.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub autonomy: Option<Autonomy>,
    pub output_contract: OutputContract,
    pub canonical: Canonical,
    /// Holds every agent but `copilot` and `windsurf`, which are optional.
    pub agents: BTreeMap<Agent, AgentSupport>,
    pub verification: Verification,
    pub maintainers: Vec<String>,
    pub license: String,
}

/// What the user hands to the agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Inputs {
    pub required: Vec<String>,
    pub optional: Vec<String>,
}

/// The limits of a run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Safety {
    pub destructive: bool,
    pub requires_human_approval: Vec<String>,
    pub forbidden_actions: Vec<String>,
}

/// What a run may change.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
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

/// What the recipe asks of an agent.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AgentRequirements {
    pub capabilities: Vec<Capability>,
    /// Always true.
    pub manual_invocation_required: bool,
}

/// The terms of an unattended run.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Autonomy {
    /// Always true.
    pub unattended_execution: bool,
    pub authorization: Authorization,
    pub mid_run_human_input: NotRequired,
    pub user_stop_signal: Required,
    pub hard_deadline: Required,
    pub durable_checkpoints: Required,
    pub resume: Required,
    pub failure_policy: FailurePolicy,
}

/// Where the shape of the result is described.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OutputContract {
    /// Always `output.schema.json`.
    pub schema: String,
}

/// Where the procedure is written.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Canonical {
    /// Always `workflow.md`.
    pub file: String,
}

/// The author's statement about one agent. Installing ignores it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AgentSupport {
    pub bundle_compatibility: BundleCompatibility,
    pub capability_status: CapabilityStatus,
    pub limitations: Vec<String>,
}

/// How far the recipe was tested.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Verification {
    pub structural: Structural,
    pub installation: Stage,
    pub execution: Stage,
    pub outcome: Stage,
}

/// The verification of the bundle's structure.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Structural {
    pub status: StructuralStatus,
}

/// A stage of verification that takes evidence.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    pub status: StageStatus,
}
