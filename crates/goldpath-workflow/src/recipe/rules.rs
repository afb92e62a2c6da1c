//! What schema 4 demands beyond its types.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use super::files::{OUTPUT_SCHEMA, WORKFLOW};
use super::{
    BundleCompatibility, Capability, CapabilityStatus, ExecutionMode, Recipe, RiskLevel,
    is_valid_id,
};
use crate::agent::Agent;

const KEBAB_CASE: &str = "must be lowercase letters and digits, joined by single hyphens";

/// A broken rule. `cause` continues a sentence that begins with the key at `pointer`.
pub(super) struct Fault {
    pub pointer: String,
    pub cause: String,
}

type Checked = Result<(), Fault>;

fn demand(holds: bool, pointer: &str, cause: &str) -> Checked {
    if holds { Ok(()) } else { Err(Fault { pointer: pointer.into(), cause: cause.into() }) }
}

pub(super) fn check_schema_version(found: u64, known: u64) -> Checked {
    let remedy = if found > known { "upgrade goldpath" } else { "convert the recipe" };
    let cause = format!("is {found}, and this goldpath reads only {known}; {remedy}");
    demand(found == known, "/schema_version", &cause)
}

pub(super) fn check(recipe: &Recipe, folder_name: Option<&str>) -> Checked {
    check_scalars(recipe)?;
    if let Some(name) = folder_name {
        demand(recipe.id == name, "/id", &format!("must equal the folder's name, `{name}`"))?;
    }
    check_lists(recipe)?;
    check_autonomy(recipe)?;
    check_effects(recipe)?;
    check_agents(recipe)
}

pub(super) fn check_awf(recipe: &Recipe) -> Checked {
    let only = |value| format!("must be `{value}` for awf; `goldpath workflow` accepts any");
    let is_projects_own = recipe.maintainers == ["project-maintainers"];
    demand(is_projects_own, "/maintainers", &only("project-maintainers"))?;
    demand(recipe.license == "MIT", "/license", &only("MIT"))?;
    recipe.agents.keys().try_for_each(|agent| {
        let cause = "is unknown to awf; `goldpath workflow` accepts it";
        demand(Agent::AWF.contains(agent), &format!("/agents/{agent}"), cause)
    })
}

fn check_scalars(recipe: &Recipe) -> Checked {
    demand(is_valid_id(&recipe.id), "/id", KEBAB_CASE)?;
    check_length(&recipe.title, "/title", 4..=100)?;
    check_length(&recipe.summary, "/summary", 20..=240)?;
    check_text(&recipe.license, "/license")?;
    demand(is_semver(&recipe.version), "/version", "must be a semantic version, such as 1.0.0")?;
    let amount = recipe.estimated_duration.strip_suffix(['m', 'h']);
    let is_duration = amount.is_some_and(|amount| is_number(amount) && amount != "0");
    demand(is_duration, "/estimated_duration", "must be minutes or hours, such as 30m or 2h")?;
    let is_manual = recipe.agent_requirements.manual_invocation_required;
    demand(is_manual, "/agent_requirements/manual_invocation_required", "must be true")?;
    [
        (&recipe.output_contract.schema, "/output_contract/schema", OUTPUT_SCHEMA),
        (&recipe.canonical.file, "/canonical/file", WORKFLOW),
    ]
    .into_iter()
    .try_for_each(|(found, pointer, name)| {
        demand(found == name, pointer, &format!("must be `{name}`"))
    })
}

fn check_lists(recipe: &Recipe) -> Checked {
    let capabilities = recipe.agent_requirements.capabilities.iter();
    let capabilities: Vec<String> = capabilities.map(ToString::to_string).collect();
    for (items, pointer) in [
        (&recipe.tags, "/tags"),
        (&recipe.inputs.required, "/inputs/required"),
        (&recipe.outputs, "/outputs"),
        (&recipe.prerequisites, "/prerequisites"),
        (&recipe.safety.forbidden_actions, "/safety/forbidden_actions"),
        (&capabilities, "/agent_requirements/capabilities"),
        (&recipe.maintainers, "/maintainers"),
    ] {
        demand(!items.is_empty(), pointer, "needs at least one item")?;
        check_items(items, pointer)?;
    }
    check_items(&recipe.inputs.optional, "/inputs/optional")?;
    check_items(&recipe.safety.requires_human_approval, "/safety/requires_human_approval")?;
    for (index, tag) in recipe.tags.iter().enumerate() {
        demand(is_valid_id(tag), &format!("/tags/{index}"), KEBAB_CASE)?;
    }
    let required: HashSet<_> =
        recipe.inputs.required.iter().map(|input| input.to_lowercase()).collect();
    recipe.inputs.optional.iter().enumerate().try_for_each(|(index, input)| {
        let pointer = format!("/inputs/optional/{index}");
        demand(!required.contains(&input.to_lowercase()), &pointer, "is also a required input")
    })
}

