//! `check`, `plan` and `explain`: a repository against a profile's rules.

use std::path::PathBuf;

use crate::native::failure::suggesting;
use goldpath_contract::native::{
    ErrorCode, Explanation, FailOn, Gate, Plan, Report, SignalDefinition, Status, Summary, Task,
    TraceStep,
};
use goldpath_document::nearest;
use goldpath_scan::Inventory;
use goldpath_standard::{self as standard, Detail};

use super::evidence::{coverage, grounds, nearest_file, rule, shortfalls, status};
use super::{Data, Failure, gate, package};
use crate::native::check_cli::{CheckArguments, Subject};
use crate::native::settings::Settings;
use crate::output::counted;
use crate::wire;

/// For a rule that names no workflow of its own.
const GENERAL_WORKFLOW: &str = "close-standard-gaps";

pub fn check(settings: &Settings, arguments: &CheckArguments) -> Result<Report, Failure> {
    let subject = &arguments.subject;
    let repository = settings.repository(subject.revision.as_deref())?;
    let held_to = settings.standard(&repository, arguments.profile.as_deref())?;
    let (catalog, inventory) = (&*held_to.catalog, Inventory::take(&repository));
    let target = package::target(&inventory, subject.package.as_deref())?;
    let earlier = arguments.since.as_deref().map(|revision| repository.at(revision)).transpose()?;
    let earlier = earlier.as_ref().map(|tree| Inventory::take(tree));
    // A change must not escape a profile by removing what made it fit.
    let chooser = earlier.as_ref().filter(|_| subject.package.is_none()).map_or(target, Into::into);
    let (profile, selection) = held_to.profile(chooser)?;
    let mut report = standard::check(catalog, profile, target, Detail::Evidence)?;
    let waivers = gate::waive(&mut report, &repository.config, target, selection);
    let ratchet = gate::ratchet(&mut report, &repository, earlier.as_ref(), catalog, arguments)?;

    let count = |wanted| report.outcomes.iter().filter(|it| status(it.status) == wanted).count();
    let summary = Summary {
        base: wire::summary(&report),
        unknown: count(Status::Unknown),
        waived: count(Status::Waived),
        not_applicable: count(Status::NotApplicable),
    };
    let anchor = nearest_file(&inventory);
    let whole = Report {
        base: wire::report(catalog, &report, summary, |outcome| rule(outcome, anchor)),
        root: repository.root.display().to_string(),
        selection,
        package: package::manifest(target),
        commit: repository.commit(),
        gate: gate::judge(&report, &repository.config, arguments),
        waivers,
        ratchet,
        coverage: coverage(&inventory),
    };
    narrowed(whole, &arguments.rules)
}

/// The score and the summary stay those of the whole profile. Nothing excuses a rule that is named.
fn narrowed(mut report: Report, ids: &[String]) -> Result<Report, Failure> {
    let known = || report.base.rules.iter().map(|rule| rule.base.id.as_str());
    if let Some(id) = ids.iter().find(|id| !known().any(|known| known == *id)) {
        let hint = suggesting(
            nearest(id, known()).map(String::from),
            "Run `goldpath check` to see its rules.",
        );
        return Err(Failure::new(
            ErrorCode::NotFound,
            format!("{} has no rule `{id}`", report.base.profile.id),
            hint,
        ));
    } else if !ids.is_empty() {
        report.base.rules.retain(|rule| ids.contains(&rule.base.id));
        report.waivers.retain(|waiver| ids.contains(&waiver.rule));
        let stopped_by: Vec<_> = report
            .base
            .rules
            .iter()
            .filter(|rule| !rule.base.passed)
            .map(|rule| rule.base.id.clone())
            .collect();
        report.gate = Gate {
            passed: stopped_by.is_empty(),
            fail_on: FailOn::Recommended,
            min_score: 0,
            stopped_by,
        };
    }
    Ok(report)
}

