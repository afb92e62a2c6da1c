//! `runtime`, as it is written.

use goldpath_document::List;
use goldpath_facts::runtime::Kind;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The places that set a runtime's version. Each key narrows them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default, rename_all = "kebab-case")]
pub struct WantedRuntime {
    /// Of one of these runtimes.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub name: List<String>,
    /// Of none of these.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub other_than: List<String>,
    /// Of one of these kinds.
    #[serde(skip_serializing_if = "List::is_empty")]
    pub kind: List<Kind>,
    /// Its version, or the lowest of its range, lies in this range, such as `>=20, <24`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub version: Option<String>,
    /// It has this fault.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub is: Option<RuntimeFault>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum RuntimeFault {
    /// Its support has ended. A range is so when it allows no release that is supported.
    Unsupported,
    /// It contradicts another setting for the same code.
    Inconsistent,
}
