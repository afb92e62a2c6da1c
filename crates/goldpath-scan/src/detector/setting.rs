//! What `setting` asks for.

use std::collections::BTreeMap;

use goldpath_document::List;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The regular expressions here match in any letter case.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct WantedSetting {
    /// Whole keys, joined with dots. `*` stands for any text; letter case, `-` and `_` do not count.
    pub key: List<String>,
    /// A regular expression that the value matches.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub matches: Option<String>,
    /// A regular expression that the value does not match.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub unless: Option<String>,
    /// Has `matches` and `unless` see a placeholder's default: `80` for `${PORT:80}`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub at_default: bool,
    /// Leaves out what is set only for the profiles that match this regular expression.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub except_profile: Option<String>,
    /// Leaves out what a later setting replaces, or one for a profile that matches this regular expression.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub in_effect_for: Option<String>,
    /// Leaves out what has the value of one of these keys, each with the value that it has when unset.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub differs_from: BTreeMap<String, String>,
}
