//! Turns a request into the changes that carry it out. Planning reads and never writes, so a dry
//! run shows exactly what a real one does.

use std::collections::{BTreeMap, BTreeSet};

use super::installed::Installed;
use super::ledger::{Ledger, Placement, Record, Source, Stored, pristine_path};
use super::reconcile::{Differences, Reconciler};
use super::{Error, fingerprint};
use crate::agent::{Agent, render};
use crate::recipe::{Bundle, Catalog};
use crate::transaction::{Change, Folder, Writer};

#[derive(Clone, Copy)]
pub enum Request<'r> {
    Install {
        ids: &'r [String],
        agents: &'r [Agent],
        catalog: &'r Catalog,
    },
    /// No ids means every installed workflow.
    Update {
        ids: &'r [String],
        catalog: &'r Catalog,
    },
    /// No agents means all of them.
    Remove {
        ids: &'r [String],
        agents: &'r [Agent],
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Installed,
    Updated,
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
    /// Its catalog was not given, so the copy under `.goldpath` stood in.
    pub used_pristine_copy: bool,
}

#[derive(Debug, Default)]
pub struct Plan {
    pub outcomes: Vec<Outcome>,
    pub differences: Differences,
    /// The ledger and awf manifests, apart from the workflows' own files.
    records: Vec<Change>,
    /// Workflows whose text from the original awf would be replaced.
    foreign: Vec<String>,
    linked_folders: Vec<String>,
}

impl Plan {
    pub fn is_empty(&self) -> bool {
        self.differences.changes.is_empty() && self.records.is_empty()
    }

    /// Why the plan needs force, if it does.
    pub fn objection(&self) -> Option<Error> {
        let edited = &self.differences.edited;
        let for_edits = (!edited.is_empty()).then(|| Error::Edited(edited.clone()));
        for_edits.or_else(|| self.foreign.first().cloned().map(Error::Foreign))
    }

    /// The plan must have been made while `writer` held the lock.
    pub fn apply(&self, writer: &Writer<'_>, force: bool) -> Result<(), Error> {
        if let Some(objection) = self.objection().filter(|_| !force) {
            return Err(objection);
        }
        let changes = [&self.differences.changes[..], &self.records].concat();
        Ok(writer.commit(&changes, &self.linked_folders)?)
    }
}

