//! Waivers, the ratchet and the gate of a check, and the `baseline` command.

use goldpath_contract::native::{
    BaselineRecord, FailOn, FixedFailure, Gate, Ratchet, Selection, Waiver, WaiverState,
};
use goldpath_scan::{Area, Inventory};
use goldpath_standard::{
    self as standard, Baseline, Catalog, Detail, Excuse, Percent, Report, Target,
};
use goldpath_workflow::transaction::{Access, Change};
use jiff::civil::Date;

use super::{Cancelled, Data, Failure};
use crate::config::Config;
use crate::native::check_cli::CheckArguments;
use crate::native::repository::Repository;
use crate::native::settings::Settings;
use crate::native::workflow_cli::DEFAULT_WAIT;
use crate::root::BASELINE_FILE;

/// In UTC, so that a laptop and a CI runner agree.
pub fn today() -> Date {
    jiff::tz::Offset::UTC.to_datetime(jiff::Timestamp::now()).date()
}

pub fn waive(
    report: &mut Report<'_>,
    config: &Config,
    target: Target<'_>,
    selection: Selection,
) -> Vec<Waiver> {
    let states = standard::waive(&mut report.outcomes, &config.waivers, today());
    let waiver = |(index, (waiver, state)): (usize, (&standard::Waiver, _))| {
        let state = match state {
            standard::WaiverState::Active => WaiverState::Active,
            standard::WaiverState::Expired => WaiverState::Expired,
            // It may well be in use for what was not checked.
            _ if target.area != Area::Repository => return None,
            _ if selection == Selection::Named && report.profile.rule(&waiver.rule).is_none() => {
                return None;
            }
            standard::WaiverState::Unused => WaiverState::Unused,
        };
        Some(Waiver {
            rule: waiver.rule.clone(),
            path: waiver.path.clone(),
            package: waiver.package.clone(),
            reason: waiver.reason().into(),
            expires: waiver.expires.to_string(),
            state,
            line: config.position(&format!("/waivers/{index}/rule")).line,
        })
    };
    config.waivers.iter().zip(states).enumerate().filter_map(waiver).collect()
}

/// Excuses what `--since` or the baseline's file already had.
pub fn ratchet(
    report: &mut Report<'_>,
    repository: &Repository,
    earlier: Option<&Inventory<'_>>,
    catalog: &Catalog,
    arguments: &CheckArguments,
) -> Result<Option<Ratchet>, Failure> {
    let (against, baseline) = match arguments.since.as_deref().zip(earlier) {
        Some((revision, earlier)) => {
            (revision, Some(failures_of(earlier, &repository.config, catalog, report.profile)?))
        }
        None if arguments.no_baseline || !arguments.rules.is_empty() => return Ok(None),
        None => (BASELINE_FILE, repository.baseline()?),
    };
    let Some(baseline) = baseline else { return Ok(None) };
    // One package's check cannot tell what was fixed in the others.
    let fixed =
        report.ratchet(&baseline).into_iter().filter(|_| arguments.subject.package.is_none());
    let count = |excuse| {
        report
            .outcomes
            .iter()
            .flat_map(|it| &it.violations)
            .filter(|it| it.excuse == excuse)
            .count()
    };
    Ok(Some(Ratchet {
        against: against.into(),
        new: count(None),
        known: count(Some(Excuse::Known)),
        fixed: fixed
            .map(|it| FixedFailure { rule: it.rule, path: it.path, detail: it.text })
            .collect(),
    }))
}

fn failures_of(
    inventory: &Inventory<'_>,
    config: &Config,
    catalog: &Catalog,
    profile: &standard::Profile,
) -> Result<Baseline, Failure> {
    let mut report = standard::check(catalog, profile, inventory, Detail::Evidence)?;
    standard::waive(&mut report.outcomes, &config.waivers, today());
    Ok(Baseline::of(&report))
}

pub fn judge(report: &Report<'_>, config: &Config, arguments: &CheckArguments) -> Gate {
    let gate = standard::Gate {
        fail_on: arguments.fail_on.unwrap_or(config.gate.fail_on),
        min_score: arguments.min_score.map_or(config.gate.min_score, Percent),
    };
    let stopping = report.outcomes.iter().filter(|outcome| gate.is_stopped_by(outcome));
    Gate {
        passed: gate.passes(report),
        fail_on: match gate.fail_on {
            standard::FailOn::Blocking => FailOn::Blocking,
            standard::FailOn::Required => FailOn::Required,
            standard::FailOn::Recommended => FailOn::Recommended,
            standard::FailOn::Never => FailOn::Never,
        },
        min_score: gate.min_score.0,
        stopped_by: stopping.map(|outcome| outcome.rule.id.clone()).collect(),
    }
}

pub fn baseline(
    settings: &Settings,
    profile: Option<&str>,
    cancelled: Cancelled,
) -> Result<BaselineRecord, Failure> {
    let repository = settings.repository(None)?;
    let held_to = settings.standard(&repository, profile)?;
    let inventory = Inventory::take(&repository);
    let (profile, _) = held_to.profile((&inventory).into())?;
    let baseline = failures_of(&inventory, &repository.config, &held_to.catalog, profile)?;

    let (folder, text) = (settings.folder()?, baseline.text());
    let writer = folder.lock("", DEFAULT_WAIT, cancelled)?;
    let before = folder.read(BASELINE_FILE, u64::MAX)?;
    let changed =
        before.as_ref().is_none_or(|it| !goldpath_document::text(it).lines().eq(text.lines()));
    let change = Change {
        path: BASELINE_FILE.into(),
        before,
        after: Some(text.into()),
        access: Access::Ordinary,
    };
    writer.commit(&Vec::from_iter(changed.then_some(change)), &[])?;
    Ok(BaselineRecord {
        path: repository.root.join(BASELINE_FILE).display().to_string(),
        failures: baseline.failures.len(),
        changed,
    })
}

impl Data for BaselineRecord {}
