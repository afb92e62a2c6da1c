//! pre-commit.ci.

use goldpath_document::Node;

use super::job::Job;
use crate::FileId;
use crate::pipeline::reader::Reader;
use crate::pipeline::shell;
use crate::pipeline::shell::Options;
use crate::pipeline::spot::Spot;
use crate::pipeline::system::yaml::each_file;
use crate::pipeline::trigger::Triggers;

/// The hosted service shows in its key or its name in the hooks' file, or in its badge.
pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    let has = |file, test: fn(&str) -> bool| {
        reader.inventory.with_text(file, |text| text.lines().any(test)).unwrap_or_default()
    };
    let readme = reader.find_any("", &["README.md", "README.rst", "readme.md", "Readme.md"]);
    let is_served = |&file: &FileId| {
        has(file, |line| line.trim_start_matches('{').starts_with("ci:"))
            || has(file, |line| line.contains("pre-commit.ci"))
            || readme.is_some_and(|it| has(it, |line| line.contains("results.pre-commit.ci/")))
    };
    let files: Vec<FileId> = files.iter().copied().filter(is_served).collect();
    each_file(reader, &files, |reader, source, root| {
        let settings = root.get("ci").unwrap_or(root);
        let mut job = Job::pipeline("pre-commit.ci", source, settings)
            .named(Some("hooks"), settings)
            .only(Some(settings), Triggers::CHANGE);
        job.frame.set(
            "SKIP",
            settings.each("skip").filter_map(Node::text).collect::<Vec<_>>().join(","),
        );
        shell::run(
            reader,
            Spot::of(source, settings).standing_for("pre-commit run --all-files"),
            Options::PLAIN,
            &job.frame,
        );
    });
}
