//! The jobs that `lefthook run HOOK` runs.

use std::sync::Arc;

use goldpath_document::{Format, Node};
use goldpath_tree::paths;

use crate::pipeline::call::Call;
use crate::pipeline::frame::Frame;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::{Script, Source};
use crate::pipeline::shell::{self, Options};

const NAMES: [&str; 4] = ["lefthook.yml", "lefthook.yaml", ".lefthook.yml", ".lefthook.yaml"];

pub fn run(reader: &mut Reader<'_>, call: &Call<'_>) {
    let file = reader.find_upwards(&call.frame.folder, &NAMES);
    let Some(source) = file.and_then(|id| reader.open_tasks(id, Some(Format::Yaml), &call.frame))
    else {
        return;
    };
    let Some(hook) = call.operands.first().and_then(|name| source.root()?.get(name)) else {
        return;
    };
    let wanted = call.arguments.values(&["--job", "--jobs", "--command", "--commands", "--tag"]);
    let wanted: Vec<&str> = wanted.into_iter().flat_map(|it| it.split(',')).collect();
    run_jobs(reader, &source, hook, &wanted, &call.frame.in_folder(paths::parent(&source.path)));
}

/// Those of a hook or a group. With nothing wanted, all of them.
fn run_jobs(
    reader: &mut Reader<'_>,
    source: &Arc<Source>,
    holder: Node<'_>,
    wanted: &[&str],
    frame: &Frame,
) {
    let commands = holder.get("commands").into_iter().flat_map(Node::entries);
    let jobs = holder.each("jobs").map(|job| (job.text_of("name").unwrap_or_default(), job));
    for (name, job) in commands.chain(jobs) {
        if job.get("skip").is_some_and(|it| *it.value == true) {
            continue;
        }
        let mut names = job.each("tags").filter_map(Node::text).chain([name]);
        let is_picked = wanted.is_empty() || names.any(|it| wanted.contains(&it));
        let root = job.text_of("root").unwrap_or(".");
        let frame = frame.in_folder(&reader.folder(&frame.folder, root));
        if let Some(group) = job.get("group") {
            run_jobs(reader, source, group, if is_picked { &[] } else { wanted }, &frame);
        }
        let line = job.get("run").filter(|_| is_picked).and_then(|it| Script::of(source, it));
        if let Some(line) = line {
            let files = |name: &str| name.ends_with("files").then(|| ".".to_owned());
            shell::run(reader, line.filled_between(["{", "}"], files), Options::PLAIN, &frame);
        }
    }
}
