//! Cirrus CI.

use super::job::{Job, is_set};
use crate::FileId;
use crate::pipeline::reader::Reader;
use crate::pipeline::system::yaml::{each_file, entries, is_true};
use crate::pipeline::trigger::{Trigger, Triggers};

pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    each_file(reader, files, |reader, source, root| {
        let pipeline = Job::pipeline("Cirrus CI", source, root).with_variables(root.get("env"));
        for (key, task) in root
            .entries()
            .filter(|(key, _)| key.ends_with("task") || key.ends_with("docker_builder"))
        {
            let rows = task.each("matrix").filter(|it| it.value.is_object());
            for task in [task].into_iter().chain(rows) {
                let condition =
                    task.get("only_if").filter(|it| it.text().is_none_or(|it| !it.contains("||")));
                let job = pipeline
                    .named(task.text_of("name").or(Some(key)), task)
                    .with_variables(task.get("env"));
                let job = job.only(condition.filter(|it| !is_set(it)), Triggers::NEVER);
                let job = job.only(
                    condition
                        .filter(|it| it.text().is_some_and(|it| it.starts_with("$CIRRUS_TAG !="))),
                    Trigger::Tag,
                );
                let job = job.only(
                    condition
                        .filter(|it| it.text().is_some_and(|it| it.starts_with("$CIRRUS_CRON !="))),
                    Trigger::Schedule,
                );
                let job = job.only(
                    task.get("trigger_type").filter(|it| it.text() == Some("manual")),
                    Trigger::Manual,
                );
                let job =
                    job.forgiven_by(task.get("allow_failures").filter(|it| is_true(Some(*it))));
                job.record_image(
                    reader,
                    task.at(&["container", "image"]).or(root.at(&["container", "image"])),
                );
                let beside = task.each("container").flat_map(|it| it.each("additional_containers"));
                job.record_services(reader, beside);
                let scripts = task.entries().chain(entries(task, "always")).filter(|(key, _)| {
                    key.ends_with("script") && !key.ends_with("background_script")
                });
                scripts.for_each(|(_, script)| job.run(reader, [script]));
            }
        }
    });
}
