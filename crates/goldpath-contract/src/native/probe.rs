//! `data` of `probe` and `contract parse`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::ProfileRef;
use crate::Fault;

/// `data` of `probe`, in every mode.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ProbeResult {
    /// No issue is an error.
    pub compatible: bool,
    pub status: ProbeStatus,
    /// The major that was read, also when it is not the wanted one. For a provider, its protocol's.
    pub interface: Option<u64>,
    /// The listed ids that the reader knows, sorted.
    pub capabilities: Vec<String>,
    /// The other listed ids, which never count.
    pub unknown_capabilities: Vec<String>,
    /// The required ids that are not in `capabilities`.
    pub missing_capabilities: Vec<String>,
    pub issues: Vec<ProbeIssue>,
    /// With `--provider`, once the handshake was read.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub provider: Option<ProbedProvider>,
    /// With `--descriptor`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub addon: Option<ProbedAddon>,
}

impl ProbeResult {
    /// Sets `status` and `compatible` from the issues.
    pub fn judged(self) -> Self {
        let status = match self.errors().next() {
            Some(_) => ProbeStatus::Incompatible,
            None if self.issues.is_empty() => ProbeStatus::Compatible,
            None => ProbeStatus::Degraded,
        };
        Self { compatible: status != ProbeStatus::Incompatible, status, ..self }
    }

    pub fn errors(&self) -> impl Iterator<Item = &ProbeIssue> {
        self.issues.iter().filter(|issue| issue.severity == IssueSeverity::Error)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ProbeStatus {
    Compatible,
    /// Compatible, with warnings.
    Degraded,
    #[default]
    Incompatible,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema, thiserror::Error)]
#[error("{message}")]
pub struct ProbeIssue {
    pub code: IssueCode,
    pub severity: IssueSeverity,
    pub message: String,
}

impl ProbeIssue {
    pub fn error(code: IssueCode, message: impl Into<String>) -> Self {
        Self { code, severity: IssueSeverity::Error, message: message.into() }
    }

    pub fn warning(code: IssueCode, message: impl Into<String>) -> Self {
        Self { code, severity: IssueSeverity::Warning, message: message.into() }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum IssueSeverity {
    Error,
    Warning,
}

/// What a script should branch on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum IssueCode {
    Unreadable,
    InterfaceMissing,
    InterfaceMalformed,
    InterfaceMismatch,
    CapabilitiesMalformed,
    CapabilityUnknown,
    CapabilityMissing,
    ProbeNotOk,
    ProgramMissing,
    ProgramFailed,
    ProgramTimedOut,
    ProgramFlooded,
    ContractMismatch,
    NotReadOnly,
    DigestMismatch,
    StderrNotEmpty,
    KeyMismatch,
}

/// What a provider says about itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ProbedProvider {
    pub name: String,
    pub version: String,
    pub mutations: bool,
    pub profiles: Vec<ProbedProfile>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ProbedProfile {
    #[serde(flatten)]
    pub profile: ProfileRef,
    /// Its digest is among the approved ones.
    pub approved: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ProbedAddon {
    pub key: String,
    /// Its command exited 0, or one of its files exists.
    pub present: bool,
}

/// `data` of `contract parse`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Parsed {
    pub contract: String,
    pub valid: bool,
    pub faults: Vec<Fault>,
    /// When valid: the parsed record, or with `--normalize` its project context.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
}
