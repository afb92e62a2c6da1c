//! `check`, `plan` and `explain`: a repository against a profile's rules.

use goldpath_contract::native::{
    ErrorCode, Explanation, Plan, Report, Rule, SignalDefinition, Status, Summary, Task, TraceStep,
};
use goldpath_scan::Inventory;
use goldpath_standard::{self as standard, Detail, Outcome};

use super::evidence::{coverage, grounds, scope, shortfalls, status};
use super::{Data, Failure, subject};
use crate::native::cli::Place;
use crate::native::settings::Settings;
use crate::output::counted;
use crate::wire;

pub fn check(settings: &Settings, profile: Option<&str>, place: &Place) -> Result<Report, Failure> {
    let ((catalog, id), tree) = (settings.catalog_and(profile)?, settings.tree()?);
    let named = id.map(|id| catalog.profile(&id)).transpose()?;
    let inventory = Inventory::take(&tree);
    let target = subject::target(&inventory, place.package.as_deref())?;
    let (profile, selection) = subject::select(&catalog, named, target)?;
    let report = standard::check(&catalog, profile, target, Detail::Evidence)?;
    let count = |wanted| report.outcomes.iter().filter(|it| status(it.status) == wanted).count();
    let summary = Summary {
        base: wire::summary(&report),
        unknown: count(Status::Unknown),
        not_applicable: count(Status::NotApplicable),
    };
    Ok(Report {
        base: wire::report(&catalog, &report, summary, rule),
        root: tree.root().display().to_string(),
        selection,
        package: subject::manifest(target),
        coverage: coverage(&inventory),
    })
}

impl Data for Report {
    fn failure(&self) -> Option<Failure> {
        (!self.base.compliant).then(|| {
            let (id, blocking) =
                (&self.base.profile.id, counted(self.base.summary.base.blocking, "blocking rule"));
            let hint = format!("Run `goldpath plan {id}` for the fixes in order.");
            Failure::new(
                ErrorCode::Failure,
                format!("not compliant with {id}: {blocking} did not pass"),
                hint,
            )
        })
    }
}

pub fn plan(settings: &Settings, profile: Option<&str>, place: &Place) -> Result<Plan, Failure> {
    let ((catalog, id), tree) = (settings.catalog_and(profile)?, settings.tree()?);
    let named = id.map(|id| catalog.profile(&id)).transpose()?;
    let inventory = Inventory::take(&tree);
    let target = subject::target(&inventory, place.package.as_deref())?;
    let (profile, selection) = subject::select(&catalog, named, target)?;
    let plan = standard::plan(&catalog, profile, target, Detail::Evidence)?;
    Ok(Plan {
        base: wire::plan(&catalog, &plan, |task| Task {
            base: wire::task(task),
            status: status(task.outcome.status),
            packages: shortfalls(&task.outcome),
            score_after: task.score_after,
            grounds: grounds(&task.outcome.verdict),
        }),
        root: tree.root().display().to_string(),
        selection,
        score: plan.score,
        coverage: coverage(&inventory),
    })
}

impl Data for Plan {}

pub fn explain(
    settings: &Settings,
    id: &str,
    profile: Option<&str>,
    place: &Place,
) -> Result<Explanation, Failure> {
    let ((catalog, profile), tree) = (settings.catalog_and(profile)?, settings.tree()?);
    let profiles = match profile {
        Some(profile) => vec![catalog.profile(&profile)?],
        None => catalog.profiles(),
    };
    let inventory = Inventory::take(&tree);
    let explanation = standard::explain(
        &catalog,
        &profiles,
        id,
        subject::target(&inventory, place.package.as_deref())?,
    )?;
    let trace = explanation.trace.into_iter().map(|line| TraceStep {
        depth: line.depth,
        text: line.text,
        holds: line.truth,
    });
    let signals = explanation.signals.iter().map(|(name, signal)| SignalDefinition {
        name: name.to_string(),
        means: signal.means.clone(),
        detector: signal.detect.outline(),
    });
    Ok(Explanation {
        profile: wire::profile_ref(&catalog, explanation.profile),
        root: tree.root().display().to_string(),
        rule: rule(&explanation.outcome),
        signals: signals.collect(),
        trace: trace.collect(),
        package: explanation.traced.map(|package| package.manifest),
    })
}

impl Data for Explanation {}

fn rule(outcome: &Outcome) -> Rule {
    Rule {
        base: wire::rule(outcome),
        status: status(outcome.status),
        why: outcome.rule.why.clone(),
        scope: scope(outcome.rule.scope),
        packages: shortfalls(outcome),
        grounds: grounds(&outcome.verdict),
    }
}
