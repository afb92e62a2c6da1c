//! `list`: the catalog, filtered.

use goldpath_contract::awf::{AdapterStatus, CatalogEntry, Compatibility, ListedAgent};

use super::caller::{Caller, Outcome};
use super::catalog;
use super::cli::List;
use crate::output::{BOLD, DIM, PLAIN, Page, counted};
use crate::wire;

pub fn list(caller: &Caller, filters: &List) -> Outcome {
    let bundles = catalog::bundles(&catalog::open()?)?;
    let mut entries = bundles.iter().map(wire::catalog_entry).collect::<Vec<_>>();
    entries.retain(|entry| matches(entry, filters));
    Ok(caller.answer(0, &entries, |page| render(page, &entries, &caller.program)))
}

fn matches(CatalogEntry { metadata, agents, .. }: &CatalogEntry, filters: &List) -> bool {
    let suits = |ListedAgent { support, verification }: &ListedAgent| {
        let stages = [
            (filters.installation, &verification.installation),
            (filters.execution, &verification.execution),
            (filters.outcome, &verification.outcome),
        ];
        support.bundle_compatibility == filters.compatibility.unwrap_or(Compatibility::Compatible)
            && filters.adapter_status.is_none_or(|status| status == AdapterStatus::Supported)
            && stages
                .iter()
                .all(|(wanted, stage)| wanted.is_none_or(|status| status == stage.status))
    };
    filters.category.as_ref().is_none_or(|category| category == metadata.category.as_str())
        && filters.tag.as_ref().is_none_or(|tag| metadata.tags.contains(tag))
        && filters.execution_mode.is_none_or(|mode| mode == metadata.execution_mode)
        && filters.agent.is_none_or(|agent| agents.get(&agent).is_some_and(suits))
}

fn render(page: &mut Page, entries: &[CatalogEntry], program: &str) {
    if entries.is_empty() {
        return page
            .line(&[(PLAIN, &format!("No workflow matches. `{program} list` shows them all."))]);
    }
    let row = |CatalogEntry { metadata, .. }: &CatalogEntry| {
        [
            (BOLD, metadata.id.clone()),
            (DIM, metadata.category.to_string()),
            (PLAIN, metadata.summary.clone()),
        ]
    };
    page.table(&entries.iter().map(row).collect::<Vec<_>>());
    page.blank();
    let count = counted(entries.len(), "workflow");
    page.line(&[(DIM, &format!("{count}. `{program} show ID` describes one."))]);
}
