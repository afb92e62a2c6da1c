//! Plans a removal.

use super::Error;
use super::installed::Installed;
use super::plan::{Action, Outcome, Planner};
use super::reconcile::Reconciler;
use crate::agent::Agent;

impl Planner<'_> {
    pub(super) fn remove(&mut self, installed: Installed, asked: &[Agent]) -> Result<(), Error> {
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
