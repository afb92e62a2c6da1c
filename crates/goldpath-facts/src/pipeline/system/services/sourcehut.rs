//! SourceHut builds.

use goldpath_document::Node;
use goldpath_tree::paths;

use super::job::Job;
use crate::FileId;
use crate::pipeline::reader::Reader;
use crate::pipeline::system::yaml::each_file;
use crate::pipeline::trigger::Triggers;

pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    each_file(reader, files, |reader, source, root| {
        let pipeline = Job::pipeline("SourceHut", source, root)
            .only(Some(root), Triggers::CHANGE)
            .with_variables(root.get("environment"));
        // A task starts in the home folder, and enters the clone of the first source from there.
        let address = root.each("sources").find_map(Node::text).unwrap_or_default();
        let clone = paths::name(address.split('#').next().unwrap_or_default());
        reader.checkouts = vec![clone.trim_end_matches(".git").to_owned()];
        for (name, task) in root.each("tasks").flat_map(Node::entries) {
            pipeline.named(Some(name), task).run(reader, [task]);
        }
        reader.checkouts.clear();
    });
}
