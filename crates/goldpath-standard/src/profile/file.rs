//! A goldpath profile as its author writes it.

use std::collections::BTreeMap;

use goldpath_scan::Signal;
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::{Map, Value};

use super::scalars::{Distinct, Identifier, ReferenceName, SignalName, Text, Version};
use super::{
    Definition, Guidance, Origin, Profile, Reference, ReferenceKind, Rule, Severity, without,
};

/// The content of `profiles/<id>.yaml`.
#[derive(Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case", deny_unknown_fields)]
pub struct ProfileFile {
    /// The version of this file format.
    pub format: u32,
    /// The same as the file's name.
    id: Identifier,
    name: Text,
    /// Raise it whenever the content changes.
    version: Version,
    description: Text,
    /// Take this profile when no profile's stack fits.
    #[serde(default)]
    fallback: bool,
    /// The profile is recommended when more than half of these signals hold.
    #[serde(default)]
    stack_signals: Distinct,
    rules: Vec<RuleEntry>,
    /// Signals that only this profile sees.
    #[serde(default)]
    signals: BTreeMap<SignalName, Signal>,
    /// The technology chosen for each part of the system.
    #[serde(default)]
    stack: BTreeMap<String, Text>,
    #[serde(default)]
    principles: Distinct,
    optional_capabilities: Option<Distinct>,
    /// Decisions for people to follow, by name, in any shape.
    #[serde(default)]
    policies: BTreeMap<ReferenceName, Value>,
    /// Procedures for people to follow, by name, in any shape.
    #[serde(default)]
    recipes: BTreeMap<ReferenceName, Value>,
    /// What a pipeline must check, by name, in any shape.
    #[serde(default)]
    gates: BTreeMap<ReferenceName, Value>,
}

#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct RuleEntry {
    id: Identifier,
    severity: Severity,
    /// What holds when the rule passes.
    description: Text,
    /// Why the rule exists.
    why: Option<Text>,
    /// What to do when it fails.
    fix: Text,
    signal: Text,
    /// The value of the signal that passes; true when left out.
    expected: Option<bool>,
}

impl ProfileFile {
    /// `written` is the value that `self` was decoded from.
    pub(crate) fn resolve(self, written: &Value, origin: Origin) -> Profile {
        let references = ReferenceKind::ALL
            .into_iter()
            .zip([self.policies, self.recipes, self.gates])
            .flat_map(|(kind, documents)| {
                documents.into_iter().map(move |(name, content)| Reference {
                    kind,
                    path: format!("{}/{}.json", kind.key(), name.0),
                    content,
                })
            });
        Profile {
            id: self.id.0,
            name: self.name.0,
            version: self.version.0,
            description: self.description.0,
            origin,
            fallback: self.fallback,
            stack_signals: self.stack_signals.0,
            rules: self.rules.into_iter().map(Rule::from).collect(),
            guidance: Guidance {
                schema: None,
                stack: self
                    .stack
                    .into_iter()
                    .map(|(part, technology)| (part, technology.0))
                    .collect(),
                principles: self.principles.0,
                optional_capabilities: self.optional_capabilities.map(|list| list.0),
                references: references.collect(),
            },
            signals: Definition::all(self.signals, written),
            always_observed: &[],
            content: Map::from_iter([("profile".into(), without(written, &["signals"]).into())]),
        }
    }
}

impl From<RuleEntry> for Rule {
    fn from(entry: RuleEntry) -> Self {
        Self {
            id: entry.id.0,
            severity: entry.severity,
            description: entry.description.0,
            why: entry.why.map(|why| why.0),
            fix: entry.fix.0,
            signal: entry.signal.0,
            expected: entry.expected.unwrap_or(true),
        }
    }
}
