//! Recipes as the records that the awf and native fronts share.

use goldpath_contract::awf::{
    AgentVerification, CatalogEntry, DeclaredStage, ListedAgent, ListedVerification, Recipe, Stage,
    StageStatus, StructuralVerification,
};
use goldpath_workflow::agent::Agent;
use goldpath_workflow::recipe::{Bundle, lint};

const CHECKED_BY_LOADING: [&str; 2] = ["schema", "required-files"];
const CHECKED_BY_LINT: [&str; 4] = ["content", "evidence-ids", "relative-links", "output-contract"];

pub fn recipe(bundle: &Bundle) -> Recipe {
    let mut recipe = bundle.recipe.clone();
    recipe.agents.retain(|agent, _| Agent::AWF.contains(agent));
    let converted = serde_json::to_value(&recipe).and_then(serde_json::from_value);
    converted.expect("both types have the shape of recipe.yml")
}

pub fn catalog_entry(bundle: &Bundle) -> CatalogEntry {
    let Recipe { metadata, agents, verification: declared } = recipe(bundle);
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
    CatalogEntry {
        metadata,
        agents: agents.into_iter().map(listed).collect(),
        verification: ListedVerification { structural },
    }
}
