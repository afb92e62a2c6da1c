//! Whether installed files are still what was written.

use std::collections::BTreeMap;

use super::installed::Installed;
use super::ledger::{Stored, pristine_path};
use super::{Error, FILE_BYTES, has_hash};
use crate::agent::{Agent, render};
use crate::recipe::Catalog;
use crate::transaction::Folder;

pub struct Health {
    pub id: String,
    /// An error when its record or its files cannot be read.
    pub found: Result<(Installed, Vec<Drift>), Error>,
}

/// A recorded file that was edited or deleted.
pub struct Drift {
    pub path: String,
    /// `None` when it is missing.
    pub content: Option<Vec<u8>>,
    recorded: String,
}

/// One entry for each id, or for every installed workflow when there are none.
pub fn health(folder: &Folder, ids: &[String]) -> Result<Vec<Health>, Error> {
    let stored = Stored::read(folder)?;
    let ids = if ids.is_empty() { Installed::ids(folder)? } else { ids.to_vec() };
    let inspect = |id: String| {
        let found = match Installed::read(folder, &stored, &id) {
            Ok(installed) => {
                let installed = installed.or_not_installed(folder)?;
                drift(folder, &installed).map(|drift| (installed, drift))
            }
            Err(error) => Err(error),
        };
        Ok(Health { id, found })
    };
    ids.into_iter().map(inspect).collect()
}

pub(super) fn drift(folder: &Folder, installed: &Installed) -> Result<Vec<Drift>, Error> {
    let mut drift = Vec::new();
    for (path, recorded) in installed.files().into_iter().flatten() {
        let content = folder.read(&path, FILE_BYTES)?;
        if !content.as_ref().is_some_and(|content| has_hash(content, &recorded)) {
            drift.push(Drift { path, content, recorded });
        }
    }
    Ok(drift)
}

impl Drift {
    /// What was written, if the pristine copy or the catalog still gives exactly that.
    pub fn original(
        &self,
        folder: &Folder,
        installed: &Installed,
        catalog: &Catalog,
    ) -> Option<String> {
        let id = &installed.id;
        let mut texts = BTreeMap::<String, Vec<String>>::new();
        for bundle in installed.pristine(folder).into_iter().chain(catalog.get(id).ok()) {
            for placement in installed.placements() {
                let owner =
                    Agent::ALL.iter().filter(|agent| agent.entrypoint(id) == placement.entrypoint);
                let others = placement
                    .agents
                    .iter()
                    .filter(|agent| agent.entrypoint(id) != placement.entrypoint);
                let agents: Vec<Agent> = owner.chain(others).copied().collect();
                for file in
                    render(&bundle, &agents).into_iter().flat_map(|rendering| rendering.files)
                {
                    texts.entry(file.path).or_default().push(file.content);
                }
            }
            for (name, text) in bundle.files {
                texts.entry(pristine_path(id, &name)).or_default().push(text);
            }
        }
        texts.remove(&self.path)?.into_iter().find(|text| has_hash(text.as_bytes(), &self.recorded))
    }
}
