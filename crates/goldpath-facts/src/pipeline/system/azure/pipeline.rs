//! Stages, jobs and steps, through their templates.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use goldpath_document::{Format, Node};
use goldpath_tree::paths;

use super::condition;
use crate::FileId;
use crate::pipeline::action;
use crate::pipeline::frame::Frame;
use crate::pipeline::model::Reach;
use crate::pipeline::reader::{ROOT, Reader};
use crate::pipeline::runner::script::run_in;
use crate::pipeline::script::{Script, Source, filled};
use crate::pipeline::spot::Spot;
use crate::pipeline::system::yaml::{each_file, entries, is_false, variables};
use crate::pipeline::trigger::{Trigger, Triggers};
use crate::pipeline::unknown::UNKNOWN;
use crate::pipeline::{paste, provision};
use crate::scalar::scalar;

const SYSTEM: &str = "Azure Pipelines";
const TEMPLATE: [&str; 2] = ["${{", "}}"];
/// Keys whose values hold stages, jobs or steps.
const HOLDERS: [&str; 10] = [
    "extends",
    "stages",
    "jobs",
    "steps",
    "strategy",
    "runOnce",
    "rolling",
    "canary",
    "deploy",
    "preDeploy",
];

#[derive(Clone)]
struct Scope {
    source: Arc<Source>,
    parameters: Arc<BTreeMap<String, String>>,
    /// Each variable as it is written, which may hand on another's text.
    variables: Arc<Vec<(String, String)>>,
    is_on_windows: bool,
    frame: Frame,
}

/// A file is a pipeline unless it is only a template, since the service's settings may name any.
pub fn read(reader: &mut Reader<'_>, files: &[FileId]) {
    let mut templates = BTreeSet::new();
    each_file(reader, files, |_, source, _| {
        let named = source
            .text
            .lines()
            .filter_map(|line| line.split_once("template:"))
            .map(|(_, path)| path.trim_matches([' ', '"', '\'']));
        templates.extend(named.map(|path| paths::name(path.trim_end_matches("@self")).to_owned()));
    });
    each_file(reader, files, |reader, source, root| {
        let says_what_starts_it =
            ["trigger", "pr", "schedules"].into_iter().find_map(|key| root.get(key));
        let is_a_template = templates.contains(paths::name(&source.path))
            || root.get("parameters").is_some() && root.get("pool").is_none();
        if is_a_template && says_what_starts_it.is_none() {
            return;
        }
        let spot = Spot::of(source, says_what_starts_it.unwrap_or(root));
        let mut frame = Frame::pipeline(format!("pipeline {}", source.path), triggers(root), spot);
        ["BUILD_SOURCESDIRECTORY", "SYSTEM_DEFAULTWORKINGDIRECTORY"]
            .into_iter()
            .for_each(|name| frame.set(name, ROOT));
        let (parameters, variables) = (defaults(root).into(), Arc::default());
        Scope { source: source.clone(), parameters, variables, is_on_windows: false, frame }
            .run(reader, root);
    });
}

fn triggers(root: Node<'_>) -> Triggers {
    let is_off = |key| {
        root.get(key).is_some_and(|it| {
            it.text() == Some("none")
                || it.at(&["branches", "exclude"]).is_some_and(|all| {
                    all.items().any(|it| it.text() == Some("*"))
                        && it.at(&["branches", "include"]).is_none()
                })
        })
    };
    let has = |key| root.at(&["trigger", key]).is_some();
    let kinds = [
        (Trigger::Push, !is_off("trigger") && (has("branches") || !has("tags"))),
        (Trigger::Tag, has("tags")),
        (Trigger::PullRequest, !is_off("pr")),
        (Trigger::Schedule, root.get("schedules").is_some()),
        (Trigger::Manual, true),
    ];
    kinds.into_iter().filter(|it| it.1).map(|it| it.0).collect()
}

fn defaults(root: Node<'_>) -> BTreeMap<String, String> {
    let text = |node: Option<Node<'_>>| node.and_then(scalar).map_or(UNKNOWN.into(), String::from);
    let listed = root
        .each("parameters")
        .filter_map(|it| Some((it.text_of("name")?.to_owned(), text(it.get("default")))));
    entries(root, "parameters")
        .map(|(name, it)| (name.to_owned(), text(Some(it))))
        .chain(listed)
        .collect()
}

