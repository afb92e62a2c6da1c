//! Semaphore.

use super::job::{Job, is_set};
use crate::FileId;
use crate::pipeline::reader::Reader;
use crate::pipeline::system::yaml::{each_file, is_true};
use crate::pipeline::trigger::{Trigger, Triggers};

pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    let mut automatic = vec!["semaphore.yml".to_owned()];
    each_file(reader, files, |_, _, root| {
        let promotions = root
            .each("promotions")
            .filter(|it| it.get("auto_promote").or(it.get("auto_promote_on")).is_some());
        automatic.extend(promotions.filter_map(|it| it.text_of("pipeline_file")).map(String::from));
    });
    each_file(reader, files, |reader, source, root| {
        let is_promoted_by_hand = !automatic.iter().any(|name| source.path.ends_with(name));
        let pipeline = Job::pipeline("Semaphore", source, root)
            .only(is_promoted_by_hand.then_some(root), Trigger::Manual);
        let shared = root.get("global_job_config");
        for (block, task) in
            root.each("blocks").filter_map(|block| Some((block, block.get("task")?)))
        {
            let never = block
                .at(&["skip", "when"])
                .filter(|it| is_true(Some(*it)))
                .or(block.at(&["run", "when"]).filter(|it| !is_set(it)));
            for node in task.each("jobs") {
                let holders = || shared.into_iter().chain([task, node]);
                let job = pipeline.named(node.text_of("name"), node).only(never, Triggers::NEVER);
                let job = holders().fold(job, |job, it| job.with_variables(it.get("env_vars")));
                let agent = task.get("agent").or(root.get("agent"));
                job.record_services(reader, agent.into_iter().flat_map(|it| it.each("containers")));
                job.run(
                    reader,
                    holders().filter_map(|it| it.get("prologue").unwrap_or(it).get("commands")),
                );
            }
        }
    });
}
