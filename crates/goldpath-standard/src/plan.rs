//! The ordered tasks that close the gap to a profile.

use std::collections::BTreeMap;

use goldpath_scan::{Area, DetectorError, Purpose};
use serde_json::{Value, json};

use crate::catalog::Catalog;
use crate::digest::sha256;
use crate::division::Division;
use crate::outcome::Outcome;
use crate::profile::{Profile, Severity};
use crate::query::{Detail, Query, Target, judge};
use crate::report::{ComponentReport, Report, assemble};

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
    /// What this task alone adds to today's score.
    pub points: u32,
}

impl Task<'_> {
    pub fn requires_human_decision(&self) -> bool {
        self.outcome.rule.severity == Severity::Blocking
    }
}

pub fn plan<'a, 't>(
    catalog: &Catalog,
    profile: &'a Profile,
    target: impl Into<Target<'t>>,
    detail: Detail,
) -> Result<Plan<'a>, DetectorError> {
    Ok(plan_divided(catalog, &profile.into(), target.into(), detail)?.0)
}

/// One task for each rule id that fails anywhere, and the report on each component.
pub fn plan_divided<'a>(
    catalog: &Catalog,
    division: &Division<'a>,
    target: Target<'_>,
    detail: Detail,
) -> Result<(Plan<'a>, Vec<ComponentReport<'a>>), DetectorError> {
    let (profile, duties) = (division.profile, division.duties(catalog));
    let scope = catalog.scope(Some(profile));
    let mut unruled = profile.signal_names();
    unruled.retain(|name| profile.rules.iter().all(|rule| rule.signal != *name));

    let (area, purpose) = (Area::Repository, Purpose::Decide);
    let queries: Vec<_> =
        unruled.iter().map(|signal| Query { scope, signal, area, purpose }).collect();
    let (outcomes, verdicts) = judge(catalog, &duties, &queries, target, detail)?;
    let (report, components) = assemble(division, &duties, outcomes);

    let ruled =
        report.outcomes.iter().map(|outcome| (outcome.rule.signal.as_str(), &outcome.verdict));
    let observed = ruled.chain(unruled.iter().copied().zip(&verdicts));
    let signals = observed.map(|(name, verdict)| (name, verdict.truth == Some(true))).collect();
    let score = report.score();
    let tasks = tasks(report);
    let id = plan_id(&catalog.digest(profile), &signals, &tasks);
    Ok((Plan { id, profile, score, tasks }, components))
}

fn tasks(mut report: Report<'_>) -> Vec<Task<'_>> {
    report
        .outcomes
        .sort_by_key(|outcome| (outcome.passed(), outcome.rule.severity, &outcome.rule.id));
    let (mut fixed, mut scores) = (0, Vec::new());
    for outcome in report.outcomes.iter().take_while(|outcome| !outcome.passed()) {
        fixed += outcome.rule.severity.weight();
        scores
            .push((report.score_with(fixed), report.score_with(outcome.weight()) - report.score()));
    }
    let steps = report.outcomes.into_iter().zip(scores).zip(1..);
    steps
        .map(|((outcome, (score_after, points)), order)| Task {
            order,
            outcome,
            score_after,
            points,
        })
        .collect()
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
