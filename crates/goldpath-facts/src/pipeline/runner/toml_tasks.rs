//! Tasks that Hatch, Poe, PDM, Rye, Pipenv, pixi, taskipy and mise keep in TOML, and Deno, Devbox and
//! projen in JSON. Their tables differ only in the keys' names.

use std::sync::Arc;

use goldpath_document::{Format, Node};
use goldpath_tree::{paths, wildcard_matches};

use super::package_scripts;
use super::script::run_file;
use crate::pipeline::call::Call;
use crate::pipeline::frame::Frame;
use crate::pipeline::reader::Reader;
use crate::pipeline::script::{Script, Source, quoted};
use crate::pipeline::shell::{self, Options};
use crate::pipeline::spot::Spot;
use crate::pipeline::unknown::UNKNOWN;
use crate::scalar::scalar;

const TABLES: [&str; 2] = ["tasks", "scripts"];
const OTHER_TASKS: [&str; 6] =
    ["dependencies", "depends", "depends-on", "depends_on", "deps", "ref"];
/// A line of these may name another task.
const SEQUENCES: [&str; 4] = ["sequence", "parallel", "composite", "chain"];
const COMMANDS: [&str; 5] = ["cmd", "command", "run", "shell", "steps"];

struct Task<'t> {
    name: &'t str,
    /// The environment or feature that has it.
    group: &'t str,
    node: Node<'t>,
    source: &'t Arc<Source>,
}

pub fn run(reader: &mut Reader<'_>, call: &Call<'_>) {
    let tool = call.tool;
    let (format, names) = match tool {
        "deno" | "devbox" => (Format::Jsonc, vec![format!("{tool}.json"), format!("{tool}.jsonc")]),
        "projen" => (Format::Jsonc, vec![".projen/tasks.json".into()]),
        _ => (
            Format::Toml,
            vec![
                if tool == "pipenv" { "Pipfile" } else { "pyproject.toml" }.into(),
                format!("{tool}.toml"),
                format!(".{tool}.toml"),
                format!(".config/{tool}.toml"),
                format!("{tool}_tasks.toml"),
            ],
        ),
    };
    let files: Vec<_> =
        names.iter().filter_map(|name| reader.find_upwards(&call.frame.folder, &[name])).collect();
    let sources: Vec<_> = files
        .into_iter()
        .filter_map(|id| reader.open_tasks(id, Some(format), &call.frame))
        .collect();
    let mut tasks = Vec::new();
    for source in &sources {
        let own = source.root().and_then(|it| {
            it.at(&["tool", tool]).or((!source.path.ends_with("pyproject.toml")).then_some(it))
        });
        own.into_iter().for_each(|node| collect(node, "default", source, &mut tasks));
    }
    // Hatch picks among an environment's matrix with `+py=3.13`.
    let words: Vec<String> =
        call.rest.iter().skip_while(|it| it.starts_with('+')).cloned().collect();
    let Some((wanted, arguments)) = words.split_first() else { return };
    let grouped = wanted
        .split_once(':')
        .filter(|_| !tasks.iter().any(|it| wildcard_matches(wanted, it.name)));
    let (group, wanted) =
        grouped.map_or((None, wanted.as_str()), |(group, name)| (group.split('.').next(), name));
    let group = group
        .or(call.arguments.values(&["-e", "--env", "--environment"]).pop())
        .unwrap_or("default");
    if run_named(reader, call, &tasks, (group, wanted), arguments, &call.frame) {
        return;
    }
    let folders = [
        format!("{tool}-tasks"),
        format!(".{tool}-tasks"),
        format!(".{tool}/tasks"),
        format!(".config/{tool}/tasks"),
    ];
    match folders.iter().find_map(|folder| reader.find(folder, &wanted.replace(':', "/"))) {
        Some(file) => run_file(reader, file, arguments, call.spot, &call.frame),
        None if matches!(tool, "taskipy" | "projen") => {}
        None if tool == "deno" => drop(package_scripts::run_first(reader, call)),
        None => {
            call.launch(reader, &[&[wanted.to_owned()], arguments].concat(), call.frame.clone())
        }
    }
}

fn collect<'t>(node: Node<'t>, group: &'t str, source: &'t Arc<Source>, tasks: &mut Vec<Task<'t>>) {
    for (key, inner) in node.entries() {
        match TABLES.contains(&key) {
            true => {
                tasks.extend(inner.entries().map(|(name, node)| Task { name, group, node, source }))
            }
            false => collect(inner, key, source, tasks),
        }
    }
}

