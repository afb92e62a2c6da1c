//! Expressions that write a value into the text of a script.

use std::collections::BTreeMap;

use goldpath_document::List;
use goldpath_tree::wildcard_matches;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::command::names_action;
use super::found::{Hazard, Hazards};
use crate::pipeline::flow::{Flows, Origins, Paste, Step, Template, TracedJob, UnreadTemplate};
use crate::pipeline::model::Pipelines;

/// A `${{ }}` in a script whose value comes from one of these contexts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ScriptInjection {
    /// Such as `github.event.commits.*.message`. `inputs.*` is what another repository may pass in.
    /// `actions.OWNER/NAME.outputs.X` is that output of any step that uses the action.
    pub contexts: List<String>,
    /// For each event, the commands, variables and JavaScript paths that give such text to a step
    /// that hands it on. `*` is any text.
    #[serde(default)]
    pub code: BTreeMap<String, List<String>>,
    /// For each event, the starts of the contexts in which it brings no outsider's text.
    #[serde(default)]
    pub harmless: BTreeMap<String, List<String>>,
    /// For each action, its inputs that are scripts. A `run` always is one.
    #[serde(default)]
    pub scripts: BTreeMap<String, List<String>>,
    /// The variables that are not trusted where Azure Pipelines, Buildkite, CircleCI, Drone, Jenkins
    /// or Woodpecker fills them in.
    #[serde(default)]
    pub variables: List<String>,
}

impl ScriptInjection {
    pub fn find(&self, pipelines: &Pipelines) -> Hazards {
        let mut hazards = Hazards::in_workflows(pipelines);
        let jobs = pipelines.flows.jobs.iter();
        for (job, step) in jobs.flat_map(|job| job.steps.iter().map(move |step| (job, step))) {
            for (spot, origins) in self.scripts_of(step).flat_map(|it| &it.expressions) {
                let Some(source) = self.source_in(origins, job) else { continue };
                let mut text = spot.text();
                if !text.to_lowercase().contains(source) {
                    text += &format!(", which holds {source}");
                }
                let (spot, files) = (spot.clone(), step.files.clone());
                hazards.found.push(Hazard { spot, text, source: source.into(), files });
            }
        }
        self.find_pasted(&pipelines.flows, &mut hazards);
        hazards
    }

    fn source_in<'o>(&'o self, origins: &'o Origins, job: &TracedJob) -> Option<&'o str> {
        let starts_it =
            |event: &str| event == "*" || job.events.iter().any(|it| wildcard_matches(event, it));
        let mut code = self.code.iter().filter(|(event, _)| starts_it(event));
        let is_harmless = |context: &str| {
            let lacks_it = |event: &String| {
                let mut starts = self.harmless.get(event).into_iter().flat_map(|it| it.iter());
                starts.any(|it| context.starts_with(it.as_str()))
            };
            !job.events.is_empty() && job.events.iter().all(lacks_it)
        };
        let mut contexts = origins.matching(&self.contexts);
        contexts
            .find(|it| !is_harmless(it))
            .or_else(|| code.find_map(|(_, it)| origins.find_code(it)))
    }

    fn find_pasted(&self, flows: &Flows, hazards: &mut Hazards) {
        for Paste { name, spot, files } in &flows.pastes {
            if let Some(source) = self.variables.iter().find(|it| it.eq_ignore_ascii_case(name)) {
                let text = format!("{source} is filled in before the shell parses the script");
                let (spot, source, files) = (spot.clone(), source.clone(), files.clone());
                hazards.found.push(Hazard { spot, text, source, files });
            }
        }
        let may_name_one = |unread: &&UnreadTemplate| {
            let is_named = |it: &String| {
                unread.text.as_ref().is_none_or(|text| text.contains(&it.to_lowercase()))
            };
            self.variables.iter().any(is_named)
        };
        let open = flows.unread.iter().filter(may_name_one);
        hazards.doubts.extend(open.map(|it| (it.files.clone(), it.problem.clone())));
    }

    fn scripts_of<'s>(&'s self, step: &'s Step) -> impl Iterator<Item = &'s Template> {
        let is_used = |action: &str| step.uses.iter().any(|uses| names_action(uses, action));
        let used = self.scripts.iter().filter(move |(action, _)| is_used(action));
        let names = used.flat_map(|(_, inputs)| inputs.iter());
        names.filter_map(|name| step.inputs.get(&name.to_lowercase())).chain(&step.script)
    }
}
