//! A profile as the engine uses it, whichever kind of file it came from.

mod draft;
mod file;
pub(crate) mod scalars;

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

use goldpath_scan::{Examples, Signal};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

pub(crate) use draft::{Draft, Mistake};
pub use file::ProfileFile;

/// A versioned set of rules.
#[derive(Clone)]
pub struct Profile {
    pub id: String,
    pub name: String,
    pub version: String,
    pub description: String,
    pub origin: Origin,
    pub extends: Vec<String>,
    /// Taken when no profile's stack fits.
    pub fallback: bool,
    /// The signals that say whether this profile fits a repository.
    pub stack_signals: Vec<String>,
    pub rules: Vec<Rule>,
    pub guidance: Guidance,
    /// Signals that only this profile sees.
    pub(crate) signals: BTreeMap<String, Definition>,
    /// Signals that enter a plan's id even when no rule uses them.
    pub(crate) always_observed: &'static [&'static str],
    /// What the digest covers besides signals. It is kept as written, so that a new default never moves a pin.
    pub(crate) content: Map<String, Value>,
}

impl Profile {
    pub fn rule(&self, id: &str) -> Option<&Rule> {
        self.rules.iter().find(|rule| rule.id == id)
    }

    /// Every signal that the profile names, in alphabetical order.
    pub fn signal_names(&self) -> BTreeSet<&str> {
        let named = self
            .rules
            .iter()
            .flat_map(Rule::signal_names)
            .chain(self.stack_signals.iter().map(String::as_str));
        named.chain(self.always_observed.iter().copied()).collect()
    }
}

/// Where a profile is defined.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Origin {
    BuiltIn,
    Added,
}

/// One thing that a standard asks for.
#[derive(Clone, Debug)]
pub struct Rule {
    pub id: String,
    pub severity: Severity,
    pub description: String,
    pub why: Option<String>,
    pub fix: String,
    pub signal: String,
    /// The value of the signal that passes.
    pub expected: bool,
    pub scope: Extent,
    /// The workflow that helps to fix it, if one does so better than the general one.
    pub workflow: Option<String>,
    /// A signal. Where it is false, the rule asks nothing.
    pub applies_when: Option<String>,
    /// Trees on which the rule as a whole passes or fails.
    pub examples: Examples,
}

impl Rule {
    pub fn signal_names(&self) -> impl Iterator<Item = &str> {
        [&self.signal].into_iter().chain(&self.applies_when).map(String::as_str)
    }

    fn asks_the_same_as(&self, other: &Self) -> bool {
        (&self.signal, self.expected, self.scope, &self.applies_when)
            == (&other.signal, other.expected, other.scope, &other.applies_when)
    }
}

/// Where a rule has to hold. Test packages are left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Extent {
    #[default]
    Repository,
    SomePackage,
    EveryPackage,
}

impl fmt::Display for Extent {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Repository => "repository",
            Self::SomePackage => "some-package",
            Self::EveryPackage => "every-package",
        })
    }
}

/// How much a rule matters, most first. Only a blocking rule decides compliance.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Blocking,
    Required,
    Recommended,
}

impl fmt::Display for Severity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str(match self {
            Self::Blocking => "blocking",
            Self::Required => "required",
            Self::Recommended => "recommended",
        })
    }
}

impl Severity {
    /// The rule's share of the score.
    pub fn weight(self) -> usize {
        match self {
            Self::Blocking => 5,
            Self::Required => 3,
            Self::Recommended => 1,
        }
    }
}

/// The parts of a standard that people read and no detector checks.
#[derive(Clone, Debug, Default)]
pub struct Guidance {
    /// The `$schema` of a contract-1 manifest, which is served back unchanged.
    pub schema: Option<String>,
    /// Each part of the system and its technology, in name order.
    pub stack: BTreeMap<String, String>,
    pub principles: Vec<String>,
    pub optional_capabilities: Option<Vec<String>>,
    pub references: Vec<Reference>,
}

impl Guidance {
    pub fn paths(&self, kind: ReferenceKind) -> impl Iterator<Item = &str> {
        self.references
            .iter()
            .filter(move |reference| reference.kind == kind)
            .map(|reference| &*reference.path)
    }
}

/// A policy, recipe or gate.
#[derive(Clone, Debug)]
pub struct Reference {
    pub kind: ReferenceKind,
    /// Such as `policies/api.json`.
    pub path: String,
    pub content: Value,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReferenceKind {
    Policy,
    Recipe,
    Gate,
}

impl ReferenceKind {
    pub(crate) const ALL: [Self; 3] = [Self::Policy, Self::Recipe, Self::Gate];

    /// Both the folder that holds this kind and the key that lists it.
    pub(crate) fn key(self) -> &'static str {
        match self {
            Self::Policy => "policies",
            Self::Recipe => "recipes",
            Self::Gate => "gates",
        }
    }
}

/// A signal that is not built in, and so enters digests by content.
#[derive(Clone)]
pub(crate) struct Definition {
    pub signal: Signal,
    /// As written, without its examples.
    pub content: Value,
    /// Where its detector is in its file.
    pub pointer: String,
}

impl Definition {
    /// Pairs decoded signals with their text in `file`, which keeps them under `signals`.
    pub fn all(
        signals: BTreeMap<scalars::SignalName, Signal>,
        file: &Value,
    ) -> BTreeMap<String, Self> {
        let define = |(name, signal): (scalars::SignalName, Signal)| {
            let content = Value::Object(without(&file["signals"][&name.0], &["examples"]));
            let pointer = format!("/signals/{}/detect", name.0);
            (name.0, Self { signal, content, pointer })
        };
        signals.into_iter().map(define).collect()
    }
}

fn without(object: &Value, keys: &[&str]) -> Map<String, Value> {
    let kept =
        object.as_object().into_iter().flatten().filter(|(key, _)| !keys.contains(&key.as_str()));
    kept.map(|(key, value)| (key.clone(), value.clone())).collect()
}
