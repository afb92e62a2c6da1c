//! The events under `on`.

use goldpath_document::Node;

use crate::pipeline::trigger::Trigger;
use crate::pipeline::unknown::UNKNOWN;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Event {
    /// `github.event_name`
    pub name: String,
    pub trigger: Trigger,
}

impl Event {
    /// `github.ref`, as far as it is known.
    pub fn reference(&self) -> String {
        let start = match (self.trigger, self.name.as_str()) {
            (Trigger::Tag, _) => "refs/tags/",
            (_, "pull_request") => "refs/pull/",
            (Trigger::Push | Trigger::PullRequest | Trigger::MergeQueue | Trigger::Schedule, _) => {
                "refs/heads/"
            }
            _ => "refs/",
        };
        format!("{start}{UNKNOWN}")
    }
}

/// Those that start a workflow by itself, so not `workflow_call`.
pub fn events(workflow: Node<'_>) -> Vec<Event> {
    let named = workflow.each("on").flat_map(|on| {
        on.text()
            .map(|name| (name, None))
            .into_iter()
            .chain(on.entries().map(|(name, it)| (name, Some(it))))
    });
    let each = named.flat_map(|(name, filters)| {
        triggers(name, filters).into_iter().map(|trigger| Event { name: name.into(), trigger })
    });
    each.collect()
}

fn triggers(name: &str, filters: Option<Node<'_>>) -> Vec<Trigger> {
    let list = |key: &str| {
        filters.into_iter().flat_map(|it| it.each(key)).filter_map(Node::text).collect::<Vec<_>>()
    };
    let has = |kind: &str| {
        filters.is_some_and(|it| it.get(kind).or(it.get(&format!("{kind}-ignore"))).is_some())
    };
    let admits = |kind: &str| !list(&format!("{kind}-ignore")).contains(&"**");
    let is_on_some_path = admits("paths");
    match name {
        "workflow_call" => Vec::new(),
        // A filter on only branches or only tags leaves the other kind out.
        "push" => {
            let kinds = [(Trigger::Push, "branches", "tags"), (Trigger::Tag, "tags", "branches")];
            let kinds = kinds.into_iter().filter(|(_, own, other)| {
                (has(own) || !has(other)) && admits(own) && is_on_some_path
            });
            kinds.map(|(trigger, ..)| trigger).collect()
        }
        "pull_request" | "pull_request_target" if admits("branches") && is_on_some_path => {
            let (types, for_new_code) =
                (list("types"), ["opened", "synchronize", "reopened", "ready_for_review"]);
            let tests_changes =
                types.is_empty() || types.iter().any(|it| for_new_code.contains(it));
            vec![if tests_changes { Trigger::PullRequest } else { Trigger::Other }]
        }
        "pull_request" | "pull_request_target" => Vec::new(),
        "merge_group" => vec![Trigger::MergeQueue],
        "schedule" => vec![Trigger::Schedule],
        "workflow_dispatch" => vec![Trigger::Manual],
        "release" => vec![Trigger::Tag],
        _ => vec![Trigger::Other],
    }
}
