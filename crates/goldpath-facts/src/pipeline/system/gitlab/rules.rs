//! For which pipelines a job is made: `rules`, `only`, `except` and `when`.

use super::condition;
use super::config::{Definitions, Layers, Value};
use crate::pipeline::frame::Frame;
use crate::pipeline::trigger::{Trigger, Triggers};
use crate::pipeline::unknown::{UNKNOWN, both, either};

/// Any text but the empty one.
const SET: &str = "\u{FFFC}\u{FFFC}";

/// One way in which a job comes to be in a pipeline.
pub struct Start<'c> {
    pub triggers: Triggers,
    /// The rule that lets it in.
    pub rule: Option<Value<'c>>,
}

/// The value that a variable has in a pipeline of this kind.
fn variable(name: &str, trigger: Trigger, frame: &Frame) -> Option<String> {
    let is_for_a_request = matches!(trigger, Trigger::PullRequest | Trigger::MergeQueue);
    let set_if = |is_set: bool| is_set.then(|| SET.to_owned());
    match (name, trigger) {
        ("CI_PIPELINE_SOURCE", _) if frame.variable(name).is_some() => {
            frame.variable(name).map(String::from)
        }
        ("CI_PIPELINE_SOURCE", Trigger::Push | Trigger::Tag) => Some("push".into()),
        ("CI_PIPELINE_SOURCE", _) if is_for_a_request => Some("merge_request_event".into()),
        ("CI_PIPELINE_SOURCE", Trigger::Schedule) => Some("schedule".into()),
        ("CI_PIPELINE_SOURCE", Trigger::Manual) => Some("web".into()),
        ("CI_MERGE_REQUEST_EVENT_TYPE", Trigger::MergeQueue) => Some("merge_train".into()),
        ("CI_COMMIT_TAG", _) => set_if(trigger == Trigger::Tag),
        ("CI_COMMIT_BRANCH", _) => set_if(!is_for_a_request && trigger != Trigger::Tag),
        ("CI_DEFAULT_BRANCH" | "CI_COMMIT_REF_NAME", _) => set_if(true),
        ("CI_MERGE_REQUEST_ID" | "CI_MERGE_REQUEST_IID", _) => set_if(is_for_a_request),
        _ if name.starts_with("CI_MERGE_REQUEST_") && !is_for_a_request => None,
        // Whoever starts such a pipeline may give it other values.
        (_, Trigger::Manual | Trigger::Schedule | Trigger::Other) => Some(UNKNOWN.into()),
        _ => Some(frame.variable(name).unwrap_or(UNKNOWN).into()),
    }
}

fn holds(expression: Value<'_>, trigger: Trigger, frame: &Frame) -> Option<bool> {
    condition::holds(&expression.text()?, &|name| variable(name, trigger, frame))
}

/// The first rule that holds decides. One that may hold is a way in, and the later ones are tried too.
pub fn by_rules<'c>(
    definitions: &Definitions<'c>,
    rules: Value<'c>,
    frame: &Frame,
) -> Vec<Start<'c>> {
    let (mut starts, mut undecided) = (Vec::new(), frame.triggers);
    for rule in definitions.items(rules) {
        let needs_files = rule.get("changes").or(rule.get("exists")).is_some();
        let truth = |trigger| {
            both(
                rule.get("if").map_or(Some(true), |it| holds(it, trigger, frame)),
                (!needs_files).then_some(true),
            )
        };
        let triggers: Triggers = undecided.each().filter(|&it| truth(it) != Some(false)).collect();
        undecided = undecided.each().filter(|&it| truth(it) != Some(true)).collect();
        if triggers != Triggers::NEVER && rule.node.text_of("when") != Some("never") {
            starts.push(Start { triggers, rule: Some(rule) });
        }
    }
    starts
}

/// `has_workflow` says that `workflow:rules` decide which pipelines there are.
pub fn starts<'c>(
    definitions: &Definitions<'c>,
    job: &Layers<'c>,
    has_workflow: bool,
    frame: &Frame,
) -> Vec<Start<'c>> {
    if let Some(rules) = job.get("rules") {
        return by_rules(definitions, rules, frame);
    }
    let is_in = |trigger: Trigger| {
        let by_default =
            has_workflow || !matches!(trigger, Trigger::PullRequest | Trigger::MergeQueue);
        let only = job.get("only").map_or(Some(by_default), |it| lists(it, trigger, frame, true));
        only != Some(false)
            && job.get("except").and_then(|it| lists(it, trigger, frame, false)) != Some(true)
    };
    vec![Start { triggers: frame.triggers.each().filter(|&it| is_in(it)).collect(), rule: None }]
}

/// Whether `only` or `except` names such a pipeline: by all of its keys, or by any.
fn lists(filter: Value<'_>, trigger: Trigger, frame: &Frame, needs_all: bool) -> Option<bool> {
    let is_for_a_request = matches!(trigger, Trigger::PullRequest | Trigger::MergeQueue);
    let names_it = |name: &str| match name.split('@').next().unwrap_or_default() {
        "branches" => Some(!is_for_a_request && trigger != Trigger::Tag),
        "tags" => Some(trigger == Trigger::Tag),
        "merge_requests" | "external_pull_requests" => Some(is_for_a_request),
        "pushes" => Some(matches!(trigger, Trigger::Push | Trigger::Tag)),
        "schedules" => Some(trigger == Trigger::Schedule),
        "web" => Some(trigger == Trigger::Manual),
        "api" | "triggers" | "pipelines" | "chat" | "external" => Some(trigger == Trigger::Other),
        _ => is_for_a_request.then_some(false),
    };
    let refs = if filter.node.value.is_object() { filter.get("refs") } else { Some(filter) };
    let by_refs =
        refs.map(|it| it.node.items().map(|it| names_it(it.text()?)).fold(Some(false), either));
    let by_variables = filter.get("variables").map(|it| {
        it.node.items().map(|node| holds(it.with(node), trigger, frame)).fold(Some(false), either)
    });
    let keys = by_refs.into_iter().chain(by_variables).chain(filter.get("changes").map(|_| None));
    if needs_all { keys.fold(Some(true), both) } else { keys.fold(Some(false), either) }
}
