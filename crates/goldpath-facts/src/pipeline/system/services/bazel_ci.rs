//! Bazel CI, the service that the Bazel project runs for builds that use Bazel.

use goldpath_document::Node;

use super::job::Job;
use crate::FileId;
use crate::pipeline::reader::{Command, Reader};
use crate::pipeline::spot::Spot;
use crate::pipeline::system::yaml::{each_file, entries};

pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    each_file(reader, files, |reader, source, root| {
        for (name, task) in entries(root, "tasks").chain(entries(root, "platforms")) {
            let job = Job::pipeline("Bazel CI", source, root)
                .named(Some(name), task)
                .with_variables(task.get("environment"));
            job.run(reader, task.get("shell_commands"));
            if let Some(targets) = task.get("test_targets") {
                let flags = task.each("test_flags").filter_map(Node::text);
                let words = ["bazel", "test"].into_iter().chain(flags).map(String::from).collect();
                reader.start(Command::new(words, Spot::of(source, targets), job.frame));
            }
        }
    });
}
