//! GitHub Actions, and the forges that share its format.

use std::collections::BTreeMap;

use goldpath_document::{Format, Node};
use goldpath_facts::FileId;
use goldpath_tree::paths;

use super::{LONGEST_SCRIPT, Opened, Origin, Reader, all_entries, is_yaml, runners};

const FOLDERS: [&str; 3] = [".github/workflows", ".forgejo/workflows", ".gitea/workflows"];
/// Inputs through which an action is told what to run.
const COMMAND_INPUTS: [&str; 6] = ["command", "run", "script", "cmd", "arguments", "args"];

/// The values that `${{ matrix.x }}`, `${{ env.X }}` and `${{ inputs.x }}` may have, by last name.
type Variables<'d> = BTreeMap<&'d str, Vec<&'d str>>;

pub fn is_workflow(path: &str) -> bool {
    FOLDERS.contains(&paths::parent(path)) && is_yaml(path)
}

pub(super) fn read_workflow(reader: &mut Reader<'_>, id: FileId, is_called: bool) {
    let Some(file) = reader.open(id, Some(Format::Yaml)) else { return };
    let Some(workflow) = file.root() else { return };
    let triggers =
        workflow.each("on").flat_map(|on| on.text().into_iter().chain(on.entries().map(|it| it.0)));
    let triggers: Vec<&str> = triggers.collect();
    if triggers == ["workflow_call"] && !is_called {
        return;
    }
    reader.once(id, "", |reader| {
        let jobs = workflow.get("jobs").into_iter().flat_map(Node::entries);
        for (_, job) in jobs.filter(|(_, job)| is_enabled(*job)) {
            let places = [workflow.get("env"), job.get("env"), job.at(&["strategy", "matrix"])];
            let mut variables = Variables::new();
            for (name, values) in places.into_iter().flatten().flat_map(all_entries) {
                variables.entry(name).or_default().extend(values.items().filter_map(Node::text));
            }
            if !reader
                .spend(id, variables.iter().map(|(name, values)| name.len() + values.len()).sum())
            {
                return;
            }
            let default = |node| Node::at(node, &["defaults", "run", "working-directory"]);
            let folder =
                default(job).or(default(workflow)).and_then(Node::text).unwrap_or_default();
            if let Some((target, line)) =
                job.get("uses").and_then(|it| Some((it.text()?, it.line())))
            {
                match reader.find("", target).filter(|_| target.starts_with("./")) {
                    Some(called) => read_workflow(reader, called, true),
                    None => reader.remote(target, &file, line),
                }
                read_inputs(reader, job, None, &variables, &file);
            }
            read_steps(reader, job, folder, &variables, &file);
        }
    });
}

fn is_enabled(node: Node<'_>) -> bool {
    let is_never = |condition: Node<'_>| {
        let text = condition.text().unwrap_or_default();
        *condition.value == false || text.trim_matches(['$', '{', '}', ' ']) == "false"
    };
    !node.get("if").is_some_and(is_never)
}

fn read_steps(
    reader: &mut Reader<'_>,
    job: Node<'_>,
    folder: &str,
    variables: &Variables<'_>,
    file: &Opened,
) {
    for step in job.each("steps").filter(|step| is_enabled(*step)) {
        if !reader.spend(file.id, variables.len()) {
            return;
        }
        let folder = paths::resolve("", step.text_of("working-directory").unwrap_or(folder));
        // A folder that is not in the repository is where the job checked it out.
        let folder = folder.filter(|it| !reader.inventory.files_below(it).is_empty());
        if let Some(run) = step.get("run") {
            let origin =
                Origin { file, line: run.line(), folder: folder.as_deref().unwrap_or_default() };
            for script in expand(run.text().unwrap_or_default(), variables) {
                reader.script(&script, origin);
            }
        }
        let Some((action, line)) = step.get("uses").and_then(|it| Some((it.text()?, it.line())))
        else {
            continue;
        };
        reader.uses(action, file, line);
        let name = paths::name(action.split('@').next().unwrap_or_default());
        read_inputs(reader, step, Some(name), variables, file);
        if action.starts_with("./") {
            read_action(reader, action);
        } else if action.starts_with("pre-commit") || name.starts_with("prek") {
            runners::follow(reader, "pre-commit", "");
        }
    }
}

/// `actions-rs/cargo` with `command: test` runs `cargo test`.
fn read_inputs(
    reader: &mut Reader<'_>,
    step: Node<'_>,
    action: Option<&str>,
    variables: &Variables<'_>,
    file: &Opened,
) {
    let inputs: Vec<Node<'_>> =
        COMMAND_INPUTS.iter().filter_map(|key| step.at(&["with", key])).collect();
    let Some(first) = inputs.first().filter(|_| action != Some("github-script")) else { return };
    let given = inputs.iter().filter_map(|input| input.text()).collect::<Vec<_>>().join(" ");
    let program = action.and_then(|name| name.split('-').next());
    let with_program =
        program.filter(|_| !given.trim().contains('\n')).map(|it| format!("{it} {given}"));
    for script in [given].into_iter().chain(with_program).flat_map(|it| expand(&it, variables)) {
        reader.script(&script, Origin { file, line: first.line(), folder: "" });
    }
}

fn read_action(reader: &mut Reader<'_>, folder: &str) {
    let names = ["action.yml", "action.yaml"].map(|name| format!("{folder}/{name}"));
    let Some(id) = names.iter().find_map(|name| reader.find("", name)) else { return };
    reader.once(id, "", |reader| {
        let Some(file) = reader.open(id, Some(Format::Yaml)) else { return };
        if let Some(runs) = file.root().and_then(|action| action.get("runs")) {
            read_steps(reader, runs, "", &Variables::new(), &file);
        }
    });
}

/// One script for each value of the longest list, which shows every value without multiplying them.
fn expand(script: &str, variables: &Variables<'_>) -> Vec<String> {
    const MOST_VARIANTS: usize = 32;
    let variant = |number: usize| {
        let mut pieces = script.split("${{");
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for piece in pieces {
            let known = piece.split_once("}}").and_then(|(expression, rest)| {
                let values = variables.get(expression.trim().rsplit('.').next()?)?;
                Some([values.get(number).or(values.first())?, rest])
            });
            text.extend(known.filter(|_| text.len() <= LONGEST_SCRIPT).unwrap_or(["${{", piece]));
        }
        text
    };
    let count = if script.contains("${{") { variables.values().map(Vec::len).max() } else { None };
    let mut variants: Vec<String> =
        (0..count.unwrap_or(1).clamp(1, MOST_VARIANTS)).map(variant).collect();
    variants.sort();
    variants.dedup();
    variants
}
