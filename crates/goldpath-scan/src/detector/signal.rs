//! Named detectors, with their examples.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::written::WrittenDetector;

/// A named fact about a repository, and how to find it out.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Signal {
    /// When the signal is true, in one sentence.
    pub means: String,
    pub detect: WrittenDetector,
    #[serde(default)]
    pub examples: Examples,
}

/// Small repositories on which a signal must be true, and on which it must be false.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, default)]
pub struct Examples {
    pub pass: Vec<Example>,
    pub fail: Vec<Example>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Example {
    #[serde(default)]
    pub name: String,
    /// The folder of the package to judge, when the example is not about the whole repository.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub package: Option<String>,
    /// Content by path.
    pub files: BTreeMap<String, String>,
}

/// The signals that a name can refer to.
pub trait Signals {
    fn get(&self, name: &str) -> Option<&Signal>;
}

impl Signals for BTreeMap<String, Signal> {
    fn get(&self, name: &str) -> Option<&Signal> {
        BTreeMap::get(self, name)
    }
}