fn containers(root: Node<'_>) -> impl Iterator<Item = Node<'_>> {
    root.get("resources").into_iter().flat_map(|it| it.each("containers"))
}

fn expression_in(key: &str) -> Option<&str> {
    Some(key.strip_prefix(TEMPLATE[0])?.strip_suffix(TEMPLATE[1])?.trim())
}

/// `Build.Reason` is `BUILD_REASON` in the environment.
fn in_environment(name: &str) -> String {
    name.to_uppercase().replace('.', "_")
}

impl Scope {
    fn name(&self, reference: &str, trigger: Option<Trigger>) -> String {
        let (kind, name) = reference.split_once(['.', '[']).unwrap_or_default();
        let name = name.trim_matches(['\'', ']']);
        let value = match (kind, name, trigger) {
            ("parameters", ..) => self.parameters.get(name).map(String::as_str),
            (_, "Build.Reason", Some(Trigger::PullRequest)) => Some("PullRequest"),
            (_, "Build.Reason", Some(Trigger::Schedule)) => Some("Schedule"),
            (_, "Build.Reason", Some(Trigger::Manual)) => Some("Manual"),
            (_, "Build.Reason", Some(_)) => return format!("{UNKNOWN}CI"),
            (_, "Build.SourceBranch", Some(Trigger::Tag)) => return format!("refs/tags/{UNKNOWN}"),
            (_, "Build.SourceBranch", Some(Trigger::Push)) => {
                return format!("refs/heads/{UNKNOWN}");
            }
            (_, "Build.SourceBranch", Some(Trigger::PullRequest)) => {
                return format!("refs/pull/{UNKNOWN}");
            }
            ("variables", ..) => self.frame.variable(&in_environment(name)),
            _ => None,
        };
        value.unwrap_or(UNKNOWN).to_owned()
    }

    /// `$(name)` that is no variable stays, and is then the shell's own.
    fn macro_value(&self, name: &str) -> Option<String> {
        let is_predefined = name.contains('.') && !name.contains([' ', '/']);
        self.frame
            .variable(&in_environment(name))
            .or(is_predefined.then_some(UNKNOWN))
            .map(String::from)
    }

    fn text(&self, written: &str) -> String {
        filled(&filled(written, TEMPLATE, |it| Some(self.name(it, None))), ["$(", ")"], |it| {
            self.macro_value(it)
        })
    }

    fn script(&self, node: Node<'_>) -> Option<Script> {
        let script = Script::of(&self.source, node)?;
        Some(match script.text.contains(TEMPLATE[0]) {
            true => Script::derived(&self.source, script.written.clone(), &self.text(&script.text)),
            false => script.filled_between(["$(", ")"], |it| self.macro_value(it)),
        })
    }

    fn narrow(&mut self, expression: &str, node: Node<'_>) {
        let may_hold = |&trigger: &Trigger| {
            condition::holds(expression, &|name| self.name(name, Some(trigger))) != Some(false)
        };
        let triggers = self.frame.triggers.each().filter(may_hold).collect();
        self.frame.narrow(triggers, Spot::of(&self.source, node));
    }

    /// `rivals` are the conditions of the `if` and each `elseif` just before this key.
    fn enter_branch<'d>(&mut self, key: &'d str, node: Node<'_>, rivals: &mut Vec<&'d str>) {
        const MOST_RIVALS: usize = 32;
        let directive = expression_in(key).unwrap_or_default();
        let (word, own) = directive.split_once(' ').unwrap_or((directive, ""));
        if !word.starts_with("else") {
            rivals.clear();
        }
        rivals.iter().take(MOST_RIVALS).for_each(|it| self.narrow(&format!("not({it})"), node));
        if matches!(word, "if" | "elseif") {
            self.narrow(own, node);
            rivals.push(own);
        }
    }

    /// Takes a pipeline, a stage, a job, a step, or a list of them.
    fn run(mut self, reader: &mut Reader<'_>, node: Node<'_>) {
        let spot = Spot::of(&self.source, node);
        if !reader.spend(512 + 32 * self.variables.len(), &spot, &self.frame) {
            return;
        } else if node.value.is_array() {
            let mut rivals = Vec::new();
            for item in node.items() {
                let mut inside = self.clone();
                if let Some((key, value)) = item.entries().next() {
                    inside.enter_branch(key, value, &mut rivals);
                }
                inside.run(reader, item);
            }
            return;
        }
        if let Some(name) = node
            .get("job")
            .or(node.get("deployment"))
            .or(node.get("steps").filter(|_| self.frame.job.is_none()))
        {
            self.frame =
                self.frame.in_job(SYSTEM, &self.text(name.text().unwrap_or("Job")), spot.clone());
        }
        self.is_on_windows = node.get("pool").map_or(self.is_on_windows, |it| {
            it.value.to_string().to_lowercase().contains("windows")
        });
        let own = variables(node.get("variables"));
        for (name, value) in own.iter().chain(&variables(node.get("env"))) {
            self.frame.set(&in_environment(name), self.text(value));
        }
        for variable in own.into_iter().filter(|it| it.1.contains('$')) {
            Arc::make_mut(&mut self.variables).push(variable);
        }
        if let Some((node, expression)) =
            node.get("condition").and_then(|it| Some((it, scalar(it)?)))
        {
            self.narrow(&filled(&expression, TEMPLATE, |it| Some(self.name(it, None))), node);
        }
        if let Some(enabled) = node.get("enabled").filter(|it| is_false(Some(*it))) {
            self.frame.narrow(Triggers::NEVER, Spot::of(&self.source, enabled));
        }
        if let Some(manual) = node.get("stage").and(node.get("trigger"))
            && manual.text() == Some("manual")
        {
            self.frame
                .restart(Triggers::NEVER.with(Trigger::Manual), Spot::of(&self.source, manual));
        }
        if let Some(lenient) = node
            .get("continueOnError")
            .filter(|it| scalar(*it).is_some_and(|it| self.text(&it).eq_ignore_ascii_case("true")))
        {
            self.frame.forgive("`continueOnError` is set", &Spot::of(&self.source, lenient));
        }
        // What never runs only shows what does not count, and once is enough for that.
        if self.frame.triggers == Triggers::NEVER
            && !reader.is_first((self.source.id, node.range()))
        {
            return;
        }
        let matrix = node.at(&["strategy", "matrix"]).into_iter().flat_map(Node::entries);
        let mut variants: Vec<_> = matrix
            .take(crate::pipeline::limits::MATRIX)
            .map(|(_, it)| variables(Some(it)))
            .collect();
        variants.extend(variants.is_empty().then(Vec::new));
        for variant in variants {
            let mut scope = self.clone();
            variant
                .into_iter()
                .for_each(|(name, value)| scope.frame.set(&in_environment(&name), value));
            reader.nested(&spot, &self.frame, |reader| scope.run_keys(reader, node));
        }
    }

    /// A job may also name a container of the pipeline's resources, whose image is recorded there.
    fn record_images(&self, reader: &mut Reader<'_>, node: Node<'_>) {
        let is_an_alias = |name: &str| {
            let mut declared = self.source.root().into_iter().flat_map(containers);
            let is_a_template = self.frame.origin().is_some_and(|it| it != self.source.id);
            !name.contains([':', '/'])
                && (is_a_template || declared.any(|it| it.text_of("container") == Some(name)))
        };
        let used =
            node.get("container").into_iter().chain(entries(node, "services").map(|it| it.1));
        for holder in used.chain(containers(node)) {
            let image = holder.get("image").unwrap_or(holder);
            let written = self.text(image.text().unwrap_or_default());
            // `$[ variables['image'] ]` is how a matrix picks one.
            let picked = paste::AZURE_EXPRESSION.captures(&written);
            let picked = picked.and_then(|it| self.frame.variable(&in_environment(&it[1])));
            let name = picked.unwrap_or(&written);
            if holder.value.is_object() || !is_an_alias(name) && !name.starts_with('$') {
                provision::service(reader, name, Spot::of(&self.source, image), &self.frame);
            }
        }
    }

    fn record_pastes(&self, reader: &mut Reader<'_>, step: Node<'_>) {
        let own = ["script", "bash", "pwsh", "powershell"].map(|key| step.get(key));
        let given = ["script", "inlineScript", "Inline"].map(|key| step.at(&["inputs", key]));
        let scripts = own.into_iter().chain(given).flatten();
        let scripts = scripts.filter_map(|it| Script::of(&self.source, it));
        for script in scripts.filter(|it| it.text.contains("$(")) {
            let mut aliases = paste::Aliases::default();
            for (name, value) in self.variables.iter().filter(|it| it.1.contains('$')) {
                aliases.add_text(name, value, &paste::AZURE);
                aliases.add_text(name, value, &paste::AZURE_EXPRESSION);
            }
            paste::record_with(reader, &script, &paste::AZURE, &aliases, &self.frame);
        }
    }

    fn run_keys(mut self, reader: &mut Reader<'_>, node: Node<'_>) {
        let folder = node
            .text_of("workingDirectory")
            .or(node.at(&["inputs", "workingDirectory"]).and_then(Node::text));
        self.frame.folder = reader.folder("", &self.text(folder.unwrap_or(".")));
        self.record_images(reader, node);
        self.record_pastes(reader, node);
        let mut rivals = Vec::new();
        for (key, value) in node.entries() {
            let spot = Spot::of(&self.source, value);
            match (key, expression_in(key)) {
                // Bash gets no `-e` here, so only a script's last command counts.
                ("script" | "bash" | "pwsh" | "powershell", _) => {
                    let shell = if key != "script" {
                        key
                    } else if self.is_on_windows {
                        "cmd"
                    } else {
                        "bash"
                    };
                    self.script(value)
                        .into_iter()
                        .for_each(|script| run_in(reader, shell, script, &self.frame));
                }
                ("task", _) => {
                    for (key, given) in entries(node, "inputs") {
                        let text = self.script(given).map(|it| it.text).unwrap_or_default();
                        let (task, spot) =
                            (value.text().unwrap_or_default(), Spot::of(&self.source, given));
                        provision::input(reader, task, key, &text, spot, &self.frame);
                    }
                    let input = |name: &str| {
                        self.script(
                            entries(node, "inputs")
                                .find(|(key, _)| key.eq_ignore_ascii_case(name))?
                                .1,
                        )
                    };
                    action::uses(
                        reader,
                        value.text().unwrap_or_default(),
                        &input,
                        &spot,
                        &self.frame,
                    );
                }
                ("template", _) => self.run_template(reader, node, value),
                (_, Some(_)) => {
                    let mut inside = self.clone();
                    inside.enter_branch(key, value, &mut rivals);
                    inside.run(reader, value);
                }
                _ if HOLDERS.contains(&key) || key.ends_with("Steps") => {
                    self.clone().run(reader, value)
                }
                _ => {}
            }
        }
    }

    fn run_template(&self, reader: &mut Reader<'_>, caller: Node<'_>, node: Node<'_>) {
        let (name, spot) =
            (self.text(node.text().unwrap_or_default()), Spot::of(&self.source, node));
        let folder = if name.starts_with('/') { "" } else { paths::parent(&self.source.path) };
        // Steps that are handed to a template are there to be run by it.
        for (_, given) in entries(caller, "parameters").filter(|(_, it)| it.value.is_array()) {
            self.clone().run(reader, given);
        }
        let Some(file) =
            reader.find(folder, name.trim_end_matches("@self").trim_start_matches('/'))
        else {
            return action::includes(reader, &name, &action::no_inputs, &spot, &self.frame);
        };
        let Some(source) = reader.open(file, Some(Format::Yaml), Reach::Steps, &self.frame) else {
            return;
        };
        let Some(root) = source.root() else { return };
        let given = entries(caller, "parameters")
            .map(|(name, it)| (name.to_owned(), self.text(&scalar(it).unwrap_or(UNKNOWN.into()))));
        let branches = entries(caller, "parameters").filter(|it| expression_in(it.0).is_some());
        let open = branches.flat_map(|it| it.1.entries()).map(|it| (it.0.into(), UNKNOWN.into()));
        let parameters = Arc::new(defaults(root).into_iter().chain(given).chain(open).collect());
        let frame = self.frame.through(format!("template {name}"), spot.clone());
        let inside = Self { source: source.clone(), parameters, frame, ..self.clone() };
        reader.call(file, &spot, &self.frame, |reader| inside.run(reader, root));
    }
}
