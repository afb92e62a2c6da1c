//! AppVeyor.

use goldpath_document::Node;

use super::job::Job;
use crate::FileId;
use crate::pipeline::reader::{Command, Reader};
use crate::pipeline::runner::script::run_in;
use crate::pipeline::script::Script;
use crate::pipeline::spot::Spot;
use crate::pipeline::system::yaml::each_file;

pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    const PHASES: [&str; 9] = [
        "init",
        "install",
        "before_build",
        "build_script",
        "after_build",
        "before_test",
        "test_script",
        "after_test",
        "deploy_script",
    ];
    each_file(reader, files, |reader, source, root| {
        let job = Job::pipeline("AppVeyor", source, root)
            .named(Some("build"), root)
            .with_variables(root.get("environment"));
        let is_on_linux = root
            .each("image")
            .filter_map(Node::text)
            .any(|it| it.to_lowercase().contains("ubuntu"));
        for job in job.variants(reader, root.at(&["environment", "matrix"])) {
            let holders = [root].into_iter().chain(root.each("for"));
            for line in holders
                .flat_map(|holder| PHASES.into_iter().flat_map(move |phase| holder.each(phase)))
            {
                let (shell, node) =
                    line.entries().next().unwrap_or((if is_on_linux { "sh" } else { "cmd" }, line));
                let shell = if shell == "sh" { "sh -e" } else { "pwsh" };
                Script::of(source, node)
                    .into_iter()
                    .for_each(|script| run_in(reader, shell, script, &job.frame));
            }
            if let Some(settings) = discovers_tests(root) {
                let words = ["dotnet", "test"].map(String::from).into();
                reader.start(Command::new(words, Spot::of(source, settings), job.frame.clone()));
            }
        }
    });
}

/// After its own MSBuild step, AppVeyor runs the test assemblies that it finds, unless it is told otherwise.
fn discovers_tests(root: Node<'_>) -> Option<Node<'_>> {
    let settings = root.get("test").or(root.get("build"))?;
    (settings.value.is_object() && root.get("test_script").is_none()).then_some(settings)
}
