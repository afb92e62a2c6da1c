//! `list`: the catalog, filtered.

use goldpath_contract::awf::{
    AdapterStatus, AgentVerification, CatalogEntry, Compatibility, DeclaredStage, ListedAgent,
    ListedVerification, Recipe, Stage, StageStatus, StructuralVerification,
};
use goldpath_workflow::recipe::{Bundle, lint};

use super::caller::{Caller, Outcome};
use super::catalog;
use super::cli::List;
use super::failure::Failure;
use crate::output::{BOLD, DIM, PLAIN, Page, counted};

const CHECKED_BY_LOADING: [&str; 2] = ["schema", "required-files"];
const CHECKED_BY_LINT: [&str; 4] = ["content", "evidence-ids", "relative-links", "output-contract"];

pub fn list(caller: &Caller, filters: &List) -> Outcome {
    let bundles = catalog::bundles(&catalog::open()?)?;
    let mut entries = bundles.iter().map(entry).collect::<Result<Vec<_>, _>>()?;
    entries.retain(|entry| matches(entry, filters));
    Ok(caller.answer(0, &entries, |page| render(page, &entries, &caller.program)))
}

fn entry(bundle: &Bundle) -> Result<CatalogEntry, Failure> {
    let Recipe { metadata, agents, verification: declared } = catalog::record(bundle)?;
    // A bundle carries no evidence of runs, so each stage stays as the recipe declares it.
    let stage = |stage: &DeclaredStage| Stage {
        status: stage.status,
        evidence: Vec::new(),
        stale_records: 0,
    };
    let verification = AgentVerification {
        installation: stage(&declared.installation),
        execution: stage(&declared.execution),
        outcome: stage(&declared.outcome),
    };
    let listed = |(id, support)| (id, ListedAgent { support, verification: verification.clone() });
    // Tests lint the built-in bundles.
    let is_clean = bundle.folder.is_none() || lint(bundle).is_empty();
    let checks =
        CHECKED_BY_LOADING.into_iter().chain(CHECKED_BY_LINT.into_iter().filter(|_| is_clean));
    let structural = StructuralVerification {
        status: StageStatus::Passing,
        source: declared.structural.status,
        checks: checks.map(String::from).collect(),
        recipe_content_sha256: bundle.content_sha256(),
    };
    Ok(CatalogEntry {
        metadata,
        agents: agents.into_iter().map(listed).collect(),
        verification: ListedVerification { structural },
    })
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
