//! Bitbucket Pipelines.

use goldpath_document::Node;

use super::job::Job;
use crate::FileId;
use crate::pipeline::action;
use crate::pipeline::reader::Reader;
use crate::pipeline::spot::Spot;
use crate::pipeline::system::yaml::{each_file, entries};
use crate::pipeline::trigger::Trigger;

pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    fn run_steps(reader: &mut Reader<'_>, pipeline: &Job<'_>, items: Node<'_>) {
        let mut pipeline = pipeline.clone();
        for (kind, item) in items.get("steps").unwrap_or(items).items().flat_map(Node::entries) {
            // What follows a manual step waits for it.
            pipeline = pipeline.only(
                item.get("trigger").filter(|it| it.text() == Some("manual")),
                Trigger::Manual,
            );
            if kind != "step" {
                run_steps(reader, &pipeline, item);
                continue;
            }
            let job = pipeline.named(item.text_of("name"), item);
            let job = job.forgiven_by(
                item.at(&["on-fail", "strategy"]).filter(|it| it.text() == Some("ignore")),
            );
            job.record_image(
                reader,
                item.get("image").or(job.source.root().and_then(|it| it.get("image"))),
            );
            let defined = job.source.root().and_then(|it| it.at(&["definitions", "services"]));
            let named = item.each("services").filter_map(|it| defined?.get(it.text()?));
            job.record_services(reader, named);
            job.run(reader, item.get("script"));
            for pipe in item.each("script").filter_map(|it| it.get("pipe")) {
                action::uses(
                    reader,
                    pipe.text().unwrap_or_default(),
                    &action::no_inputs,
                    &Spot::of(job.source, pipe),
                    &job.frame,
                );
            }
            job.forgiven_by(item.get("after-script")).run(reader, item.get("after-script"));
        }
    }
    each_file(reader, files, |reader, source, root| {
        for (kind, section) in entries(root, "pipelines") {
            let kinds = [
                ("default", Trigger::Push),
                ("branches", Trigger::Push),
                ("pull-requests", Trigger::PullRequest),
                ("tags", Trigger::Tag),
            ];
            let trigger =
                kinds.into_iter().find(|it| it.0 == kind).map_or(Trigger::Manual, |it| it.1);
            let pipeline = Job::pipeline("Bitbucket", source, root).only(Some(section), trigger);
            let lists = section
                .entries()
                .map(|(_, it)| it)
                .chain(section.value.is_array().then_some(section));
            lists.for_each(|steps| run_steps(reader, &pipeline, steps));
        }
    });
}
