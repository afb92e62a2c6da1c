//! Drone, and Woodpecker, which grew out of it.

use goldpath_document::Node;

use super::job::{Job, members};
use crate::FileId;
use crate::pipeline::paste;
use crate::pipeline::reader::Reader;
use crate::pipeline::system::yaml::each_file;
use crate::pipeline::trigger::{Trigger, Triggers};

pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    let event = |name: &str| match name {
        "push" => Trigger::Push,
        "pull_request" => Trigger::PullRequest,
        "tag" | "release" => Trigger::Tag,
        "cron" => Trigger::Schedule,
        "manual" | "custom" | "promote" => Trigger::Manual,
        _ => Trigger::Other,
    };
    let events =
        |node: Node<'_>| node.items().filter_map(Node::text).map(event).collect::<Triggers>();
    let admitted_by = |filter: Node<'_>| match filter.get("event") {
        _ if filter.text_of("status") == Some("failure") => Triggers::from(Trigger::Other),
        Some(listed) if listed.value.is_object() => listed
            .get("include")
            .map_or(Triggers::ALL, events)
            .without(listed.get("exclude").map_or(Triggers::NEVER, events)),
        listed => listed.map_or(Triggers::ALL, events),
    };
    let any_of = |filters: Option<Node<'_>>| {
        filters
            .into_iter()
            .flat_map(Node::items)
            .map(admitted_by)
            .fold(Triggers::NEVER, Triggers::or)
    };
    each_file(reader, files, |reader, source, documents| {
        for root in documents.items() {
            let (system, filter) = (
                if source.path.starts_with(".drone") { "Drone" } else { "Woodpecker" },
                root.get("trigger").or(root.get("when")),
            );
            let pipeline = Job::pipeline(system, source, root)
                .only(filter, any_of(filter))
                .with_variables(root.get("environment"));
            for variant in pipeline.variants(reader, root.get("matrix")) {
                variant.record_services(reader, members(root, "services"));
            }
            let Some(steps) = root.get("steps").or(root.get("pipeline")) else { continue };
            let listed =
                steps.items().filter(|_| steps.value.is_array()).map(|it| (it.text_of("name"), it));
            for (name, step) in listed.chain(steps.entries().map(|(name, it)| (Some(name), it))) {
                let job =
                    pipeline.named(name, step).only(step.get("when"), any_of(step.get("when")));
                let job =
                    job.forgiven_by(step.get("failure").filter(|it| it.text() == Some("ignore")));
                job.record_pastes(reader, step.get("commands"), &paste::DRONE);
                for mut job in job.variants(reader, root.get("matrix")) {
                    job.frame.folder = reader.folder("", step.text_of("directory").unwrap_or("."));
                    job.record_image(reader, step.get("image"));
                    job.with_variables(step.get("environment")).run(reader, step.get("commands"));
                }
            }
        }
    });
}