pub fn plan(folder: &Folder, request: Request<'_>) -> Result<Plan, Error> {
    let stored = Stored::read(folder)?;
    let mut planner = Planner { folder, ledger: stored.ledger.clone(), plan: Plan::default() };
    let ids: BTreeSet<String> = match request {
        Request::Update { ids: [], .. } => Installed::ids(folder)?.into_iter().collect(),
        Request::Install { ids, .. }
        | Request::Update { ids, .. }
        | Request::Remove { ids, .. } => ids.iter().cloned().collect(),
    };
    for id in ids {
        let installed = Installed::read(folder, &stored, &id)?;
        match request {
            Request::Install { agents, catalog, .. } => {
                planner.place(installed, agents, catalog)?
            }
            Request::Update { catalog, .. } => {
                let installed = installed.or_not_installed(folder)?;
                let agents: Vec<Agent> = installed.agents().into_iter().collect();
                planner.place(installed, &agents, catalog)?;
            }
            Request::Remove { agents, .. } => {
                planner.remove(installed.or_not_installed(folder)?, agents)?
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
    for entrypoint in Agent::ALL.iter().map(|agent| agent.entrypoint("any")) {
        let above = entrypoint.match_indices('/').map(|(end, _)| &entrypoint[..end]);
        targets.extend(
            above.filter_map(|path| folder.resolve_folder(path).ok().filter(|to| to != path)),
        );
    }
    targets
}

struct Planner<'f> {
    folder: &'f Folder,
    ledger: Ledger,
    plan: Plan,
}

impl Planner<'_> {
    /// All of a workflow's agents get one version, also those that were not asked for.
    fn place(
        &mut self,
        installed: Installed,
        asked: &[Agent],
        catalog: &Catalog,
    ) -> Result<(), Error> {
        let id = &installed.id;
        let (bundle, source, used_pristine_copy) = self.source_of(&installed, catalog)?;
        let mut reconciler = Reconciler::new(self.folder, &installed.files())?;
        let mut placements = Vec::new();
        let agents = installed.agents().into_iter().chain(asked.iter().copied()).collect();
        for mut agents in self.sharing_a_folder(id, &agents)? {
            let rendering = render(&bundle, &agents)?;
            let mut files = BTreeMap::new();
            for file in rendering.files {
                let content = file.content.as_bytes();
                reconciler.want(&file.path, content, agents.iter().any(|a| asked.contains(a)))?;
                files.insert(file.path, fingerprint(content));
            }
            agents.sort();
            placements.push(Placement { agents, entrypoint: rendering.entrypoint, files });
        }

        let changes_before = self.plan.differences.changes.len();
        let is_as_awf_left_it = installed.record.is_none()
            && installed.placements() == placements
            && self.is_intact(&installed)?;
        let mut pristine = BTreeMap::new();
        for (name, text) in bundle.files.iter().filter(|_| !is_as_awf_left_it) {
            reconciler.want(&pristine_path(id, name), text.as_bytes(), true)?;
            pristine.insert(name.clone(), fingerprint(text.as_bytes()));
        }
        reconciler.add_to(&mut self.plan.differences)?;
        let version = bundle.recipe.version.clone();
        if !is_as_awf_left_it {
            let is_foreign =
                installed.by_awf.as_ref().is_some_and(|(manifest, _)| manifest.is_foreign());
            self.plan.foreign.extend(is_foreign.then(|| id.clone()));
            self.plan.records.extend(installed.removal_of_awf_manifest());
            let record = Record {
                version: version.clone(),
                source,
                pristine,
                placements: placements.clone(),
            };
            self.ledger.workflows.insert(id.clone(), record);
        }

        let action = if asked.iter().any(|agent| !installed.agents().contains(agent)) {
            Action::Installed
        } else if self.plan.differences.changes.len() > changes_before {
            Action::Updated
        } else {
            Action::Unchanged
        };
        self.plan.outcomes.push(Outcome {
            action,
            previous_version: installed.version().filter(|old| *old != version).map(str::to_owned),
            version,
            agents: asked.iter().copied().collect::<BTreeSet<_>>().into_iter().collect(),
            placements,
            used_pristine_copy,
            id: installed.id,
        });
        Ok(())
    }

    fn is_intact(&self, installed: &Installed) -> Result<bool, Error> {
        Ok(super::status::drift(self.folder, installed)?.is_empty())
    }

    /// A team's workflow is never swapped for the bundled one of that name just because the
    /// command was run without its catalog.
    fn source_of(
        &self,
        installed: &Installed,
        catalog: &Catalog,
    ) -> Result<(Bundle, Source, bool), Error> {
        let id = installed.id.as_str();
        let is_teams_own = catalog.ids().contains(&id) && !catalog.is_builtin(id);
        if installed.source() == Some(&Source::Catalog) && !is_teams_own {
            let bundle =
                installed.pristine(self.folder).ok_or_else(|| Error::NoSource(id.to_owned()))?;
            return Ok((bundle, Source::Catalog, true));
        }
        Ok((catalog.get(id)?, if is_teams_own { Source::Catalog } else { Source::Bundled }, false))
    }

    /// Groups agents by where their entrypoint really is. The agent that needs no link comes first.
    fn sharing_a_folder(
        &self,
        id: &str,
        agents: &BTreeSet<Agent>,
    ) -> Result<Vec<Vec<Agent>>, Error> {
        let mut groups = BTreeMap::<String, Vec<Agent>>::new();
        for &agent in agents {
            let real = self.folder.resolve(&agent.entrypoint(id))?;
            let is_direct = real == agent.entrypoint(id);
            let group = groups.entry(real).or_default();
            group.insert(if is_direct { 0 } else { group.len() }, agent);
        }
        Ok(groups.into_values().collect())
    }

    fn remove(&mut self, installed: Installed, asked: &[Agent]) -> Result<(), Error> {
        let (id, present) = (&installed.id, installed.agents());
        if let Some(&absent) = asked.iter().find(|agent| !present.contains(agent)) {
            return Err(Error::NotInstalled { id: id.clone(), agent: Some(absent), nearest: None });
        }
        let goes = |agent: &Agent| asked.is_empty() || asked.contains(agent);
        let mut reconciler = Reconciler::new(self.folder, &installed.files())?;
        let mut remaining = Vec::new();
        if let Some(mut record) = self.ledger.workflows.remove(id) {
            record
                .placements
                .iter_mut()
                .for_each(|placement| placement.agents.retain(|a| !goes(a)));
            record.placements.retain(|placement| !placement.agents.is_empty());
            if !record.placements.is_empty() {
                reconciler.leave(&record.pristine_files(id))?;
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
        self.plan.outcomes.push(Outcome {
            action: Action::Removed,
            version: installed.version().unwrap_or_default().to_owned(),
            previous_version: None,
            agents: present.into_iter().filter(goes).collect(),
            placements: remaining,
            used_pristine_copy: false,
            id: installed.id,
        });
        Ok(())
    }
}
