//! Turns a request into the changes that carry it out. Planning reads and never writes, so a dry
//! run shows exactly what a real one does.

use std::collections::BTreeSet;

use goldpath_transaction::{Change, Folder, Writer};

use super::Error;
use super::installed::Installed;
use super::ledger::{Ledger, Placement, Stored};
use super::reconcile::{Differences, Reconciler};
use crate::agent::Agent;
use crate::recipe::Catalog;
use crate::source::{Finding, Source};

#[derive(Clone, Copy)]
pub enum Request<'r> {
    Install {
        wanted: &'r [Wanted],
        agents: &'r [Agent],
    },
    /// No ids means every installed workflow. `reference` moves a git source to another ref.
    Update {
        ids: &'r [String],
        reference: Option<&'r str>,
    },
    /// No agents means all of them.
    Remove {
        ids: &'r [String],
        agents: &'r [Agent],
    },
    Sync,
}

#[derive(Clone, Debug, Default)]
pub struct Wanted {
    /// As the user typed it.
    pub word: String,
    /// `None` when `word` is an id.
    pub source: Option<Source>,
    /// To install it under, in place of its own.
    pub name: Option<String>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Options {
    pub edits: Edits,
    /// An update leaves folders and git sources at their pinned versions.
    pub only_catalogs: bool,
    pub allows_executed_text: bool,
    pub allows_hidden_unicode: bool,
}

/// What becomes of local edits to files that would change.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Edits {
    /// Those that an earlier merge recorded are kept, and any other stops the command.
    #[default]
    Protect,
    Merge,
    Discard,
}

#[derive(Debug)]
pub struct Conflict {
    pub path: String,
    /// The conflicting lines between markers.
    pub text: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Installed,
    Updated,
    Restored,
    Unchanged,
    Removed,
}

/// What a request means for one workflow.
#[derive(Debug)]
pub struct Outcome {
    pub id: String,
    pub action: Action,
    pub version: String,
    pub previous_version: Option<String>,
    /// The agents that the action concerns.
    pub agents: Vec<Agent>,
    /// What is installed afterwards.
    pub placements: Vec<Placement>,
    /// The pinned copy was taken, though the source has moved on or was not given.
    pub is_held_back: bool,
    /// What is new in a plain skill, or in a source from outside the catalog.
    pub findings: Vec<Finding>,
}

#[derive(Debug, Default)]
pub struct Plan {
    pub outcomes: Vec<Outcome>,
    pub differences: Differences,
    pub conflicts: Vec<Conflict>,
    /// Edited files that a sync does not touch.
    pub left_alone: Vec<String>,
    /// Workflows with findings that were not allowed.
    pub(super) barred: Vec<String>,
    discards_edits: bool,
    /// The ledger and awf manifests, apart from the workflows' own files.
    pub(super) records: Vec<Change>,
    /// Workflows whose text from the original awf would be replaced.
    pub(super) foreign: Vec<String>,
    linked_folders: Vec<String>,
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.differences.changes.is_empty() && self.records.is_empty()
    }

    /// Why the plan cannot be applied, even by force.
    pub fn obstacle(&self) -> Option<Error> {
        let conflicts = Error::Conflicts(self.conflicts.iter().map(|it| it.path.clone()).collect());
        self.barred
            .first()
            .cloned()
            .map(Error::NotAllowed)
            .or((!self.conflicts.is_empty()).then_some(conflicts))
    }

    /// Why the plan needs force, if it does.
    pub fn objection(&self) -> Option<Error> {
        let edited = &self.differences.edited;
        let for_edits = (!edited.is_empty()).then(|| Error::Edited(edited.clone()));
        for_edits.or_else(|| self.foreign.first().cloned().map(Error::Foreign))
    }

    /// The plan must have been made while `writer` held the lock.
    pub fn apply(&self, writer: &Writer<'_>) -> Result<(), Error> {
        if let Some(objection) =
            self.obstacle().or(self.objection().filter(|_| !self.discards_edits))
        {
            return Err(objection);
        }
        let changes = [&self.differences.changes[..], &self.records].concat();
        Ok(writer.commit(&changes, &self.linked_folders)?)
    }
}