fn check_autonomy(recipe: &Recipe) -> Checked {
    let is_autonomous = recipe.execution_mode == ExecutionMode::Autonomous;
    let Some(autonomy) = &recipe.autonomy else {
        return demand(!is_autonomous, "/execution_mode", "is autonomous, which needs `autonomy`");
    };
    demand(is_autonomous, "/autonomy", "is only for `execution_mode: autonomous`")?;
    demand(autonomy.unattended_execution, "/autonomy/unattended_execution", "must be true")?;
    check_capability(recipe, Capability::PersistentExecution, "/autonomy")
}

fn check_effects(recipe: &Recipe) -> Checked {
    use Capability::{Database, Github, Network, ProductionAccess, RepositoryWrite};
    let effects = &recipe.effects;
    let table = [
        (effects.writes_code, "writes_code", RepositoryWrite, false),
        (effects.writes_configuration, "writes_configuration", RepositoryWrite, false),
        (effects.writes_documentation, "writes_documentation", RepositoryWrite, false),
        (effects.changes_dependencies, "changes_dependencies", RepositoryWrite, false),
        (effects.changes_issue_tracker, "changes_issue_tracker", Github, false),
        (effects.changes_database, "changes_database", Database, true),
        (effects.changes_production_traffic, "changes_production_traffic", ProductionAccess, true),
        (effects.publishes_artifacts, "publishes_artifacts", Network, true),
        (effects.deletes_state, "deletes_state", RepositoryWrite, true),
    ];
    for (_, name, capability, is_risky) in table.into_iter().filter(|(is_set, ..)| *is_set) {
        let pointer = format!("/effects/{name}");
        let has_gate = !recipe.safety.requires_human_approval.is_empty();
        demand(has_gate, &pointer, "needs an item in `safety.requires_human_approval`")?;
        check_capability(recipe, capability, &pointer)?;
        let is_rated = !is_risky || recipe.risk_level >= RiskLevel::High;
        demand(is_rated, &pointer, "needs a `risk_level` of high or critical")?;
    }
    let is_declared = !effects.deletes_state || recipe.safety.destructive;
    demand(is_declared, "/effects/deletes_state", "needs `safety.destructive: true`")
}

fn check_capability(recipe: &Recipe, capability: Capability, pointer: &str) -> Checked {
    let cause = format!("needs `{capability}` in `agent_requirements.capabilities`");
    demand(recipe.agent_requirements.capabilities.contains(&capability), pointer, &cause)
}

fn check_agents(recipe: &Recipe) -> Checked {
    use BundleCompatibility::{Compatible, Incompatible, Limited};
    use CapabilityStatus::{Missing, NotApplicable, Partial};
    for agent in Agent::AWF {
        demand(recipe.agents.contains_key(&agent), "/agents", &format!("lacks `{agent}`"))?;
    }
    for (agent, support) in &recipe.agents {
        let at = |key| format!("/agents/{agent}/{key}");
        let (compatibility, status) = (support.bundle_compatibility, support.capability_status);
        if *agent == Agent::Generic {
            demand(compatibility == Compatible, &at("bundle_compatibility"), "must be compatible")?;
            demand(status == NotApplicable, &at("capability_status"), "must be not-applicable")?;
        } else {
            let cause = "can be not-applicable only for `generic`";
            demand(status != NotApplicable, &at("capability_status"), cause)?;
        }
        let falls_short =
            matches!(compatibility, Limited | Incompatible) || matches!(status, Partial | Missing);
        let is_explained = !falls_short || !support.limitations.is_empty();
        demand(is_explained, &at("limitations"), "must say where the agent falls short")?;
        check_items(&support.limitations, &at("limitations"))?;
    }
    Ok(())
}

fn check_items(items: &[String], pointer: &str) -> Checked {
    let mut seen = HashSet::new();
    items.iter().enumerate().try_for_each(|(index, item)| {
        let pointer = format!("{pointer}/{index}");
        check_text(item, &pointer)?;
        demand(seen.insert(item.to_lowercase()), &pointer, "repeats an earlier item")
    })
}

fn check_text(text: &str, pointer: &str) -> Checked {
    demand(!text.is_empty(), pointer, "is empty")?;
    let cause = "begins or ends with white space; for a YAML block, write `>-` instead of `>`";
    demand(text.trim() == text, pointer, cause)
}

fn check_length(text: &str, pointer: &str, allowed: RangeInclusive<usize>) -> Checked {
    check_text(text, pointer)?;
    let length = text.encode_utf16().count();
    let cause =
        format!("has {length} characters and needs {} to {}", allowed.start(), allowed.end());
    demand(allowed.contains(&length), pointer, &cause)
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_number(text: &str) -> bool {
    is_digits(text) && (text == "0" || !text.starts_with('0'))
}

fn is_semver(version: &str) -> bool {
    let is_word = |word: &str| {
        !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-')
    };
    // An absent part stands in as a valid one.
    let (version, build) = version.split_once('+').unwrap_or((version, "0"));
    let (core, prerelease) = version.split_once('-').unwrap_or((version, "0"));
    core.split('.').count() == 3
        && core.split('.').all(is_number)
        && prerelease.split('.').all(|word| is_number(word) || (is_word(word) && !is_digits(word)))
        && build.split('.').all(is_word)
}
