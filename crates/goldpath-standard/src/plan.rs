//! The ordered tasks that close the gap to a profile.

use std::collections::BTreeMap;

use goldpath_scan::{DetectorError, Inventory, Purpose};
use serde_json::{Value, json};

use crate::catalog::Catalog;
use crate::digest::sha256;
use crate::profile::Profile;
use crate::query::{Detail, Query, ask};
use crate::report::{Outcome, Report};

pub struct Plan<'a> {
    /// Equal for the same profile content and the same observed signals.
    pub id: String,
    pub profile: &'a Profile,
    /// The score before any task is done.
    pub score: u32,
    /// By severity, then by rule id.
    pub tasks: Vec<Task<'a>>,
}

pub struct Task<'a> {
    /// Counts from 1.
    pub order: usize,
    pub outcome: Outcome<'a>,
    /// The score once this task and those before it are done.
    pub score_after: u32,
}

impl Task<'_> {
    pub fn requires_human_decision(&self) -> bool {
        self.outcome.blocks()
    }
}

pub fn plan<'a>(
    catalog: &Catalog,
    profile: &'a Profile,
    inventory: &Inventory<'_>,
    detail: Detail,
) -> Result<Plan<'a>, DetectorError> {
    let scope = catalog.scope(Some(profile));
    let mut unruled = profile.signal_names();
    unruled.retain(|name| profile.rules.iter().all(|rule| rule.signal != *name));

    let for_rules = profile.rules.iter().map(|rule| rule.query(scope, detail));
    let for_id = unruled.iter().map(|signal| Query { scope, signal, purpose: Purpose::Decide });
    let verdicts = ask(inventory, for_rules.chain(for_id))?;

    let asked =
        profile.rules.iter().map(|rule| rule.signal.as_str()).chain(unruled.iter().copied());
    let signals = asked.zip(verdicts.iter().map(|verdict| verdict.truth == Some(true))).collect();
    let report = Report::new(profile, verdicts);
    let score = report.score();
    let tasks = tasks(report);
    Ok(Plan { id: plan_id(&catalog.digest(profile), &signals, &tasks), profile, score, tasks })
}

fn tasks(mut report: Report<'_>) -> Vec<Task<'_>> {
    report
        .outcomes
        .sort_by_key(|outcome| (outcome.passed(), outcome.rule.severity, &outcome.rule.id));
    let (mut fixed, mut scores) = (0, Vec::new());
    for outcome in report.outcomes.iter().take_while(|outcome| !outcome.passed()) {
        fixed += outcome.rule.severity.weight();
        scores.push(report.score_with(fixed));
    }
    let steps = report.outcomes.into_iter().zip(scores).zip(1..);
    steps.map(|((outcome, score_after), order)| Task { order, outcome, score_after }).collect()
}

/// The provider protocol fixes these keys and their order.
fn plan_id(digest: &str, signals: &BTreeMap<&str, bool>, tasks: &[Task<'_>]) -> String {
    let tasks = tasks.iter().map(|task| {
        json!({
            "order": task.order,
            "ruleId": task.outcome.rule.id,
            "severity": task.outcome.rule.severity,
            "action": task.outcome.rule.fix,
            "requiresHumanDecision": task.requires_human_decision(),
        })
    });
    sha256(&[digest, &json!(signals).to_string(), &tasks.collect::<Value>().to_string()])
}
