//! `workflow list` and `workflow show`: the catalog on its own.

use goldpath_contract::native::{Origin, WorkflowBrief, WorkflowDescription, WorkflowEntry};
use goldpath_workflow::recipe::{Catalog, Recipe};

use crate::native::commands::{Data, Failure};
use crate::native::settings::Settings;
use crate::wire;

pub fn list(settings: &Settings) -> Result<Vec<WorkflowEntry>, Failure> {
    let catalog = settings.workflows()?;
    let entry = |id| {
        Ok(WorkflowEntry {
            base: wire::catalog_entry(&catalog.get(id)?),
            origin: origin(&catalog, id),
        })
    };
    catalog.ids().into_iter().map(entry).collect()
}

impl Data for Vec<WorkflowEntry> {}

pub fn briefs(settings: &Settings) -> Result<Vec<WorkflowBrief>, Failure> {
    let catalog = settings.workflows()?;
    let brief = |Recipe { id, version, summary, .. }| WorkflowBrief {
        origin: origin(&catalog, &id),
        id,
        version,
        summary,
    };
    Ok(catalog.recipes()?.into_iter().map(brief).collect())
}

impl Data for Vec<WorkflowBrief> {}

pub fn show(settings: &Settings, id: &str) -> Result<WorkflowDescription, Failure> {
    let catalog = settings.workflows()?;
    let bundle = catalog.get(id)?;
    Ok(WorkflowDescription {
        base: wire::recipe(&bundle),
        origin: origin(&catalog, id),
        text: bundle.file("workflow.md").to_owned(),
    })
}

impl Data for WorkflowDescription {}

fn origin(catalog: &Catalog, id: &str) -> Origin {
    if catalog.is_builtin(id) { Origin::BuiltIn } else { Origin::Catalog }
}