pub fn plan(
    folder: &Folder,
    catalog: &Catalog,
    request: Request<'_>,
    options: Options,
) -> Result<Plan, Error> {
    let stored = Stored::read(folder)?;
    let plan = Plan { discards_edits: options.edits == Edits::Discard, ..Plan::default() };
    let mut planner =
        Planner { folder, catalog, options, stored: &stored, ledger: stored.ledger.clone(), plan };
    let installed = |id: &str| Installed::read(folder, &stored, id)?.or_not_installed(folder);
    match request {
        Request::Install { wanted, agents } => {
            wanted.iter().try_for_each(|wanted| planner.install(wanted, agents))?;
        }
        Request::Update { ids, reference } => {
            let ids = if ids.is_empty() { Installed::ids(folder)? } else { ids.to_vec() };
            for id in BTreeSet::from_iter(ids) {
                planner.update(installed(&id)?, reference)?;
            }
        }
        Request::Remove { ids, agents } => {
            for id in BTreeSet::from_iter(ids) {
                planner.remove(installed(id)?, agents)?;
            }
        }
        Request::Sync => {
            for id in Installed::ids(folder)? {
                planner.sync(installed(&id)?)?;
            }
        }
    }
    let Planner { ledger, mut plan, .. } = planner;
    plan.records.extend(stored.change_to(&ledger));
    plan.linked_folders = linked_folders(folder);
    Ok(plan)
}

/// The folders that an agent's link leads to. Pruning one would leave the link dangling.
fn linked_folders(folder: &Folder) -> Vec<String> {
    let mut targets = Vec::new();
    for entrypoint in
        Agent::ALL.iter().flat_map(|agent| [agent.entrypoint("any"), agent.skill_folder("any")])
    {
        let above = entrypoint.match_indices('/').map(|(end, _)| &entrypoint[..end]);
        targets.extend(
            above.filter_map(|path| folder.resolve_folder(path).ok().filter(|to| to != path)),
        );
    }
    targets
}

pub(super) struct Planner<'p> {
    pub folder: &'p Folder,
    pub catalog: &'p Catalog,
    pub options: Options,
    pub stored: &'p Stored,
    /// As the plan so far leaves it.
    pub ledger: Ledger,
    pub plan: Plan,
}

impl Installed {
    /// An outcome that leaves it as it is.
    pub(super) fn outcome(&self, action: Action) -> Outcome {
        Outcome {
            id: self.id.clone(),
            action,
            version: self.version().unwrap_or_default().into(),
            previous_version: None,
            agents: self.agents().into_iter().collect(),
            placements: self.placements(),
            is_held_back: false,
            findings: Vec::new(),
        }
    }
}

impl Planner<'_> {
    fn remove(&mut self, installed: Installed, asked: &[Agent]) -> Result<(), Error> {
        let (id, present) = (&installed.id, installed.agents());
        if let Some(&absent) = asked.iter().find(|agent| !present.contains(agent)) {
            return Err(Error::NotInstalled { id: id.clone(), agent: Some(absent), nearest: None });
        }
        let goes = |agent: &Agent| asked.is_empty() || asked.contains(agent);
        let mut reconciler = Reconciler::new(self.folder, &installed)?;
        let mut remaining = Vec::new();
        if let Some(mut record) = self.ledger.workflows.remove(id) {
            record
                .placements
                .iter_mut()
                .for_each(|placement| placement.agents.retain(|a| !goes(a)));
            record.placements.retain(|placement| !placement.agents.is_empty());
            if !record.placements.is_empty() {
                reconciler.leave(&record.own_files(id))?;
                remaining.clone_from(&record.placements);
                self.ledger.workflows.insert(id.clone(), record);
            }
        }
        match installed.awf_placement() {
            Some(placement) if !placement.agents.iter().all(goes) => remaining.push(placement),
            _ => self.plan.records.extend(installed.removal_of_awf_manifest()),
        }
        remaining.iter().try_for_each(|placement| reconciler.leave(&placement.files))?;
        reconciler.add_to(&mut self.plan.differences)?;
        let agents = present.into_iter().filter(goes).collect();
        self.plan.outcomes.push(Outcome {
            agents,
            placements: remaining,
            ..installed.outcome(Action::Removed)
        });
        Ok(())
    }
}
