//! Library results as the provider protocol's records, which the native front then extends.

mod recipe;

pub use recipe::{catalog_entry, recipe};

use std::collections::BTreeMap;
use std::path::Path;

use goldpath_contract::provider::{self as wire, CONTRACT_VERSION};
use goldpath_scan::Inventory;
use goldpath_standard::{
    Candidate, Catalog, Outcome, Plan, Profile, ReferenceKind, Report, Rule, Severity, Task,
};

/// An enumerated wire value as JSON spells it.
pub fn word(value: &impl serde::Serialize) -> String {
    serde_json::to_value(value)
        .ok()
        .and_then(|it| it.as_str().map(String::from))
        .unwrap_or_default()
}

pub fn severity(severity: Severity) -> wire::Severity {
    match severity {
        Severity::Blocking => wire::Severity::Blocking,
        Severity::Required => wire::Severity::Required,
        Severity::Recommended => wire::Severity::Recommended,
    }
}

pub fn profile_ref(catalog: &Catalog, profile: &Profile) -> wire::ProfileRef {
    wire::ProfileRef {
        id: profile.id.clone(),
        version: profile.version.clone(),
        digest: catalog.digest(profile),
    }
}

pub fn profile_entry(catalog: &Catalog, profile: &Profile) -> wire::ProfileEntry {
    let wire::ProfileRef { id, version, digest } = profile_ref(catalog, profile);
    wire::ProfileEntry { id, name: profile.name.clone(), version, digest }
}

pub fn manifest<R>(
    catalog: &Catalog,
    profile: &Profile,
    rule: impl Fn(&Rule) -> R,
) -> wire::Manifest<R> {
    let guidance = &profile.guidance;
    let paths = |kind| guidance.paths(kind).map(String::from).collect();
    wire::Manifest {
        schema: guidance.schema.clone(),
        contract_version: CONTRACT_VERSION.into(),
        id: profile.id.clone(),
        name: profile.name.clone(),
        version: profile.version.clone(),
        description: profile.description.clone(),
        stack: guidance.stack.clone(),
        optional_capabilities: guidance.optional_capabilities.clone(),
        principles: guidance.principles.clone(),
        policies: paths(ReferenceKind::Policy),
        recipes: paths(ReferenceKind::Recipe),
        gates: paths(ReferenceKind::Gate),
        rules: profile.rules.iter().map(rule).collect(),
        digest: catalog.digest(profile),
    }
}

pub fn manifest_rule(rule: &Rule) -> wire::ManifestRule {
    wire::ManifestRule {
        id: rule.id.clone(),
        severity: severity(rule.severity),
        description: rule.description.clone(),
        signal: rule.signal.clone(),
        expected: rule.expected,
        remediation: rule.fix.clone(),
    }
}

pub fn validation(catalog: &Catalog, profiles: &[&Profile]) -> wire::Validation {
    wire::Validation {
        contract_version: CONTRACT_VERSION.into(),
        valid: true,
        profile_count: profiles.len(),
        profiles: profiles.iter().map(|profile| profile_ref(catalog, profile)).collect(),
    }
}

pub fn inspection<T>(
    root: &Path,
    inventory: &Inventory<'_>,
    signals: BTreeMap<String, T>,
) -> wire::Inspection<T> {
    let usage = inventory.usage();
    wire::Inspection {
        contract_version: CONTRACT_VERSION.into(),
        root: root.display().to_string(),
        inventory: wire::Inventory {
            files: inventory.file_count(),
            inspected_text_files: usage.files,
            inspected_bytes: usage.bytes,
            skipped_symlinks: inventory.links().into_iter().map(String::from).collect(),
        },
        signals,
    }
}

pub fn recommendation(
    catalog: &Catalog,
    best: Option<&Candidate>,
    ranking: &[Candidate],
) -> wire::Recommendation {
    let candidate = |candidate: &Candidate| wire::Candidate {
        profile: profile_ref(catalog, candidate.profile),
        confidence: candidate.confidence,
        conformity: candidate.conformity,
    };
    wire::Recommendation {
        contract_version: CONTRACT_VERSION.into(),
        recommended: best.map(candidate),
        candidates: ranking.iter().map(candidate).collect(),
    }
}

pub fn report<R, S>(
    catalog: &Catalog,
    report: &Report,
    summary: S,
    rule: impl Fn(&Outcome) -> R,
) -> wire::Report<R, S> {
    wire::Report {
        contract_version: CONTRACT_VERSION.into(),
        profile: profile_ref(catalog, report.profile),
        compliant: report.compliant(),
        score: report.score(),
        summary,
        rules: report.outcomes.iter().map(rule).collect(),
    }
}

pub fn summary(report: &Report) -> wire::Summary {
    let total = report.outcomes.len();
    let passed = report.outcomes.iter().filter(|outcome| outcome.passed()).count();
    let blocking = report.outcomes.iter().filter(|outcome| outcome.blocks()).count();
    wire::Summary { passed, failed: total - passed, blocking, total }
}

pub fn rule(outcome: &Outcome) -> wire::Rule {
    let wire::ManifestRule { id, severity, description, signal, expected, remediation } =
        manifest_rule(outcome.rule);
    let observed = outcome.verdict.truth.unwrap_or(!expected);
    wire::Rule {
        id,
        severity,
        description,
        passed: outcome.passed(),
        signal,
        expected,
        observed,
        remediation,
    }
}

pub fn plan<T>(catalog: &Catalog, plan: &Plan, task: impl Fn(&Task) -> T) -> wire::Plan<T> {
    wire::Plan {
        contract_version: CONTRACT_VERSION.into(),
        plan_id: plan.id.clone(),
        profile: profile_ref(catalog, plan.profile),
        read_only: true,
        effects: Vec::new(),
        tasks: plan.tasks.iter().map(task).collect(),
        summary: wire::PlanSummary {
            task_count: plan.tasks.len(),
            blocking_decisions: plan
                .tasks
                .iter()
                .filter(|task| task.requires_human_decision())
                .count(),
        },
    }
}

pub fn task(task: &Task) -> wire::Task {
    let rule = task.outcome.rule;
    wire::Task {
        order: task.order,
        rule_id: rule.id.clone(),
        severity: severity(rule.severity),
        action: rule.fix.clone(),
        requires_human_decision: task.requires_human_decision(),
    }
}
