//! The things that a repository builds, and how each did.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::provider::ProfileRef;

/// A workspace, solution or multi-module build with its members, or a lone module or application.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Component {
    /// Its folder from the root, or `.`. Components of different ecosystems may share one.
    pub path: String,
    /// The file at the top of its build, which tells it from every other component.
    pub manifest: String,
    pub ecosystem: String,
    /// The manifests of its members.
    pub packages: Vec<String>,
    /// Absent when no profile fits it, and then so is `score`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub profile: Option<ProfileRef>,
    /// Over its own rules, without those that are judged at the root.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<u32>,
    /// The ids of its own rules that do not pass.
    pub failed: Vec<String>,
}
