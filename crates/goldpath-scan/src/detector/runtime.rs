//! `runtime`, as it is written and in words.

use goldpath_document::List;
use goldpath_facts::runtime::Kind;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::wording::either;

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

impl WantedRuntime {
    pub(super) fn phrase(&self) -> String {
        let place = |kind: &Kind| match kind {
            Kind::Product => "the product".to_owned(),
            Kind::Toolchain => "the toolchain".to_owned(),
            Kind::Ci => "a CI job".to_owned(),
            Kind::Matrix => "a test matrix".to_owned(),
            Kind::Range => "a declared range".to_owned(),
        };
        let listed = |lead: &str, names: &[String]| {
            (!names.is_empty()).then(|| format!("{lead} {}", either(names)))
        };
        let parts = [
            listed("a version of", &self.name).or(Some("a runtime version".into())),
            listed("other than that of", &self.other_than),
            listed("for", &self.kind.iter().map(place).collect::<Vec<_>>()),
            self.version.as_ref().map(|range| format!("in the range {range}")),
            self.is.map(|fault| match fault {
                RuntimeFault::Unsupported => "that is out of support".into(),
                RuntimeFault::Inconsistent => "that contradicts another".into(),
            }),
        ];
        parts.into_iter().flatten().collect::<Vec<_>>().join(" ")
    }
}
