//! AWS CodeBuild.

use super::job::Job;
use crate::FileId;
use crate::pipeline::reader::Reader;
use crate::pipeline::system::yaml::{each_file, entries};

pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    each_file(reader, files, |reader, source, root| {
        let pipeline =
            Job::pipeline("CodeBuild", source, root).with_variables(root.at(&["env", "variables"]));
        let (lenient, strict): (Vec<_>, Vec<_>) = entries(root, "phases")
            .partition(|(_, it)| it.text_of("on-failure") == Some("CONTINUE"));
        let job = pipeline.named(Some("build"), root);
        job.run(
            reader,
            strict
                .iter()
                .flat_map(|(_, it)| it.get("commands").into_iter().chain(it.get("finally"))),
        );
        lenient.iter().for_each(|(_, it)| {
            job.clone().forgiven_by(it.get("on-failure")).run(reader, it.get("commands"))
        });
    });
}
