//! `data` of `contract diff`, `verify` and `docs`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct ContractDiff {
    pub old_interface: u32,
    pub new_interface: u32,
    /// Whether the new major is the one that the changes call for.
    pub major_fits: bool,
    /// The worst first.
    pub changes: Vec<ContractChange>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ContractChange {
    pub class: ChangeClass,
    pub place: String,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum ChangeClass {
    Breaking,
    /// It may break a consumer, so it counts as if it did.
    Unjudged,
    Additive,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Verification {
    pub examples: Vec<VerifiedExample>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct VerifiedExample {
    pub args: Vec<String>,
    /// Empty when it kept the contract.
    pub faults: Vec<ExampleFault>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct ExampleFault {
    pub kind: FaultKind,
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum FaultKind {
    Run,
    Exit,
    Stream,
    Json,
    Schema,
    Escape,
    StackTrace,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DocsCheck {
    pub files: usize,
    /// How many commands of the program the files have.
    pub commands: usize,
    pub problems: Vec<DocsProblem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct DocsProblem {
    pub path: String,
    pub line: u32,
    pub message: String,
}
