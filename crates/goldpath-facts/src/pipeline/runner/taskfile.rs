//! Tasks in a Taskfile.

use std::collections::BTreeMap;
use std::sync::Arc;

use goldpath_document::{Format, Node};
use goldpath_tree::{paths, wildcard_matches};

use crate::pipeline::call::Call;
use crate::pipeline::frame::Frame;
use crate::pipeline::model::Reach;
use crate::pipeline::os::Os;
use crate::pipeline::reader::{ROOT, Reader};
use crate::pipeline::script::{Script, Source, filled, quoted};
use crate::pipeline::shell::{self, Options};
use crate::pipeline::spot::Spot;
use crate::pipeline::unknown::{UNKNOWN, is_known};
use crate::scalar::scalar;

const NAMES: [&str; 6] = [
    "Taskfile.yml",
    "taskfile.yml",
    "Taskfile.yaml",
    "taskfile.yaml",
    "Taskfile.dist.yml",
    "Taskfile.dist.yaml",
];
const MARKS: [&str; 2] = ["{{", "}}"];

type Variables = BTreeMap<String, String>;

/// A Taskfile, and the one that `:name` refers to from inside it.
#[derive(Clone, Copy)]
struct Files<'f> {
    own: &'f Arc<Source>,
    top: &'f Arc<Source>,
}

pub fn run(reader: &mut Reader<'_>, call: &Call<'_>) {
    let named = reader.find_any(&call.frame.folder, &call.arguments.values(&["-t", "--taskfile"]));
    let file = named.or_else(|| reader.find_upwards(&call.frame.folder, &NAMES));
    // taskipy's program has the same name.
    let Some(file) = file else {
        let words = [&["taskipy".to_owned()], call.rest].concat();
        return call.launch(reader, &words, call.frame.clone());
    };
    let Some(source) = reader.open_tasks(file, Some(Format::Yaml), &call.frame) else { return };
    let passed_on = call.arguments.passed_on();
    let operands = call.operands.iter().filter(|it| !passed_on.iter().any(|word| word == *it));
    let (settings, mut names): (Vec<&str>, Vec<&str>) = operands.partition(|it| it.contains('='));
    let settings = settings
        .into_iter()
        .filter_map(|it| it.split_once('='))
        .map(|(name, value)| (name.into(), value.into()));
    let folder = paths::parent(&source.path);
    let own =
        [("CLI_ARGS".into(), quoted(passed_on)), ("ROOT_DIR".into(), format!("{ROOT}/{folder}"))];
    let variables: Variables = own.into_iter().chain(settings).collect();
    names.extend(names.is_empty().then_some("default"));
    for name in names {
        match is_known(name) {
            true => run_task(
                reader,
                Files { own: &source, top: &source },
                name,
                &variables,
                call.spot,
                &call.frame.in_folder(folder),
            ),
            false => reader.doubt(
                call.spot,
                "runs a task that is known only when the pipeline runs",
                Reach::Commands,
                &call.frame,
            ),
        }
    }
}

/// `{{.NAME}}` and `{{.NAME | default "x"}}`. Go's other templates give nothing or something unknown.
fn evaluate(template: &str, variables: &Variables, frame: &Frame) -> String {
    let template = template.trim_matches(['-', ' ']);
    let (name, default) =
        template.split_once("| default ").map_or((template, None), |(name, it)| (name, Some(it)));
    let name = name.trim().strip_prefix('.').filter(|it| !it.contains(' '));
    let value = name.map(|name| {
        variables.get(name).map(String::as_str).or(frame.variable(name)).unwrap_or_default()
    });
    match value {
        _ if ["if ", "else", "end", "range ", "/*"].iter().any(|it| template.starts_with(it)) => {
            " ".into()
        }
        _ if template == "exeExt" => String::new(),
        Some("") => default.unwrap_or_default().trim_matches(['"', ' ']).into(),
        value => value.unwrap_or(UNKNOWN).into(),
    }
}