impl Data for Report {
    fn failure(&self) -> Option<Failure> {
        let message = match (self.gate.stopped_by.len(), &self.ratchet) {
            _ if self.gate.passed => return None,
            (0, _) => format!(
                "the score {} is below the minimum of {}",
                self.base.score, self.gate.min_score
            ),
            (rules, Some(ratchet)) => {
                format!("new failures of {} since {}", counted(rules, "rule"), ratchet.against)
            }
            (rules, None) if self.gate.fail_on != FailOn::Blocking => {
                format!("{} did not pass", counted(rules, "rule"))
            }
            (_, None) => {
                let blocking = counted(self.base.summary.base.blocking, "blocking rule");
                format!("not compliant with {}: {blocking} did not pass", self.base.profile.id)
            }
        };
        Some(Failure::new(
            ErrorCode::Failure,
            message,
            "Run `goldpath plan` with the same profile for the fixes in order.",
        ))
    }
}

pub fn plan(settings: &Settings, named: Option<&str>, subject: &Subject) -> Result<Plan, Failure> {
    let repository = settings.repository(subject.revision.as_deref())?;
    let held_to = settings.standard(&repository, named)?;
    let (catalog, inventory) = (&*held_to.catalog, Inventory::take(&repository));
    let target = package::target(&inventory, subject.package.as_deref())?;
    let (profile, selection) = held_to.profile(target)?;
    let mut plan = standard::plan(catalog, profile, target, Detail::Evidence)?;
    standard::waive(
        plan.tasks.iter_mut().map(|task| &mut task.outcome),
        &repository.config.waivers,
        gate::today(),
    );
    Ok(Plan {
        base: wire::plan(catalog, &plan, |task| Task {
            base: wire::task(task),
            status: status(task.outcome.status),
            packages: shortfalls(&task.outcome),
            score_after: task.score_after,
            points: task.points,
            workflow: task.outcome.rule.workflow.clone().unwrap_or(GENERAL_WORKFLOW.into()),
            command: proof(settings, named, subject, &task.outcome.rule.id),
            grounds: grounds(&task.outcome.verdict),
        }),
        root: repository.root.display().to_string(),
        selection,
        score: plan.score,
        coverage: coverage(&inventory),
    })
}

impl Data for Plan {}

/// The check of one rule, with the choices that the plan was made under.
fn proof(settings: &Settings, profile: Option<&str>, subject: &Subject, rule: &str) -> String {
    let path = |path: &Option<PathBuf>| path.as_ref().map(|it| it.display().to_string());
    let options = [
        ("--rule", Some(rule.into())),
        ("--package", subject.package.clone()),
        ("--root", path(&settings.root)),
        ("--catalog", path(&settings.catalog)),
    ];
    let options =
        options.iter().filter_map(|(flag, value)| Some([*flag, value.as_deref()?])).flatten();
    // Only a NUL cannot be quoted, and no argument holds one.
    shlex::try_join(["goldpath", "check"].into_iter().chain(profile).chain(options))
        .unwrap_or_default()
}

pub fn explain(
    settings: &Settings,
    id: &str,
    profile: Option<&str>,
    subject: &Subject,
) -> Result<Explanation, Failure> {
    let repository = settings.repository(subject.revision.as_deref())?;
    let held_to = settings.standard(&repository, profile)?;
    let (catalog, inventory) = (&*held_to.catalog, Inventory::take(&repository));
    let profiles = match held_to.given() {
        Some((given, _)) if profile.is_some() || given.rule(id).is_some() => vec![given],
        _ => catalog.profiles(),
    };
    let target = package::target(&inventory, subject.package.as_deref())?;
    let mut explanation = standard::explain(catalog, &profiles, id, target)?;
    standard::waive([&mut explanation.outcome], &repository.config.waivers, gate::today());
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
        profile: wire::profile_ref(catalog, explanation.profile),
        root: repository.root.display().to_string(),
        rule: rule(&explanation.outcome, nearest_file(&inventory)),
        signals: signals.collect(),
        trace: trace.collect(),
        package: explanation.traced.map(|package| package.manifest),
    })
}

impl Data for Explanation {}
