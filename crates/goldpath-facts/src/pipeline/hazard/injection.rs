//! Expressions that write a value into the text of a script.

use std::collections::BTreeMap;

use goldpath_document::List;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::command::names_action;
use super::found::{Hazard, Hazards};
use crate::pipeline::flow::{Step, Template};
use crate::pipeline::model::Pipelines;

/// A `${{ }}` in a script whose value comes from one of these contexts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScriptInjection {
    /// Such as `github.event.commits.*.message`. `inputs.*` is what another repository may pass in.
    pub contexts: List<String>,
    /// For each action, its inputs that are scripts. A `run` always is one.
    #[serde(default)]
    pub scripts: BTreeMap<String, List<String>>,
}

impl ScriptInjection {
    pub fn find(&self, pipelines: &Pipelines) -> Hazards {
        let mut hazards = Hazards::in_workflows(pipelines);
        for step in pipelines.flows.jobs.iter().flat_map(|job| &job.steps) {
            for (spot, origins) in self.scripts_of(step).flat_map(|it| &it.expressions) {
                let Some(source) = origins.find(&self.contexts) else { continue };
                let mut text = spot.text();
                if !text.to_lowercase().contains(source) {
                    text += &format!(", which holds {source}");
                }
                let (spot, files) = (spot.clone(), step.files.clone());
                hazards.found.push(Hazard { spot, text, source: source.into(), files });
            }
        }
        hazards
    }

    fn scripts_of<'s>(&'s self, step: &'s Step) -> impl Iterator<Item = &'s Template> {
        let is_used = |action: &str| step.uses.iter().any(|uses| names_action(uses, action));
        let used = self.scripts.iter().filter(move |(action, _)| is_used(action));
        let names = used.flat_map(|(_, inputs)| inputs.iter());
        names.filter_map(|name| step.inputs.get(&name.to_lowercase())).chain(&step.script)
    }
}
