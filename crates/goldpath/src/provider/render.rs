//! The provider's results for people. The protocol carries no evidence; the native front shows that.

use goldpath_contract::provider::{
    Handshake, Inspection, Manifest, Plan, ProfileEntry, Recommendation, Report, Validation,
    Version,
};

use crate::output::{BAD, BOLD, DIM, GOOD, PLAIN, Page, counted};

pub fn version(page: &mut Page, version: &Version) {
    page.line(&[(PLAIN, &version.version)]);
}

pub fn handshake(page: &mut Page, handshake: &Handshake) {
    let Handshake { provider, provider_version, protocol_version, mode, capabilities, .. } =
        handshake;
    page.line(&[
        (BOLD, provider),
        (PLAIN, &format!(" {provider_version}, protocol {protocol_version}, {mode}")),
    ]);
    capabilities.iter().for_each(|capability| page.line(&[(PLAIN, "  "), (PLAIN, capability)]));
}

pub fn profiles(page: &mut Page, profiles: &[ProfileEntry]) {
    let row = |it: &ProfileEntry| {
        [(BOLD, it.id.clone()), (PLAIN, it.version.clone()), (PLAIN, it.name.clone())]
    };
    page.table(&profiles.iter().map(row).collect::<Vec<_>>());
}

pub fn manifest(page: &mut Page, manifest: &Manifest) {
    page.line(&[
        (BOLD, &manifest.name),
        (PLAIN, &format!("  {} {}", manifest.id, manifest.version)),
    ]);
    page.paragraph(&[], (PLAIN, &manifest.description));
    page.line(&[(DIM, &manifest.digest)]);
    page.blank();
    let rows = manifest.rules.iter().map(|rule| {
        [
            (BOLD, rule.id.clone()),
            (DIM, rule.severity.as_str().into()),
            (PLAIN, rule.description.clone()),
        ]
    });
    page.table(&rows.collect::<Vec<_>>());
}

pub fn validation(page: &mut Page, validation: &Validation) {
    page.line(&[
        (GOOD, "The catalog is valid: "),
        (PLAIN, &counted(validation.profile_count, "profile")),
    ]);
}

pub fn inspection(page: &mut Page, inspection: &Inspection) {
    page.line(&[
        (BOLD, &inspection.root),
        (PLAIN, "  "),
        (PLAIN, &counted(inspection.inventory.files, "file")),
    ]);
    page.blank();
    let rows = (inspection.signals.iter()).map(|(name, holds)| {
        [(PLAIN, name.clone()), (if *holds { GOOD } else { DIM }, holds.to_string())]
    });
    page.table(&rows.collect::<Vec<_>>());
}

pub fn recommendation(page: &mut Page, recommendation: &Recommendation) {
    let best = recommendation.recommended.as_ref().map_or("none", |best| &best.profile.id);
    page.line(&[(PLAIN, "Recommended: "), (BOLD, best)]);
    page.blank();
    let rows = recommendation.candidates.iter().map(|it| {
        [
            it.profile.id.clone(),
            format!("confidence {}", it.confidence),
            format!("conformity {}", it.conformity),
        ]
        .map(|cell| (PLAIN, cell))
    });
    page.table(&rows.collect::<Vec<_>>());
}

pub fn report(page: &mut Page, report: &Report) {
    let verdict =
        if report.compliant { (GOOD.bold(), "Compliant") } else { (BAD.bold(), "Not compliant") };
    let Report { profile, score, summary, .. } = report;
    page.line(&[
        verdict,
        (PLAIN, &format!(" with {} {}: score {score}/100", profile.id, profile.version)),
    ]);
    page.line(&[(
        PLAIN,
        &format!(
            "{} passed, {} failed, {} blocking",
            summary.passed, summary.failed, summary.blocking
        ),
    )]);
    page.blank();
    let rows = report.rules.iter().map(|rule| {
        let (status, text) = if rule.passed {
            ((GOOD, "pass"), &rule.description)
        } else {
            ((BAD, "FAIL"), &rule.remediation)
        };
        [status, (BOLD, &rule.id), (DIM, rule.severity.as_str()), (PLAIN, text)]
            .map(|(style, cell)| (style, cell.into()))
    });
    page.table(&rows.collect::<Vec<_>>());
}

pub fn plan(page: &mut Page, plan: &Plan) {
    let tasks = counted(plan.summary.task_count, "task");
    page.line(&[
        (BOLD, &tasks),
        (PLAIN, &format!(" for {} {}", plan.profile.id, plan.profile.version)),
    ]);
    page.line(&[(DIM, &plan.plan_id)]);
    page.blank();
    let rows = plan.tasks.iter().map(|task| {
        let order = format!("{}.", task.order);
        [
            (PLAIN, order),
            (BOLD, task.rule_id.clone()),
            (DIM, task.severity.as_str().into()),
            (PLAIN, task.action.clone()),
        ]
    });
    page.table(&rows.collect::<Vec<_>>());
}
