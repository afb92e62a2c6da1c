//! Azure Pipelines, Jenkins, and the YAML of other CI services.

use std::sync::LazyLock;

use goldpath_document::{Format, Node};
use goldpath_facts::FileId;
use goldpath_tree::{Role, paths};

use super::{Opened, Origin, Reader, is_yaml};

const NAMES: [&str; 8] = [
    ".travis",
    ".drone",
    ".woodpecker",
    ".cirrus",
    "appveyor",
    ".appveyor",
    "bitbucket-pipelines",
    "buildspec",
];
const FOLDERS: [&str; 8] = [
    ".circleci",
    ".buildkite",
    ".woodpecker",
    ".semaphore",
    ".azure-pipelines",
    ".azuredevops",
    ".pipelines",
    ".ci",
];
const SCRIPT_KEYS: [&str; 11] = [
    "script",
    "run",
    "command",
    "commands",
    "bash",
    "pwsh",
    "powershell",
    "ps",
    "cmd",
    "sh",
    "inlineScript",
];
/// Azure tasks that wrap a program, with the inputs that hold its arguments.
const TASKS: [(&str, &str, &[&str]); 6] = [
    ("DotNetCoreCLI", "dotnet", &["command", "custom", "arguments"]),
    ("Npm", "npm", &["command", "customCommand"]),
    ("Maven", "mvn", &["goals", "options"]),
    ("Gradle", "gradle", &["tasks", "options"]),
    ("Go", "go", &["command", "customCommand", "arguments"]),
    ("VSTest", "vstest", &[]),
];

pub(super) fn read(reader: &mut Reader<'_>, id: FileId) {
    let file = &reader.inventory.files()[id];
    let path = file.path.as_str();
    if file.role != Role::Product {
        return;
    }
    if paths::name(path).starts_with("Jenkinsfile") {
        read_jenkins(reader, id);
    } else if paths::parent(path) == ".ci" && !is_yaml(path) {
        // Such scripts are the entry points of a service that is set up outside the repository.
        super::runners::shell_script(reader, "", path);
    } else if is_yaml(path) {
        let stem = paths::stem(path).trim_start_matches('.');
        let is_at_root = NAMES.contains(&paths::stem(path)) && paths::parent(path).is_empty();
        let is_in_folder = FOLDERS.iter().any(|folder| paths::below(folder, path).is_some());
        if is_at_root || is_in_folder || stem.starts_with("azure-pipeline") {
            read_yaml(reader, id);
        }
    }
    // Only the hosted pre-commit service reads the `ci` key.
    if path == ".pre-commit-config.yaml"
        && reader
            .open(id, None)
            .is_some_and(|file| file.text.lines().any(|line| line.starts_with("ci:")))
    {
        super::runners::follow(reader, "pre-commit", "");
    }
}

fn read_yaml(reader: &mut Reader<'_>, id: FileId) {
    reader.once(id, "", |reader| {
        let Some(file) = reader.open(id, Some(Format::Yaml)) else { return };
        file.root().into_iter().for_each(|root| walk(reader, root, &file));
    });
}

fn walk(reader: &mut Reader<'_>, node: Node<'_>, file: &Opened) {
    if node.value.is_array() {
        return node.items().for_each(|item| walk(reader, item, file));
    }
    if node.get("enabled").is_some_and(|enabled| *enabled.value == false) {
        return;
    }
    for (key, value) in node.entries() {
        match (key, value.text()) {
            ("task", Some(task)) => {
                read_task(reader, task, node, Origin { file, line: value.line(), folder: "" })
            }
            ("template", Some(template)) => read_template(reader, template, file, value.line()),
            ("orbs", _) => value.entries().for_each(|(_, orb)| {
                orb.text().into_iter().for_each(|name| reader.remote(name, file, orb.line()));
            }),
            _ if SCRIPT_KEYS.contains(&key) || key.ends_with("_script") => {
                reader.scripts(value, file, "")
            }
            _ => {}
        }
        walk(reader, value, file);
    }
}

fn read_task(reader: &mut Reader<'_>, task: &str, step: Node<'_>, origin: Origin<'_>) {
    reader.uses(task, origin.file, origin.line);
    let name = task.split('@').next().unwrap_or_default();
    if let Some((_, program, inputs)) =
        TASKS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name))
    {
        let arguments = inputs.iter().filter_map(|input| step.at(&["inputs", input])?.text());
        let words: Vec<&str> =
            [*program].into_iter().chain(arguments.filter(|it| *it != "custom")).collect();
        reader.script(&words.join(" "), origin);
    }
}

fn read_template(reader: &mut Reader<'_>, template: &str, file: &Opened, line: u32) {
    let local = template.trim_end_matches("@self");
    let folder = if local.starts_with('/') { "" } else { paths::parent(reader.path(file.id)) };
    match reader.find(folder, local.trim_start_matches('/')) {
        Some(id) => read_yaml(reader, id),
        None => reader.remote(template, file, line),
    }
}

/// The string arguments of `sh`, `bat` and `powershell` steps.
fn read_jenkins(reader: &mut Reader<'_>, id: FileId) {
    static STEP: LazyLock<regex::Regex> = LazyLock::new(|| {
        let string = r#"(?s:'''(.*?)'''|"""(.*?)""")|'([^'\n]*)'|"([^"\n]*)""#;
        goldpath_facts::lexing::fixed_regex(&format!(
            r"(?m)^[^/\n]*?\b(?:sh|bat|powershell|pwsh)[ (]+(?:script: *)?(?:{string})"
        ))
    });
    let Some(file) = reader.open(id, None) else { return };
    let lines = goldpath_document::Lines::of(&file.text);
    for script in STEP.captures_iter(&file.text).filter_map(|step| step.iter().flatten().nth(1)) {
        let line = lines.position(script.start()).line;
        reader.script(script.as_str(), Origin { file: &file, line, folder: "" });
    }
    if let Some(offset) = file.text.find("@Library") {
        reader.remote("a shared library", &file, lines.position(offset).line);
    }
}
