//! What recipe schema 4 demands beyond its types.
//!
//! The reader of awf's output and the loader of recipe.yml both ask here. Each has its own wording,
//! and its own order in which it reports.

use std::collections::HashSet;
use std::ops::RangeInclusive;

pub use super::patterns::{DURATION, semver};
use super::{
    AgentId, AgentSupport, CapabilityStatus, Compatibility, ExecutionMode, Metadata, RiskLevel,
};

/// A broken rule, and the JSON pointer of the value that breaks it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Breach {
    pub pointer: String,
    pub kind: BreachKind,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum BreachKind {
    Empty,
    Padded,
    /// In UTF-16 units.
    Length {
        found: usize,
        allowed: RangeInclusive<usize>,
    },
    Repeated,
    AlsoRequired,
    AutonomyMissing,
    AutonomyUnexpected,
    /// An autonomous run needs this capability.
    AutonomyLacks(&'static str),
    /// An effect needs this capability.
    EffectLacks(&'static str),
    NoApproval,
    RiskTooLow,
    NotDestructive,
    GenericIncompatible,
    GenericHasStatus,
    StatusOnlyForGeneric,
    Unexplained,
}

fn unless(holds: bool, pointer: &str, kind: BreachKind) -> Option<Breach> {
    (!holds).then(|| Breach { pointer: pointer.to_owned(), kind })
}

/// A text has content, and no white space around it.
pub fn text(pointer: &str, text: &str) -> Option<Breach> {
    unless(!text.is_empty(), pointer, BreachKind::Empty)
        .or_else(|| unless(text.trim() == text, pointer, BreachKind::Padded))
}

/// Each item is such a text, and differs from the earlier ones by more than its letter case.
pub fn items(pointer: &str, items: &[String]) -> Vec<Breach> {
    let (mut found, mut seen) = (Vec::new(), HashSet::new());
    for (index, item) in items.iter().enumerate() {
        let pointer = format!("{pointer}/{index}");
        found.extend(text(&pointer, item));
        found.extend(unless(seen.insert(item.to_lowercase()), &pointer, BreachKind::Repeated));
    }
    found
}

pub fn title_and_summary(recipe: &Metadata) -> Vec<Breach> {
    let texts = [("/title", &recipe.title, 4..=100), ("/summary", &recipe.summary, 20..=240)];
    let check = |(pointer, value, allowed): (_, &String, RangeInclusive<usize>)| {
        let found = value.encode_utf16().count();
        let fits = allowed.contains(&found);
        [text(pointer, value), unless(fits, pointer, BreachKind::Length { found, allowed })]
    };
    texts.into_iter().flat_map(check).flatten().collect()
}

/// No input is both required and optional.
pub fn inputs(recipe: &Metadata) -> Vec<Breach> {
    let required: HashSet<_> = recipe.inputs.required.iter().map(|it| it.to_lowercase()).collect();
    let check = |(index, input): (usize, &String)| {
        let pointer = format!("/inputs/optional/{index}");
        unless(!required.contains(&input.to_lowercase()), &pointer, BreachKind::AlsoRequired)
    };
    recipe.inputs.optional.iter().enumerate().filter_map(check).collect()
}

/// An autonomous recipe, and no other, states the terms of its run.
pub fn autonomy(recipe: &Metadata) -> Vec<Breach> {
    const NEEDED: &str = "persistent-execution";
    let has_terms = recipe.autonomy.is_some();
    if recipe.execution_mode != ExecutionMode::Autonomous {
        return Vec::from_iter(unless(!has_terms, "/autonomy", BreachKind::AutonomyUnexpected));
    }
    let persists =
        unless(lists(recipe, NEEDED), "/execution_mode", BreachKind::AutonomyLacks(NEEDED));
    unless(has_terms, "/autonomy", BreachKind::AutonomyMissing)
        .into_iter()
        .chain(persists)
        .collect()
}

/// Each effect has an approval, its capability and, if it is risky, a risk level to match.
pub fn effects(recipe: &Metadata) -> Vec<Breach> {
    let (effects, write, production) = (&recipe.effects, "repository-write", "production-access");
    let table = [
        (effects.writes_code, "writes_code", write, false),
        (effects.writes_configuration, "writes_configuration", write, false),
        (effects.writes_documentation, "writes_documentation", write, false),
        (effects.changes_dependencies, "changes_dependencies", write, false),
        (effects.changes_issue_tracker, "changes_issue_tracker", "github", false),
        (effects.changes_database, "changes_database", "database", true),
        (effects.changes_production_traffic, "changes_production_traffic", production, true),
        (effects.publishes_artifacts, "publishes_artifacts", "network", true),
        (effects.deletes_state, "deletes_state", write, true),
    ];
    let has_approval = !recipe.safety.requires_human_approval.is_empty();
    let is_rated_high = recipe.risk_level >= RiskLevel::High;
    let mut found = Vec::new();
    for (_, name, capability, is_risky) in table.into_iter().filter(|(is_set, ..)| *is_set) {
        let pointer = format!("/effects/{name}");
        found.extend(unless(has_approval, &pointer, BreachKind::NoApproval));
        found.extend(unless(
            lists(recipe, capability),
            &pointer,
            BreachKind::EffectLacks(capability),
        ));
        found.extend(unless(!is_risky || is_rated_high, &pointer, BreachKind::RiskTooLow));
    }
    let is_declared = !effects.deletes_state || recipe.safety.destructive;
    found.extend(unless(is_declared, "/safety/destructive", BreachKind::NotDestructive));
    found
}

fn lists(recipe: &Metadata, capability: &str) -> bool {
    recipe.agent_requirements.capabilities.iter().any(|listed| listed == capability)
}

/// What the recipe says about one agent. It takes the id, since recipe.yml knows more agents than awf.
pub fn support(agent: &str, support: &AgentSupport) -> Vec<Breach> {
    use BreachKind::{GenericHasStatus, GenericIncompatible, StatusOnlyForGeneric, Unexplained};
    use CapabilityStatus::{Missing, NotApplicable, Partial};
    use Compatibility::{Compatible, Incompatible, Limited};
    let at = |key| format!("/agents/{agent}/{key}");
    let (compatibility, status) = (support.bundle_compatibility, support.capability_status);
    let mut found = Vec::new();
    if agent == AgentId::Generic.as_str() {
        found.extend(unless(
            compatibility == Compatible,
            &at("bundle_compatibility"),
            GenericIncompatible,
        ));
        found.extend(unless(status == NotApplicable, &at("capability_status"), GenericHasStatus));
    } else {
        found.extend(unless(
            status != NotApplicable,
            &at("capability_status"),
            StatusOnlyForGeneric,
        ));
    }
    let falls_short =
        matches!(compatibility, Limited | Incompatible) || matches!(status, Partial | Missing);
    let is_explained = !falls_short || !support.limitations.is_empty();
    found.extend(unless(is_explained, &at("limitations"), Unexplained));
    found.extend(items(&at("limitations"), &support.limitations));
    found
}
