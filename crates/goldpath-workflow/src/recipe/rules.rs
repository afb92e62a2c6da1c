//! Holds recipe.yml to schema 4, and words the first fault for its author.

use std::sync::LazyLock;

use goldpath_contract::awf::Metadata;
use goldpath_contract::awf::recipe_rules::{self, Breach, BreachKind};
use regex::Regex;
use serde::Serialize;
use serde::de::DeserializeOwned;

use super::files::{OUTPUT_SCHEMA, WORKFLOW};
use super::{ExecutionMode, Recipe, is_valid_id};
use crate::agent::Agent;

static SEMVER: LazyLock<Regex> = LazyLock::new(|| compiled(&recipe_rules::semver()));
static DURATION: LazyLock<Regex> = LazyLock::new(|| compiled(recipe_rules::DURATION));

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
    let metadata: Metadata = on_the_wire(recipe);
    check_scalars(recipe, &metadata)?;
    if let Some(name) = folder_name {
        demand(recipe.id == name, "/id", &format!("must equal the folder's name, `{name}`"))?;
    }
    check_lists(&metadata)?;
    if let (ExecutionMode::Autonomous, Some(terms)) = (recipe.execution_mode, &recipe.autonomy) {
        demand(terms.unattended_execution, "/autonomy/unattended_execution", "must be true")?;
    }
    first(recipe_rules::autonomy(&metadata))?;
    first(recipe_rules::effects(&metadata))?;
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

fn check_scalars(recipe: &Recipe, metadata: &Metadata) -> Checked {
    demand(is_valid_id(&recipe.id), "/id", KEBAB_CASE)?;
    first(recipe_rules::title_and_summary(metadata))?;
    first(recipe_rules::text("/license", &recipe.license))?;
    let is_semver = SEMVER.is_match(&recipe.version);
    demand(is_semver, "/version", "must be a semantic version, such as 1.0.0")?;
    let is_duration = DURATION.is_match(&recipe.estimated_duration);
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

fn check_lists(recipe: &Metadata) -> Checked {
    for (items, pointer) in [
        (&recipe.tags, "/tags"),
        (&recipe.inputs.required, "/inputs/required"),
        (&recipe.outputs, "/outputs"),
        (&recipe.prerequisites, "/prerequisites"),
        (&recipe.safety.forbidden_actions, "/safety/forbidden_actions"),
        (&recipe.agent_requirements.capabilities, "/agent_requirements/capabilities"),
        (&recipe.maintainers, "/maintainers"),
    ] {
        demand(!items.is_empty(), pointer, "needs at least one item")?;
        first(recipe_rules::items(pointer, items))?;
    }
    first(recipe_rules::items("/inputs/optional", &recipe.inputs.optional))?;
    first(recipe_rules::items(
        "/safety/requires_human_approval",
        &recipe.safety.requires_human_approval,
    ))?;
    for (index, tag) in recipe.tags.iter().enumerate() {
        demand(is_valid_id(tag), &format!("/tags/{index}"), KEBAB_CASE)?;
    }
    first(recipe_rules::inputs(recipe))
}

fn check_agents(recipe: &Recipe) -> Checked {
    for agent in Agent::AWF {
        demand(recipe.agents.contains_key(&agent), "/agents", &format!("lacks `{agent}`"))?;
    }
    let mut agents = recipe.agents.iter();
    agents.try_for_each(|(agent, it)| first(recipe_rules::support(agent.id(), &on_the_wire(it))))
}

fn first(breaches: impl IntoIterator<Item = Breach>) -> Checked {
    breaches.into_iter().next().map_or(Ok(()), |breach| Err(breach.into()))
}

impl From<Breach> for Fault {
    fn from(Breach { pointer, kind }: Breach) -> Self {
        use BreachKind::*;
        // The author is shown the line that makes the demand, since the other key may be absent.
        let pointer = match kind {
            AutonomyMissing => "/execution_mode".into(),
            AutonomyLacks(_) => "/autonomy".into(),
            NotDestructive => "/effects/deletes_state".into(),
            _ => pointer,
        };
        let cause = match kind {
            Empty => "is empty".into(),
            Padded => {
                "begins or ends with white space; for a YAML block, write `>-` instead of `>`"
                    .into()
            }
            Length { found, allowed } => {
                format!("has {found} characters and needs {} to {}", allowed.start(), allowed.end())
            }
            Repeated => "repeats an earlier item".into(),
            AlsoRequired => "is also a required input".into(),
            AutonomyMissing => "is autonomous, which needs `autonomy`".into(),
            AutonomyUnexpected => "is only for `execution_mode: autonomous`".into(),
            AutonomyLacks(needed) | EffectLacks(needed) => {
                format!("needs `{needed}` in `agent_requirements.capabilities`")
            }
            NoApproval => "needs an item in `safety.requires_human_approval`".into(),
            RiskTooLow => "needs a `risk_level` of high or critical".into(),
            NotDestructive => "needs `safety.destructive: true`".into(),
            GenericIncompatible => "must be compatible".into(),
            GenericHasStatus => "must be not-applicable".into(),
            StatusOnlyForGeneric => "can be not-applicable only for `generic`".into(),
            Unexplained => "must say where the agent falls short".into(),
        };
        Self { pointer, cause }
    }
}

/// The rules are stated on the wire types.
fn on_the_wire<T: DeserializeOwned>(part: &impl Serialize) -> T {
    let converted = serde_json::to_value(part).and_then(serde_json::from_value);
    converted.expect("both types have the shape of recipe.yml")
}

fn compiled(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the contract's patterns are valid")
}

#[cfg(test)]
mod tests {
    use goldpath_contract::awf as wire;
    use serde_json::json;

    use crate::recipe::*;

    #[test]
    fn the_wire_types_have_the_same_words() {
        assert_eq!(json!(Category::ALL), json!(wire::Category::ALL));
        assert_eq!(json!(ExecutionMode::ALL), json!(wire::ExecutionMode::ALL));
        assert_eq!(json!(Difficulty::ALL), json!(wire::Difficulty::ALL));
        assert_eq!(json!(RiskLevel::ALL), json!(wire::RiskLevel::ALL));
        assert_eq!(json!(BundleCompatibility::ALL), json!(wire::Compatibility::ALL));
        assert_eq!(json!(CapabilityStatus::ALL), json!(wire::CapabilityStatus::ALL));
    }
}
