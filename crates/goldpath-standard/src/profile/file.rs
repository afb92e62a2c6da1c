//! A goldpath profile as its author writes it.

use std::collections::BTreeMap;

use goldpath_scan::{List, Signal};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::content::Content;
use super::definition::{Definition, without};
use super::draft::Draft;
use super::entry::RuleEntry;
use super::guidance::{Guidance, Reference, ReferenceKind};
use super::resolved::{Origin, Profile};
use super::scalars::{Distinct, Identifier, ProfileName, ReferenceName, SignalName, Text, Version};
use super::version::split_version;

/// The content of `profiles/<id>.yaml` or `profiles/<id>@<version>.yaml`.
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
    /// Profiles whose rules, signals and guidance this one starts from.
    #[serde(default)]
    extends: List<ProfileName>,
    /// Profiles for the repository's components. Each component is judged by the one whose stack fits it.
    #[serde(default)]
    per_component: List<ProfileName>,
    /// Inherited rules to leave out.
    #[serde(default)]
    drop: List<Identifier>,
    /// Take this profile when no profile's stack fits.
    #[serde(default)]
    fallback: bool,
    /// The profile is recommended when more than half of these signals hold.
    #[serde(default)]
    stack_signals: Distinct,
    /// An entry with the id of an inherited rule changes only the keys that it gives.
    #[serde(default)]
    rules: Vec<RuleEntry>,
    /// A waiver holds only if it expires at most this many days from today.
    max_waiver_days: Option<u16>,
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

impl ProfileFile {
    /// `written` is the value that `self` was decoded from.
    pub(crate) fn draft(self, written: &Value, origin: Origin) -> Draft {
        let mut signals = Definition::all(self.signals, written);
        let mut content = without(written, &["signals", "rules"]);
        let mut rules = Vec::new();
        for (index, entry) in self.rules.iter().enumerate() {
            let rule = &written["rules"][index];
            signals.extend(entry.inline_signals(index, rule));
            rules.push(Value::from(without(rule, &["examples", "autofix"])));
        }
        let as_written = |it: &Value| if rules.is_empty() { it.clone() } else { rules.into() };
        content.extend(written.get("rules").map(|it| ("rules".into(), as_written(it))));
        for key in ["extends", "per-component"] {
            content.get_mut(key).into_iter().for_each(forget_versions);
        }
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
        let own = Profile {
            extends: self.extends.0.into_iter().map(|name| name.0).collect(),
            id: self.id.0,
            name: self.name.0,
            version: self.version.0,
            description: self.description.0,
            origin,
            fallback: self.fallback,
            stack_signals: self.stack_signals.0,
            rules: Vec::new(),
            max_waiver_days: self.max_waiver_days,
            per_component: Vec::new(),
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
            signals,
            lineage: String::new(),
            always_observed: &[],
            content: Content::of([("profile", content.into())]),
        };
        let per_component = self.per_component.0.into_iter().map(|name| name.0).collect();
        Draft {
            own,
            per_component,
            drop: self.drop.0.into_iter().map(|id| id.0).collect(),
            entries: self.rules,
        }
    }
}

/// A digest has each parent's version through its content, so writing the version down moves no pin.
fn forget_versions(extends: &mut Value) {
    match extends {
        Value::Array(names) => names.iter_mut().for_each(forget_versions),
        Value::String(name) => name.truncate(split_version(name).0.len()),
        _ => {}
    }
}