/// Says whether there is such a task. One in the named group hides its namesakes.
fn run_named(
    reader: &mut Reader<'_>,
    call: &Call<'_>,
    tasks: &[Task<'_>],
    (group, wanted): (&str, &str),
    arguments: &[String],
    frame: &Frame,
) -> bool {
    let is_named = |task: &&Task<'_>| {
        wildcard_matches(wanted, task.name)
            || task.node.each("alias").any(|it| it.text() == Some(wanted))
    };
    let named: Vec<_> = tasks.iter().filter(is_named).collect();
    let nearest =
        [group, "default"].into_iter().find(|group| named.iter().any(|it| it.group == *group));
    for task in named.iter().filter(|it| nearest.is_none_or(|group| it.group == group)) {
        let (spot, key) =
            (Spot::of(task.source, task.node), (task.source.id, task.group, task.name, arguments));
        let run =
            |reader: &mut Reader<'_>| {
                drop(reader.once((key, frame), |reader| {
                    run_task(reader, call, tasks, task, arguments, frame)
                }))
            };
        reader.call(key, &spot, frame, run);
    }
    !named.is_empty()
}

fn run_task(
    reader: &mut Reader<'_>,
    call: &Call<'_>,
    tasks: &[Task<'_>],
    task: &Task<'_>,
    arguments: &[String],
    frame: &Frame,
) {
    let (node, spot) = (task.node, Spot::of(task.source, task.node));
    let mut frame = frame.through(format!("task {}", task.name), spot.clone());
    let folder = node.text_of("cwd").or(node.text_of("dir")).or(node.text_of("working_dir"));
    frame.folder = reader.folder(
        paths::parent(&task.source.path).trim_end_matches(".config").trim_end_matches(".projen"),
        folder.unwrap_or("."),
    );
    node.get("env")
        .into_iter()
        .flat_map(Node::entries)
        .for_each(|(name, it)| frame.set(name, scalar(it).unwrap_or(UNKNOWN.into())));
    if node.get("ignore_fail").is_some_and(|it| *it.value == true || *it.value == "return_zero") {
        frame.forgive("`ignore_fail` is set", &spot);
    }
    // Each line, with whether it may name a task.
    let under = |keys: &[&str]| keys.iter().flat_map(|key| node.each(key)).collect::<Vec<_>>();
    let mut lines: Vec<(Node<'_>, bool)> = [under(&OTHER_TASKS), under(&SEQUENCES)]
        .concat()
        .into_iter()
        .map(|it| (it, true))
        .collect();
    match node.get("cmd").filter(|it| it.value.is_array()) {
        Some(words) => lines.push((words, false)),
        None if node.value.is_object() => {
            lines.extend(under(&COMMANDS).into_iter().map(|it| (it, it.value.is_object())))
        }
        None => lines.extend(node.items().map(|it| (it, true))),
    }
    for (line, may_be_a_task) in lines {
        // Poe and PDM hand a `shell` task to a plain `sh`.
        let is_for_sh = line.get("shell").is_some()
            || node.text_of("shell") == Some(line.text().unwrap_or_default());
        let options = if is_for_sh { Options::PLAIN } else { Options::ERREXIT };
        let line = ["cmd", "shell", "ref", "task", "exec", "spawn"]
            .iter()
            .find_map(|key| line.get(key))
            .unwrap_or(line);
        let words = || {
            Script::derived(
                task.source,
                line.range(),
                &quoted(&line.items().filter_map(Node::text).collect::<Vec<_>>()),
            )
        };
        let mut script = Script::of(task.source, line).unwrap_or_else(words);
        let mut frame = frame.clone();
        if script.text.starts_with("- ") {
            frame.forgive("a `-` ignores its failure", &Spot::of(task.source, line));
            script = script.part("- ".len()..script.text.len());
        }
        let has_a_slot = script.text.contains("{args");
        let script = script.filled_between(["{", "}"], |it| match it.strip_prefix("args") {
            Some(default) if arguments.is_empty() => Some(default.trim_start_matches(':').into()),
            slot => slot.map(|_| quoted(arguments)),
        });
        let script = script.with_arguments(if has_a_slot { &[] } else { arguments });
        let words: Vec<String> = script.text.split_whitespace().map(String::from).collect();
        let other = words.split_first().filter(|(name, _)| may_be_a_task && *name != task.name);
        if !other.is_some_and(|(name, rest)| {
            run_named(reader, call, tasks, (task.group, name), rest, &frame)
        }) {
            shell::run(reader, script, options, &frame);
        }
    }
}
