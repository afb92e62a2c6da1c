//! Buildkite.

use goldpath_document::Node;

use super::job::{Job, is_set};
use crate::FileId;
use crate::pipeline::paste;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::Script;
use crate::pipeline::shell::{Options, Session};
use crate::pipeline::system::yaml::each_file;
use crate::pipeline::trigger::{Trigger, Triggers};

pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    fn run_steps(reader: &mut Reader<'_>, pipeline: &Job<'_>, holder: Node<'_>) {
        let mut pipeline = pipeline.clone().with_variables(holder.get("env"));
        for step in holder.get("steps").unwrap_or(holder).items() {
            pipeline = pipeline.only(
                step.get("block").or(Some(step).filter(|it| it.text() == Some("block"))),
                Trigger::Manual,
            );
            let job = pipeline
                .named(step.text_of("label").or(step.text_of("name")), step)
                .with_variables(step.get("env"));
            let is = |text: &str| {
                step.get("if").filter(|it| {
                    it.text().is_some_and(|it| it.replace(['"', '\'', ' '], "") == text)
                })
            };
            let job = job.only(
                step.get("skip").filter(is_set).or(step.get("if").filter(|it| !is_set(it))),
                Triggers::NEVER,
            );
            let job = job
                .only(is("build.tag!=null"), Trigger::Tag)
                .only(is("build.source==schedule"), Trigger::Schedule);
            let job = job.forgiven_by(step.get("soft_fail").filter(is_set));
            if step.get("steps").is_some() {
                run_steps(reader, &job, step);
            }
            let plugins = step.each("plugins").flat_map(Node::entries);
            let containers = plugins.filter(|(name, _)| name.split('#').next() == Some("docker"));
            job.record_services(reader, containers.map(|(_, it)| it));
            job.record_pastes(
                reader,
                step.get("command").or(step.get("commands")),
                &paste::BUILDKITE,
            );
            let mut values: Vec<&str> = step
                .each("matrix")
                .filter_map(Node::text)
                .take(crate::pipeline::limits::MATRIX)
                .collect();
            values.extend(values.is_empty().then_some(crate::pipeline::unknown::UNKNOWN));
            for value in values {
                let mut session = Session::new(&job.frame, Options::ERREXIT);
                for script in step
                    .each("command")
                    .chain(step.each("commands"))
                    .filter_map(|it| Script::of(job.source, it))
                {
                    session.run(
                        reader,
                        script.filled_between(["{{", "}}"], |it| {
                            it.starts_with("matrix").then(|| value.into())
                        }),
                    );
                }
            }
        }
    }
    each_file(reader, files, |reader, source, root| {
        run_steps(reader, &Job::pipeline("Buildkite", source, root), root)
    });
}
