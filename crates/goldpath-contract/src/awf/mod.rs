//! The eleven output contracts of awf 0.3.0. They are strict, so no type here may gain a key.
//!
//! | Contract | Type |
//! |---|---|
//! | `catalog_list` | A list of [`CatalogEntry`] |
//! | `recipe` | [`Recipe`] |
//! | `manifest` | [`Manifest`] |
//! | `context` | [`Context`] |
//! | `lifecycle_plan` | [`LifecyclePlan`] |
//! | `status` | [`StatusReport`] |
//! | `doctor` | [`DoctorReport`] |
//! | `init` | [`Initialization`] |
//! | `validation` | [`Validation`] |
//! | `documentation_open` | [`DocumentationOpen`] |
//! | `error` | [`Error`] |

mod contract;
mod lifecycle;
mod patterns;
mod recipe;
pub mod recipe_rules;
mod report;
mod rules;
mod words;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub use crate::native::{Context, RootSource};
pub use contract::{Contract, Output, ParseError, normalize_project_context, parse_cli_output};
pub use lifecycle::*;
pub use recipe::*;
pub use report::*;
pub use words::*;

/// What a failed command writes to stderr.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Error {
    /// Always 1.
    #[schemars(extend("const" = 1))]
    pub schema_version: u32,
    /// The class: `AwfError`, `CommanderError`, `AbortError` or `Error`.
    pub error: String,
    pub message: String,
    /// What a script should branch on.
    pub code: String,
    pub command: String,
    /// Whether the same request may succeed later.
    pub retryable: bool,
    #[schemars(url)]
    pub help_url: String,
    pub remediation: String,
    /// Holds `help_command`, and whatever else the code calls for.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub details: Map<String, Value>,
}

/// The result of `validate`. What is not valid gets an [`Error`] instead.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Validation {
    /// Always 1.
    #[schemars(extend("const" = 1))]
    pub schema_version: u32,
    #[schemars(extend("const" = true))]
    pub valid: bool,
    pub recipes: usize,
    pub installations: usize,
    pub strict: bool,
}

/// The result of `show --open`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DocumentationOpen {
    /// Always 1.
    #[schemars(extend("const" = 1))]
    pub schema_version: u32,
    pub target: String,
    pub opened: bool,
}