/// A variable that holds a command's output, as the shell would write it. Quotes, comments and
/// templates in the command could break the script around it.
fn substitution(template: &str, holders: [Node<'_>; 2]) -> Option<String> {
    let name = template.trim_matches(['-', ' ']).strip_prefix('.')?;
    let command = holders.into_iter().find_map(|it| it.at(&["vars", name]))?.text_of("sh")?.trim();
    (!command.contains(['\'', '#', '{', '\n'])).then(|| format!("$({command})"))
}

fn with_variables(
    mut variables: Variables,
    holder: Node<'_>,
    overrides: bool,
    frame: &Frame,
) -> Variables {
    for (name, value) in holder.get("vars").into_iter().flat_map(Node::entries) {
        let text = filled(&scalar(value).unwrap_or(UNKNOWN.into()), MARKS, |it| {
            Some(evaluate(it, &variables, frame))
        });
        if overrides || !variables.contains_key(name) {
            variables.insert(name.into(), text);
        }
    }
    variables
}

/// An entry of `platforms` is a system, a processor, or both with a `/` between them.
fn is_for_this_system(reader: &mut Reader<'_>, holder: Node<'_>) -> bool {
    let is_for = |os| {
        let mut systems = holder.each("platforms").filter_map(|it| it.text()?.split('/').next());
        systems.any(|it| Os::named(it) == Some(os) || it.contains(char::is_numeric))
    };
    holder.get("platforms").is_none() || reader.may_run_on(is_for)
}

fn run_task(
    reader: &mut Reader<'_>,
    files: Files<'_>,
    name: &str,
    given: &Variables,
    from: &Spot,
    frame: &Frame,
) {
    if let Some(name) = name.strip_prefix(':') {
        return run_task(
            reader,
            Files { own: files.top, ..files },
            name.trim_start_matches(':'),
            given,
            from,
            frame,
        );
    }
    let Some(root) = files.own.root() else { return };
    let is_it = |(key, task): &(&str, Node<'_>)| {
        wildcard_matches(key, name) || task.each("aliases").any(|it| it.text() == Some(name))
    };
    let Some((_, task)) = root.get("tasks").into_iter().flat_map(Node::entries).find(is_it) else {
        return run_included(reader, files, name, given, from, frame);
    };
    if !is_for_this_system(reader, task) {
        return;
    }
    let variables =
        with_variables(with_variables(given.clone(), root, false, frame), task, true, frame);
    let text = |node: Node<'_>| {
        filled(&scalar(node).unwrap_or(UNKNOWN.into()), MARKS, |it| {
            Some(evaluate(it, &variables, frame))
        })
    };
    let spot = Spot::of(files.own, task);
    let mut called = frame.through(format!("task {name}"), spot.clone());
    // `ignore_error` does not reach the tasks that it needs.
    let before = called.clone();
    if is_lenient(task) {
        called.forgive("`ignore_error` is set", &spot);
    }
    if let Some(status) = task.get("status") {
        called.guess("is skipped when its `status` holds", &Spot::of(files.own, status));
    }
    let mut inside =
        called.in_folder(&reader.folder(&frame.folder, &task.get("dir").map_or(".".into(), text)));
    let environment = [root, task].into_iter().flat_map(|it| it.get("env")).flat_map(Node::entries);
    environment.for_each(|(name, value)| inside.set(name, text(value)));
    let options: Vec<&str> =
        [root, task].into_iter().flat_map(|it| it.each("set")).filter_map(Node::text).collect();
    let needed = task.each("deps").map(|it| (it, it.get("task").or(Some(it)), &before));
    let commands = if task.value.is_object() {
        task.each("cmds").chain(task.each("cmd")).collect()
    } else {
        Vec::from_iter(task.items())
    };
    let steps: Vec<_> =
        needed.chain(commands.into_iter().map(|it| (it, it.get("task"), &called))).collect();
    let key = (files.own.id, name, given);
    reader.call(key, from, frame, |reader| {
        reader.once((key, &called), |reader| {
            for (step, other, called) in steps {
                if !is_for_this_system(reader, step) {
                    continue;
                } else if let Some(other) = other {
                    let passed = with_variables(given.clone(), step, true, frame);
                    run_task(
                        reader,
                        files,
                        &text(other),
                        &passed,
                        &Spot::of(files.own, step),
                        called,
                    );
                } else if let Some(script) = Script::of(files.own, step.get("cmd").unwrap_or(step))
                {
                    let mut frame = inside.clone();
                    if is_lenient(step) {
                        frame.forgive("`ignore_error` is set", &Spot::of(files.own, step));
                    }
                    let script = script.filled_between(MARKS, |template| {
                        let value = evaluate(template, &variables, &frame);
                        let output = substitution(template, [task, root]);
                        Some(output.filter(|_| value == UNKNOWN).unwrap_or(value))
                    });
                    shell::run(reader, script, Options::ERREXIT.after(&options), &frame);
                }
            }
        });
    });
}

fn is_lenient(node: Node<'_>) -> bool {
    node.get("ignore_error").is_some_and(|it| *it.value == true)
}

/// `docs:build` is the task `build` of the file that is included as `docs`.
fn run_included(
    reader: &mut Reader<'_>,
    files: Files<'_>,
    name: &str,
    given: &Variables,
    from: &Spot,
    frame: &Frame,
) {
    let (namespace, inner) = name.split_once(':').unwrap_or((name, "default"));
    let folder = paths::parent(&files.own.path);
    for (key, include) in
        files.own.root().and_then(|it| it.get("includes")).into_iter().flat_map(Node::entries)
    {
        let is_flat = include.get("flatten").is_some_and(|it| *it.value == true);
        if !is_flat
            && key != namespace
            && !include.each("aliases").any(|it| it.text() == Some(namespace))
        {
            continue;
        }
        let path = include.text().or(include.text_of("taskfile")).unwrap_or_default();
        let file = reader
            .find(folder, path)
            .or_else(|| reader.find_any(&paths::resolve(folder, path)?, &NAMES));
        let Some(file) = file else {
            let reason = format!("includes {path}, which is not in this repository");
            return reader.doubt(&Spot::of(files.own, include), reason, Reach::Commands, frame);
        };
        let Some(source) = reader.open_tasks(file, Some(Format::Yaml), frame) else { continue };
        let inside = frame.in_folder(
            &include.text_of("dir").map_or(frame.folder.clone(), |it| reader.folder(folder, it)),
        );
        let (name, given) = (
            if is_flat { name } else { inner },
            with_variables(given.clone(), include, true, frame),
        );
        let files = Files { own: &source, ..files };
        reader.call((file, name), from, frame, |reader| {
            run_task(reader, files, name, &given, from, &inside)
        });
    }
}
