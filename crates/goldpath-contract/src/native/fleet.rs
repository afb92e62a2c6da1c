//! `data` of `fleet`.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Component, Error, Evidence, ProfileRef, Severity, Status};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Fleet {
    pub summary: FleetSummary,
    /// Every rule of any repository, those that fail most first.
    pub rules: Vec<FleetRule>,
    /// In name order.
    pub repositories: Vec<FleetEntry>,
    /// Present when this run did only a part of the list.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<Shard>,
    /// Present with `--previous`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub trend: Option<Trend>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FleetSummary {
    pub total: usize,
    pub compliant: usize,
    /// Repositories that could not be checked.
    pub errors: usize,
    /// Null when none could be checked.
    pub median_score: Option<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FleetRule {
    pub id: String,
    /// The strictest that any repository's profile gives it.
    pub severity: Severity,
    pub description: String,
    pub remediation: String,
    /// Repositories in which it fails or is unknown.
    pub failing: usize,
    /// Repositories to which it applies.
    pub applicable: usize,
}

/// One repository. It has either `error`, or `profile`, `score`, `compliant` and `rules`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct FleetEntry {
    /// The path as it was given, or below the folder of `--discover`. Runs are compared by it.
    pub name: String,
    pub root: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<ProfileRef>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub compliant: Option<bool>,
    /// The components that were judged. Absent when the repository was judged as one.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub components: Vec<Component>,
    /// By rule id.
    pub rules: BTreeMap<String, FleetCell>,
    /// Its score in the run of `--previous`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub previous_score: Option<u32>,
}

/// One rule in one repository.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct FleetCell {
    pub status: Status,
    pub severity: Severity,
    pub violations: usize,
    /// The first violation. Its path is empty when the repository as a whole lacks something.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first: Option<Evidence>,
    /// Its status in the run of `--previous`, when that differs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub was: Option<Status>,
}

/// `index` counts from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Shard {
    pub index: usize,
    pub count: usize,
}

/// Names of repositories, by what happened to their score.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Trend {
    pub rose: Vec<String>,
    pub fell: Vec<String>,
    pub added: Vec<String>,
    pub removed: Vec<String>,
}
