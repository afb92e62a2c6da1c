//! `workflow install`, `update` and `remove`.

use std::collections::BTreeMap;
use std::path::Path;
use std::time::Duration;

use goldpath_contract::awf::{LifecyclePlan, Operation};
use goldpath_contract::native::{WorkflowAction, WorkflowChanges, WorkflowOutcome};
use goldpath_workflow::agent::Agent;
use goldpath_workflow::native::{self, Action, Outcome, Plan, Request};
use goldpath_workflow::transaction::Change;

use super::{diff, installations};
use crate::native::commands::{Cancelled, Data, Failure};
use crate::native::settings::Settings;
use crate::native::workflow_cli::Writing;

pub fn install(
    settings: &Settings,
    ids: &[String],
    named: &[Agent],
    writing: Writing,
    cancelled: Cancelled,
) -> Result<WorkflowChanges, Failure> {
    let agents = if named.is_empty() { default_agents(settings)? } else { named.to_vec() };
    let request = Request::Install { ids, agents: &agents, catalog: &settings.workflows()? };
    carry_out(settings, request, writing, cancelled)
}

pub fn update(
    settings: &Settings,
    ids: &[String],
    writing: Writing,
    cancelled: Cancelled,
) -> Result<WorkflowChanges, Failure> {
    carry_out(
        settings,
        Request::Update { ids, catalog: &settings.workflows()? },
        writing,
        cancelled,
    )
}

pub fn remove(
    settings: &Settings,
    ids: &[String],
    agents: &[Agent],
    writing: Writing,
    cancelled: Cancelled,
) -> Result<WorkflowChanges, Failure> {
    carry_out(settings, Request::Remove { ids, agents }, writing, cancelled)
}

impl Data for WorkflowChanges {}

fn default_agents(settings: &Settings) -> Result<Vec<Agent>, Failure> {
    let candidates = [settings.config()?.agents, agents_in_use(&settings.root()?.path)];
    Ok(candidates.into_iter().find(|agents| !agents.is_empty()).unwrap_or(vec![Agent::Generic]))
}

/// The agents whose folders the project has.
pub fn agents_in_use(root: &Path) -> Vec<Agent> {
    let is_in_use = |agent: &Agent| agent.markers().iter().any(|marker| root.join(marker).exists());
    Agent::ALL.into_iter().filter(is_in_use).collect()
}

fn carry_out(
    settings: &Settings,
    request: Request,
    writing: Writing,
    cancelled: Cancelled,
) -> Result<WorkflowChanges, Failure> {
    let folder = settings.folder()?;
    let lock = || folder.lock("", Duration::from_secs(writing.wait), cancelled);
    let writer = (!writing.dry_run).then(lock).transpose()?;
    if writing.dry_run && folder.condition("")?.is_unfinished {
        return Err(Failure::unfinished());
    }
    let plan = native::plan(&folder, request)?;
    if let Some(writer) = &writer {
        plan.apply(writer, writing.force)?;
    }
    // The pristine copy would repeat every line of the diff.
    let shown = plan.differences.changes.iter().filter(|change| {
        writing.dry_run
            && (!change.path.starts_with(".goldpath/")
                || plan.differences.edited.contains(&change.path))
    });
    Ok(WorkflowChanges {
        changed: !plan.is_empty(),
        workflows: plan.outcomes.iter().map(outcome).collect(),
        diffs: shown.map(|it| diff(&it.path, it.before.as_deref(), it.after.as_deref())).collect(),
        plan: lifecycle_plan(&plan, request, writing),
    })
}

fn lifecycle_plan(plan: &Plan, request: Request, writing: Writing) -> LifecyclePlan {
    let differences = &plan.differences;
    let paths = |had_it: bool, has_it: bool| {
        let is_such = |it: &&Change| (it.before.is_some(), it.after.is_some()) == (had_it, has_it);
        differences.changes.iter().filter(is_such).map(|change| change.path.clone()).collect()
    };
    let mut changes: Vec<(&str, Vec<String>)> = vec![
        ("modifiedManagedFiles", differences.edited.clone()),
        ("missingManagedFiles", differences.missing.clone()),
    ];
    let operation = match request {
        Request::Install { .. } => Operation::Install,
        Request::Update { .. } => Operation::Update,
        Request::Remove { .. } => Operation::Remove,
    };
    if operation == Operation::Remove {
        changes.push(("remove", paths(true, false)));
    } else {
        changes.extend([
            ("create", paths(false, true)),
            ("replace", paths(true, true)),
            ("retire", paths(true, false)),
            ("unchanged", differences.unchanged.clone()),
        ]);
    }
    LifecyclePlan {
        schema_version: 1,
        operation,
        dry_run: writing.dry_run,
        requires_force: !writing.force && plan.objection().is_some(),
        changes: BTreeMap::from_iter(
            changes.into_iter().map(|(key, paths)| (key.to_owned(), paths)),
        ),
        proposed_files: None,
    }
}

fn outcome(outcome: &Outcome) -> WorkflowOutcome {
    WorkflowOutcome {
        id: outcome.id.clone(),
        action: match outcome.action {
            Action::Installed => WorkflowAction::Installed,
            Action::Updated => WorkflowAction::Updated,
            Action::Unchanged => WorkflowAction::Unchanged,
            Action::Removed => WorkflowAction::Removed,
        },
        version: outcome.version.clone(),
        previous_version: outcome.previous_version.clone(),
        agents: outcome.agents.iter().map(Agent::to_string).collect(),
        installations: installations(&outcome.id, &outcome.placements),
        note: (outcome.used_pristine_copy).then(|| {
            "It came from a catalog that was not given, so its version stays. Pass --catalog."
                .into()
        }),
    }
}
